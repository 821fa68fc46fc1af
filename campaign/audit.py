"""Checking that stored state follows from the history that made it."""

from collections.abc import Callable, Iterable, Iterator

from django.db.models import Count, Max

from campaign.dice import roll_record
from campaign.models import Campaign, Roll, Seed
from rules.dice.fair import commitment_to
from rules.roll_log import follows_from


def audit_log(campaign: Campaign) -> Iterator[str]:
    log = campaign.events.aggregate(count=Count("pk"), last=Max("number", default=0))
    if not log["count"] == log["last"] == campaign.event_count:
        yield f"the log holds {log['count']} events up to number {log['last']}, not {campaign.event_count}"


def audit_rolls(campaign: Campaign) -> Iterator[str]:
    seeds = Seed.objects.filter(seed_chain__campaign=campaign)
    for seed in seeds.annotate(stored=Count("rolls"), last=Max("rolls__number", default=0)).iterator():
        if commitment_to(seed.secret) != seed.commitment:
            yield f"seed {seed.pk} does not match its published hash"
        if not seed.stored == seed.last == seed.roll_count:
            yield f"seed {seed.pk} has a gap in its rolls"
    for roll in Roll.objects.filter(seed__in=seeds).select_related("seed", "job").iterator():
        if roll.dice is None:
            if roll.seed.revealed_at or roll.job is None or roll.job.done_at:
                yield f"roll {roll.pk} was never rolled"
        elif not follows_from(roll.seed.secret, roll_record(roll)):
            yield f"roll {roll.pk} does not follow from its seed"


# Each yields a sentence for every place where stored state differs from its history. Other apps add theirs.
AUDITS: list[Callable[[Campaign], Iterable[str]]] = [audit_log, audit_rolls]
