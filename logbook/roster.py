"""A campaign's fleets side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.serializers import CharField, IntegerField

from campaign.models import Campaign, Member
from fleet.models import BALANCES, Account, Fleet, Item
from fleet.moves import fleets, living_fleet
from logbook.state import voyages
from rules.i18n import Term, gettext_noop
from rules.voyage.flow import Ending
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Kind
from web.api.fields import Input, Output, TermField
from web.api.operations import read
from web.pages import viewer_in
from world.models import AtlasEntry


class Score(Term):
    """What fleets are compared by, besides their balances."""

    TOTAL_DSP = "total_dsp", gettext_noop("Total DSP")
    TREASURES = "treasures", gettext_noop("Treasures")
    VOYAGES = "voyages", gettext_noop("Voyages made")
    HOLDINGS = "holdings", gettext_noop("Places held")


Measure = Score | Account
MEASURES: tuple[Measure, ...] = (
    Score.TOTAL_DSP,
    Account.ASSETS,
    Account.PEOPLE,
    Score.TREASURES,
    Score.VOYAGES,
    Score.HOLDINGS,
    *(Account(stat) for stat in BASE_VALUES),
)


@dataclass(frozen=True)
class Rank:
    """A fleet's line in the roster. Fleets that tie share a rank."""

    rank: int
    fleet: Fleet
    scores: Mapping[Measure, int]


def standings(viewer: Member, by: Measure = Score.TOTAL_DSP) -> list[Rank]:
    """Return the fleets in play, highest first."""
    treasures = Item.objects.filter(campaign=viewer.campaign_id, kind=Kind.TREASURE).order_by()
    made = voyages(viewer).filter(phase=Phase.CLOSED).exclude(ending=Ending.CANCELLED).order_by()
    treasures_of = dict(treasures.values_list("fleet").annotate(Count("pk")))
    held = AtlasEntry.objects.filter(campaign=viewer.campaign_id).order_by()
    holdings_of = dict(held.values_list("holder").annotate(Count("pk")))
    voyages_of = dict(made.values_list("fleet").annotate(Count("pk")))

    def scores_of(fleet: Fleet) -> dict[Measure, int]:
        tallies: dict[Measure, int] = {
            Score.TOTAL_DSP: fleet.dsp + sum(fleet.base_values.values()),
            Score.TREASURES: treasures_of.get(fleet.pk, 0),
            Score.VOYAGES: voyages_of.get(fleet.pk, 0),
            Score.HOLDINGS: holdings_of.get(fleet.pk, 0),
        }
        return {measure: tallies[measure] if measure in tallies else getattr(fleet, measure) for measure in MEASURES}

    scored = [(fleet, scores_of(fleet)) for fleet in _founded(viewer).exclude(phase=Phase.ENDED)]
    ranks: dict[int, int] = {}
    return [
        Rank(ranks.setdefault(scores[by], position), fleet, scores)
        for position, (fleet, scores) in enumerate(sorted(scored, key=lambda each: -each[1][by]), start=1)
    ]


def fallen(viewer: Member) -> QuerySet[Fleet]:
    """Return the fleets that have ended, the most recent first."""
    ended = _founded(viewer).filter(phase=Phase.ENDED)
    return ended.select_related("ending__event").order_by("-ending__event__number")


def applicants(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).filter(flagship=None).exclude(phase=Phase.ENDED)


def _founded(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).exclude(flagship=None)


class ScoresSerializer(Output):
    def get_fields(self) -> dict[str, Any]:
        return {measure.value: IntegerField() for measure in MEASURES}


class StandingSerializer(Output):
    rank = IntegerField(help_text="Fleets that tie share one.")
    fleet_id = IntegerField(source="fleet.pk")
    name = CharField(source="fleet.name")
    scores = ScoresSerializer()


class RosterSerializer(Output):
    standings = StandingSerializer(many=True)


class RosterOrderSerializer(Input):
    by = TermField(MEASURES, required=False, help_text="`total_dsp` if left out.")


@read("campaigns/{campaign_id}/roster", RosterSerializer, RosterOrderSerializer)
def get_roster(viewer: Member, campaign: Campaign, **order: Any) -> dict[str, Any]:
    """The fleets in play, ranked"""
    return {"standings": standings(viewer, **order)}


def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    by = next((measure for measure in MEASURES if measure == request.GET.get("by")), MEASURES[0])
    context = {
        "by": by,
        "measures": MEASURES,
        "balances": BALANCES,
        "standings": standings(viewer, by),
        "applicants": applicants(viewer),
        "fallen": fallen(viewer),
        "own": living_fleet(viewer),
    }
    return render(request, "sheet/roster.html", context)
