"""A check, from its proposal until it is settled."""

from dataclasses import dataclass, field

from rules.pool.dice import USUAL, Die, Tally, tally
from rules.pool.sheet import Item
from rules.pool.terms import Ability, Kind, Step, Unit

OBSESSION = 10


@dataclass
class Status:
    """A bad status. With no `left` it lasts until the Master lifts it."""

    name: str
    left: int | None = None
    unit: Unit = Unit.TURNS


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
    # None until the player has chosen; chosen early, it makes the check roll as soon as it can.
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
