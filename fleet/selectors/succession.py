from django.db.models import Max, QuerySet

from campaign.models import Event, Member
from fleet.models import Fleet, Leader
from fleet.models.succession import FleetEnding, Succession
from rules.voyage.succession import Estate, Holding, Plan
from rules.voyage.terms import Stat


def ending_of(fleet: Fleet) -> Event | None:
    """The game over or the disbanding that put the fleet out of play."""
    ending = FleetEnding.objects.filter(fleet=fleet).select_related("event").first()
    return ending.event if ending else None


def leaders_of(viewer: Member, fleet: Fleet) -> QuerySet[Leader]:
    """First to last."""
    return fleet.leaders.filter(fleet__campaign=viewer.campaign_id).select_related("death__post", "accession__approved")


def proposal_of(fleet: Fleet) -> Succession | None:
    """What has been proposed since the present leader died."""
    if fleet.leader is None or fleet.leader.death_id is None:
        return None
    return fleet.successions.filter(death=fleet.leader.death_id).select_related("proposed").first()


def version_of(proposal: Succession) -> int:
    """It moves when the proposal is revised, and when a correction changes what the proposal would lose."""
    last_entry = proposal.fleet.ledger.aggregate(last=Max("event__number"))["last"]
    return max(proposal.proposed.number, int(last_entry or 0))


def estate_of(fleet: Fleet) -> Estate:
    holdings = (
        Holding(item.pk, item.spec, item.disabled, item.number)
        for item in fleet.items.all()
        if item.pk != fleet.flagship_id
    )
    return Estate(fleet.base_values, fleet.dsp, fleet.assets, fleet.people, tuple(holdings))


def plan_of(proposal: Succession) -> Plan:
    return Plan(
        points={Stat(stat): amount for stat, amount in proposal.points.items()},
        repair=frozenset(proposal.repair.values_list("pk", flat=True)),
        give_up=frozenset(proposal.give_up.values_list("pk", flat=True)),
    )
