"""The Master corrects the table, unsticks it, and ends the scene."""

from rules.contest import checks
from rules.contest.moves import asking
from rules.contest.state import Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run
from rules.table.building import reason

CORRECTABLE_CHECKS = 10


def result_asks(scene: Scene, key: None) -> list[Ask]:
    choices = [
        Choice(f"{check.number}:{index}", f"{scene.who(entry.character).name}: {check.about}", str(entry.result))
        for check in reversed(scene.decided[-CORRECTABLE_CHECKS:])
        for index, entry in enumerate(check.entries)
    ]
    if not choices:
        raise Refusal("no_result", _("No check has been decided yet."))
    return [
        One(name="result", label=_("Which number to change"), choices=choices),
        Number(name="value", label=_("Its new value"), most=asking.LARGEST),
        reason(),
    ]


def overrule_result(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    number, index = answers["result"].split(":")
    check = asking.chosen_check(scene, number)
    entry = check.entries[int(index)]
    name, before, entry.result = scene.who(entry.character).name, entry.result, answers["value"]
    run.tell("result_overruled", name=name, before=before, after=entry.result, reason=answers["reason"])
    checks.tell_verdict(scene, check, run)


def target_asks(scene: Scene, key: None) -> list[Ask]:
    recent = [each for each in scene.checks + scene.decided[-CORRECTABLE_CHECKS:] if each.kind is Kind.TARGET]
    return [asking.check_ask(scene, recent), asking.target_ask(), reason()]


def overrule_target(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    check.target = answers["target"]
    run.tell("target_overruled", about=check.about, reason=answers["reason"])
    if check not in scene.checks:
        checks.tell_verdict(scene, check, run)


def move_on_asks(scene: Scene, key: None) -> list[Ask]:
    return [asking.check_ask(scene, [each for each in scene.checks if each.kind is not Kind.REQUESTED])]


def move_on(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    for entry in check.entries:
        if entry.unruled:
            checks.accept(entry)
    run.tell("moved_on")
    checks.decide(scene, check, run)


def end_scene(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    for check in list(scene.checks):
        checks.call_off(scene, check)
        run.tell("called_off", about=check.about)
    scene.over = True
    run.tell("scene_ended")


RULES: list[Rule[Scene]] = [
    Rule(
        "move_on",
        gettext_noop("Stop waiting for answers"),
        move_on_asks,
        move_on,
        words=("進行", "moveon"),
        by_master=True,
        rare=True,
        help=gettext_noop("The check is decided now. Proposals stand, and whoever has not played comes to 0."),
        house=True,
    ),
    Rule(
        "overrule_result",
        gettext_noop("Overrule a result"),
        result_asks,
        overrule_result,
        words=("達成値修正", "overrule"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "overrule_target",
        gettext_noop("Change a target"),
        target_asks,
        overrule_target,
        words=("目標値修正", "retarget"),
        by_master=True,
        sealed=True,
        rare=True,
    ),
    Rule(
        "end_scene",
        gettext_noop("End the scene"),
        lambda scene, key: [],
        end_scene,
        words=("シーン終了", "endscene"),
        by_master=True,
        rare=True,
    ),
]
