"""Expeditions: adventures that a Master prepares once, and that then run by themselves.

The site and the simulator both move a fleet from step to step with the functions here.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import add

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.names import loose_name
from rules.voyage.checks import FORMULAS
from rules.voyage.formation import Slot
from rules.voyage.offers import Outcome, Tier, aimed_at
from rules.voyage.terms import Check, MainAction, Stat
from rules.world.effects import FREE, Cost, Effect, EffectKind

MOST_CHOICES = 8
# How often one step draws in a voyage. This is also how many encounters a fleet has when it sails free.
MOST_DRAWS = 3
# The two steps that a voyage has besides those of its encounters, when it sails free.
AT_SEA, HOME = "at-sea", "home"


class Need(Term):
    ITEM = "item", gettext_noop("An item")
    MARK = "mark", gettext_noop("A mark")
    VALUE = "value", gettext_noop("A base value")


@dataclass(frozen=True)
class Requirement:
    """How many of an item a fleet must hold, or where one of its marks or base values must stand."""

    need: Need
    name: str
    at_least: int | None = 1
    at_most: int | None = None
    # The mark in the atlas, once the expedition is in a campaign.
    entry_id: int | None = None

    def is_met_by(self, amount: int) -> bool:
        return (self.at_least is None or amount >= self.at_least) and (self.at_most is None or amount <= self.at_most)

    @property
    def text(self) -> str:
        name = Stat(self.name).short if self.need is Need.VALUE else self.name
        bounds = [(_("%(name)s %(bound)s or more"), self.at_least), (_("%(name)s %(bound)s or less"), self.at_most)]
        return " ".join(words % {"name": name, "bound": bound} for words, bound in bounds if bound is not None)


# Gives how much a fleet has of what a requirement asks for.
Standing = Callable[[Requirement], int]


def unmet(requirements: Sequence[Requirement], standing: Standing) -> list[Requirement]:
    return [each for each in requirements if not each.is_met_by(standing(each))]


def is_shown(requirements: Sequence[Requirement], standing: Standing) -> bool:
    """Whether a player sees what has these requirements. A missing item or mark hides it, since it may be a secret."""
    return all(each.need is Need.VALUE for each in unmet(requirements, standing))


@dataclass(frozen=True)
class Way:
    """What is told and what happens, and the key of the step that follows."""

    go: str
    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class ChoiceTier:
    target: int
    success: Way
    failure: Way
    hint: str = ""


@dataclass(frozen=True)
class Choice:
    label: str
    # It has either one way on, or a check with tiers.
    way: Way | None = None
    check: Check | None = None
    tiers: tuple[ChoiceTier, ...] = ()
    # What is told as the check is offered.
    text: str = ""
    requires: tuple[Requirement, ...] = ()
    cost: Cost = FREE

    @property
    def ways(self) -> list[Way]:
        return [self.way] if self.way else [way for tier in self.tiers for way in (tier.success, tier.failure)]

    def way_after(self, target: int, *, success: bool) -> Way:
        tier = next(tier for tier in self.tiers if tier.target == target)
        return tier.success if success else tier.failure

    def attacked_in(self, slots: Sequence[Slot]) -> int | None:
        """Return the unit that a defence is for: the first that works, and the flagship only if no other does."""
        if not (self.check and FORMULAS[self.check].one_unit):
            return None
        units = sorted((slot for slot in slots if slot.is_unit), key=lambda slot: (slot.disabled, slot.is_flagship))
        return units[0].item_id if units else None

    def offered(self, attacked_id: int | None) -> list[Tier]:
        """Return its tiers as those of an offer. The choice's cost is paid with the pick."""
        return [
            aimed_at(
                attacked_id, Tier(tier.target, tier.hint, _outcome(tier.success), _outcome(tier.failure), self.cost)
            )
            for tier in self.tiers
        ]

    def effects_after(self, target: int, attacked_id: int | None, *, success: bool) -> tuple[Effect, ...]:
        """Return the effects of one outcome, as `offered` aims and orders them. Each is worked out only once."""
        if (key := (target, attacked_id, success)) not in self._effects_after:
            tier = next(tier for tier in self.offered(attacked_id) if tier.target == target)
            self._effects_after[key] = tuple((tier.success if success else tier.failure).all_effects)
        return self._effects_after[key]

    @cached_property
    def _effects_after(self) -> dict[tuple[int, int | None, bool], tuple[Effect, ...]]:
        return {}


def _outcome(way: Way) -> Outcome:
    return Outcome.of(way.text, way.effects)


@dataclass(frozen=True)
class Branch:
    requires: tuple[Requirement, ...]
    go: str


@dataclass(frozen=True)
class StepBattle:
    # The effect that brings the NPC fleet on.
    foe: Effect
    won: str
    fled: str


@dataclass(frozen=True)
class End:
    """The result, to which any DSP that was promised on the way is added."""

    dsp: int = 0
    assets: int = 0
    people: int = 0


@dataclass(frozen=True)
class Step:
    """It has choices, a battle or an end. With none of those it leads on at once, as `step_after` says."""

    text: str = ""
    effects: tuple[Effect, ...] = ()
    choices: tuple[Choice, ...] = ()
    battle: StepBattle | None = None
    end: End | None = None
    branches: tuple[Branch, ...] = ()
    draw: tuple[str, ...] = ()
    go: str = ""

    @property
    def leads_to(self) -> list[str]:
        by_choice = [way.go for choice in self.choices for way in choice.ways]
        by_battle = [self.battle.won, self.battle.fled] if self.battle else []
        return [*by_choice, *by_battle, *(each.go for each in self.branches), *self.draw, *[self.go] * bool(self.go)]

    @property
    def all_effects(self) -> Iterator[Effect]:
        yield from self.effects
        yield from (effect for choice in self.choices for way in choice.ways for effect in way.effects)
        yield from [self.battle.foe] if self.battle else []

    def changed(
        self,
        effect: Callable[[Effect], Effect] = lambda same: same,
        requirement: Callable[[Requirement], Requirement] = lambda same: same,
        key: Callable[[str], str] = str,
    ) -> "Step":
        """Return the step with a function applied to each of its effects, requirements and keys of other steps."""

        def way(old: Way) -> Way:
            return Way(key(old.go), old.text, tuple(map(effect, old.effects)))

        choices = (
            replace(
                choice,
                way=choice.way and way(choice.way),
                tiers=tuple(
                    replace(tier, success=way(tier.success), failure=way(tier.failure)) for tier in choice.tiers
                ),
                requires=tuple(map(requirement, choice.requires)),
            )
            for choice in self.choices
        )
        battle = self.battle
        return replace(
            self,
            effects=tuple(map(effect, self.effects)),
            choices=tuple(choices),
            battle=battle and StepBattle(effect(battle.foe), key(battle.won), key(battle.fled)),
            branches=tuple(Branch(tuple(map(requirement, each.requires)), key(each.go)) for each in self.branches),
            draw=tuple(map(key, self.draw)),
            go=self.go and key(self.go),
        )


@dataclass(frozen=True)
class Expedition:
    key: str
    title: str
    start: str
    steps: Mapping[str, Step] = field(default_factory=dict)
    main_action: MainAction = MainAction.EXPLORE
    # What a player reads before taking it.
    summary: str = ""
    # From 1 to 5, or 0 if it is not said.
    danger: int = 0
    # The place where it is played, by name and then in the atlas. With none, the stage is rolled or chosen.
    place: str = ""
    entry_id: int | None = None
    requires: tuple[Requirement, ...] = ()
    repeatable: bool = False
    # If it has rows of the place table, it is an encounter there, for fleets that sail free.
    rows: tuple[int, ...] = ()
    # If it is that of a voyage that sails free: the campaign's encounters that it joins, in their order.
    expedition_ids: tuple[int, ...] = ()

    @property
    def entry_ids(self) -> set[int | None]:
        """The entries of the atlas that it names."""
        steps = self.steps.values()
        requires = [each for step in steps for choice in step.choices for each in choice.requires]
        requires += [each for step in steps for branch in step.branches for each in branch.requires]
        effects = [effect for step in steps for effect in step.all_effects]
        return {self.entry_id, *(each.entry_id for each in (*self.requires, *requires)), *(e.entry_id for e in effects)}


def step_after(step: Step, standing: Standing, visited: Collection[str], roll: Callable[[int], int]) -> str:
    """Return where a step leads at once: its first branch that holds, else a step that it draws, else its `go`.

    It draws among the steps that the voyage has not visited, with a die that `roll` gives the face of.
    """
    for branch in step.branches:
        if not unmet(branch.requires, standing):
            return branch.go
    left = [key for key in step.draw if key not in visited]
    if left and len(step.draw) - len(left) < MOST_DRAWS:
        return left[roll(len(left)) - 1 if len(left) > 1 else 0]
    return step.go


def choice_named(declared: str, choices: Sequence[Choice]) -> Choice | None:
    """Return the choice whose label a player has put in brackets."""
    return next((each for each in choices if _plain(each.label) == _plain(declared)), None)


def _plain(label: str) -> str:
    return loose_name(label).strip("。.!")


def sailing_free(encounters: Sequence[Expedition]) -> Expedition:
    """Join encounters into one voyage. After each, the fleet may sail on to another or make for home."""
    onward = (Choice(_("Sail on"), Way(AT_SEA)), Choice(_("Make for home"), Way(HOME)))
    homeward = _("The bow swings round toward the home port.")
    nothing = _("The fleet meets nothing new in these waters, and makes for home. Try another place.")
    steps = {HOME: Step(homeward if encounters else nothing, end=End())}
    starts = []
    for number, encounter in enumerate(encounters, 1):
        in_voyage = partial(add, f"{number}.{encounter.key}.")
        starts.append(in_voyage(encounter.start))
        for key, step in encounter.steps.items():
            step = step.changed(key=in_voyage)
            if step.end:
                gains = [Effect(EffectKind(kind), amount=amount) for kind, amount in vars(step.end).items() if amount]
                step = Step(step.text, (*step.effects, *gains), onward)
            steps[in_voyage(key)] = step
    return Expedition("", _("Sailing free"), AT_SEA, {AT_SEA: Step(draw=tuple(starts), go=HOME), **steps})


def encounter_of(key: str, expedition_ids: Sequence[int]) -> int | None:
    """Return the id of the encounter that a step of a voyage that sails free came from."""
    number = key.partition(".")[0]
    return dict(enumerate(expedition_ids, 1)).get(int(number)) if number.isdecimal() else None
