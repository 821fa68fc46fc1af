"""What the Master is shown before cutting a count, a turn, a phase or the scene short."""

from collections.abc import Collection

from rules.i18n import gettext as _
from rules.pool import flow, outcomes
from rules.pool.checks import Check
from rules.pool.choices import title
from rules.pool.state import Scenario
from rules.pool.terms import Kind, TaskStatus
from rules.pool.waiting import owed_by
from rules.table import Answers, Stakes

Lines = list[tuple[str, str]]
_ACTIONS = (*flow.COUNT_ACTIONS, Kind.TURN)


def _fate(scenario: Scenario, check: Check) -> str:
    if not check.dice:
        faces_a_roll = check.rival and scenario.check(check.rival).dice
        return _("Rolled at once") if faces_a_roll else _("Lapses")
    if flow.may_obsess(scenario, check):
        return _("Fails, with no chance of an obsession")
    message = _("Stands as a failure (%(result)s)") if outcomes.failing(scenario, check) else _("Stands at %(result)s")
    return message % {"result": check.result}


def _checks(scenario: Scenario, kinds: Collection[Kind]) -> Lines:
    checks = flow.open_checks(scenario, kinds)
    return [(f"{scenario.character(each.who).name}: {title(each)}", _fate(scenario, each)) for each in checks]


def _yet_to_act(scenario: Scenario) -> Lines:
    idle = [each for each in scenario.present if not each.npc and scenario.may_take_turn(each)]
    return [(each.name, _("Has not acted")) for each in idle]


def of_count(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    return Stakes(lines) if (lines := _checks(scenario, flow.COUNT_ACTIONS)) else None


def of_turn(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    return Stakes(lines) if (lines := _checks(scenario, _ACTIONS) + _yet_to_act(scenario)) else None


def of_phase(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    return Stakes(lines) if (lines := _checks(scenario, _ACTIONS)) else None


def of_scene(scenario: Scenario, actor: None, answers: Answers) -> Stakes:
    lines, total = _checks(scenario, list(Kind)), 0
    for task in [each for each in scenario.tasks if not (each.subtask or each.paid)]:
        status = TaskStatus(answers.get(f"task_{task.id}", task.status))
        points = task.points * (status is TaskStatus.DONE)
        lines.append((f"{task.words} ({status.short})", str(points)))
        total += points
    lines += [(each.words, _("Lapses")) for each in scenario.petitions]
    return Stakes(lines, (_("Experience points that tasks now pay each PC"), str(total)) if scenario.tasks else None)


def of_moving_on(scenario: Scenario, actor: None, answers: Answers) -> Stakes:
    return Stakes([(each.name, _(owed)) for each in scenario.present if (owed := owed_by(scenario, each))])
