from typing import Any

from django.http import Http404
from rest_framework.serializers import CharField, IntegerField

from campaign.api import Extended, Input, Name, Output, Prose, Row, Seen, TermField, act, ask, read
from campaign.api.problems import CauseSerializer, causes_of
from campaign.api.shapes import ReasonSerializer, WordsSerializer
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.founding import ApprovalSerializer
from fleet.api.shapes import BaseValuesSerializer, HoldingSerializer, QuoteSerializer
from fleet.models import Fleet
from fleet.selectors.items import items
from fleet.selectors.succession import estate_of, plan_of, proposal_of, version_of
from fleet.services import succession as services
from rules import Refusal
from rules.voyage.moves import Move
from rules.voyage.succession import LEADERLESS, Plan, Settlement, settle, successor_problems
from rules.voyage.terms import Kind

_EXAMPLE = {"leader_name": "The first mate", "points": {"wit": 5}, "give_up_ids": [12]}


class NewSuccessionSerializer(Input):
    leader_name = Name(source="leader", required=False, default="", help_text="Only a preview can do without.")
    profile = Prose(default="")
    points = BaseValuesSerializer(default=dict, help_text="The new base values, out of `inherited_dsp`.")
    repair_ids = Row.many(items, source="repair", default=list, help_text="Wrecks that are not repaired are scrapped.")
    give_up_ids = Row.many(items, source="give_up", default=list, max_length=10_000)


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


class SuccessionReturnSerializer(ReasonSerializer):
    seen = Seen()


@read("fleets/{fleet_id}/succession", SuccessionSerializer)
def get_succession(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """The succession that is under way

    There is one only in the phases `succession` and `succession_ruling`.
    """
    if fleet.phase not in LEADERLESS:
        raise Http404
    proposal = proposal_of(fleet)
    # Read first, so that it is never newer than what is shown.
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
        "settlement": _shown(settle(estate, plan_of(proposal) if proposal else Plan())),
    }


@act("fleets/{fleet_id}/succession", NewSuccessionSerializer, Move.SUCCEED, example=_EXAMPLE)
def propose_succession(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Name a successor to a dead leader

    Nothing changes until a Master approves. Sending it again revises the proposal.
    """
    return services.propose_succession(caller, fleet, **fields)


@ask("fleets/{fleet_id}/succession/preview", NewSuccessionSerializer, SettlementSerializer, example=_EXAMPLE)
def preview_succession(viewer: Member, fleet: Fleet, leader: str, profile: str, **choices: Any) -> Extended:
    """What a succession would keep and lose"""
    repair, give_up = (frozenset(item.pk for item in choices[name]) for name in ("repair", "give_up"))
    settlement = settle(estate_of(fleet), Plan(choices["points"], repair, give_up))
    return _shown(settlement, *successor_problems(leader, profile))


@act("fleets/{fleet_id}/succession/approve", ApprovalSerializer, Move.APPROVE_SUCCESSION, example={"seen": 120})
def approve_succession(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Approve a succession

    All its steps are applied together, and the fleet is in port.
    """
    return services.approve_succession(caller, fleet, **fields)


@act(
    "fleets/{fleet_id}/succession/return",
    SuccessionReturnSerializer,
    Move.RETURN_SUCCESSION,
    example={"reason": "Give up one of the large ships."},
)
def return_succession(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Send a succession back to its player"""
    return services.return_succession(caller, fleet, **fields)


@act("fleets/{fleet_id}/disband", WordsSerializer, Move.DISBAND, example={"text": "We go our ways."})
def disband_fleet(caller: Caller, fleet: Fleet, text: str = "") -> Event:
    """Disband a fleet whose leader has died

    It leaves play for good, and its player may found another.
    """
    return services.disband(caller, fleet, text, confirmed=True)


def _shown(settlement: Settlement, *problems: Refusal) -> Extended:
    shares = [Extended(share, kind=kind) for kind, share in settlement.shares.items()]
    return Extended(settlement, shares=shares, problems=causes_of([*problems, *settlement.problems]))
