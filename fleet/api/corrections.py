from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.api import Count, Extended, Input, Output, Row, TermField, act, ask, listing, read, subject
from campaign.api.shapes import EventSerializer, ReasonSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.event_feed import with_details
from campaign.selectors.visibility import events
from campaign.selectors.waiting import waiting_in
from campaign.writing import Caller
from fleet.api.shapes import Loot, SpecRevisionSerializer
from fleet.models import BALANCES, Account, Fleet, Item
from fleet.selectors.fleets import fleets
from fleet.selectors.items import items
from fleet.selectors.rulings import flag_topic, rulings
from fleet.selectors.sheet_changes import SheetChange, SheetPart
from fleet.selectors.stops import recorded_stops, stopped_voids
from fleet.services import corrections as services
from fleet.voiding import Obstacle
from rules.limits import LARGEST_NUMBER
from rules.voyage.catalog_changes import revised
from rules.voyage.moves import Move

subject("ruling_id", Event, rulings)


class RulingSerializer(Output):
    """A Master's decision, which a player can flag and a Master can void. Its id is that of its event."""

    id = IntegerField()
    fleet_id = IntegerField(source="data.fleet_id")
    event = EventSerializer(source="*")
    flagged = BooleanField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Event]) -> list[Extended]:
        flagged = set(waiting_in(viewer, *map(flag_topic, rows)).values_list("topic", flat=True))
        return [Extended(ruling, flagged=flag_topic(ruling) in flagged) for ruling in rows]


class RulingFilterSerializer(Input):
    fleet_id = Row(fleets, source="fleet", required=False)


class VoidSerializer(ReasonSerializer):
    fingerprint = CharField(
        source="seen",
        required=False,
        help_text="The preview's. If the void would now do anything else, the answer is 409.",
    )


class VoidChangeSerializer(Output):
    """To a balance, or to the items of one name."""

    fleet_id = IntegerField()
    fleet_name = CharField(source="fleet")
    account = TermField(Account)
    item_name = CharField(source="item")
    amount = IntegerField(help_text="For `item`, how many come or go; for `condition`, are repaired or disabled.")
    before = IntegerField(allow_null=True, help_text="Of a balance.")
    after = IntegerField(allow_null=True)


class VoidStateChangeSerializer(Output):
    """To a fleet's phase, or to one of its leaders or guests."""

    fleet_id = IntegerField()
    fleet_name = CharField(source="fleet")
    part = TermField(SheetPart)
    name = CharField(help_text="Of the leader or the guest.")
    before = CharField(help_text="A phase; or for a person `absent`, `aboard`, `undecided` or `dead`.")
    after = CharField()


class VoidStopSerializer(Output):
    obstacle = TermField(Obstacle)
    fleet_id = IntegerField()
    amount = IntegerField(help_text="The price or the shortfall, which an adjustment can make good.")
    sentence = CharField()


class RecordedStopSerializer(Output):
    """Where a void stopped. An adjustment's `compensates` names it by `event_id` and `number`."""

    event_id = IntegerField(source="event.pk")
    number = IntegerField()
    stop = VoidStopSerializer()
    compensation_event_id = IntegerField(source="compensation.pk", allow_null=True, help_text="Null while it is open.")
    lapsed = BooleanField(source="has_lapsed", help_text="The fleet no longer has the item that was to be bought back.")


class VoidStopsSerializer(Output):
    stops = RecordedStopSerializer(many=True)


class VoidPreviewSerializer(Output):
    undone = EventSerializer(many=True, help_text="Empty when the ruling cannot be voided.")
    changes = VoidChangeSerializer(many=True)
    state_changes = VoidStateChangeSerializer(many=True)
    stops = VoidStopSerializer(many=True, help_text="What would stay as it is, and why.")
    fingerprint = CharField()


class BalanceChangesSerializer(Input):
    """What to add to each number. Below zero takes away."""

    def get_fields(self) -> dict[str, Any]:
        return {account.value: Count(min_value=-LARGEST_NUMBER) for account in BALANCES}

    def validate(self, fields: dict[str, int]) -> dict[Account, int]:
        return {Account(name): amount for name, amount in fields.items()}


class CompensatedStopSerializer(Input):
    """One of a voided ruling's stops. If it has been compensated already, the answer is 409."""

    event_id = Row(stopped_voids, source="event")
    number = Count(required=True)

    def validate(self, fields: dict[str, Any]) -> tuple[Event, int]:
        return fields["event"], fields["number"]


class AdjustmentSerializer(ReasonSerializer):
    compensates = CompensatedStopSerializer(required=False)
    changes = BalanceChangesSerializer(required=False)
    give = Loot()
    take_ids = Row.many(items, source="take")
    mend_ids = Row.many(items, source="mend", help_text="Disabled units that are repaired for nothing.")


class RestatementSerializer(ReasonSerializer):
    spec = SpecRevisionSerializer()


@listing("campaigns/{campaign_id}/rulings", RulingSerializer, RulingFilterSerializer)
def list_rulings(viewer: Member, campaign: Campaign, fleet: Fleet | None = None) -> QuerySet[Event]:
    """The Masters' rulings, void ones too"""
    found = with_details(rulings(viewer)).select_related("cause")
    return found.filter(data__fleet_id=fleet.pk) if fleet else found


@read("rulings/{ruling_id}", RulingSerializer)
def get_ruling(viewer: Member, ruling: Event) -> Event:
    """A ruling"""
    return ruling


@act("rulings/{ruling_id}/flag", ReasonSerializer, Move.FLAG, example={"reason": "That boat was not sent."})
def flag_ruling(caller: Caller, ruling: Event, reason: str) -> Event:
    """Question a ruling on your fleet

    It then waits for a Master to uphold or void it. Play goes on meanwhile.
    """
    return services.flag_ruling(caller, ruling, reason)


@act("rulings/{ruling_id}/uphold", ReasonSerializer, example={"reason": "It is in the formation."})
def uphold_ruling(caller: Caller, ruling: Event, reason: str) -> Event:
    """Let a flagged ruling stand"""
    return services.uphold_ruling(caller, ruling, reason)


@act("rulings/{ruling_id}/void", VoidSerializer, Move.VOID, example={"reason": "I misread the entry."})
def void_ruling(caller: Caller, ruling: Event, **fields: Any) -> Event:
    """Take a ruling back, with what followed from it

    The ledger gets reversing entries, and nothing is deleted. What others have since built on stays.
    """
    return services.void_ruling(caller, ruling, **fields)


@ask("rulings/{ruling_id}/void/preview", None, VoidPreviewSerializer, example={})
def preview_void(viewer: Member, ruling: Event) -> Extended:
    """What a void would undo, and where it would stop

    For a Master who may void the ruling. It lists every change to every fleet's sheet.
    """
    preview = services.preview_void(viewer, ruling)
    undone = events(viewer).filter(pk__in=[event.pk for event in preview.undone])
    return Extended(
        preview,
        undone=with_details(undone),
        changes=[_on(sheet, change) for sheet in preview.sheets for change in sheet.changes],
        state_changes=[_on(sheet, change) for sheet in preview.sheets for change in sheet.states],
    )


def _on(sheet: SheetChange, change: object) -> Extended:
    return Extended(change, fleet_id=sheet.fleet_id, fleet=sheet.fleet)


@read("rulings/{ruling_id}/void/stops", VoidStopsSerializer)
def get_void_stops(viewer: Member, ruling: Event) -> dict[str, object]:
    """Where the void of a ruling stopped, and which of those stops have been compensated

    Empty while the ruling stands.
    """
    stopped = stopped_voids(viewer).filter(cause__struck__event=ruling).first()
    return {"stops": recorded_stops(stopped) if stopped else []}


@act(
    "fleets/{fleet_id}/adjustments",
    AdjustmentSerializer,
    Move.ADJUST,
    example={"reason": "Harbour dues.", "changes": {"assets": -5}},
)
def adjust_fleet(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Change a fleet's numbers or items

    For a Master. What is at sea cannot be taken or mended.
    """
    return services.adjust(caller, fleet, **fields)


@act(
    "items/{item_id}/corrections",
    RestatementSerializer,
    Move.ADJUST,
    example={"reason": "Refitted.", "spec": {"name": "Gunboat", "kind": "ship", "price": 20, "crew": 4, "power": 8}},
)
def restate_item(caller: Caller, item: Item, spec: dict[str, Any], reason: str) -> Event:
    """Correct an item's figures

    For a Master, while the fleet is in port. A copy with a new id takes the item's place.
    """
    return services.restate_item(caller, item, revised(item.spec, spec), reason)
