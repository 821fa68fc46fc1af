from django.db.models import QuerySet

from campaign.models import Member
from fleet.models import CatalogEntry, Fleet
from rules.stored import restore
from rules.voyage.founding import Application
from rules.voyage.moves import Move, Phase, Role, allowed_moves, may_rule, roles_toward
from rules.voyage.standing_in import STAND_IN_MOVES


def fleets(viewer: Member) -> QuerySet[Fleet]:
    return Fleet.objects.filter(campaign=viewer.campaign_id).select_related("player__user", "leader", "flagship")


def living_fleet(viewer: Member) -> Fleet | None:
    return fleets(viewer).filter(player=viewer).exclude(phase=Phase.ENDED).first()


def application_of(fleet: Fleet) -> Application:
    return restore(Application, fleet.application)


def catalog(viewer: Member) -> QuerySet[CatalogEntry]:
    return CatalogEntry.objects.filter(campaign=viewer.campaign_id)


def roles_of(member: Member, fleet: Fleet) -> frozenset[Role]:
    return roles_toward(
        owns_fleet=fleet.player_id == member.pk,
        faces_fleet=fleet.opponent_id == member.pk,
        is_master=member.is_master,
        solo_play=member.campaign.house_rules.solo_play,
    )


def rules_on(member: Member, *, is_party: bool) -> bool:
    return may_rule(is_master=member.is_master, is_party=is_party, solo_play=member.campaign.house_rules.solo_play)


def moves_of(member: Member, fleet: Fleet) -> frozenset[Move]:
    return moves_during(fleet.phase, member, fleet)


def moves_during(phase: Phase, member: Member, fleet: Fleet) -> frozenset[Move]:
    moves = allowed_moves(phase, roles_of(member, fleet))
    return moves if member.in_person else moves & STAND_IN_MOVES
