"""The API's shapes of what entries hold. Most serve both requests and answers."""

from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField, ListSerializer

from fleet.shapes import BaseValuesSerializer, Loot, StockSerializer
from rules.voyage.terms import PLACES, Check
from rules.world.battles import Condition
from rules.world.npc_fleets import LETTERS, Aim, Nerve, NpcFleet, NpcUnit
from rules.world.places import DANGER_OF_ROW, DANGERS, Place
from rules.world.projects import LONGEST_GAUGE, Project
from rules.world.random_tables import MOST_ROWS, RandomTable, TableRow
from web.api.fields import Count, Id, Input, Name, Output, Prose, TermField
from world.effects import CostSerializer, Effects


class PlaceSerializer(Input):
    row = Count(required=True, max_value=max(PLACES), help_text="Of the place table.")
    danger = Count(min_value=DANGERS[0], max_value=DANGERS[-1], help_text="If it is left out, that of the row.")
    spot = Name(required=False, help_text="A square of the chart, from `A1` to `E6`. If empty, one near its row's.")
    by_dice = BooleanField(required=False, help_text="A roll of its row may lead to it. By default so.")
    faction_id = Id(
        required=False, allow_null=True, help_text="The entry of the faction that holds it while no fleet does."
    )

    def validate(self, fields: dict[str, Any]) -> Place:
        return Place(**{"danger": DANGER_OF_ROW[fields["row"]], **fields})


class NpcUnitSerializer(StockSerializer):
    """Units that are alike, each with the same equipment and riders."""

    load = Loot()

    def validate(self, fields: dict[str, Any]) -> Any:
        spec, count = super().validate(fields)
        return [NpcUnit(spec, fields.get("load", ()))] * min(count, len(LETTERS) + 1)

    def to_representation(self, unit: Any) -> dict[str, Any]:
        return Input.to_representation(self, {"spec": unit.spec, "count": 1, "load": unit.load})


class NpcFleetSerializer(Input):
    units = ListSerializer[Any](child=NpcUnitSerializer(), max_length=len(LETTERS), help_text="They go by A, B, C, ….")
    base_values = BaseValuesSerializer(required=False)
    aim = TermField(Aim, required=False, help_text="Whom it shoots at.")
    nerve = TermField(Nerve, required=False, help_text="When it flees.")
    weak_spot = Prose(help_text="What the best scouting tells.")
    template = BooleanField(source="is_template", required=False, help_text="It is whole again at every meeting.")

    def validate(self, fields: dict[str, Any]) -> NpcFleet:
        return NpcFleet(tuple(unit for alike in fields.pop("units") for unit in alike), **fields)


class ProjectTermsSerializer(Input):
    goal = Count(required=True, min_value=1, max_value=LONGEST_GAUGE, help_text="What its gauge must reach.")
    check = TermField(Check, required=False)
    danger = Count(min_value=DANGERS[0], max_value=DANGERS[-1], help_text="Its targets are those of this danger.")
    cost = CostSerializer(required=False, help_text="Of each try.")
    shared = BooleanField(required=False, help_text="All fleets fill one gauge.")


class ProjectSerializer(ProjectTermsSerializer):
    text = Prose(help_text="What is told when the gauge is full.")
    effects = Effects(help_text="What happens then.")

    def validate(self, fields: dict[str, Any]) -> Project:
        return Project(**fields)


class TableRowSerializer(Input):
    lowest = Count(required=True, help_text="The lowest total of the dice that leads to it.")
    highest = Count(required=True)
    text = Prose()
    effects = Effects()

    def validate(self, fields: dict[str, Any]) -> TableRow:
        return TableRow(**fields)


class RandomTableSerializer(Input):
    rows = ListSerializer[Any](child=TableRowSerializer(), max_length=MOST_ROWS)
    dice = Name(required=False, help_text="Such as `2D6`. If empty, one die with a face for each number of the rows.")

    def validate(self, fields: dict[str, Any]) -> RandomTable:
        return RandomTable(tuple(fields["rows"]), fields.get("dice", ""))


class FoeUnitSerializer(Output):
    """A unit of an NPC fleet, as far as you know it. What has not been scouted is empty or null."""

    letter = CharField()
    name = CharField()
    condition = TermField(Condition)
    power = IntegerField(allow_null=True)
    attack = IntegerField(allow_null=True)
    defence = IntegerField(allow_null=True)
    weak_spot_known = BooleanField(help_text="Its defence is a quarter lower for that.")
