"""All that a scenario remembers. Tasks, places, works, checks and petitions share one run of ids."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.pool.checks import Check, Status
from rules.pool.sheet import Sheet
from rules.pool.terms import Ability, Accepting, Area, Cheering, Kind, Phase, Step, TaskStatus, Wish, WorkKind
from rules.table import MASTER, State

LIMIT = 10
RESOLVES = 3


@dataclass
class Will:
    task: str
    words: str
    shared_with: list[str] = field(default_factory=list)


@dataclass
class Orders:
    """Standing answers."""

    roll_at_once: bool = False
    accepting: Accepting = Accepting.ASK
    cheering: Cheering = Cheering.ASK


@dataclass
class Character:
    key: str
    seat: int
    name: str
    sheet: Sheet
    fatigue: int = 0
    resolves: int = RESOLVES
    out: bool = False
    acted: bool = False
    place: str | None = None
    area: Area = Area.FRONT
    posture: str = ""
    statuses: list[Status] = field(default_factory=list)
    wills: list[Will] = field(default_factory=list)
    orders: Orders = field(default_factory=Orders)

    @property
    def npc(self) -> bool:
        return self.seat == MASTER

    def revise(self, **changes: Any) -> None:
        sheet = replace(self.sheet, **changes)
        self.sheet = sheet.carrying(sheet.items)


@dataclass
class Task:
    id: str
    words: str
    subtask: bool = False
    points: int = 0
    status: TaskStatus = TaskStatus.OPEN
    paid: bool = False
    # The players are asked for a will on it, until the scenario phase begins.
    invites_wills: bool = False


@dataclass
class Place:
    """A stage, or a set `within` one."""

    id: str
    name: str
    within: str | None = None


@dataclass
class Work:
    id: str
    who: str
    name: str
    kind: WorkKind
    ability: Ability
    first_difficulty: int
    difficulty: int
    goal: int | None = None
    progress: int = 0
    done: bool = False


@dataclass
class TrackEvent:
    position: int
    words: str
    fired: bool = False


@dataclass
class Petition:
    id: str
    who: str
    wish: Wish
    words: str


@dataclass
class Count:
    """`order` holds those who have still to act, and the first of them has the initiative."""

    members: list[str]
    order: list[str]
    repeats: bool = False
    number: int = 1
    moved: bool = False
    supported: bool = False
    challengers: list[str] = field(default_factory=list)
    challenged: list[str] = field(default_factory=list)


@dataclass
class Scenario(State):
    characters: list[Character] = field(default_factory=list)
    phase: Phase = Phase.PREPLAY
    turn: int = 1
    count: Count | None = None
    checks: list[Check] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)
    petitions: list[Petition] = field(default_factory=list)
    track: int = 0
    events: list[TrackEvent] = field(default_factory=list)
    last_id: int = 0

    def new_id(self) -> str:
        self.last_id += 1
        return str(self.last_id)

    def character(self, key: str) -> Character:
        return next(each for each in self.characters if each.key == key)

    def check(self, id: str) -> Check:
        return next(each for each in self.checks if each.id == id)

    def task(self, id: str) -> Task:
        return next(each for each in self.tasks if each.id == id)

    def place(self, id: str) -> Place:
        return next(each for each in self.places if each.id == id)

    def work(self, id: str) -> Work:
        return next(each for each in self.works if each.id == id)

    @property
    def present(self) -> list[Character]:
        return [each for each in self.characters if not each.out]

    def checks_of(self, key: str, *kinds: Kind) -> list[Check]:
        return [each for each in self.checks if each.who == key and (not kinds or each.kind in kinds)]

    def open(self, check: Check) -> Check:
        check.id = self.new_id()
        self.checks.append(check)
        return check

    def held(self, check: Check) -> bool:
        """A check is not rolled while something that comes first could still spoil it."""
        if check.step is not Step.CALLED:
            return False
        earlier = list(Kind)[: list(Kind).index(check.kind)]
        first = any(
            not self._stands_aside(each) and (each.kind in earlier or each.step in (Step.CHEERING, Step.ROLLED))
            for each in self.checks_of(check.who)
        )
        return first or (check.kind is Kind.TURN and self.count is not None)

    def _stands_aside(self, check: Check) -> bool:
        """A resistance that only waits for its opponent's roll holds nothing, or the two could wait for each other."""
        done = check.kind is Kind.RESIST and check.step is Step.ACCEPTED
        return done and check.rival is not None and self.check(check.rival).step is Step.CALLED

    def check_at(self, key: str, step: Step) -> Check | None:
        return next((each for each in self.checks_of(key) if each.step is step and not self.held(each)), None)

    @property
    def initiative(self) -> str | None:
        """Who may take a count action now."""
        first = (Kind.LIMIT, Kind.RESIST, Kind.INTERRUPT, Kind.MAIN)
        busy = any(each.kind in first and not self._stands_aside(each) for each in self.checks)
        return self.count.order[0] if self.count and self.count.order and not busy else None

    def may_take_turn(self, character: Character) -> bool:
        free = not (character.out or character.acted or self.checks_of(character.key, Kind.TURN))
        return free and self.phase is Phase.SCENARIO

    @property
    def open_tasks(self) -> list[Task]:
        """The scenario tasks that are under way. A subtask takes no will and earns nothing."""
        return [each for each in self.tasks if each.status is TaskStatus.OPEN and not each.subtask]

    def lacks_will(self, character: Character) -> bool:
        """A PC who has resolves left, and could use them by taking a will."""
        tasks = {each.id for each in self.open_tasks}
        able = bool(tasks and character.resolves) and not (character.npc or character.out)
        return able and not any(will.task in tasks for will in character.wills)

    @property
    def decided(self) -> bool:
        statuses = [each.status for each in self.tasks if not each.subtask]
        return bool(statuses) and TaskStatus.OPEN not in statuses
