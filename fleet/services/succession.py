from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn, write
from fleet.events import succession as events
from fleet.models import Account, Fleet, Item, Leader
from fleet.models.succession import Succession
from fleet.selectors.succession import estate_of, plan_of, proposal_of, version_of
from fleet.services import guests, ledger
from fleet.services.game_over import end_fleet
from fleet.services.moves import log, require, set_phase
from rules import Refusal
from rules.typed import required_reason
from rules.voyage.moves import Move, Phase
from rules.voyage.succession import Plan, Settlement, names_of, require_no_problems, settle, successor_problems
from rules.voyage.terms import Stat


@write
def propose_succession(
    turn: Turn,
    fleet: Fleet,
    *,
    leader: str,
    points: Mapping[Stat, int],
    give_up: Sequence[Item] = (),
    repair: Sequence[Item] = (),
    profile: str = "",
) -> Event:
    """Propose a successor, or revise the proposal. Nothing on the sheet changes until a Master approves."""
    require(turn, fleet, Move.SUCCEED)
    plan = Plan(points, repair=frozenset(item.pk for item in repair), give_up=frozenset(item.pk for item in give_up))
    settlement = settle(estate_of(fleet), plan)
    require_no_problems([*successor_problems(leader, profile), *settlement.problems])
    assert fleet.leader is not None
    proposal = proposal_of(fleet) or Succession(campaign=turn.campaign, fleet=fleet, death_id=fleet.leader.death_id)
    proposal.name, proposal.profile, proposal.points = leader.strip(), profile, dict(settlement.base_values)
    event = log(turn, fleet, events.PROPOSED, leader=proposal.name, value_lost=settlement.value_lost)
    proposal.proposed, proposal.returned = event, None
    proposal.save()
    proposal.repair.set(plan.repair)
    proposal.give_up.set(plan.give_up)
    set_phase(turn, fleet, Phase.SUCCESSION_RULING)
    return event


@write
def return_succession(turn: Turn, fleet: Fleet, reason: str, *, seen: int | None = None) -> Event:
    require(turn, fleet, Move.RETURN_SUCCESSION)
    proposal = _as_seen(fleet, seen)
    event = proposal.returned = log(turn, fleet, events.RETURNED, body=required_reason(reason))
    proposal.save(update_fields=["returned"])
    set_phase(turn, fleet, Phase.SUCCESSION)
    return event


@write
def approve_succession(turn: Turn, fleet: Fleet, text: str = "", *, seen: int | None = None) -> Event:
    """Apply every step together. `seen` is the `version_of` the proposal that the Master read."""
    require(turn, fleet, Move.APPROVE_SUCCESSION)
    proposal, estate, predecessor = _as_seen(fleet, seen), estate_of(fleet), fleet.leader
    settlement = settle(estate, plan_of(proposal))
    require_no_problems(settlement.problems)
    assert predecessor is not None
    fleet.leader = Leader.objects.create(
        fleet=fleet, generation=predecessor.generation + 1, name=proposal.name, profile=proposal.profile
    )
    fleet.save(update_fields=["leader"])
    event = log(
        turn,
        fleet,
        events.SUCCEEDED,
        body=text,
        leader=proposal.name,
        predecessor=predecessor.name,
        dsp_before=estate.total_dsp,
        dsp_after=estate.inherited_dsp,
        repair_bill=settlement.repair_bill,
        repaired=names_of(settlement.repaired),
        wrecks=names_of(settlement.wrecks),
        treasures=names_of(settlement.treasures),
        given_up=names_of(settlement.given_up),
        unmanned=names_of(settlement.unmanned),
        value_lost=settlement.value_lost,
    )
    _apply(event, fleet, settlement)
    proposal.approved, proposal.successor = event, fleet.leader
    proposal.save(update_fields=["approved", "successor"])
    set_phase(turn, fleet, Phase.PORT)
    guests.open_fates(turn, fleet, event)
    return event


@write
def disband(turn: Turn, fleet: Fleet, text: str = "", *, confirmed: bool = False) -> Event:
    require(turn, fleet, Move.DISBAND)
    if not confirmed:
        raise Refusal("not_confirmed", _("Disbanding is final. Confirm it to go ahead."))
    freed = [guest.name for guest in guests.surviving_guests(fleet)]
    event = log(turn, fleet, events.DISBANDED, body=text, freed_guests=freed)
    end_fleet(fleet, event)
    set_phase(turn, fleet, Phase.ENDED)
    return event


def _as_seen(fleet: Fleet, seen: int | None) -> Succession:
    proposal = proposal_of(fleet)
    if proposal is None or seen not in (None, version_of(proposal)):
        raise Refusal("moved_on", _("The proposal changed after you opened it. Please read it again."))
    return proposal


def _apply(event: Event, fleet: Fleet, settlement: Settlement) -> None:
    items = fleet.items.in_bulk()
    ledger.change(event, fleet, Account.ASSETS, -settlement.repair_bill)
    for holding in settlement.repaired:
        ledger.set_disabled(event, fleet, items[holding.item_id], False, price=holding.repair_cost)
    for stat, before in fleet.base_values.items():
        ledger.change(event, fleet, Account(stat), settlement.base_values[stat] - before)
    ledger.change(event, fleet, Account.DSP, settlement.unspent - fleet.dsp)
    for holding in settlement.lost:
        ledger.release(event, fleet, items[holding.item_id])
