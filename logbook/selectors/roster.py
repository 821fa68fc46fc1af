"""A campaign's fleets side by side."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from campaign.models import Member
from fleet.models import Account, Fleet, Item
from fleet.selectors.fleets import fleets
from logbook.selectors.voyages import voyages
from rules.i18n import Term, gettext_noop
from rules.voyage.flow import Ending
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Kind


class Tally(Term):
    """What fleets are compared by, besides their balances."""

    TOTAL_DSP = "total_dsp", gettext_noop("Total DSP")
    TREASURES = "treasures", gettext_noop("Treasures")
    VOYAGES = "voyages", gettext_noop("Voyages made")


Measure = Tally | Account
MEASURES: tuple[Measure, ...] = (
    Tally.TOTAL_DSP,
    Account.ASSETS,
    Account.PEOPLE,
    Tally.TREASURES,
    Tally.VOYAGES,
    *(Account(stat) for stat in BASE_VALUES),
)


@dataclass(frozen=True)
class Place:
    """Fleets that tie share a rank."""

    rank: int
    fleet: Fleet
    scores: Mapping[Measure, int]


def standings(viewer: Member, by: Measure = Tally.TOTAL_DSP) -> list[Place]:
    """The fleets in play, highest first."""
    treasures = Item.objects.filter(campaign=viewer.campaign_id, kind=Kind.TREASURE).order_by()
    made = voyages(viewer).filter(phase=Phase.CLOSED).exclude(ending=Ending.CANCELLED).order_by()
    treasures_of = dict(treasures.values_list("fleet").annotate(Count("pk")))
    voyages_of = dict(made.values_list("fleet").annotate(Count("pk")))

    def scores_of(fleet: Fleet) -> dict[Measure, int]:
        tallies: dict[Measure, int] = {
            Tally.TOTAL_DSP: fleet.dsp + sum(fleet.base_values.values()),
            Tally.TREASURES: treasures_of.get(fleet.pk, 0),
            Tally.VOYAGES: voyages_of.get(fleet.pk, 0),
        }
        return {measure: tallies[measure] if measure in tallies else getattr(fleet, measure) for measure in MEASURES}

    scored = [(fleet, scores_of(fleet)) for fleet in _founded(viewer).exclude(phase=Phase.ENDED)]
    ranks: dict[int, int] = {}
    return [
        Place(ranks.setdefault(scores[by], position), fleet, scores)
        for position, (fleet, scores) in enumerate(sorted(scored, key=lambda each: -each[1][by]), start=1)
    ]


def fallen(viewer: Member) -> QuerySet[Fleet]:
    """The most recently lost first."""
    ended = _founded(viewer).filter(phase=Phase.ENDED)
    return ended.select_related("ending__event").order_by("-ending__event__number")


def applicants(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).filter(flagship=None).exclude(phase=Phase.ENDED)


def _founded(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).exclude(flagship=None)
