from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ListSerializer

from campaign.api import Extended, Id, Ids, Input, Name, Output, act, ask, listing, read, subject
from campaign.api.problems import CauseSerializer, causes_of
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.shapes import LABEL_HELP, HoldingSerializer, TotalSerializer, totals_of
from fleet.models import Fleet, SavedFormation
from fleet.selectors.formations import force_of, last_lineup, numbers_in, own_formations, owned_by, saved_formations
from fleet.services import saved_formations as services
from rules.limits import FORMATION_LINES
from rules.voyage.checks import Force
from rules.voyage.formation import Placement, as_slots, headcount, placement_problems, room_for
from rules.voyage.items import ItemSpec
from rules.voyage.lineups import Kept, recall
from rules.voyage.moves import Move
from rules.voyage.terms import Kind
from rules.wording import numbered

subject("saved_formation_id", SavedFormation, own_formations)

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


class NewSavedFormationSerializer(Input):
    name = Name()
    placements = Placements()


class FormationDraftSerializer(NewSavedFormationSerializer):
    name = Name(required=False)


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


def formation_of(force: Force, *, is_legal: bool = True) -> dict[str, Any]:
    return {"slots": force.slots, "headcount": headcount(force.slots), "totals": totals_of(force) if is_legal else []}


@read("fleets/{fleet_id}/formation-options", FormationOptionsSerializer)
def get_formation_options(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """What a formation can be made of

    World items are not listed, since they work without being sent.
    """
    owned, numbers = owned_by(fleet), numbers_in(fleet)
    berths = [
        {
            "item_id": item_id,
            "name": spec.name,
            "label": numbered(spec.name, numbers.get(item_id, 0)),
            "required_crew": spec.required_crew,
            "by_itself": spec.kind is not Kind.EQUIPMENT,
            "parent_ids": [parent_id for parent_id, parent in owned.items() if room_for(spec.kind, parent)],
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


@act(
    "fleets/{fleet_id}/saved-formations",
    NewSavedFormationSerializer,
    Move.SAVE_FORMATION,
    example={"name": "Scouts", "placements": PLACEMENTS},
)
def save_formation(caller: Caller, fleet: Fleet, name: str, placements: list[Placement]) -> Event:
    """Save a formation

    One of the same name is replaced.
    """
    return services.save_formation(caller, fleet, name, placements)


@ask(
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


@act("saved-formations/{saved_formation_id}", None, Move.SAVE_FORMATION, method="DELETE")
def delete_saved_formation(caller: Caller, saved: SavedFormation) -> Event:
    """Delete a saved formation"""
    return services.delete_formation(caller, saved.fleet, saved.name)


def _recalled(lineup: Sequence[Kept], owned: Mapping[int, ItemSpec]) -> dict[str, Any]:
    placements, missing = recall(lineup, owned)
    return {"placements": placements, "missing": missing}
