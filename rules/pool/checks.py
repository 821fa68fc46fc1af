"""A check and its pool of D10s: criticals, fumbles, rerolls, and the exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import comb

from rules.i18n import Term, gettext_noop
from rules.pool.sheet import Ability, Item
from rules.table import Run

SIDES = 10
EASIEST, USUAL, HARDEST = 2, 5, 10

OBSESSION = 10


class Kind(Term):
    """The kinds of check, in the order in which one character's checks are rolled."""

    LIMIT = "limit", gettext_noop("Limit check (限界判定)")
    RESIST = "resist", gettext_noop("Resistance check (抵抗判定)")
    INTERRUPT = "interrupt", gettext_noop("Contest for the initiative")
    FREE = "free", gettext_noop("Check that costs no action")
    TRAVEL = "travel", gettext_noop("Travel check (移動判定)")
    ENCOUNTER = "encounter", gettext_noop("Encounter check (遭遇判定)")
    SUPPORT = "support", gettext_noop("Support action (サポートアクション)")
    MAIN = "main", gettext_noop("Main action (メインアクション)")
    TURN = "turn", gettext_noop("Turn action (ターン行動)")


class Step(Term):
    """How far a check has come."""

    PROPOSED = "proposed", gettext_noop("Waiting for its difficulty")
    CALLED = "called", gettext_noop("Ready to roll")
    CHEERING = "cheering", gettext_noop("Gathering cheers")
    ROLLED = "rolled", gettext_noop("Rolled, not yet accepted")
    ACCEPTED = "accepted", gettext_noop("Waiting for the opponent")


class TimeUnit(Term):
    TURNS = "turns", gettext_noop("Turns (ターン)")
    COUNTS = "counts", gettext_noop("Counts (カウント)")


@dataclass(frozen=True)
class Die:
    face: int
    added: bool = False
    rerolled: bool = False

    @property
    def fumble(self) -> bool:
        return self.face == 1 and not (self.added or self.rerolled)


@dataclass(frozen=True)
class Tally:
    successes: int
    misses: int
    fumbles: int
    critical: int

    @property
    def net(self) -> int:
        return self.successes - self.fumbles


def tally(dice: Sequence[Die], difficulty: int) -> Tally:
    successes = sum(die.face >= difficulty for die in dice)
    fumbles, critical = sum(die.fumble for die in dice), sum(die.face == SIDES for die in dice)
    return Tally(successes, len(dice) - successes, fumbles, critical)


def within_range(difficulty: int) -> int:
    return min(max(difficulty, EASIEST), HARDEST)


def throw(count: int, run: Run, *, rerolled: bool = False) -> list[Die]:
    """Roll `count` dice, and one more for each 10, again and again."""
    dice = latest = [Die(face, rerolled=rerolled) for face in run.roll(count, SIDES)]
    while latest:
        latest = [Die(face, added=True) for face in run.roll(sum(die.face == SIDES for die in latest), SIDES)]
        dice = dice + latest
    return dice


def rerollable(dice: Sequence[Die], difficulty: int) -> list[Die]:
    return [die for die in dice if die.face < difficulty and not die.fumble and not die.rerolled]


@cache
def success_chance(count: int, difficulty: int) -> Fraction:
    """Return the chance of a net of 1 or more, before rerolls.

    A die that succeeds brings each further success with a chance of 1 in 10, so the extra successes of `hits` such
    dice follow a negative binomial law.
    """
    tenth = Fraction(1, SIDES)
    hit, miss = (SIDES + 1 - difficulty) * tenth, (difficulty - EASIEST) * tenth
    failure = Fraction(0)
    for fumbles in range(count + 1):
        for hits in range(min(fumbles, count - fumbles) + 1):
            ways = comb(count, fumbles) * comb(count - fumbles, hits)
            extras = (comb(hits + extra - 1, extra) * tenth**extra for extra in range(fumbles - hits + 1))
            too_few = (1 - tenth) ** hits * sum(extras) if hits else 1
            failure += ways * tenth**fumbles * hit**hits * miss ** (count - fumbles - hits) * too_few
    return 1 - failure


@dataclass
class Status:
    """A bad status. With no `left` it lasts until the Master lifts it."""

    name: str
    left: int | None = None
    unit: TimeUnit = TimeUnit.TURNS


@dataclass
class Loadout:
    """What a player brings to a check. `resolve` is the task whose will it serves."""

    experience: str | None = None
    items: list[Item] = field(default_factory=list)
    resolve: str | None = None


@dataclass
class Check:
    who: str
    kind: Kind
    ability: Ability
    what: str = ""
    step: Step = Step.CALLED
    difficulty: int = USUAL
    id: str = ""
    extra_dice: int = 0
    # None until the player has chosen. If it is chosen early, the check rolls as soon as it can.
    loadout: Loadout | None = None
    cheers: int = 0
    asked: list[str] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    correction: int = 0
    obsessed: bool = False
    # Its player has accepted it while seeing that it fails.
    conceded: bool = False
    rival: str | None = None
    passive: bool = False
    # Failing it makes the character's action fail too.
    spoils: bool = False
    place: str | None = None
    work: str | None = None
    status: Status | None = None

    @property
    def tally(self) -> Tally:
        return tally(self.dice, self.difficulty)

    @property
    def result(self) -> int:
        return self.tally.net + self.correction + OBSESSION * self.obsessed

    @property
    def has_resolve(self) -> bool:
        return self.loadout is not None and self.loadout.resolve is not None
