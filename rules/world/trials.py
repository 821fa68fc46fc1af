"""Trying an expedition out: one run in which its writer decides each check, and many whose results are counted."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from rules import Refusal
from rules.i18n import gettext as _
from rules.voyage import odds
from rules.voyage.flow import Ending
from rules.voyage.house import HouseRules
from rules.voyage.offers import Tier
from rules.world.drafts import is_unwritten, with_loose_ends_tied
from rules.world.effects import Effect
from rules.world.expeditions import Choice, Expedition, StepBattle, Way, unmet
from rules.world.packs import Pack
from rules.world.simulation import Run, SimulatedFleet

T = TypeVar("T")
MOST_ANSWERS = 200
_MOST_BARS = 8


@dataclass(frozen=True)
class Option:
    """One way in which a trial can go on."""

    # What to add to the answers to take it. It is None if the fleet cannot.
    answer: int | None
    label: str
    # The choice's cost and the requirements that the fleet does not meet.
    notes: tuple[str, ...] = ()
    # For an outcome of a check: the fleet's value, the target, which outcome it is and its chance.
    value: int | None = None
    target: int | None = None
    success: bool | None = None
    percent: int | None = None


@dataclass(frozen=True)
class Passage:
    """What was told at a step, or after the option `taken`."""

    step: str
    text: str
    effects: tuple[Effect, ...] = ()
    taken: Option | None = None


@dataclass(frozen=True)
class Trial:
    passages: list[Passage]
    # If there are none, it is over.
    options: list[Option]
    # None while it goes on, and where it has come to something that is not written yet.
    ending: Ending | None
    assets: int
    dsp: int
    dead: int


class _Waiting(Exception):
    def __init__(self, options: Sequence[Option]) -> None:
        self.options = list(options)


@dataclass
class _DecidedRun(Run):
    """A run that takes its choices, and how each check and battle goes, from a list of answers."""

    answers: list[int] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    def _take_step(self, key: str) -> str | None:
        step = self.expedition.steps[key]
        self.passages.append(Passage(key.strip(), step.text, step.effects))
        return super()._take_step(key)

    def _answered(self, options: Sequence[tuple[Option, T]]) -> tuple[Option, T]:
        if not self.answers:
            raise _Waiting([option for option, _meaning in options])
        answer = self.answers.pop(0)
        for option, meaning in options:
            if option.answer == answer:
                return option, meaning
        raise _no_such_answer()

    def _choose(self, choices: Sequence[Choice]) -> str:
        options: list[tuple[Option, tuple[Choice, Way, Sequence[Effect]] | None]] = []
        for choice in choices:
            lacks = [each.text for each in unmet(choice.requires, self.standing)]
            notes = (*lacks, *[_("Costs %(cost)s") % {"cost": choice.cost.text}] * bool(choice.cost))
            if lacks or not self._can_pay(choice.cost):
                options.append((Option(None, choice.label, notes), None))
            elif choice.way:
                options.append((Option(len(options), choice.label, notes), (choice, choice.way, choice.way.effects)))
            else:
                for value, tier, success, chance in self._outcomes(choice):
                    answer, percent = len(options) if chance else None, odds.percent_of(chance)
                    option = Option(answer, choice.label, notes, value, tier.target, success, percent)
                    effects = (tier.success if success else tier.failure).all_effects
                    options.append((option, (choice, choice.way_after(tier.target, success=success), effects)))
        option, meaning = self._answered(options)
        assert meaning is not None
        choice, way, happening = meaning
        told = "\n".join(filter(None, [choice.text, way.text]))
        self.passages.append(Passage(self.visited[-1], told, way.effects, option))
        self._pay(choice.cost)
        self._apply(happening)
        return way.go

    def _outcomes(self, choice: Choice) -> list[tuple[int, Tier, bool, Fraction]]:
        assert choice.check is not None
        attacked = choice.attacked_in(self.fleet.slots)
        value = self._value(choice.check, attacked)
        chances = [(tier, self._chance(value, tier.target)) for tier in choice.offered(attacked)]
        return [(value, tier, won, chance if won else 1 - chance) for tier, chance in chances for won in (True, False)]

    def _fight(self, battle: StepBattle) -> str:
        foe = {"foe": battle.foe.name}
        won, fled = Option(0, _("%(foe)s is beaten") % foe), Option(1, _("%(foe)s flees") % foe)
        option, key = self._answered([(won, battle.won), (fled, battle.fled)])
        self.passages.append(Passage(self.visited[-1], "", taken=option))
        return key


def _no_such_answer() -> Refusal:
    return Refusal("no_such_answer", _("The trial cannot go that way. Start it again."))


@dataclass(frozen=True)
class Setting:
    """All that a trial or a playtest starts from."""

    pack: Pack
    expedition: Expedition
    fleet: SimulatedFleet
    house: HouseRules


def try_out(setting: Setting, answers: Sequence[int], seed: int) -> Trial:
    """Play as far as the answers go. Damage, tables and draws are rolled from the seed, and so repeat."""
    chance, before = random.Random(seed), setting.fleet
    run = _DecidedRun(
        setting.pack,
        with_loose_ends_tied(setting.expedition),
        before.copy(),
        lambda sides: chance.randint(1, sides),
        lambda _chances: None,
        setting.house,
        answers=list(answers),
    )
    options, ending = [], None
    try:
        ending = run.play().ending
    except _Waiting as waiting:
        options = waiting.options
    if run.answers:
        raise _no_such_answer()
    last = setting.expedition.steps.get(run.visited[-1])
    if ending is Ending.COMPLETED and (last is None or is_unwritten(last)):
        ending = None
    return Trial(run.passages, options, ending, run.fleet.assets - before.assets, run.fleet.dsp - before.dsp, run.dead)


@dataclass(frozen=True)
class Bar:
    label: str
    runs: int
    percent: int
    is_bad: bool = False


@dataclass(frozen=True)
class Result:
    """How one run of a playtest went."""

    step: str
    ending: Ending
    dead: int
    assets: int
    dsp: int


def play_once(setting: Setting, seed: str) -> Result:
    """Play one run, taking each open choice and each tier with equal chance."""
    chance, before = random.Random(seed), setting.fleet
    run = Run(
        setting.pack,
        setting.expedition,
        before.copy(),
        lambda sides: chance.randint(1, sides),
        lambda options: chance.randrange(len(options)),
        setting.house,
    ).play()
    return Result(run.visited[-1], run.ending, run.dead, run.fleet.assets - before.assets, run.fleet.dsp - before.dsp)


def _bar(label: str, runs: int, total: int, *, is_bad: bool) -> Bar:
    return Bar(label, runs, odds.percent_of(Fraction(runs, total)), is_bad)


def ending_bars(results: Sequence[Result]) -> list[Bar]:
    """Return a bar for each end, and for each step at which play was broken off, the commonest first."""
    bars = []
    for (step, ending), runs in Counter((each.step, each.ending) for each in results).most_common():
        is_bad = ending is not Ending.COMPLETED
        label = _("%(ending)s at %(step)s") % {"ending": ending.label, "step": step} if is_bad else step
        bars.append(_bar(label, runs, len(results), is_bad=is_bad))
    return bars


def spread_bars(amounts: Sequence[int], *, bad_sign: int) -> list[Bar]:
    """Return a bar for each amount, or for each range if there are many. 0 always has its own."""
    counted: Mapping[int, int] = Counter(amounts)
    size = 1 if len(counted) <= _MOST_BARS else -((min(counted) - max(counted)) // _MOST_BARS)
    ranges: Counter[tuple[int, int]] = Counter()
    for amount, runs in counted.items():
        far = -(-abs(amount) // size) * size
        near = max(far - size + 1, 0)
        ranges[(near, far) if amount >= 0 else (-far, -near)] += runs
    return [
        _bar(
            str(low) if low == high else _("%(low)s to %(high)s") % {"low": low, "high": high},
            runs,
            len(amounts),
            is_bad=low * bad_sign > 0,
        )
        for (low, high), runs in sorted(ranges.items())
    ]
