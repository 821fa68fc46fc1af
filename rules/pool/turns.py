"""Turn actions, of about an hour each, and the work that goes on over several."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import flow, stakes, story
from rules.pool.checks import Check
from rules.pool.choices import ability_ask, difficulty_ask, place_ask, place_name, present, who_ask
from rules.pool.dice import USUAL
from rules.pool.loadout import answered_loadout, loadout_asks
from rules.pool.rolling import proposal_asks, propose
from rules.pool.state import Character, Scenario, Work
from rules.pool.terms import Ability, Kind, Phase, Unit, WorkKind
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Text
from rules.table.building import need, reason


def _need_scenario_phase(scenario: Scenario) -> None:
    need(scenario.phase is Phase.SCENARIO, "wrong_phase", _("Turns belong to the scenario phase."))


def _with_turn(scenario: Scenario, key: str) -> Character:
    character = present(scenario, key)
    _need_scenario_phase(scenario)
    need(scenario.may_take_turn(character), "one_turn_action", _("A character has one turn action in a turn."))
    return character


def _declare_asks(scenario: Scenario, key: str) -> list[Ask]:
    _with_turn(scenario, key)
    return [place_ask(scenario, _("Go there first")), *proposal_asks(scenario, key)]


def _declare(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    if place := answers["place"]:
        run.tell("heading", name=scenario.character(key).name, place=place_name(scenario, place))
    propose(Kind.TURN, scenario, key, answers, run).place = place


def _skip_asks(scenario: Scenario, key: str) -> list[Ask]:
    _with_turn(scenario, key)
    return []


def skip_turn(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character = scenario.character(key)
    character.acted = True
    run.tell("turn_skipped", name=character.name)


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
    character = _with_turn(scenario, key)
    return [_work_ask(scenario, key), *loadout_asks(scenario, character)]


def _work(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    work, loadout = scenario.work(answers["work"]), answered_loadout(scenario, scenario.character(key), answers)
    check = Check(key, Kind.TURN, work.ability, work.name, difficulty=work.difficulty, loadout=loadout, work=work.id)
    flow.call(scenario, check, run)


def _stop_work_asks(scenario: Scenario, key: str) -> list[Ask]:
    need(
        not any(each.work for each in scenario.checks_of(key)), "check_open", _("Finish the check that is open first.")
    )
    return [_work_ask(scenario, key)]


def _stop_work(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    work = scenario.work(answers["work"])
    if work.kind is WorkKind.SIMPLE:
        work.progress, work.difficulty = 0, work.first_difficulty
    work.done = work.kind is WorkKind.COMPLEX
    run.tell(
        "work_done" if work.done else "work_reset", work=work.name, progress=work.progress, difficulty=work.difficulty
    )


def _add_work_asks(scenario: Scenario, actor: None) -> list[Ask]:
    goal = _("Result to reach; blank makes it complex work, which has no goal")
    return [
        who_ask(scenario.present),
        Text(name="name", label=_("The work")),
        ability_ask(),
        difficulty_ask(USUAL),
        Number(name="goal", label=goal, least=1, required=False),
    ]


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


def _amend_work(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    work = scenario.work(answers["work"])
    need(work.kind is WorkKind.SIMPLE or not answers["goal"], "no_goal", _("Complex work has no goal."))
    work.progress = work.progress if answers["progress"] is None else answers["progress"]
    work.difficulty, work.goal = answers["difficulty"] or work.difficulty, answers["goal"] or work.goal
    work.done = work.goal is not None and work.progress >= work.goal
    run.tell(
        "work_amended", work=work.name, progress=work.progress, difficulty=work.difficulty, reason=answers["reason"]
    )


def _end_turn_asks(scenario: Scenario, actor: None) -> list[Ask]:
    _need_scenario_phase(scenario)
    return [Number(name="steps", label=_("Steps along the scenario track"), default=0)]


def _end_turn(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    story.drop_actions(scenario, run)
    flow.pass_time(scenario, Unit.TURNS, run)
    story.move_track(scenario, scenario.track + answers["steps"], run)
    scenario.turn += 1
    run.tell("turn_began", turn=scenario.turn)


RULES: list[Rule[Scenario]] = [
    Rule(
        "declare",
        gettext_noop("Declare a turn action (行動宣言)"),
        _declare_asks,
        _declare,
        ("行動宣言", "ターン行動", "declare"),
        blind=True,
        help=gettext_noop(
            "About an hour: travel, any encounter, then one check. It rolls as soon as the Master allows it."
        ),
    ),
    Rule(
        "work",
        gettext_noop("Carry on the work (継続判定)"),
        _work_asks,
        _work,
        ("継続判定", "作業", "work"),
        blind=True,
        help=gettext_noop("Missed dice make simple work easier; successes make complex work harder."),
    ),
    Rule("skip_turn", gettext_noop("Let the turn go by"), _skip_asks, skip_turn, ("待機", "skip"), blind=True),
    Rule(
        "stop_work",
        gettext_noop("Stop the work (中断)"),
        _stop_work_asks,
        _stop_work,
        ("中断", "stop work"),
        blind=True,
        rare=True,
        help=gettext_noop("Simple work starts over, and complex work is complete as it stands."),
    ),
    Rule(
        "end_turn",
        gettext_noop("End the turn (ターン終了)"),
        _end_turn_asks,
        _end_turn,
        ("ターン終了", "end turn"),
        stakes=stakes.of_turn,
        by_master=True,
        help=gettext_noop("Dice that were rolled stand, other actions lapse, and bad statuses run down."),
    ),
    Rule(
        "add_work",
        gettext_noop("Set continued work"),
        _add_work_asks,
        _add_work,
        ("作業追加", "add work"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "amend_work",
        gettext_noop("Overrule continued work"),
        _amend_work_asks,
        _amend_work,
        ("作業修正", "amend work"),
        by_master=True,
        rare=True,
    ),
]
