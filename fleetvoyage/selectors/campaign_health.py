"""How a campaign is doing. All of it is read from what every member may see."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Case, F, Q, Sum, When
from django.db.models.functions import Coalesce

from campaign.models import Member, Roll, Waiting
from campaign.selectors.absence import clock_of
from campaign.selectors.people import members_ever
from campaign.selectors.waiting import waiting_in_campaign
from fleet.events.corrections import ADJUSTED
from fleet.models import Account, LedgerEntry
from fleet.selectors.fleets import fleets
from logbook.events import LOOTED, RESULT_GIVEN
from logbook.models import Action, ActionState
from rules.dice.frequencies import Tally, tally
from rules.voyage.absence import running_time
from tables.events import AWARDED

LATEST_ACTIONS = 500
STALLED_DAYS = 7
MOST_TALLIES = 4
GRANTS = [kind.name for kind in (RESULT_GIVEN, LOOTED, ADJUSTED, AWARDED)]


@dataclass(frozen=True)
class Pace:
    count: int
    median: timedelta
    # Nine rulings in ten took no longer.
    slow: timedelta


@dataclass
class Granted:
    name: str
    dsp: int = 0
    assets: int = 0


@dataclass(frozen=True)
class Grants:
    by_fleet: list[Granted]
    by_master: list[Granted]


def ruling_paces(viewer: Member) -> tuple[Pace | None, list[tuple[str, Pace]]]:
    """The whole campaign's, and each Master's."""
    ruled = Action.objects.filter(campaign=viewer.campaign_id, state__in=[ActionState.RULED, ActionState.REFUSED])
    latest = ruled.order_by("-pk").values_list("settled_by__actor", "post__created_at", "settled_by__created_at")
    waits: defaultdict[int | None, list[timedelta]] = defaultdict(list)
    for master_id, declared, settled in latest[:LATEST_ACTIONS]:
        waits[master_id].append(settled - declared)
    everyone = [wait for own in waits.values() for wait in own]
    each = [(member.name, _pace(waits[member.pk])) for member in members_ever(viewer) if member.pk in waits]
    return _pace(everyone) if everyone else None, each


def _pace(waits: Sequence[timedelta]) -> Pace:
    ordered = sorted(waits)
    median, slow = (ordered[math.ceil(len(ordered) * tenths / 10) - 1] for tenths in (5, 9))
    return Pace(len(ordered), median, slow)


def stalled_voyages(viewer: Member) -> list[Waiting]:
    """The move that each has waited for longest. The campaign's pauses do not count."""
    clock = clock_of(viewer.campaign)
    oldest: dict[str, Waiting] = {}
    for row in waiting_in_campaign(viewer).filter(topic__startswith="voyage:"):
        if running_time(row.since, clock.now, clock.pauses) >= timedelta(days=STALLED_DAYS):
            oldest.setdefault(row.topic, row)
    return list(oldest.values())


def grants(viewer: Member) -> Grants:
    """A void counts against the Master who gave, not the one who voided."""
    entries = LedgerEntry.objects.filter(campaign=viewer.campaign_id, account__in=[Account.DSP, Account.ASSETS])
    granted = entries.filter(Q(event__kind__in=GRANTS) | Q(reverses__event__kind__in=GRANTS))
    giver = Coalesce(_giver("reverses__event"), _giver("event"))
    sums = granted.values_list("fleet", giver, "account").annotate(net=Sum("amount")).order_by()
    people = {member.pk: member for member in members_ever(viewer)}
    by_fleet = {fleet.pk: Granted(fleet.name) for fleet in fleets(viewer).order_by("pk") if fleet.is_founded}
    by_master = {pk: Granted(member.name) for pk, member in people.items() if member.is_master}
    for fleet_id, master_id, account, net in sums.filter(fleet__in=list(by_fleet)):
        for row in (by_fleet[fleet_id], by_master.setdefault(master_id, Granted(people[master_id].name))):
            setattr(row, account, getattr(row, account) + net)
    return Grants(list(by_fleet.values()), list(by_master.values()))


def _giver(event: str) -> Case:
    """Loot is posted by the rules; it is the gift of whoever wrote the narration or the outcome that caused it."""
    looted = When(Q(**{f"{event}__kind": LOOTED.name}), then=F(f"{event}__cause__post__author"))
    return Case(looted, default=F(f"{event}__actor"))


def face_tallies(viewer: Member) -> list[Tally]:
    public = Roll.objects.filter(campaign=viewer.campaign_id, audience=None, event__audience=None)
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for dice in public.order_by().values_list("dice", flat=True):
        for sides, face in dice or ():
            counts[sides][face] += 1
    most = sorted((sides for sides in counts if sides > 1), key=lambda sides: (-counts[sides].total(), sides))
    tallies = [tally(sides, counts[sides]) for sides in most[:MOST_TALLIES]]
    # A chart with fewer rolls than bars says nothing, and is drawn only for want of any other.
    return [each for each in tallies if each.rolled >= len(each.bars)] or tallies[:1]
