"""Turn actions, of about an hour each, and the work that goes on over several turns."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import USUAL, Check, Kind, TimeUnit
from rules.pool.flow import ALL_ACTIONS, call_check, check_fates, drop_actions, move_track, pass_time
from rules.pool.moves import (
    ability_ask,
    answered_loadout,
    difficulty_ask,
    loadout_asks,
    need_present,
    place_ask,
    proposal_asks,
    propose,
    who_ask,
)
from rules.pool.sheet import Ability
from rules.pool.state import Character, Phase, Scenario, Work, WorkKind, place_name
from rules.table import Answers, Ask, Choice, Number, One, Run, Stakes, Text
from rules.table.asks import reason
from rules.table.common_moves import Moves, need, only_if, stakes_if_any

MOVES = Moves[Scenario]()


def _need_scenario_phase(scenario: Scenario) -> None:
    need(scenario.phase is Phase.SCENARIO, "wrong_phase", _("Turns belong to the scenario phase."))


def _need_turn_action(scenario: Scenario, key: str) -> Character:
    character = need_present(scenario, key)
    _need_scenario_phase(scenario)
    need(scenario.may_take_turn(character), "one_turn_action", _("A character has one turn action in a turn."))
    return character


def _declare_asks(scenario: Scenario, key: str) -> list[Ask]:
    _need_turn_action(scenario, key)
    return [place_ask(scenario, _("Go there first")), *proposal_asks(scenario, key)]


@MOVES.character(
    gettext_noop("Declare a turn action (行動宣言)"),
    _declare_asks,
    ("行動宣言", "ターン行動", "declare"),
    help=gettext_noop(
        "About an hour: travel, any encounter, then one check. It rolls as soon as the Master allows it."
    ),
)
def _declare(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    if place := answers["place"]:
        run.tell("heading", name=scenario.character(key).name, place=place_name(scenario, place))
    propose(Kind.TURN, scenario, key, answers, run).place = place


def _work_ask(scenario: Scenario, key: str | None) -> Ask:
    note = _("Result so far %(progress)s, difficulty %(difficulty)s")
    choices = [
        Choice(each.id, each.name, note % {"progress": each.progress, "difficulty": each.difficulty})
        for each in scenario.works
        if key in (None, each.who) and not each.done
    ]
    need(choices, "no_work", _("No continued work is under way."))
    return One(name="work", label=_("Which work"), choices=choices)


def _work_asks(scenario: Scenario, key: str) -> list[Ask]:
    character = _need_turn_action(scenario, key)
    return [_work_ask(scenario, key), *loadout_asks(scenario, character)]


@MOVES.character(
    gettext_noop("Carry on the work (継続判定)"),
    _work_asks,
    ("継続判定", "作業", "work"),
    help=gettext_noop("Missed dice make simple work easier; successes make complex work harder."),
)
def _work(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    work, loadout = scenario.work(answers["work"]), answered_loadout(scenario, scenario.character(key), answers)
    check = Check(key, Kind.TURN, work.ability, work.name, difficulty=work.difficulty, loadout=loadout, work=work.id)
    call_check(scenario, check, run)


@MOVES.character(gettext_noop("Let the turn go by"), only_if(_need_turn_action), ("待機", "skip"))
def skip_turn(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character = scenario.character(key)
    character.acted = True
    run.tell("turn_skipped", name=character.name)


def _stop_work_asks(scenario: Scenario, key: str) -> list[Ask]:
    message = _("Finish the check that is open first.")
    need(not any(each.work for each in scenario.checks_of(key)), "check_open", message)
    return [_work_ask(scenario, key)]


@MOVES.character(
    gettext_noop("Stop the work (中断)"),
    _stop_work_asks,
    ("中断", "stop work"),
    rare=True,
    help=gettext_noop("Simple work starts over, and complex work is complete as it stands."),
)
def _stop_work(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    work = scenario.work(answers["work"])
    if work.kind is WorkKind.SIMPLE:
        work.progress, work.difficulty = 0, work.first_difficulty
    work.done = work.kind is WorkKind.COMPLEX
    run.tell(
        "work_done" if work.done else "work_reset", work=work.name, progress=work.progress, difficulty=work.difficulty
    )


def _end_turn_asks(scenario: Scenario, actor: None) -> list[Ask]:
    _need_scenario_phase(scenario)
    return [Number(name="steps", label=_("Steps along the scenario track"), default=0)]


def _end_turn_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    idle = [each for each in scenario.present if not each.npc and scenario.may_take_turn(each)]
    return stakes_if_any(check_fates(scenario, ALL_ACTIONS) + [(each.name, _("Has not acted")) for each in idle])


@MOVES.master(
    gettext_noop("End the turn (ターン終了)"),
    _end_turn_asks,
    ("ターン終了", "end turn"),
    stakes=_end_turn_stakes,
    help=gettext_noop("Dice that were rolled stand, other actions lapse, and bad statuses run down."),
)
def _end_turn(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    drop_actions(scenario, run)
    pass_time(scenario, TimeUnit.TURNS, run)
    move_track(scenario, scenario.track + answers["steps"], run)
    scenario.turn += 1
    run.tell("turn_began", turn=scenario.turn)


def _add_work_asks(scenario: Scenario, actor: None) -> list[Ask]:
    goal = _("Result to reach; blank makes it complex work, which has no goal")
    return [
        who_ask(scenario.present),
        Text(name="name", label=_("The work")),
        ability_ask(),
        difficulty_ask(USUAL),
        Number(name="goal", label=goal, least=1, required=False),
    ]


@MOVES.master(gettext_noop("Set continued work"), _add_work_asks, ("作業追加", "add work"), rare=True)
def _add_work(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    goal, difficulty, ability = answers["goal"], answers["difficulty"], Ability(answers["ability"])
    kind = WorkKind.SIMPLE if goal else WorkKind.COMPLEX
    work = Work(scenario.new_id(), answers["who"], answers["name"], kind, ability, difficulty, difficulty, goal)
    scenario.works.append(work)
    run.tell(
        "work_added", name=scenario.character(work.who).name, work=work.name, work_kind=kind, difficulty=difficulty
    )


def _amend_work_asks(scenario: Scenario, actor: None) -> list[Ask]:
    progress = Number(name="progress", label=_("Result so far"), required=False)
    goal = Number(name="goal", label=_("Result to reach"), least=1, required=False)
    return [_work_ask(scenario, None), progress, goal, difficulty_ask(None), reason()]


@MOVES.master(gettext_noop("Overrule continued work"), _amend_work_asks, ("作業修正", "amend work"), rare=True)
def _amend_work(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    work = scenario.work(answers["work"])
    need(work.kind is WorkKind.SIMPLE or not answers["goal"], "no_goal", _("Complex work has no goal."))
    work.progress = work.progress if answers["progress"] is None else answers["progress"]
    work.difficulty, work.goal = answers["difficulty"] or work.difficulty, answers["goal"] or work.goal
    work.done = work.goal is not None and work.progress >= work.goal
    run.tell(
        "work_amended", work=work.name, progress=work.progress, difficulty=work.difficulty, reason=answers["reason"]
    )
