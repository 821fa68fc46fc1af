"""The API's shapes of the game's values. Most serve both requests and answers."""

from collections import Counter
from typing import Annotated, Any

from django.utils.translation import gettext as _
from rest_framework.fields import empty
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ListSerializer, ValidationError

from fleet.models import CatalogEntry, Origin, Whereabouts
from fleet.moves import catalog
from rules.limits import LARGEST_NUMBER
from rules.voyage import checks
from rules.voyage.checks import Force
from rules.voyage.founding import MOST_OPENING_ITEMS
from rules.voyage.items import ItemSpec, revised
from rules.voyage.moves import Move
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import Category, Check, Kind, Stat
from web.api.fields import Count, Input, Name, Output, Prose, RowId, TermField
from web.asks import ApiOnly

_SIGNED: dict[str, Any] = {"min_value": -LARGEST_NUMBER, "default": 0}


class SpecSerializer(Input):
    """What an item is. `power` to `intel` are its bonuses."""

    name = Name()
    kind = TermField(Kind)
    price = Count(required=True)
    purchasable = BooleanField(default=False, help_text="Otherwise it is a find, which sells to the World Bazaar.")
    crew = Count(default=0)
    slots = Count(default=0, help_text="How many pieces of equipment it takes.")
    power = Count(**_SIGNED)
    arms = Count(**_SIGNED)
    culture = Count(**_SIGNED)
    wit = Count(**_SIGNED)
    craft = Count(**_SIGNED)
    intel = Count(**_SIGNED)
    category = TermField(Category, required=False, allow_null=True, help_text="For the price die.")
    description = Prose()
    only_for = TermField(Check, required=False, allow_null=True, help_text="The one check that its bonuses apply to.")
    chart_shift = Count(**_SIGNED, help_text="What a chart adds to the place roll.")
    chart_place = Count(allow_null=True, help_text="The row of the place table that a chart leads to.")
    reusable = BooleanField(default=False, help_text="The chart is not used up.")

    def validate(self, fields: dict[str, Any]) -> ItemSpec:
        return ItemSpec(**fields)


class SpecRevisionSerializer(SpecSerializer):
    """New values for an item. Whatever is left out stays as it is."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.default = empty
        return fields

    def validate(self, fields: dict[str, Any]) -> ItemSpec:
        return revised(self.context["subject"].spec, fields)


class StockSerializer(Input):
    """Items to be made: copies of a catalogue entry, or of a `spec` of your own. Give one of the two."""

    catalog_entry_id = RowId(catalog, source="entry", required=False, write_only=True)
    spec = SpecSerializer(required=False)
    count = Count(default=1, min_value=1, max_value=MOST_OPENING_ITEMS)

    def validate(self, fields: dict[str, Any]) -> tuple[ItemSpec, int]:
        if ("entry" in fields) == ("spec" in fields):
            raise ValidationError(_("Give either catalog_entry_id or spec."), "entry_or_spec")
        return fields.get("spec") or fields["entry"].spec, fields["count"]

    def to_representation(self, stock: tuple[ItemSpec, int]) -> dict[str, Any]:
        return super().to_representation({"spec": stock[0], "count": stock[1]})


class Loot(ListSerializer[Any]):
    """A list of items. The JSON gives each with a count, and a move gets one `ItemSpec` for each copy."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=StockSerializer(), max_length=MOST_ITEMS_AT_ONCE, **{"required": False, **options})

    def validate(self, stock: list[tuple[ItemSpec, int]]) -> tuple[ItemSpec, ...]:
        return tuple(spec for spec, count in stock for _copy in range(count))

    def to_representation(self, specs: Any) -> list[Any]:
        return super().to_representation(Counter(specs).items())


class OrderLineSerializer(Input):
    catalog_entry_id = RowId(catalog, source="entry")
    count = Count(default=1, min_value=1)

    def validate(self, fields: dict[str, Any]) -> tuple[CatalogEntry, int]:
        return fields["entry"], fields["count"]


def order_field(**options: Any) -> ListSerializer[Any]:
    return ListSerializer(child=OrderLineSerializer(), max_length=MOST_ITEMS_AT_ONCE, **options)


_QUOTED_DOC = "The total that you expect to pay. If prices have changed, the answer is 409."
Quoted = Annotated[int | None, ApiOnly(make=Count, doc=_QUOTED_DOC)]


class BaseValuesSerializer(Input):
    arms = Count(default=0)
    culture = Count(default=0)
    wit = Count(default=0)
    craft = Count(default=0)
    intel = Count(default=0)

    def validate(self, fields: dict[str, int]) -> dict[Stat, int]:
        return {Stat(name): amount for name, amount in fields.items()}


class MeansSerializer(Input):
    assets = Count(default=0)
    people = Count(default=0)
    dsp = Count(default=0, help_text="Unspent.")
    fuel = Count(default=0)


LABEL_HELP = "Its name, with the number that tells it from its namesakes in the fleet, such as `Gunboat 2`."


class ItemSerializer(Output):
    """One thing, wherever it is now."""

    id = IntegerField()
    label = CharField(help_text=LABEL_HELP)  # type: ignore[assignment]
    spec = SpecSerializer()
    fleet_id = IntegerField(allow_null=True)
    whereabouts = TermField(Whereabouts)
    origin = TermField(Origin)
    disabled = BooleanField()
    required_crew = IntegerField(source="spec.required_crew", help_text="What it adds to a formation's headcount.")
    found_place = IntegerField(source="found_row", allow_null=True, help_text="For a find: its row of the place table.")
    found_place_name = CharField(source="found_place", help_text="The name that a Master gave that place.")


class HoldingSerializer(Output):
    """An item as a fleet holds it, or held it then."""

    item_id = IntegerField()
    label = CharField(help_text=LABEL_HELP)  # type: ignore[assignment]
    spec = SpecSerializer()
    disabled = BooleanField()


class QuoteSerializer(Output):
    item_id = IntegerField(source="item.pk")
    name = CharField(source="item.name")
    label = CharField(source="item.label", help_text=LABEL_HELP)  # type: ignore[assignment]
    price = IntegerField()


class LeaderSerializer(Output):
    id = IntegerField()
    generation = IntegerField()
    name = CharField()
    profile = CharField()
    picture_id = IntegerField(source="portrait.picture_id", allow_null=True)
    death_event_id = IntegerField(source="death_id", allow_null=True)


class FormulaSerializer(Output):
    """What a check adds up."""

    name = CharField(source="label")
    check = TermField(Check, allow_null=True, help_text="Null for a Master's own formula.")
    stats = ListField(child=TermField(Stat))
    combat_only = BooleanField()
    one_unit = BooleanField(help_text="Power counts for the attacked unit alone, and the offer is compulsory.")


class PartSerializer(Output):
    """One term of a submitted value."""

    item_name = CharField(source="source", help_text="Empty for a base value.")
    stat = TermField(Stat)
    amount = IntegerField()
    from_mark = BooleanField(source="is_mark", default=False, help_text="`item_name` names a mark.")


class TotalSerializer(Output):
    """What one of the book's checks comes to. Defence is without power, which depends on the unit attacked."""

    check = TermField(Check)
    value = IntegerField()
    parts = PartSerializer(many=True)


def totals_of(force: Force) -> list[dict[str, Any]]:
    breakdowns = {check: checks.breakdown(formula, force) for check, formula in checks.FORMULAS.items()}
    return [{"check": check, "value": checks.total(parts), "parts": parts} for check, parts in breakdowns.items()]


class AllowedMoves(ListField):
    child = TermField(Move)

    def __init__(self) -> None:
        super().__init__(
            help_text="The moves that this phase gives you. An operation's `x-moves` names those it makes."
        )

    def to_representation(self, moves: Any) -> list[Any]:
        return [move.value for move in Move if move in moves]
