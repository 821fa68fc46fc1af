"""The state of a scene, as it is stored. Whatever has an order is a list, since a database may reorder a mapping."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.i18n import Term, gettext_noop
from rules.pool.checks import Check, Kind, Loadout, Status, Step
from rules.pool.sheet import Ability, Sheet
from rules.table import MASTER, Seated, State

LIMIT = 10
RESOLVES = 3


class Phase(Term):
    PREPLAY = "preplay", gettext_noop("Pre-play (プリプレイ)")
    OPENING = "opening", gettext_noop("Opening phase (オープニングフェイズ)")
    SCENARIO = "scenario", gettext_noop("Scenario phase (シナリオフェイズ)")
    ENDING = "ending", gettext_noop("Ending phase (エンディングフェイズ)")


class Verdict(Term):
    ROLL = "roll", gettext_noop("Roll for it")
    GRANT = "grant", gettext_noop("It succeeds without a roll")
    REFUSE = "refuse", gettext_noop("Send it back")


class TaskStatus(Term):
    OPEN = "open", gettext_noop("Task under way")
    DONE = "done", gettext_noop("Task achieved")
    FAILED = "failed", gettext_noop("Task failed")
    DROPPED = "dropped", gettext_noop("Task dropped")


class WorkKind(Term):
    SIMPLE = "simple", gettext_noop("Simple work (単純作業)")
    COMPLEX = "complex", gettext_noop("Complex work (複雑作業)")


class StatusNature(Term):
    PHYSICAL = "physical", gettext_noop("Physical, resisted by Body")
    MENTAL = "mental", gettext_noop("Mental, resisted by Sense")


class Area(Term):
    ENEMY_BASE = "enemy_base", gettext_noop("Enemy base (敵陣本営)")
    ENEMY_REAR = "enemy_rear", gettext_noop("Enemy rear (敵陣後衛)")
    FRONT = "front", gettext_noop("Front line (前線)")
    OWN_REAR = "own_rear", gettext_noop("Own rear (自陣後衛)")
    OWN_BASE = "own_base", gettext_noop("Own base (自陣本陣)")


class PetitionKind(Term):
    """What a player may ask the Master for."""

    SUBTASK = "subtask", gettext_noop("Subtask (サブタスク)")
    STAGE = "stage", gettext_noop("Map stage (ステージ)")
    SET = "set", gettext_noop("Set within this stage (セット)")
    COUNT = "count", gettext_noop("Count actions (カウント行動)")
    EFFECT = "effect", gettext_noop("The effect of an item")


class Accepting(Term):
    ASK = "ask", gettext_noop("Ask me each time")
    SUCCESSES = "successes", gettext_noop("Accept a success at once")
    ALWAYS = "always", gettext_noop("Accept every roll at once")


class Cheering(Term):
    ASK = "ask", gettext_noop("Ask me each time")
    ALWAYS = "always", gettext_noop("Always cheer")
    NEVER = "never", gettext_noop("Never cheer")


@dataclass
class Will:
    task: str
    words: str
    shared_with: list[str] = field(default_factory=list)


@dataclass
class Orders:
    """How a character answers without its player being asked."""

    roll_at_once: bool = False
    accepting: Accepting = Accepting.ASK
    cheering: Cheering = Cheering.ASK


@dataclass
class Character(Seated):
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
class MapPlace:
    """A place on the field map: a stage, or a set `within` one."""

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
    wish: PetitionKind
    words: str


@dataclass
class Count:
    """A running count. `order` holds those who have still to act, and the first of them has the initiative."""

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
    places: list[MapPlace] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)
    petitions: list[Petition] = field(default_factory=list)
    track: int = 0
    events: list[TrackEvent] = field(default_factory=list)
    # Tasks, places, works, checks and petitions share one run of ids.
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

    def place(self, id: str) -> MapPlace:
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
        """Whether a called check must wait, because something that comes first could still spoil it."""
        if check.step is not Step.CALLED:
            return False
        earlier = list(Kind)[: list(Kind).index(check.kind)]
        first = any(
            not self._stands_aside(each) and (each.kind in earlier or each.step in (Step.CHEERING, Step.ROLLED))
            for each in self.checks_of(check.who)
        )
        return first or (check.kind is Kind.TURN and self.count is not None)

    def _stands_aside(self, check: Check) -> bool:
        """Whether it is a resistance that waits only for its opponent. It holds nothing up, or both could wait."""
        done = check.kind is Kind.RESIST and check.step is Step.ACCEPTED
        return done and check.rival is not None and self.check(check.rival).step is Step.CALLED

    def check_at(self, key: str, step: Step) -> Check | None:
        return next((each for each in self.checks_of(key) if each.step is step and not self.held(each)), None)

    @property
    def initiative(self) -> str | None:
        """The key of the character who may take a count action now."""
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
        """Whether this is a PC who has resolves left, but needs to take a will before using them."""
        tasks = {each.id for each in self.open_tasks}
        able = bool(tasks and character.resolves) and not (character.npc or character.out)
        return able and not any(will.task in tasks for will in character.wills)

    @property
    def decided(self) -> bool:
        statuses = [each.status for each in self.tasks if not each.subtask]
        return bool(statuses) and TaskStatus.OPEN not in statuses


def place_name(scenario: Scenario, id: str) -> str:
    place = scenario.place(id)
    return f"{scenario.place(place.within).name} / {place.name}" if place.within else place.name


def check_title(check: Check) -> str:
    return check.what or check.kind.short


def check_label(scenario: Scenario, check: Check) -> str:
    return f"{scenario.character(check.who).name}: {check_title(check)}"


def pool_size(character: Character, check: Check) -> int:
    loadout, sheet = check.loadout or Loadout(), character.sheet
    experience = sum(each.level for each in sheet.experiences if each.name == loadout.experience)
    items = sum(item.dice for item in loadout.items)
    return max(sheet.abilities[check.ability] + experience + items + check.cheers + check.extra_dice, 1)
