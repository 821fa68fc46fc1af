from collections.abc import Collection, Sequence

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.kinds import WAITS
from campaign.models import Member, Waiting
from campaign.selectors.waiting import waiting_rows
from rules import Refusal


def claims_against(member: Member) -> QuerySet[Waiting]:
    """What other Masters have claimed. A claim binds no one while its holder is away, or may not rule on it."""
    held = waiting_rows().filter(Q(is_held=True), campaign=member.campaign_id, claimed_by__isnull=False)
    return held.exclude(claimed_by=member)


def claims_to_respect(member: Member) -> list[Waiting]:
    return list(claims_against(member).prefetch_related("parties")) if member.is_master else []


def trespassed(held: Sequence[Waiting], member: Member, rows: Collection[Model], *, as_master: bool) -> Waiting | None:
    """The first of `held` that a write has settled or changed, or whose very subject a Master's move took as a row.

    No claim binds someone who is playing their own fleet: they may withdraw what was claimed.
    """
    held = [row for row in held if as_master or member not in row.parties.all()]
    if not held:
        return None
    standing = set(Waiting.objects.filter(pk__in=[row.pk for row in held]).values_list("pk", "summary"))
    subjects = {(row._meta.model_name, row.pk) for row in rows if as_master}
    for row in held:
        if (row.pk, row.summary) not in standing or (WAITS[row.kind].route, row.subject_id) in subjects:
            return row
    return None


def claimed_refusal(waiting: Waiting) -> Refusal:
    assert waiting.claimed_by is not None
    message = _("%(master)s has claimed this (%(what)s, %(title)s). Leave it to them, or take it over first.")
    return Refusal(
        "claimed",
        message,
        master=waiting.claimed_by.name,
        what=waiting.label,
        title=waiting.title,
        waiting_id=waiting.pk,
    )
