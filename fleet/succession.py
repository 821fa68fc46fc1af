"""After a leader's death: the player names a successor, whom a Master approves, or disbands the fleet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from django.db.models import Max, ProtectedError, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import CharField, IntegerField

from campaign.kinds import EventKind, Reversal, Undo
from campaign.models import Event, Member
from campaign.pictures import discard_picture
from campaign.writing import Turn
from fleet import ledger
from fleet.forms import ApprovalWords, ReturnReason
from fleet.founding import events_since_in_port, undo_entering_port
from fleet.guests import (
    STAYED,
    free_survivors,
    open_fates,
    resume_stay,
    surviving_guests,
    wait_for_fates_afterwards,
)
from fleet.models import Account, Fleet, FleetEnding, Guest, GuestStay, Item, Leader, Portrait, Succession
from fleet.moves import fleet_move, items, log, set_phase
from fleet.shapes import BaseValuesSerializer, HoldingSerializer, QuoteSerializer
from fleet.voids import Obstacle, Stop, Voiding, fleet_of, live_since, moved_on
from rules import Refusal
from rules.voyage.moves import Move, Phase
from rules.voyage.succession import (
    LEADERLESS,
    Estate,
    Holding,
    Plan,
    Settlement,
    names_of,
    require_no_problems,
    settle,
    successor_problems,
)
from rules.voyage.terms import Kind, Stat
from web.api.fields import Extended, Input, Name, Output, Prose, RowId, TermField
from web.api.operations import preview, read
from web.api.problems import CauseSerializer, causes_of
from web.asks import Seen, Words
from web.forms import Question
from web.moves import Confirmation


def _undo_disbanding(voiding: Voiding, event: Event) -> None:
    undo_ending(voiding, event)
    set_phase(voiding.turn, fleet_of(event), Phase.SUCCESSION)


DISBANDED = EventKind(
    "fleet.disbanded",
    gettext_noop("%(fleet)s was disbanded."),
    card="succession/ending_card.html",
    undo=Reversal(_undo_disbanding),
    is_story=True,
)
PROPOSED = EventKind(
    "succession.proposed", gettext_noop("%(leader)s was proposed as the next leader of %(fleet)s."), undo=Undo.STANDS
)


def _undo_return(voiding: Voiding, event: Event) -> None:
    fleet = fleet_of(event)
    if fleet.phase is not Phase.SUCCESSION or live_since(event, PROPOSED, fleet_id=fleet.pk).exists():
        raise moved_on(fleet)
    Succession.objects.filter(returned=event).update(returned=None)
    set_phase(voiding.turn, fleet, Phase.SUCCESSION_RULING)


RETURNED = EventKind(
    "succession.returned",
    gettext_noop("The succession of %(fleet)s was sent back."),
    undo=Reversal(_undo_return, is_ruling=True),
)


def _undo_succession(voiding: Voiding, event: Event) -> None:
    fleet = undo_entering_port(voiding, event, Phase.SUCCESSION_RULING)
    successor = fleet.leader
    assert successor is not None
    Succession.objects.filter(approved=event).update(approved=None, successor=None)
    fleet.leader = fleet.leaders.exclude(pk=successor.pk).last()
    fleet.save(update_fields=["leader"])
    for portrait in Portrait.objects.filter(leader=successor):
        discard_picture(portrait.picture)
    try:
        successor.delete()
    except ProtectedError:
        raise moved_on(fleet) from None
    earlier = fleet.successions.exclude(approved=None).last()
    for stay in GuestStay.objects.filter(questioned=event):
        was_asked = earlier and earlier.approved and stay.arrived.number < earlier.approved.number
        stay.questioned = earlier.approved if earlier and was_asked else None
        answers = live_since(stay.questioned, STAYED, guest_id=stay.guest_id) if stay.questioned else []
        stay.confirmed = next(iter(answers), None)
        stay.save()


SUCCEEDED = EventKind(
    "succession.approved",
    gettext_noop("%(leader)s took over %(fleet)s from %(predecessor)s."),
    card="succession/succeeded_card.html",
    undo=Reversal(_undo_succession, events_since_in_port, is_ruling=True, is_exchange=True),
    is_news=True,
    is_story=True,
)


def undo_ending(voiding: Voiding, event: Event) -> None:
    """Undo what a game over or a disbanding did to the fleet and its guests. The caller sets the fleet's phase."""
    fleet = fleet_of(event)
    if Fleet.objects.filter(player=fleet.player_id, pk__gt=fleet.pk).exists():
        raise Stop(Obstacle.NEW_FLEET, fleet.pk, fleet.name)
    FleetEnding.objects.filter(event=event).delete()
    fleet.leaders.filter(death=event).update(death=None)
    Guest.objects.filter(death=event).update(death=None)
    for stay in GuestStay.objects.filter(left=event):
        if later := stay.guest.stays.filter(pk__gt=stay.pk).first():
            voiding.note(Stop(Obstacle.BUILT_ON, later.fleet_id, later.fleet.name, stay.guest.name))
        else:
            resume_stay(stay)
    wait_for_fates_afterwards(voiding, fleet.pk)


def ending_of(fleet: Fleet) -> Event | None:
    """Return the game over or the disbanding that put the fleet out of play."""
    ending = FleetEnding.objects.filter(fleet=fleet).select_related("event").first()
    return ending.event if ending else None


def leaders_of(viewer: Member, fleet: Fleet) -> QuerySet[Leader]:
    """Return the fleet's leaders, from first to last."""
    return fleet.leaders.filter(fleet__campaign=viewer.campaign_id).select_related("death__post", "accession__approved")


def proposal_of(fleet: Fleet) -> Succession | None:
    """Return the succession that has been proposed since the present leader died."""
    if fleet.leader is None or fleet.leader.death_id is None:
        return None
    return fleet.successions.filter(death=fleet.leader.death_id).select_related("proposed").first()


def version_of(proposal: Succession) -> int:
    """Return a number that rises when the proposal is revised, or when the fleet's ledger changes."""
    last_entry = proposal.fleet.ledger.aggregate(last=Max("event__number"))["last"]
    return max(proposal.proposed.number, int(last_entry or 0))


def estate_of(fleet: Fleet) -> Estate:
    holdings = (
        Holding(item.pk, item.spec, item.disabled, item.number)
        for item in fleet.items.all()
        if item.pk != fleet.flagship_id
    )
    return Estate(fleet.base_values, fleet.dsp, fleet.assets, fleet.people, tuple(holdings))


def plan_from(points: Mapping[Stat, int], repair: Iterable[Item], give_up: Iterable[Item]) -> Plan:
    return Plan(points, frozenset(item.pk for item in repair), frozenset(item.pk for item in give_up))


def plan_of(proposal: Succession | None) -> Plan:
    if proposal is None:
        return Plan()
    points = {Stat(stat): amount for stat, amount in proposal.points.items()}
    return plan_from(points, proposal.repair.all(), proposal.give_up.all())


def _unchanged_proposal(fleet: Fleet, seen: int | None) -> Succession:
    """Return the proposal, or refuse if it has changed since the version `seen`."""
    proposal = proposal_of(fleet)
    if proposal is None or seen not in (None, version_of(proposal)):
        raise Refusal("moved_on", _("The proposal changed after you opened it. Please read it again."))
    return proposal


def _apply_settlement(event: Event, fleet: Fleet, settlement: Settlement) -> None:
    items = fleet.items.in_bulk()
    ledger.change(event, fleet, Account.ASSETS, -settlement.repair_bill)
    for holding in settlement.repaired:
        ledger.set_disabled(event, fleet, items[holding.item_id], False, price=holding.repair_cost)
    for stat, before in fleet.base_values.items():
        ledger.change(event, fleet, Account(stat), settlement.base_values[stat] - before)
    ledger.change(event, fleet, Account.DSP, settlement.unspent - fleet.dsp)
    for holding in settlement.lost:
        ledger.release(event, fleet, items[holding.item_id])


def end_fleet(fleet: Fleet, event: Event) -> None:
    FleetEnding.objects.create(campaign_id=fleet.campaign_id, fleet=fleet, event=event)
    free_survivors(fleet, event)


_EXAMPLE = {"leader_name": "The first mate", "points": {"wit": 5}, "give_up_ids": [12]}


class NewSuccessionSerializer(Input):
    leader_name = Name(source="leader", required=False, default="", help_text="Only a preview can do without.")
    profile = Prose(default="")
    points = BaseValuesSerializer(default=dict, help_text="The new base values, out of `inherited_dsp`.")
    repair_ids = RowId.many(
        items, source="repair", default=list, help_text="Wrecks that are not repaired are scrapped."
    )
    give_up_ids = RowId.many(items, source="give_up", default=list, max_length=10_000)


@fleet_move(Move.SUCCEED, "fleets/{fleet_id}/succession", body=NewSuccessionSerializer, example=_EXAMPLE)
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
    """Name a successor to a dead leader

    Nothing changes until a Master approves. Sending it again revises the proposal.
    """
    plan = plan_from(points, repair, give_up)
    settlement = settle(estate_of(fleet), plan)
    require_no_problems([*successor_problems(leader, profile), *settlement.problems])
    assert fleet.leader is not None
    proposal = proposal_of(fleet) or Succession(campaign=turn.campaign, fleet=fleet, death_id=fleet.leader.death_id)
    proposal.name, proposal.profile, proposal.points = leader.strip(), profile, dict(settlement.base_values)
    event = log(turn, fleet, PROPOSED, leader=proposal.name, value_lost=settlement.value_lost)
    proposal.proposed, proposal.returned = event, None
    proposal.save()
    proposal.repair.set(plan.repair)
    proposal.give_up.set(plan.give_up)
    set_phase(turn, fleet, Phase.SUCCESSION_RULING)
    return event


@fleet_move(
    Move.RETURN_SUCCESSION,
    "fleets/{fleet_id}/succession/return",
    body="SuccessionReturn",
    example={"reason": "Give up one of the large ships."},
)
def return_succession(turn: Turn, fleet: Fleet, reason: ReturnReason, *, seen: Seen = None) -> Event:
    """Send a succession back to its player"""
    proposal = _unchanged_proposal(fleet, seen)
    event = proposal.returned = log(turn, fleet, RETURNED, body=reason)
    proposal.save(update_fields=["returned"])
    set_phase(turn, fleet, Phase.SUCCESSION)
    return event


@fleet_move(Move.APPROVE_SUCCESSION, "fleets/{fleet_id}/succession/approve", body="Approval", example={"seen": 120})
def approve_succession(turn: Turn, fleet: Fleet, text: ApprovalWords = "", *, seen: Seen = None) -> Event:
    """Approve a succession

    All its steps are applied together, and the fleet is in port.
    """
    proposal, estate, predecessor = _unchanged_proposal(fleet, seen), estate_of(fleet), fleet.leader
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
        SUCCEEDED,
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
    _apply_settlement(event, fleet, settlement)
    proposal.approved, proposal.successor = event, fleet.leader
    proposal.save(update_fields=["approved", "successor"])
    set_phase(turn, fleet, Phase.PORT)
    open_fates(turn, fleet, event)
    return event


def _ask_before_disbanding(fleet: Fleet, text: str) -> Question:
    return Question(
        _("Disband %(fleet)s?") % {"fleet": fleet.name},
        _("Disband the fleet"),
        [
            (Account.ASSETS.label, fleet.assets),
            (Account.PEOPLE.label, fleet.people),
            (_("Total DSP"), estate_of(fleet).total_dsp),
            (_("Items"), fleet.items.count()),
        ],
        warning=_("All of this leaves play with the fleet, for good."),
    )


@fleet_move(
    Move.DISBAND,
    "fleets/{fleet_id}/disband",
    body="Words",
    example={"text": "We go our ways."},
    confirm=Confirmation(gettext_lazy("I understand that the fleet leaves play for good.")),
    ask_first=_ask_before_disbanding,
)
def disband_fleet(
    turn: Turn,
    fleet: Fleet,
    text: Annotated[str, Words(gettext_lazy("Last words for the log (optional)"), rows=2, page_name="farewell")] = "",
) -> Event:
    """Disband a fleet whose leader has died

    It leaves play for good, and its player may found another.
    """
    freed = [guest.name for guest in surviving_guests(fleet)]
    event = log(turn, fleet, DISBANDED, body=text, freed_guests=freed)
    end_fleet(fleet, event)
    set_phase(turn, fleet, Phase.ENDED)
    return event


class ShareSerializer(Output):
    held = IntegerField()
    due = IntegerField(help_text="How many to give up.")
    chosen = IntegerField()


class KindShareSerializer(ShareSerializer):
    kind = TermField(Kind)


class SettlementSerializer(Output):
    """Where a proposal leads. Each lost item is in one of `wrecks`, `treasures`, `given_up` and `unmanned`."""

    base_values = BaseValuesSerializer()
    dsp = IntegerField(source="unspent")
    assets = IntegerField()
    repair_bill = IntegerField()
    value_lost = IntegerField()
    share = ShareSerializer(help_text="Give up exactly this many in all.")
    shares = KindShareSerializer(
        many=True, help_text="Give up at least this many of each kind. Only these kinds count."
    )
    repaired = HoldingSerializer(many=True)
    wrecks = HoldingSerializer(many=True)
    treasures = HoldingSerializer(many=True)
    given_up = HoldingSerializer(many=True)
    unmanned = HoldingSerializer(many=True)
    kept = HoldingSerializer(many=True)
    problems = CauseSerializer(many=True, help_text="It can be proposed once there are none.")


class SuccessorSerializer(Output):
    leader_name = CharField(source="name")
    profile = CharField()
    return_event_id = IntegerField(source="returned_id", allow_null=True, help_text="A Master sent it back.")


class SuccessionSerializer(Output):
    inherited_dsp = IntegerField()
    repair_quotes = QuoteSerializer(many=True)
    proposal = SuccessorSerializer(allow_null=True)
    settlement = SettlementSerializer(help_text="Of the proposal; without one, of choosing nothing.")
    version = IntegerField()


@read("fleets/{fleet_id}/succession", SuccessionSerializer)
def get_succession(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """The succession that is under way

    There is one only in the phases `succession` and `succession_ruling`.
    """
    if fleet.phase not in LEADERLESS:
        raise Http404
    proposal = proposal_of(fleet)
    # The version is read first, so that it is never newer than what is shown.
    version = version_of(proposal) if proposal else 0
    estate = estate_of(fleet)
    return {
        "version": version,
        "inherited_dsp": estate.inherited_dsp,
        "repair_quotes": [
            {"item": {"pk": wreck.item_id, "name": wreck.spec.name, "label": wreck.label}, "price": wreck.repair_cost}
            for wreck in estate.wrecks
        ],
        "proposal": proposal,
        "settlement": _settlement_with_problems(settle(estate, plan_of(proposal))),
    }


@preview("fleets/{fleet_id}/succession/preview", NewSuccessionSerializer, SettlementSerializer, example=_EXAMPLE)
def preview_succession(viewer: Member, fleet: Fleet, leader: str, profile: str, **choices: Any) -> Extended:
    """What a succession would keep and lose"""
    settlement = settle(estate_of(fleet), plan_from(**choices))
    return _settlement_with_problems(settlement, *successor_problems(leader, profile))


def _settlement_with_problems(settlement: Settlement, *problems: Refusal) -> Extended:
    shares = [Extended(share, kind=kind) for kind, share in settlement.shares.items()]
    return Extended(settlement, shares=shares, problems=causes_of([*problems, *settlement.problems]))
