"""What a ruling does on success, on failure or with no check: checking it beforehand, and its shape in the API."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.serializers import CharField, IntegerField, ListSerializer, ValidationError

from fleet.formulas import formulas_by_key
from fleet.shapes import Loot
from forum.composing import compose
from logbook.effects import Occasion, checked_for
from logbook.effects.items import with_items
from logbook.state import shown_tier
from rules import Refusal
from rules.limits import LARGEST_NUMBER
from rules.voyage.checks import Formula
from rules.voyage.formation import Slot
from rules.voyage.house import HouseRules
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import MOST_TIERS, Outcome, Tier
from web.api.fields import Count, Id, Input, Name, Output, Prose
from world.effects import CostSerializer, Effects

EXAMPLE_TIERS = [
    {"target": 7, "hint": "The beach", "success": {"text": "Driftwood and coins.", "assets": 5}},
    {"target": 10, "hint": "The wreck", "success": {"loot": [{"catalog_entry_id": 1}]}, "failure": {"damage": "1D3"}},
]


def possible_outcome(at: Occasion, outcome: Outcome) -> Outcome:
    """Refuse now an outcome that would fail when the die falls. Return it with the ids of what it names."""
    compose(at.fleet.campaign_id, at.fleet.voyage_thread_id, outcome.text)
    return Outcome.of(outcome.text, checked_for(at, outcome.all_effects))


def possible_tier(at: Occasion, tier: Tier) -> Tier:
    success, failure = possible_outcome(at, tier.success), possible_outcome(at, tier.failure)
    return replace(tier, success=success, failure=failure, cost=with_items(at.fleet, tier.cost))


def possible_tiers(at: Occasion, tiers: Iterable[Tier], *, compulsory: bool) -> list[Tier]:
    possible = [possible_tier(at, tier) for tier in tiers]
    if compulsory and all(tier.cost for tier in possible):
        raise Refusal("no_free_tier", _("A check that cannot be declined needs one target without a cost."))
    return possible


def public_tiers(house: HouseRules, value: int, tiers: Iterable[Tier]) -> list[dict[str, Any]]:
    """Return the tiers as an offer's event holds them, with no outcome."""
    shown = [shown_tier(house, value, tier) for tier in tiers]
    return [asdict(tier) | {"chance": tier.chance.as_integer_ratio()} for tier in shown]


def require_unit(item_id: int | None, slots: Sequence[Slot]) -> None:
    if item_id is not None and not any(slot.item_id == item_id and slot.is_unit for slot in slots):
        raise Refusal("not_a_unit", _("That is not a unit of this formation."))


class OutcomeSerializer(Input):
    """What happens, at once. Only a promise waits, for the result.

    The fields from `loot` to `rival_hit_id` are short for the commonest effects, and happen before `effects`. An answer
    gives an effect in its own field where it fits, and then not in `effects`.
    """

    text = Prose()
    loot = Loot()
    assets = Count(min_value=-LARGEST_NUMBER, help_text="A loss takes what the fleet has, down to 0.")
    damage = Name(required=False, help_text="A number or dice, such as `3` or `2D6+1`.")
    hit_id = Id(
        required=False, allow_null=True, help_text="The unit hit first. In a defence, the attacked one if null."
    )
    promised_dsp = Count()
    promise = Prose()
    rival_damage = Name(required=False, help_text="To the other fleet of a scene.")
    rival_hit_id = Id(required=False, allow_null=True)
    effects = Effects()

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
    cost = CostSerializer(required=False, help_text="Public. It is paid with the pick, win or lose.")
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
    """Return the tiers as the API shows them. Their outcomes are included only if `outcomes` is true."""
    return [
        {
            **vars(shown_tier(house, value, tier)),
            "success": tier.success if outcomes and tier.success != Outcome() else None,
            "failure": tier.failure if outcomes and tier.failure != Outcome() else None,
        }
        for tier in tiers
    ]
