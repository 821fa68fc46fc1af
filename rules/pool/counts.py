"""Count actions, of a few seconds each: move, support, main, in order of Agility."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import Kind
from rules.pool.flow import COUNT_ACTIONS, begin_count, check_fates, end_count
from rules.pool.moves import need_characters, need_present, proposal_asks, propose
from rules.pool.outcomes import finish_count_action
from rules.pool.sheet import Ability
from rules.pool.state import Area, Count, Scenario
from rules.table import Answers, Ask, Flag, Number, One, Run, Several, Stakes, Text
from rules.table.asks import term_choices
from rules.table.common_moves import Moves, need, only_if, stakes_if_any

MOVES = Moves[Scenario]()

METRES_PER_AGILITY = 5


def _need_count(scenario: Scenario) -> Count:
    return need(scenario.count, "no_count", _("No count is running."))


def _need_initiative(scenario: Scenario, key: str) -> Count:
    count = _need_count(scenario)
    message = _("Count actions go in order of Agility, one character at a time.")
    need(scenario.initiative == key, "not_your_count", message)
    return count


def need_support_action(scenario: Scenario, key: str) -> Count:
    count = _need_initiative(scenario, key)
    need(not count.supported, "support_spent", _("A character has one support action in a count."))
    return count


def _move_asks(scenario: Scenario, key: str) -> list[Ask]:
    count, character = _need_initiative(scenario, key), scenario.character(key)
    need(not (count.moved or count.supported), "move_spent", _("The one move action comes before the support action."))
    here, most = list(Area).index(character.area), character.sheet.abilities[Ability.AGILITY] * METRES_PER_AGILITY
    near = term_choices(*list(Area)[max(here - 1, 0) : here + 2])
    return [
        One(name="area", label=_("Area (エリア)"), choices=near, required=False),
        Number(name="metres", label=_("Metres, up to %(most)s") % {"most": most}, least=1, most=most, required=False),
        Text(name="posture", label=_("Or a new posture instead"), required=False, rare=True),
    ]


@MOVES.character(
    gettext_noop("Move action (ムーブアクション)"),
    _move_asks,
    ("ムーブ", "移動", "move"),
    help=gettext_noop("Up to Agility × 5 metres. As a house rule, that reaches the next area."),
)
def _move(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character, moving = scenario.character(key), bool(answers["area"] or answers["metres"])
    message = _("A move action is either a move or a change of posture.")
    need(moving != bool(answers["posture"]), "move_or_posture", message)
    _need_count(scenario).moved = True
    character.area, character.posture = Area(answers["area"] or character.area), answers["posture"]
    if moving:
        metres = answers["metres"] or character.sheet.abilities[Ability.AGILITY] * METRES_PER_AGILITY
        run.tell("moved", name=character.name, area=character.area, metres=metres)
    else:
        run.tell("posture_changed", name=character.name, words=character.posture)


def _support_asks(scenario: Scenario, key: str) -> list[Ask]:
    need_support_action(scenario, key)
    return proposal_asks(scenario, key)


@MOVES.character(
    gettext_noop("Support action (サポートアクション)"),
    _support_asks,
    ("サポート", "support"),
    help=gettext_noop("A check that helps a move or another check. The Master says how."),
)
def _support(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _need_count(scenario).supported = True
    propose(Kind.SUPPORT, scenario, key, answers, run)


def _main_asks(scenario: Scenario, key: str) -> list[Ask]:
    _need_initiative(scenario, key)
    return proposal_asks(scenario, key)


@MOVES.character(gettext_noop("Main action (メインアクション)"), _main_asks, ("メイン", "main"))
def _main(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    propose(Kind.MAIN, scenario, key, answers, run)


def _still_to_act(scenario: Scenario, key: str) -> Count:
    count = _need_count(scenario)
    waiting = key in count.order and not scenario.checks_of(key, Kind.MAIN, Kind.INTERRUPT)
    need(waiting, "count_spent", _("%(name)s has no action left in this count."), name=need_present(scenario, key).name)
    return count


@MOVES.character(
    gettext_noop("Do no more this count"),
    only_if(_still_to_act),
    ("行動終了", "stand by"),
    help=gettext_noop("You may say so before your place in the order comes."),
)
def stand_by(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    finish_count_action(scenario, key)
    run.tell("stood_by", name=scenario.character(key).name)


def _interrupt_asks(scenario: Scenario, key: str) -> list[Ask]:
    count = _still_to_act(scenario, key)
    fresh = key not in (count.order[0], *count.challengers, *count.challenged)
    need(fresh, "cannot_interrupt", _("One who is further down the order may try to cut in once at each initiative."))
    return []


@MOVES.character(
    gettext_noop("Cut in (割り込み)"),
    _interrupt_asks,
    ("割り込み", "interrupt"),
    help=gettext_noop("An opposed Agility check against the next character who has not begun to act."),
)
def _interrupt(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _need_count(scenario).challengers.append(key)
    run.tell("challenging", name=scenario.character(key).name)


def _start_count_asks(scenario: Scenario, actor: None) -> list[Ask]:
    need(not scenario.count, "count_running", _("A count is running already."))
    present = need_characters(scenario.present)
    return [
        Several(name="who", label=_("Who takes part; everyone if you pick none"), choices=present),
        Flag(name="repeats", label=_("Start count after count until I stop them")),
    ]


@MOVES.master(gettext_noop("Start a count"), _start_count_asks, ("カウント開始", "start count"))
def _start_count(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    members = answers["who"] or [each.key for each in scenario.present]
    begin_count(scenario, members, run, repeats=answers["repeats"])


def _end_count_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    return stakes_if_any(check_fates(scenario, COUNT_ACTIONS))


@MOVES.master(
    gettext_noop("Stop the counts"),
    only_if(lambda scenario, _actor: _need_count(scenario)),
    ("カウント終了", "end count"),
    stakes=_end_count_stakes,
)
def _end_count(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    end_count(scenario, run)
