"""How a campaign is doing. All of it is read from what every member may see."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Case, F, Q, Sum, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework.serializers import CharField, FloatField, IntegerField

from administration.absence import clock_of
from campaign.members import members_ever
from campaign.models import Campaign, Member, Roll, Waiting
from campaign.waiting import waiting_in_campaign
from fleet.corrections import ADJUSTED
from fleet.models import Account, LedgerEntry
from fleet.moves import fleets
from logbook.effects.means import LOOTED
from logbook.homecoming import RESULT_GIVEN
from logbook.models import Action, ActionState
from rules import Refusal
from rules.dice.fair import Tally, tally
from rules.voyage.house import running_time
from tables.seating import AWARDED
from web.api.fields import Extended, Output, WaitingSerializer
from web.api.operations import read
from web.pages import page, viewer_in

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
    """Return how long actions wait for a ruling: in the whole campaign, and for each Master by name."""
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
    """Return the oldest owed move of each voyage that has stood still for `STALLED_DAYS`, not counting pauses."""
    clock = clock_of(viewer.campaign)
    oldest: dict[str, Waiting] = {}
    for row in waiting_in_campaign(viewer).filter(topic__startswith="voyage:"):
        if running_time(row.since, clock.now, clock.pauses) >= timedelta(days=STALLED_DAYS):
            oldest.setdefault(row.topic, row)
    return list(oldest.values())


def grants(viewer: Member) -> Grants:
    """Total what the Masters have given. A void counts against the Master who gave, not the one who voided."""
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
    """Return who gave what an event granted. For loot, that is the writer of the post that caused it."""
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


def health_of(viewer: Member) -> dict[str, Any]:
    pace, paces = ruling_paces(viewer)
    return {
        "pace": pace,
        "paces": paces,
        "queued": waiting_in_campaign(viewer).filter(owed_by=None).count(),
        "stalled": stalled_voyages(viewer),
        "grants": grants(viewer),
        "tallies": face_tallies(viewer),
    }


class SecondsField(FloatField):
    def to_representation(self, value: Any) -> Any:
        return float(value.total_seconds())


class PaceSerializer(Output):
    """How long declared actions waited for their rulings."""

    count = IntegerField()
    median_seconds = SecondsField(source="median")
    slow_seconds = SecondsField(source="slow", help_text="Nine rulings in ten took no longer.")


class MasterPaceSerializer(PaceSerializer):
    name = CharField()


class GrantedSerializer(Output):
    name = CharField()
    dsp = IntegerField()
    assets = IntegerField()


class FaceCountSerializer(Output):
    lowest = IntegerField(source="faces.start", help_text="The faces of a large die are counted in ranges.")
    count = IntegerField()
    expected = FloatField()


class TallySerializer(Output):
    sides = IntegerField()
    rolled = IntegerField()
    faces = FaceCountSerializer(source="bars", many=True)
    chance = FloatField(allow_null=True, help_text="How often fair dice are this uneven; null with too few rolls.")


class HealthSerializer(Output):
    pace = PaceSerializer(allow_null=True)
    pace_by_master = MasterPaceSerializer(many=True)
    queued = IntegerField(help_text="How many items wait for a Master.")
    stalled = WaitingSerializer(many=True, help_text="The oldest move of each voyage that has stood for a week.")
    grants_by_fleet = GrantedSerializer(source="grants.by_fleet", many=True)
    grants_by_master = GrantedSerializer(source="grants.by_master", many=True)
    dice = TallySerializer(source="tallies", many=True)


@read("campaigns/{campaign_id}/health", HealthSerializer)
def get_campaign_health(viewer: Member, campaign: Campaign) -> object:
    """How a campaign is doing, for its Masters"""
    if not viewer.is_master:
        raise Refusal("masters_only", _("Only a Master can do that."))
    health = health_of(viewer)
    return health | {"pace_by_master": [Extended(pace, name=name) for name, pace in health["paces"]]}


def campaign_health(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    health = health_of(viewer) if viewer.is_master else {}
    context = {"latest_actions": LATEST_ACTIONS, "stalled_days": STALLED_DAYS, **health}
    return page(request, "masters/health.html", context)
