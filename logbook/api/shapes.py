"""Tiers and outcomes. What an answer holds of them can be sent back as it is."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.serializers import CharField, IntegerField, ListSerializer, ValidationError

from campaign.api import Count, Id, Input, Name, Output, Prose
from fleet.api.shapes import Loot
from fleet.selectors.formulas import formulas_by_key
from rules.voyage.checks import Formula
from rules.voyage.house import HouseRules
from rules.voyage.odds import HIGHEST_TARGET, ds_die_sides, needs_die, success_chance
from rules.voyage.offers import MOST_TIERS, Outcome, Tier

TIERS = [
    {"target": 7, "hint": "The beach", "success": {"text": "Driftwood and coins.", "assets": 5}},
    {"target": 10, "hint": "The wreck", "success": {"loot": [{"catalog_entry_id": 1}]}, "failure": {"damage": "1D3"}},
]


class OutcomeSerializer(Input):
    """What happens, at once. Only a promise waits, for the result."""

    text = Prose()
    loot = Loot()
    assets = Count()
    damage = Name(required=False, help_text="A number or dice, such as `3` or `2D6+1`.")
    hit_id = Id(
        required=False, allow_null=True, help_text="The unit hit first. In a defence, the attacked one if null."
    )
    promised_dsp = Count()
    promise = Prose()
    rival_damage = Name(required=False, help_text="To the other fleet of a scene.")
    rival_hit_id = Id(required=False, allow_null=True)

    def validate(self, fields: dict[str, Any]) -> Outcome:
        return Outcome(**fields)


class ChanceSerializer(Output):
    """Exact, in lowest terms."""

    numerator = IntegerField()
    denominator = IntegerField()


class TierSerializer(Input):
    """A target. Its outcomes are secret: null where none was written, or you may not see it."""

    target = Count(required=True, min_value=1, max_value=HIGHEST_TARGET)
    hint = Prose(help_text="Public.")
    success = OutcomeSerializer(required=False, allow_null=True)
    failure = OutcomeSerializer(required=False, allow_null=True)
    chance = ChanceSerializer(read_only=True)
    die_sides = IntegerField(read_only=True, allow_null=True, help_text="Of the DS die; null if none is needed.")

    def validate(self, fields: dict[str, Any]) -> Tier:
        return Tier(**{name: value for name, value in fields.items() if value is not None})


class Tiers(ListSerializer[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=TierSerializer(), max_length=MOST_TIERS, **options)


class FormulaKey(CharField):
    def __init__(self, **options: Any) -> None:
        help_text = "One of the book's checks, such as `standard`, or the `key` of a saved formula."
        super().__init__(help_text=help_text, **options)

    def run_validation(self, *data: Any) -> Formula:
        formula = formulas_by_key(self.context["viewer"].campaign_id).get(super().run_validation(*data))
        if formula is None:
            raise ValidationError(
                _("No check has this key. A formula gets a new one when it is edited."), "unknown_key"
            )
        return formula


def with_odds(tiers: Iterable[Tier], value: int, house: HouseRules, *, outcomes: bool) -> list[dict[str, Any]]:
    return [
        {
            "target": tier.target,
            "hint": tier.hint,
            "success": tier.success if outcomes and tier.success != Outcome() else None,
            "failure": tier.failure if outcomes and tier.failure != Outcome() else None,
            "chance": success_chance(value, tier.target, must_exceed=house.must_exceed),
            "die_sides": ds_die_sides(tier.target) if needs_die(value, tier.target) else None,
        }
        for tier in tiers
    ]
