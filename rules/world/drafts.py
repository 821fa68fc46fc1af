"""An expedition that is being written: what a step must be to be saved, and what must be put right to publish it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rules import Refusal
from rules.i18n import gettext as _
from rules.names import loose_name
from rules.text import fold
from rules.typed import checked_name, checked_text
from rules.voyage.naming import FLAGSHIP_WORDS
from rules.voyage.terms import BASE_VALUES
from rules.world.atlas import NAMED_BY
from rules.world.effects import Effect, EffectKind, checked_cost, checked_effect, checked_effects, specs_in
from rules.world.expeditions import Choice, End, Expedition, Need, Requirement, Step, choice_named
from rules.world.item_lines import nearest
from rules.world.packs import Pack
from rules.world.packs.routes import route_problems
from rules.world.packs.schema import PACK_EFFECTS
from rules.world.random_tables import RandomTable

MOST_REQUIREMENTS, MOST_BRANCHES, MOST_DRAWN = 10, 20, 100
# No step can have this key, since a name is never blank.
_NOWHERE = " "
_NAMES_AN_ITEM = (EffectKind.TAKE, EffectKind.IDENTIFY, EffectKind.REFIT)


@dataclass(frozen=True)
class Problem:
    # The key of its step. It is empty if the problem is in the outline.
    step: str
    code: str
    message: str


def check_requirements(requirements: Sequence[Requirement]) -> None:
    if len(requirements) > MOST_REQUIREMENTS:
        raise Refusal("bad_requirement", _("Give at most %(limit)s requirements."), limit=MOST_REQUIREMENTS)
    for each in requirements:
        checked_name(each.name)
        if each.need is Need.VALUE and each.name not in BASE_VALUES:
            raise Refusal("bad_requirement", _("“%(name)s” is not a base value."), name=each.name)
        if each.at_least is not None and each.at_most is not None and each.at_least > each.at_most:
            raise Refusal("bad_requirement", _("No fleet could meet the requirement on “%(name)s”."), name=each.name)


def checked_step(step: Step) -> Step:
    """Refuse a step that no other step could make right. It may still lead nowhere, or name what is not there yet."""
    ways_on = [step.choices, step.battle, step.end, step.branches or step.draw or step.go]
    if sum(map(bool, ways_on)) > 1:
        raise Refusal("bad_step", _("A step has choices, a battle or an end, or else it leads straight on."))
    if len(step.branches) > MOST_BRANCHES or len(step.draw) > MOST_DRAWN:
        message = _("A step has at most %(branches)s branches, and draws among at most %(drawn)s steps.")
        raise Refusal("bad_step", message, branches=MOST_BRANCHES, drawn=MOST_DRAWN)
    _check_outcome(step.text, step.effects)
    for number, choice in enumerate(step.choices):
        _check_choice(choice, step.choices[:number])
    for branch in step.branches:
        check_requirements(branch.requires)
        if not branch.requires:
            raise Refusal("bad_requirement", _("A branch needs a requirement."))
    choices = (replace(each, tiers=tuple(sorted(each.tiers, key=lambda tier: tier.target))) for each in step.choices)
    step = replace(step, choices=tuple(choices)).changed(checked_effect, key=lambda key: key and checked_name(key))
    return replace(step, draw=tuple(dict.fromkeys(filter(None, step.draw))))


def _check_outcome(text: str, effects: Sequence[Effect]) -> None:
    checked_text(text)
    for effect in checked_effects(effects):
        if effect.kind not in PACK_EFFECTS:
            message = _("An expedition cannot use “%(effect)s”. A battle is a step of its own.")
            raise Refusal("bad_effect", message, effect=effect.kind.short)


def _check_choice(choice: Choice, earlier: Sequence[Choice]) -> None:
    if any(bracket in checked_name(choice.label) for bracket in "【】"):
        raise Refusal("bad_label", _("Write a label without 【】. Players add them."))
    if choice_named(choice.label, earlier):
        raise Refusal("repeated_name", _("“%(key)s” is here twice."), key=choice.label)
    targets = {tier.target for tier in choice.tiers}
    if len(targets) < len(choice.tiers) or not (bool(choice.check) == bool(targets) == (choice.way is None)):
        message = _("“%(label)s” needs either one way on, or a check whose targets all differ.")
        raise Refusal("bad_check", message, label=choice.label)
    check_requirements(choice.requires)
    checked_cost(choice.cost)
    for text in (choice.text, *(tier.hint for tier in choice.tiers)):
        checked_text(text)
    for way in choice.ways:
        _check_outcome(way.text, way.effects)


def with_step(expedition: Expedition, key: str, step: Step, was: str) -> Expedition:
    """Put a step in place of the step `was`, or else last. If its key changes, whatever led to it follows."""

    def renamed(other: str) -> str:
        return key if other == was else other

    steps = {**expedition.steps, was: step}
    return replace(
        expedition,
        start=renamed(expedition.start),
        steps={renamed(other): each.changed(key=renamed) for other, each in steps.items()},
    )


def missing_steps(expedition: Expedition) -> list[str]:
    """Return the keys that are named and have no step yet."""
    named = [expedition.start, *(key for step in expedition.steps.values() for key in step.leads_to)]
    return [key for key in dict.fromkeys(named) if key and key not in expedition.steps]


def is_unwritten(step: Step) -> bool:
    return not (step.end or step.leads_to)


def with_loose_ends_tied(expedition: Expedition) -> Expedition:
    """Return the expedition with an end wherever it is unfinished, so that the rest can be checked and tried."""

    def tied(step: Step) -> Step:
        if is_unwritten(step):
            return replace(step, end=End())
        step = step.changed(key=lambda key: key or _NOWHERE)
        return replace(step, go=step.go or _NOWHERE) if step.branches or step.draw else step

    steps = {**expedition.steps, **dict.fromkeys([*missing_steps(expedition), _NOWHERE], Step())}
    return replace(expedition, steps={key: tied(step) for key, step in steps.items()})


def requirements_in(step: Step) -> list[Requirement]:
    return [
        *(each for choice in step.choices for each in choice.requires),
        *(each for branch in step.branches for each in branch.requires),
    ]


def items_named_in(step: Step) -> list[str]:
    """Return the names of the items that a step takes, changes or asks for."""
    costs = [*(choice.cost for choice in step.choices), *(effect.cost for effect in step.all_effects)]
    return [
        *(owned.name for cost in costs for owned in cost.items),
        *(effect.name for effect in step.all_effects if effect.kind in _NAMES_AN_ITEM),
        *(each.name for each in requirements_in(step) if each.need is Need.ITEM),
    ]


def problems_in(expedition: Expedition, pack: Pack, item_names: Collection[str]) -> list[Problem]:
    """Return all that keeps a linked expedition from being published. `pack` holds the entries that it names."""
    tables = [entry.details for entry in pack.entries if isinstance(entry.details, RandomTable)]
    effects = [effect for step in expedition.steps.values() for effect in step.all_effects]
    effects += [effect for table in tables for row in table.rows for effect in row.effects]
    names = [*item_names, *(spec.name for spec in specs_in(effects))]
    names += [effect.refit.name for effect in effects if effect.refit]
    items = {loose_name(name): name for name in names if name}

    found = [("", _no_entry(expedition.place))] if expedition.place and not expedition.entry_id else []
    # The outline names things as a step does that has one choice, with its requirements.
    outline = Step(choices=(Choice("", requires=expedition.requires),))
    for key, step in {"": outline, **expedition.steps}.items():
        found += [(key, refusal) for refusal in _unknown_names(step, items)]
    found += _loose_ends(expedition)
    routes = route_problems(with_loose_ends_tied(expedition), pack)
    found += [(key, refusal) for key, refusal in routes if key in expedition.steps]
    return list(dict.fromkeys(Problem(key, refusal.code, refusal.message) for key, refusal in found))


def _no_entry(name: str) -> Refusal:
    return Refusal("unknown_entry", _("Your atlas has no one entry called “%(name)s” that fits here."), name=name)


def _unknown_names(step: Step, items: dict[str, str]) -> Iterator[Refusal]:
    for effect in step.all_effects:
        if effect.kind in NAMED_BY and effect.name and not effect.entry_id:
            yield _no_entry(effect.name)
    for each in requirements_in(step):
        if each.need is Need.MARK and not each.entry_id:
            yield _no_entry(each.name)
    for name in items_named_in(step):
        if loose_name(name) not in items and fold(name) not in FLAGSHIP_WORDS:
            message = _("There is no item “%(name)s”. Nearest: %(near)s.")
            yield Refusal("unknown_item", message, name=name, near=nearest(name, items.values()))


def _loose_ends(expedition: Expedition) -> Iterator[tuple[str, Refusal]]:
    unwritten = _("The step “%(key)s” is not written yet.")
    if expedition.start not in expedition.steps:
        yield "", Refusal("unknown_step", unwritten, key=expedition.start)
    for key, step in expedition.steps.items():
        if is_unwritten(step) or "" in step.leads_to or ((step.branches or step.draw) and not step.go):
            yield key, Refusal("no_way_on", _("Something in “%(key)s” leads nowhere. Name the next step."), key=key)
        for other in step.leads_to:
            if other and other not in expedition.steps:
                yield key, Refusal("unknown_step", unwritten, key=other)
