"""Building a formation by picking from the fleet's items, and saving it under a name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ListSerializer

from campaign.kinds import EventKind, Undo
from campaign.members import private_to
from campaign.models import Event, Member
from campaign.writing import Turn, gone, private_audience
from fleet.formations import force_of, numbers_in, owned_by
from fleet.models import Fleet, Item, SavedFormation
from fleet.moves import fleet_move, fleets, moves_of
from fleet.shapes import LABEL_HELP, HoldingSerializer, TotalSerializer, totals_of
from rules import Refusal
from rules.i18n import counted, numbered
from rules.limits import FORMATION_LINES
from rules.typed import checked_name, chosen
from rules.voyage import checks
from rules.voyage.checks import Force
from rules.voyage.formation import (
    Placement,
    SavedSlot,
    Slot,
    as_slots,
    headcount,
    placement_problems,
    recall,
    require_legal,
    room_for,
)
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move
from rules.voyage.terms import UNITS, Kind
from web.api.fields import Extended, Id, Ids, Input, Name, Output
from web.api.operations import listing, preview, read, subject
from web.api.problems import CauseSerializer, causes_of
from web.asks import ApiOnly, Line
from web.forms import Form, Question
from web.moves import MoveForm
from web.pages import find, page, posted, posted_row, submit

MOST_SAVED = 30
SEND = "send"
LAST_TIME = "last"
# For each kind of thing that is carried: the most options that the picker draws, counting every item's list.
MOST_REPEATED_OPTIONS = 600
_CARRIED = (Kind.EQUIPMENT, Kind.INDIVIDUAL)

SAVED = EventKind("formation.saved", gettext_noop("Saved the formation “%(name)s”."), undo=Undo.NOT_NEEDED)
DELETED = EventKind("formation.deleted", gettext_noop("Deleted the formation “%(name)s”."), undo=Undo.NOT_NEEDED)


def own_formations(viewer: Member) -> QuerySet[SavedFormation]:
    return SavedFormation.objects.filter(private_to(viewer, "fleet__player"))


def saved_formations(viewer: Member, fleet: Fleet) -> QuerySet[SavedFormation]:
    return own_formations(viewer).filter(fleet=fleet)


def last_lineup(fleet: Fleet) -> list[SavedSlot]:
    last = fleet.formations.order_by("pk").last()
    rows = last.slots.select_related("item") if last else []
    return [SavedSlot(row.item_id, row.parent_item_id, row.item.name) for row in rows]


def keep_formation(turn: Turn, fleet: Fleet, name: str, placements: Sequence[Placement]) -> Event:
    turn.require_in_person()
    name, owned = checked_name(name), owned_by(fleet)
    require_legal(list(placement_problems(placements, owned)))
    if SavedFormation.objects.filter(fleet=fleet).exclude(name=name).count() >= MOST_SAVED:
        raise Refusal("too_many_formations", _("A fleet keeps at most %(limit)s formations."), limit=MOST_SAVED)
    lineup = [asdict(SavedSlot(each.item_id, each.parent_id, owned[each.item_id].name)) for each in chosen(placements)]
    saved, _is_new = SavedFormation.objects.update_or_create(
        campaign=turn.campaign, fleet=fleet, name=name, defaults={"stored_lineup": lineup}
    )
    player = private_audience(turn, [fleet.player])
    return turn.record(SAVED, audience=player, fleet_id=fleet.pk, saved_formation_id=saved.pk, name=name)


def _ask_before_losing(fleet: Fleet, name: str, title: str, yes: str) -> Question | None:
    lost = SavedFormation.objects.filter(fleet=fleet, name=name).first()
    if lost is None:
        return None
    lines = [(counted(kept.name for kept in lost.lineup), "")]
    return Question(title % {"name": name}, yes, lines, warning=_("This cannot be undone."))


def formation_of(force: Force, *, is_legal: bool = True) -> dict[str, Any]:
    return {"slots": force.slots, "headcount": headcount(force.slots), "totals": totals_of(force) if is_legal else []}


PLACEMENTS = [{"item_id": 12}, {"item_id": 15, "parent_id": 12}]


class PlacementSerializer(Input):
    """An item that is sent: by itself, or as equipment or a rider on the item `parent_id`."""

    item_id = Id()
    parent_id = Id(required=False, allow_null=True)

    def validate(self, fields: dict[str, Any]) -> Placement:
        return Placement(**fields)


class Placements(ListSerializer[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=PlacementSerializer(), max_length=FORMATION_LINES, **options)


@fleet_move(
    Move.SAVE_FORMATION,
    "fleets/{fleet_id}/saved-formations",
    body="NewSavedFormation",
    example={"name": "Scouts", "placements": PLACEMENTS},
    ask_first=lambda fleet, name, placements: _ask_before_losing(
        fleet, name, _("Replace “%(name)s”?"), _("Replace it")
    ),
)
def save_formation(
    turn: Turn,
    fleet: Fleet,
    name: Annotated[str, Line(gettext_lazy("Name of the formation"))],
    placements: Annotated[Sequence[Placement], ApiOnly(make=Placements)],
) -> Event:
    """Save a formation

    One of the same name is replaced.
    """
    return keep_formation(turn, fleet, name, placements)


@fleet_move(
    Move.SAVE_FORMATION,
    "saved-formations/{saved_formation_id}",
    method="DELETE",
    ask_first=lambda fleet, saved: _ask_before_losing(fleet, saved.name, _("Delete “%(name)s”?"), _("Delete")),
)
def delete_saved_formation(turn: Turn, fleet: Fleet, saved: SavedFormation) -> Event:
    """Delete a saved formation"""
    if saved.fleet_id != fleet.pk:
        raise gone()
    saved.delete()
    return turn.record(DELETED, audience=private_audience(turn, [fleet.player]), fleet_id=fleet.pk, name=saved.name)


subject("saved_formation_id", SavedFormation, own_formations)


class SlotSerializer(HoldingSerializer):
    parent_id = IntegerField(allow_null=True)
    crew = IntegerField(help_text="Its living people, riders included.")
    unit = BooleanField(source="is_unit", help_text="It can be attacked or hit.")


class FormationSerializer(Output):
    slots = SlotSerializer(many=True)
    headcount = IntegerField()
    totals = TotalSerializer(many=True, help_text="Empty while the formation is not legal.")


class FormationPreviewSerializer(Output):
    formation = FormationSerializer()
    problems = CauseSerializer(many=True)


class LineupSerializer(Output):
    """An earlier formation, made of what the fleet has now. A spare of the same name stands in for a lost item."""

    placements = Placements(help_text="Ready to be sent.")
    missing = ListField(child=CharField(), help_text="The names of what the fleet lacks.")


class SavedFormationSerializer(LineupSerializer):
    id = IntegerField()
    name = CharField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[SavedFormation]) -> list[Extended]:
        owned = owned_by(rows[0].fleet) if rows else {}
        return [Extended(saved, **_recalled(saved.lineup, owned)) for saved in rows]


class FormationDraftSerializer(Input):
    name = Name(required=False)
    placements = Placements()


class BerthSerializer(Output):
    item_id = IntegerField()
    name = CharField()
    label = CharField(help_text=LABEL_HELP)  # type: ignore[assignment]
    required_crew = IntegerField(help_text="What it adds to the headcount when it is sent by itself.")
    by_itself = BooleanField(help_text="It can be sent without a parent.")
    parent_ids = Ids(help_text="The items that it can be put on.")
    equipment_slots = IntegerField()
    seats = IntegerField(help_text="For riders.")


class FormationOptionsSerializer(Output):
    people = IntegerField(help_text="The highest headcount that the fleet can send.")
    items = BerthSerializer(many=True)
    last = LineupSerializer(help_text="What the fleet sent last time.")


def _recalled(lineup: Sequence[SavedSlot], owned: Mapping[int, ItemSpec]) -> dict[str, Any]:
    placements, missing = recall(lineup, owned)
    return {"placements": placements, "missing": missing}


@read("fleets/{fleet_id}/formation-options", FormationOptionsSerializer)
def get_formation_options(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """What a formation can be made of

    World items are not listed, since they work without being sent.
    """
    owned, numbers = owned_by(fleet), numbers_in(fleet)
    parent_ids = {kind: [pk for pk, parent in owned.items() if room_for(kind, parent)] for kind in _CARRIED}
    berths = [
        {
            "item_id": item_id,
            "name": spec.name,
            "label": numbered(spec.name, numbers.get(item_id, 0)),
            "required_crew": spec.required_crew,
            "by_itself": spec.kind is not Kind.EQUIPMENT,
            "parent_ids": parent_ids.get(spec.kind, []),
            "equipment_slots": room_for(Kind.EQUIPMENT, spec),
            "seats": room_for(Kind.INDIVIDUAL, spec),
        }
        for item_id, spec in owned.items()
        if spec.kind is not Kind.WORLD_ITEM
    ]
    return {"people": fleet.people, "items": berths, "last": _recalled(last_lineup(fleet), owned)}


@listing("fleets/{fleet_id}/saved-formations", SavedFormationSerializer)
def list_saved_formations(viewer: Member, fleet: Fleet) -> QuerySet[SavedFormation]:
    """The formations that you have saved

    No one but the fleet's player sees any.
    """
    return saved_formations(viewer, fleet)


@preview(
    "fleets/{fleet_id}/saved-formations/preview",
    FormationDraftSerializer,
    FormationPreviewSerializer,
    example={"placements": PLACEMENTS},
)
def preview_formation(viewer: Member, fleet: Fleet, placements: list[Placement], name: str = "") -> dict[str, Any]:
    """A formation's headcount, totals and problems"""
    owned, numbers = owned_by(fleet), numbers_in(fleet)
    problems = causes_of(placement_problems(placements, owned, numbers))
    force = replace(force_of(fleet, None), slots=as_slots(placements, owned, fleet.flagship_id, numbers))
    return {"formation": formation_of(force, is_legal=not problems), "problems": problems}


class CarrierField(forms.Field):
    """Where a piece of equipment or an individual goes. All the fields of one kind share their `carriers`."""

    widget = forms.Select

    def __init__(self, kind: Kind, carriers: Mapping[str, str], **options: Any) -> None:
        super().__init__(required=False, **options)
        self.carriers = carriers
        self.without_carrier = {"": _("Stays behind")} | ({SEND: _("On foot")} if kind is Kind.INDIVIDUAL else {})

    def validate(self, value: str | None) -> None:
        if value and value not in self.without_carrier and value not in self.carriers:
            message = forms.ChoiceField.default_error_messages["invalid_choice"]
            raise forms.ValidationError(message, "invalid_choice", {"value": value})

    def show(self, values: Iterable[str]) -> None:
        """Draw only these of the carriers. The field still accepts any."""
        shown = [(value, self.carriers[value]) for value in values if value in self.carriers]
        self.widget.choices = [*self.without_carrier.items(), *shown]


@dataclass(frozen=True)
class PickerRow:
    """An item in the picker, with the field that says where it goes."""

    item: Item
    label: str
    field: BoundField
    # Its list has only the carrier that is chosen, and the others are in the picker's `shared_lists`.
    is_abridged: bool = False


class Picker(Form):
    """A field for each of the fleet's items. If the data has `recall`, a stored formation replaces what is picked."""

    def add_picker(self, fleet: Fleet, viewer: Member) -> None:
        self.fleet = fleet
        self.items = list(fleet.items.exclude(kind=Kind.WORLD_ITEM))
        self.labels = {item.pk: item.label for item in self.items}
        specs = {item.pk: item.spec for item in self.items}
        self.carriers = {
            kind: {str(pk): self.labels[pk] for pk, spec in specs.items() if room_for(kind, spec)} for kind in _CARRIED
        }
        for item in self.items:
            self.fields[f"item_{item.pk}"] = self._field_for(item)
        self.saved = list(saved_formations(viewer, fleet))
        self.last_time = last_lineup(fleet)
        self.missing: list[str] = []
        lineups = {LAST_TIME: self.last_time} | {str(saved.pk): saved.lineup for saved in self.saved}
        if self.data.get("recall") in lineups:
            placements, self.missing = recall(lineups[self.data["recall"]], owned_by(fleet))
            kept = {name: value for name, value in self.data.items() if not name.startswith("item_")}
            self.data = kept | self.values_for(placements)

    def _field_for(self, item: Item) -> forms.Field:
        if item.kind not in _CARRIED:
            return forms.BooleanField(required=False)
        return CarrierField(item.kind, self.carriers[item.kind], label=self.labels[item.pk])

    @staticmethod
    def values_for(placements: Sequence[Placement]) -> dict[str, str]:
        return {f"item_{each.item_id}": str(each.parent_id or SEND) for each in placements}

    @property
    def berths(self) -> list[PickerRow]:
        """The rows of the picker. Units are first, so that they are picked before what goes on them."""
        return sorted(map(self._row_for, self.items), key=lambda berth: berth.item.kind not in UNITS)

    @cached_property
    def shared_lists(self) -> dict[Kind, dict[str, str]]:
        """The lists of carriers that the page draws once, because a copy for each item would be too much."""
        held = Counter(item.kind for item in self.items)
        return {kind: each for kind, each in self.carriers.items() if len(each) * held[kind] > MOST_REPEATED_OPTIONS}

    def _row_for(self, item: Item) -> PickerRow:
        """Without JavaScript, a row asks for its whole list by a preview whose value is the name of its field."""
        bound = self[f"item_{item.pk}"]
        is_abridged = item.kind in self.shared_lists and self.data.get("preview") != bound.name
        if isinstance(field := bound.field, CarrierField):
            field.show([bound.value()] if is_abridged else field.carriers)
            field.widget.attrs["data-options"] = f"carriers-{item.kind}" if is_abridged else False
        return PickerRow(item, self.labels[item.pk], bound, is_abridged)

    @cached_property
    def picked(self) -> list[Placement]:
        self.is_valid()
        values = getattr(self, "cleaned_data", {})
        chosen = {item.pk: values.get(f"item_{item.pk}") for item in self.items}
        return [Placement(pk, None if where in (True, SEND) else int(where)) for pk, where in chosen.items() if where]

    def tally(self, slots: Sequence[Slot], *, is_sound: bool) -> dict[str, Any]:
        """Return what `fleet/muster.html` shows of a formation that is being built."""
        port = force_of(self.fleet, None)
        totals = checks.totals(Force(port.base, slots, port.world_items)) if is_sound else None
        return {"slots": slots, "headcount": headcount(slots), "totals": totals}


class SaveFormationForm(MoveForm, Picker):
    makes = save_formation

    def prepare(self) -> None:
        self.fields["name"].required = False
        self.add_picker(self.subjects["fleet"], self.viewer)
        for saved in self.saved:
            if self.data.get("recall") == str(saved.pk):
                self.data = {**self.data, "name": saved.name}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"placements": self.picked}

    @property
    def muster(self) -> dict[str, Any]:
        owned, numbers = owned_by(self.fleet), numbers_in(self.fleet)
        problems = list(placement_problems(self.picked, owned, numbers))
        slots = as_slots(self.picked, owned, self.fleet.flagship_id, numbers)
        return self.tally(slots, is_sound=not problems) | {"problems": problems}


def formations_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    sent: MoveForm
    sent = form = SaveFormationForm(posted(request), viewer, fleet=fleet)
    if request.POST.get("delete"):
        saved = posted_row(request, "delete", saved_formations(viewer, fleet))
        sent = MoveForm(request.POST, viewer, makes=delete_saved_formation, fleet=fleet, saved=saved)
    editing = "preview" in request.POST or "recall" in request.POST
    if not editing and (event := submit(request, sent)):
        messages.success(request, event.sentence)
        return redirect("formations", fleet_id)
    context = {"form": form, "fleet": fleet, "moves": moves_of(viewer, fleet)}
    return page(request, "fleet/formations.html", context, None if editing else sent)
