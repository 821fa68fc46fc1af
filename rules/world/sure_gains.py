"""Telling an encounter that a fleet could gain from with nothing at stake. In solo play it is met only once.

A check needs no die once the fleet's value reaches its target, so a fleet that grows comes to win any encounter for
certain. Among several players the weekly limit caps that. Solo play has no such limit.
"""

from collections.abc import Iterable, Iterator

from rules.voyage import checks, odds
from rules.voyage.checks import FORMULAS, Force
from rules.world.effects import MEANS, Effect, EffectKind
from rules.world.expeditions import Choice, End, Expedition, Way

_GAINS = (
    *(EffectKind.GIVE, EffectKind.DEAL, EffectKind.REFIT, EffectKind.DSP, EffectKind.PROMISE),
    *(EffectKind.TABLE, EffectKind.PROGRESS),
)


def _gains(effects: Iterable[Effect]) -> bool:
    return any(effect.kind in _GAINS or (effect.kind in MEANS and effect.amount > 0) for effect in effects)


def _ways_with_nothing_at_stake(choice: Choice, force: Force) -> Iterator[Way]:
    """Give all of a choice's ways but the successes that take a die whose failure does damage."""
    if choice.check is None:
        yield from choice.ways
        return
    value = checks.total(checks.breakdown(FORMULAS[choice.check], force, attacked=choice.attacked_in(force.slots)))
    for tier in choice.tiers:
        # A loss of assets is no stake, since a fleet that has none loses nothing.
        does_damage = any(effect.kind is EffectKind.DAMAGE for effect in tier.failure.effects)
        if not (does_damage and odds.needs_die(value, tier.target)):
            yield tier.success
        yield tier.failure


def has_a_sure_gain(encounter: Expedition, force: Force) -> bool:
    """Whether the fleet could gain anything without a die that may kill. In doubt it could, as from any battle."""
    reached = [encounter.start]
    for key in reached:
        step = encounter.steps[key]
        ways = [way for choice in step.choices for way in _ways_with_nothing_at_stake(choice, force)]
        effects = [*step.effects, *(effect for way in ways for effect in way.effects)]
        if step.battle or step.end not in (None, End()) or _gains(effects):
            return True
        onward = [way.go for way in ways] if step.choices else step.leads_to
        reached += [other for other in dict.fromkeys(onward) if other not in reached]
    return False
