"""What a Master offers: targets with outcomes written beforehand. A saved offer is scaled to the fleet that gets it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import Refusal
from rules.i18n import gettext as _
from rules.typed import checked_text
from rules.voyage.checks import Formula
from rules.voyage.items import ItemSpec
from rules.voyage.odds import HIGHEST_TARGET, success_chance
from rules.world.effects import (
    FREE,
    Cost,
    Effect,
    EffectKind,
    checked_cost,
    checked_effects,
    cost_for_any_fleet,
    for_any_fleet,
)

MOST_TIERS = 6
MOST_SAVED_OFFERS = 30


@dataclass(frozen=True)
class Outcome:
    """What a success or a failure brings: its words, and a list of effects, `all_effects`.

    The commonest effects have fields of their own, which come first in that list.
    """

    text: str = ""
    loot: tuple[ItemSpec, ...] = ()
    assets: int = 0
    # A number or dice, and the item id of the unit that it hits first.
    damage: str = ""
    hit_id: int | None = None
    promised_dsp: int = 0
    promise: str = ""
    # The same, dealt to the other fleet of a scene.
    rival_damage: str = ""
    rival_hit_id: int | None = None
    effects: tuple[Effect, ...] = ()

    @classmethod
    def of(cls, text: str, effects: Iterable[Effect]) -> "Outcome":
        """Return the outcome of these effects, with each that fits a field of its own in that field."""
        own: dict[str, Any] = {}
        others = []
        for effect in effects:
            values = _own_fields(effect)
            if "loot" in values:
                own["loot"] = own.get("loot", ()) + effect.specs
            elif values and values.keys().isdisjoint(own):
                own |= values
            else:
                others.append(effect)
        return cls(text, **own, effects=tuple(others))

    @property
    def all_effects(self) -> list[Effect]:
        own = [
            Effect(EffectKind.GIVE, specs=tuple(self.loot)),
            Effect(EffectKind.ASSETS, amount=self.assets),
            Effect(EffectKind.DSP, amount=self.promised_dsp),
            Effect(EffectKind.PROMISE, self.promise.strip()),
            Effect(EffectKind.DAMAGE, dice=self.damage, item_id=self.hit_id),
            Effect(EffectKind.RIVAL_DAMAGE, dice=self.rival_damage, item_id=self.rival_hit_id),
        ]
        return [*(each for each in own if each.specs or each.amount or each.name or each.dice), *self.effects]

    def with_each(self, change: Callable[[Effect], Effect]) -> "Outcome":
        return Outcome.of(self.text, map(change, self.all_effects))


def _own_fields(effect: Effect) -> dict[str, Any]:
    """Return the fields of an `Outcome` that say the same as this effect, if there are any."""
    is_aimed = effect.item_id or not effect.name
    match effect.kind:
        case EffectKind.GIVE if effect.true_form is None:
            return {"loot": effect.specs}
        case EffectKind.ASSETS:
            return {"assets": effect.amount}
        case EffectKind.DSP:
            return {"promised_dsp": effect.amount}
        case EffectKind.PROMISE:
            return {"promise": effect.name}
        case EffectKind.DAMAGE if is_aimed:
            return {"damage": effect.dice, "hit_id": effect.item_id}
        case EffectKind.RIVAL_DAMAGE if is_aimed:
            return {"rival_damage": effect.dice, "rival_hit_id": effect.item_id}
    return {}


@dataclass(frozen=True)
class Tier:
    target: int
    hint: str = ""
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    # It is public, and is paid with the pick, win or lose.
    cost: Cost = FREE

    def with_each(self, change: Callable[[Effect], Effect]) -> "Tier":
        return replace(self, success=self.success.with_each(change), failure=self.failure.with_each(change))


def checked_outcome(outcome: Outcome) -> Outcome:
    return Outcome.of(checked_text(outcome.text), checked_effects(outcome.all_effects))


def checked_tiers(tiers: Sequence[Tier]) -> list[Tier]:
    """Check the tiers and return them lowest first, with their damage as a number or a dice command."""
    targets = [tier.target for tier in tiers]
    if not 1 <= len(tiers) <= MOST_TIERS:
        raise Refusal("bad_tier_count", _("Offer from 1 to %(limit)s targets."), limit=MOST_TIERS)
    if not all(1 <= target <= HIGHEST_TARGET for target in targets):
        raise Refusal("bad_target", _("A target is a number from 1 to %(limit)s."), limit=HIGHEST_TARGET)
    if len(set(targets)) < len(targets):
        raise Refusal("same_target_twice", _("Two tiers have the same target."))
    return [
        replace(
            tier,
            hint=checked_text(tier.hint),
            success=checked_outcome(tier.success),
            failure=checked_outcome(tier.failure),
            cost=checked_cost(tier.cost),
        )
        for tier in sorted(tiers, key=lambda tier: tier.target)
    ]


def aimed_at(attacked_id: int | None, tier: Tier) -> Tier:
    """Return the tier with its damage aimed at the attacked unit, unless the Master has named another."""

    def aimed(effect: Effect) -> Effect:
        is_unaimed = effect.kind is EffectKind.DAMAGE and not (effect.item_id or effect.name)
        return replace(effect, item_id=attacked_id) if is_unaimed else effect

    return tier.with_each(aimed)


@dataclass(frozen=True)
class OfferTemplate:
    """An offer as it is saved."""

    formula: Formula
    # The fleet's value for which the targets were written.
    value: int
    tiers: tuple[Tier, ...]
    text: str = ""
    compulsory: bool = False


def checked_pattern(pattern: OfferTemplate) -> OfferTemplate:
    """Check an offer for saving, and remove the ids of the fleet's items, since another fleet will not have them."""
    tiers = (
        replace(tier.with_each(for_any_fleet), cost=cost_for_any_fleet(tier.cost))
        for tier in checked_tiers(pattern.tiers)
    )
    return replace(pattern, tiers=tuple(tiers), text=checked_text(pattern.text))


def tiers_for(pattern: OfferTemplate, value: int, *, must_exceed: bool = False) -> list[Tier]:
    """Return the saved tiers with their targets scaled to a fleet's `value`, so that the odds stay about the same.

    The DS die grows with the target, so the odds follow the ratio of target to value, not their difference.
    """
    if value == pattern.value:
        return list(pattern.tiers)
    then, now = max(pattern.value, 1), max(value, 1)
    tiers: list[Tier] = []
    for tier in pattern.tiers:
        target = (2 * tier.target * now + then) // (2 * then)
        least = max(tiers[-1].target if tiers else 0, now if tier.target > then else 0) + 1
        target = min(target, HIGHEST_TARGET - (len(pattern.tiers) - len(tiers) - 1))
        if success_chance(pattern.value, tier.target, must_exceed=must_exceed):
            while target > least and not success_chance(value, target, must_exceed=must_exceed):
                target -= 1
        tiers.append(
            replace(tier, target=max(target, min(least, HIGHEST_TARGET - len(pattern.tiers) + len(tiers) + 1)))
        )
    return tiers
