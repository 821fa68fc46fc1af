"""A Master corrects a fleet's numbers or items, or compensates for what a void could not undo."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, IntegerField

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event, Member
from campaign.visibility import events
from campaign.writing import Turn
from fleet import ledger
from fleet.catalog import require_valid_loot
from fleet.catalog_search import catalog_by_name, catalog_names
from fleet.formations import formation_in_play, people_at_sea
from fleet.forms import LOOT_CHARACTERS, LootFields, SpecMoveForm
from fleet.item_changes import unidentified
from fleet.models import BALANCES, Account, Fleet, Item, Origin, TrueForm
from fleet.moves import fleet_move, fleets, items, log, moves_of, require
from fleet.rulings import VOID_STOPPED, VoidStopSerializer
from fleet.shapes import Loot, SpecRevisionSerializer
from fleet.voids import Stop, Voiding, fleet_of, moved_on
from rules import Refusal
from rules.i18n import counted, listed
from rules.limits import LARGEST_NUMBER
from rules.stored import restore
from rules.typed import checked_amount, chosen
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move, Phase
from web.api.fields import Count, Input, Output, RowId
from web.api.operations import read
from web.asks import ApiOnly, ManyRows, Reason
from web.forms import CountField, Question
from web.moves import MoveForm, move
from web.pages import find, page, posted, submit


def _adjusted(data: EventData) -> str:
    changes = [f"{Account(account).short} {amount:+}" for account, amount in data["changes"].items()]
    for key, phrase in (
        ("given", _("gains %(items)s")),
        ("taken", _("loses %(items)s")),
        ("mended", _("%(items)s repaired")),
    ):
        if data[key]:
            changes.append(phrase % {"items": counted(data[key])})
    return _("A correction to %(fleet)s: %(changes)s.") % {"fleet": data["fleet"], "changes": listed(changes)}


ADJUSTED = EventKind("fleet.adjusted", _adjusted, undo=Reversal(is_ruling=True))


def _require_copy_untouched(_voiding: Voiding, event: Event) -> list[Event]:
    """Stop the void unless the fleet is in port with the corrected copy. No other event follows it."""
    fleet, made = fleet_of(event), event.ledger.get(amount=1)
    if fleet.phase is not Phase.PORT or not fleet.items.filter(pk=made.item_id or 0).exists():
        raise moved_on(fleet)
    return []


def _restore_flagship(_voiding: Voiding, event: Event) -> None:
    Fleet.objects.filter(flagship=event.ledger.get(amount=1).item_id).update(flagship=event.data["item_id"])


RESTATED = EventKind(
    "fleet.item_restated",
    gettext_noop("The figures of %(item)s were corrected."),
    undo=Reversal(_restore_flagship, _require_copy_untouched, is_ruling=True, is_exchange=True),
)


@dataclass(frozen=True)
class RecordedStop:
    """Something that a void could not undo, and whether a Master has compensated for it."""

    event: Event
    # Its place in the event's list of stops, counted from 1.
    number: int
    stop: Stop
    # None until a Master compensates for it, and again if that adjustment is voided.
    compensation: Event | None

    @property
    def has_lapsed(self) -> bool:
        """Whether the fleet has lost the item that was to be bought back, leaving nothing to pay for."""
        if self.compensation or not self.stop.item_id or not self.stop.is_bought_back:
            return False
        return not Item.objects.filter(pk=self.stop.item_id, fleet=self.stop.fleet_id).exists()


def stopped_voids(viewer: Member) -> QuerySet[Event]:
    return events(viewer).filter(kind=VOID_STOPPED.name)


def recorded_stops(stopped: Event) -> list[RecordedStop]:
    stops = [restore(Stop, stored) for stored in stopped.data["stops"]]
    of_its_items = Q(data__item_id__in=[stop.item_id for stop in stops if stop.item_id])
    adjustments = Event.objects.filter(campaign=stopped.campaign_id, kind=ADJUSTED.name, void=None)
    made = list(adjustments.filter(Q(cause=stopped.pk) | of_its_items))

    def compensation(number: int, stop: Stop) -> Event | None:
        for each in made:
            same_item = stop.item_id and (each.data["item_id"], each.data["fleet_id"]) == (stop.item_id, stop.fleet_id)
            if same_item or (each.cause_id, each.data["stop"]) == (stopped.pk, number):
                return each
        return None

    return [RecordedStop(stopped, number, stop, compensation(number, stop)) for number, stop in enumerate(stops, 1)]


def _tie_to_stop(fleet: Fleet, stopped: Event, number: int) -> dict[str, Any]:
    """Return the event data that marks an adjustment as the compensation for a stop, which must be open."""
    recorded = next((each for each in recorded_stops(stopped) if each.number == number), None)
    if recorded is None or recorded.stop.fleet_id != fleet.pk:
        raise Refusal("no_such_stop", _("That void has no such stop for this fleet."))
    if recorded.compensation:
        raise Refusal("already_compensated", _("That has been compensated already."))
    if recorded.has_lapsed:
        raise Refusal("stop_lapsed", _("The fleet no longer has it, so there is nothing to compensate."))
    return {"cause": stopped, "stop": number, "item_id": recorded.stop.item_id}


def _require_ashore(fleet: Fleet, items: Sequence[Item], people: int) -> None:
    formation = formation_in_play(fleet)
    for item in items:
        ledger.require_held(fleet, item)
        if item.pk == fleet.flagship_id or (formation and formation.slots.filter(item=item).exists()):
            message = _("%(item)s is the flagship or is at sea, where only damage, or voiding it, changes things.")
            raise Refusal("at_sea", message, item=item.label)
    if formation and fleet.people - people < people_at_sea(fleet):
        raise Refusal("at_sea", _("%(count)s people are at sea, and cannot be taken away."), count=people_at_sea(fleet))


class BalanceChangesSerializer(Input):
    """What to add to each number. Below zero takes away."""

    def get_fields(self) -> dict[str, Any]:
        return {account.value: Count(min_value=-LARGEST_NUMBER) for account in BALANCES}

    def validate(self, fields: dict[str, int]) -> dict[Account, int]:
        return {Account(name): amount for name, amount in fields.items()}


class CompensatedStopSerializer(Input):
    """One of a voided ruling's stops. If it has been compensated already, the answer is 409."""

    event_id = RowId(stopped_voids, source="event")
    number = Count(required=True)

    def validate(self, fields: dict[str, Any]) -> tuple[Event, int]:
        return fields["event"], fields["number"]


def _ask_before_taking(
    fleet: Fleet,
    *,
    changes: Mapping[Account, int],
    give: Sequence[ItemSpec],
    take: Sequence[Item],
    mend: Sequence[Item],
    compensates: object,
    **_others: Any,
) -> Question | None:
    """Ask before a correction that takes something away, unless a compensation's page has shown it."""
    changed = [(account, getattr(fleet, account), by) for account, by in changes.items() if by]
    if compensates or not (take or any(by < 0 for _account, _held, by in changed)):
        return None
    lines = [(account.label, f"{held} → {held + by}") for account, held, by in changed]
    lines += [(item.label, _("Taken away")) for item in take]
    lines += [(item.label, _("Repair at no cost")) for item in mend if item not in take]
    lines += [(counted(spec.name for spec in give), _("Given"))] if give else []
    worth = (_("Value lost"), sum(item.price for item in take)) if take else None
    return Question(_("Take this from %(fleet)s?") % {"fleet": fleet.name}, _("Make the correction"), lines, worth)


@fleet_move(
    Move.ADJUST,
    "fleets/{fleet_id}/adjustments",
    body="Adjustment",
    example={"reason": "Harbour dues.", "changes": {"assets": -5}},
    ask_first=_ask_before_taking,
)
def adjust_fleet(
    turn: Turn,
    fleet: Fleet,
    reason: Reason,
    *,
    changes: Annotated[Mapping[Account, int] | None, ApiOnly(make=BalanceChangesSerializer)] = None,
    give: Annotated[Sequence[ItemSpec], ApiOnly(make=Loot)] = (),
    take: Annotated[Sequence[Item], ManyRows(of=items, api_name="take_ids")] = (),
    mend: Annotated[
        Sequence[Item], ManyRows(of=items, api_name="mend_ids", doc="Disabled units that are repaired for nothing.")
    ] = (),
    compensates: Annotated[tuple[Event, int] | None, ApiOnly(make=CompensatedStopSerializer)] = None,
) -> Event:
    """Change a fleet's numbers or items

    For a Master. What is at sea cannot be taken or mended.
    """
    tie = _tie_to_stop(fleet, *compensates) if compensates else {}
    changes = {account: checked_amount(by, least=-LARGEST_NUMBER) for account, by in (changes or {}).items() if by}
    take, mend = list(dict.fromkeys(take)), [item for item in dict.fromkeys(mend) if item not in take]
    chosen([*changes, *give, *take, *mend])
    require_valid_loot(give)
    if not changes.keys() <= set(BALANCES):
        raise Refusal("bad_amount", _("That is not a number on the sheet."))
    _require_ashore(fleet, [*take, *mend], -changes.get(Account.PEOPLE, 0))
    names: dict[str, Any] = {
        "given": [spec.name for spec in give],
        "taken": [item.label for item in take],
        "mended": [item.label for item in mend],
    }
    event = log(turn, fleet, ADJUSTED, body=reason, changes=changes, **names, **tie)
    for account, amount in changes.items():
        ledger.change(event, fleet, account, amount)
    ledger.make_items(event, fleet, give, Origin.ISSUED)
    for item in mend:
        ledger.set_disabled(event, fleet, item, False)
    for item in take:
        ledger.release(event, fleet, item)
    return event


@move(
    "items/{item_id}/corrections",
    Move.ADJUST,
    body="Restatement",
    example={"reason": "Refitted.", "spec": {"name": "Gunboat", "kind": "ship", "price": 20, "crew": 4, "power": 8}},
)
def restate_item(
    turn: Turn, item: Item, spec: Annotated[ItemSpec, ApiOnly(make=SpecRevisionSerializer)], reason: Reason
) -> Event:
    """Correct an item's figures

    For a Master, while the fleet is in port. A copy with a new id takes the item's place.
    """
    fleet = item.fleet
    if fleet is None:
        raise Refusal("not_owned", _("No fleet has %(item)s."), item=item.name)
    require(turn, fleet, Move.ADJUST)
    if fleet.phase is not Phase.PORT or spec.kind is not item.kind:
        raise Refusal("cannot_restate", _("An item is corrected while its fleet is in port, and keeps its kind."))
    require_valid_loot([spec])
    event = log(turn, fleet, RESTATED, body=reason, item_id=item.pk, item=item.label)
    ledger.release(event, fleet, item)
    origin = item.origin if item.is_first_hand else Origin.ISSUED
    copy = ledger.make_item(
        event, fleet, spec, origin, found_row=item.found_row, found_place=item.found_place, number=item.number
    )
    for hidden in unidentified([item]):
        TrueForm.objects.create(campaign=turn.campaign, item=copy, stored_spec=hidden.stored_spec, master=hidden.master)
    if item.pk == fleet.flagship_id:
        fleet.flagship = copy
        fleet.save(update_fields=["flagship"])
    return event


class RecordedStopSerializer(Output):
    """Where a void stopped. An adjustment's `compensates` names it by `event_id` and `number`."""

    event_id = IntegerField(source="event.pk")
    number = IntegerField()
    stop = VoidStopSerializer()
    compensation_event_id = IntegerField(source="compensation.pk", allow_null=True, help_text="Null while it is open.")
    lapsed = BooleanField(source="has_lapsed", help_text="The fleet no longer has the item that was to be bought back.")


class VoidStopsSerializer(Output):
    stops = RecordedStopSerializer(many=True)


@read("rulings/{ruling_id}/void/stops", VoidStopsSerializer)
def get_void_stops(viewer: Member, ruling: Event) -> dict[str, object]:
    """Where the void of a ruling stopped, and which of those stops have been compensated

    Empty while the ruling stands.
    """
    stopped = stopped_voids(viewer).filter(cause__struck__event=ruling).first()
    return {"stops": recorded_stops(stopped) if stopped else []}


class AdjustForm(MoveForm, LootFields):
    makes = adjust_fleet

    def prepare(self) -> None:
        self.fleet = self.subjects["fleet"]
        # The field itself refuses a text that is too long, or that has a NUL, which no query may hold.
        typed = self.data.get("loot", "")[:LOOT_CHARACTERS].replace("\x00", "")
        self.offer_loot(catalog_by_name(self.viewer, typed) if typed else {}, lambda: catalog_names(self.viewer))
        for account in BALANCES:
            self.fields[account] = CountField(label=account.label, min_value=-LARGEST_NUMBER)
            self.fields[account].widget.attrs["autocomplete"] = "off"
        held = list(self.fleet.items.exclude(pk=self.fleet.flagship_id or 0))
        for name, shown in (("take", held), ("mend", [item for item in held if item.disabled])):
            self.fields[name].widget = forms.CheckboxSelectMultiple(choices=[(item.pk, item.label) for item in shown])

    @property
    def balances(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[account], getattr(self.fleet, account)) for account in BALANCES]

    def arguments(self) -> dict[str, Any]:
        changes = {account: self.cleaned_data[account] for account in BALANCES}
        return super().arguments() | {"changes": changes, "give": self.items}


def adjust_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = AdjustForm(posted(request), viewer, fleet=fleet, compensates=None)
    if event := submit(request, form):
        return redirect(event.post)
    return page(request, "corrections/adjust.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)


def compensate(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    """Show the adjustment page, filled in to compensate for one stop of a void."""
    viewer, stopped = find(request, Event, event_id, stopped_voids)
    recorded = next((each for each in recorded_stops(stopped) if each.number == number), None)
    if recorded is None:
        raise Http404
    fleet = fleets(viewer).get(pk=recorded.stop.fleet_id)
    form = AdjustForm(
        posted(request), viewer, initial=recorded.stop.suggestion, fleet=fleet, compensates=(stopped, number)
    )
    if event := submit(request, form):
        return redirect(event.post)
    context = {"fleet": fleet, "moves": moves_of(viewer, fleet), "recorded": recorded}
    return page(request, "corrections/adjust.html", context, form)


def restate(request: HttpRequest, item_id: int) -> HttpResponse:
    viewer, item = find(request, Item, item_id, items)
    form = SpecMoveForm(posted(request), viewer, makes=restate_item, initial=asdict(item.spec), item=item)
    if event := submit(request, form):
        return redirect(event.post)
    return page(request, "corrections/restate.html", {"item": item}, form)
