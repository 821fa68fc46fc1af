"""The words of the ten-sided dice game."""

from rules.i18n import Term, gettext_noop


class Ability(Term):
    BODY = "body", gettext_noop("Body (体力)")
    AGILITY = "agility", gettext_noop("Agility (敏捷)")
    INTELLECT = "intellect", gettext_noop("Intellect (知性)")
    SENSE = "sense", gettext_noop("Sense (感覚)")


class Gauge(Term):
    FATIGUE = "fatigue", gettext_noop("Fatigue (消耗)")
    POINTS = "points", gettext_noop("Experience points (経験点)")
    RESOLVES = "resolves", gettext_noop("Resolves left (決意)")


class Phase(Term):
    PREPLAY = "preplay", gettext_noop("Pre-play (プリプレイ)")
    OPENING = "opening", gettext_noop("Opening phase (オープニングフェイズ)")
    SCENARIO = "scenario", gettext_noop("Scenario phase (シナリオフェイズ)")
    ENDING = "ending", gettext_noop("Ending phase (エンディングフェイズ)")


class Kind(Term):
    """Of a check, in the order in which one character's checks are rolled."""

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
    PROPOSED = "proposed", gettext_noop("Waiting for its difficulty")
    CALLED = "called", gettext_noop("Ready to roll")
    CHEERING = "cheering", gettext_noop("Gathering cheers")
    ROLLED = "rolled", gettext_noop("Rolled, not yet accepted")
    ACCEPTED = "accepted", gettext_noop("Waiting for the opponent")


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


class Nature(Term):
    PHYSICAL = "physical", gettext_noop("Physical, resisted by Body")
    MENTAL = "mental", gettext_noop("Mental, resisted by Sense")


class Unit(Term):
    TURNS = "turns", gettext_noop("Turns (ターン)")
    COUNTS = "counts", gettext_noop("Counts (カウント)")


class Area(Term):
    ENEMY_BASE = "enemy_base", gettext_noop("Enemy base (敵陣本営)")
    ENEMY_REAR = "enemy_rear", gettext_noop("Enemy rear (敵陣後衛)")
    FRONT = "front", gettext_noop("Front line (前線)")
    OWN_REAR = "own_rear", gettext_noop("Own rear (自陣後衛)")
    OWN_BASE = "own_base", gettext_noop("Own base (自陣本陣)")


class Wish(Term):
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
