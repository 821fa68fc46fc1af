from django.db.models import QuerySet

from campaign.models import Member
from fleet.models import Fleet
from fleet.selectors.fleets import moves_during
from forum.selectors.posts import posts
from logbook.models import Action, Voyage
from rules.voyage.flow import Ending
from rules.voyage.moves import Move, Phase


def voyages(viewer: Member) -> QuerySet[Voyage]:
    return Voyage.objects.filter(campaign=viewer.campaign_id).select_related("fleet__player__user", "thread", "opened")


def voyage_numbered(viewer: Member, voyage_id: int) -> QuerySet[Voyage]:
    """With what its page and its moves read, and no more."""
    found = Voyage.objects.filter(campaign=viewer.campaign_id, pk=voyage_id)
    return found.select_related("fleet", "thread", "formation")


def actions(viewer: Member) -> QuerySet[Action]:
    return Action.objects.filter(post__in=posts(viewer)).select_related("voyage__fleet", "post")


def open_voyage_of(fleet: Fleet) -> Voyage | None:
    return fleet.voyages.exclude(phase=Phase.CLOSED).first()


def moves_in(viewer: Member, voyage: Voyage) -> frozenset[Move]:
    return moves_during(voyage.phase, viewer, voyage.fleet)


def stage_to_inherit(fleet: Fleet) -> Voyage | None:
    """The fleet's last voyage, if it was cancelled with a stage that no Master voided."""
    last = fleet.voyages.last()
    return last if last and last.ending is Ending.CANCELLED and last.place is not None else None
