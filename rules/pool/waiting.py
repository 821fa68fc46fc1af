"""Who holds a scenario up."""

from collections.abc import Hashable

from rules.i18n import gettext_noop
from rules.pool.flow import may_obsess
from rules.pool.state import Character, Scenario
from rules.pool.terms import Kind, Phase, Step
from rules.table import MASTER, Seat, Wait

LEADING: dict[Phase, str] = {
    Phase.PREPLAY: Wait(gettext_noop("Give the trailer, then go on to the opening."), "next_phase"),
    Phase.OPENING: Wait(
        gettext_noop("Set the scenario tasks, then go on to the scenario phase."), "add_task", "next_phase"
    ),
    Phase.SCENARIO: Wait(gettext_noop("Everyone has acted: end the turn."), "end_turn"),
    Phase.ENDING: Wait(gettext_noop("Tell the ending, then end the scene."), "end_scene"),
}
_TAKE_WILL = Wait(gettext_noop("Take a will (意思) on a scenario task. Without one you can make no resolve."), "will")
_ROLL = Wait(gettext_noop("Roll your check."), "roll")
_COUNT = Wait(gettext_noop("You have the initiative: take your count action."), "move", "support", "main", "stand_by")
_TURN = Wait(gettext_noop("Declare your turn action."), "declare", "work", "skip_turn")
_WITHOUT_WILL = {
    _ROLL: gettext_noop("Roll your check. To make a resolve, take a will (意思) first."),
    _COUNT: gettext_noop("Take your count action. To make a resolve, take a will (意思) first."),
    _TURN: gettext_noop("Declare your turn action. To make a resolve, take a will (意思) first."),
}


def owed_by(scenario: Scenario, character: Character) -> Wait | None:
    wait = _owed_by(scenario, character)
    if wait and wait in _WITHOUT_WILL and scenario.lacks_will(character):
        return Wait(_WITHOUT_WILL[wait], "will", *wait.answers)
    return wait


def _owed_by(scenario: Scenario, character: Character) -> Wait | None:
    key = character.key
    if any(key in each.asked for each in scenario.checks):
        return Wait(gettext_noop("Cheer the resolve, or stay silent."), "cheer", "stay_silent")
    if rolled := scenario.check_at(key, Step.ROLLED):
        failing = gettext_noop("Your resolve is failing: turn it to obsession (執念), reroll, or accept.")
        message = failing if may_obsess(scenario, rolled) else gettext_noop("Accept your roll, or improve it.")
        return Wait(message, "accept", "reroll", "obsess")
    if called := scenario.check_at(key, Step.CALLED):
        at_limit = gettext_noop("Roll your limit check (限界判定). If it fails, you are out of the scene.")
        return Wait(at_limit, "roll") if called.kind is Kind.LIMIT else _ROLL
    if scenario.initiative == key:
        return _COUNT
    if scenario.may_take_turn(character) and not character.npc and not scenario.count:
        return _TURN
    return None


def _invited(scenario: Scenario) -> list[Character]:
    """Those who are asked for a will before the turns begin. The Master need not wait for them."""
    early = scenario.phase in (Phase.PREPLAY, Phase.OPENING) and not (scenario.checks or scenario.count)
    invites = early and any(each.invites_wills for each in scenario.open_tasks)
    return [each for each in scenario.present if invites and scenario.lacks_will(each)]


def awaited_characters(scenario: Scenario) -> list[str]:
    owing = [each for each in scenario.present if owed_by(scenario, each)]
    return [] if scenario.over else [each.key for each in owing or _invited(scenario)]


def awaited(scenario: Scenario) -> dict[Seat, str]:
    if scenario.over:
        return {}
    seats: dict[Seat, str] = {each.seat: owed for each in scenario.present if (owed := owed_by(scenario, each))}
    if any(each.step is Step.PROPOSED for each in scenario.checks):
        seats[MASTER] = Wait(gettext_noop("Set the difficulty of a check."), "judge")
    elif scenario.petitions:
        seats[MASTER] = Wait(gettext_noop("Answer a player's request."), "answer_petition")
    return (seats or {MASTER: _leading(scenario)}) | {each.seat: _TAKE_WILL for each in _invited(scenario)}


def _leading(scenario: Scenario) -> str:
    """What the Master is to do when nothing else is owed."""
    if scenario.phase is Phase.SCENARIO and scenario.decided:
        return Wait(gettext_noop("The scenario tasks are settled: go on to the ending."), "next_phase")
    if scenario.phase is Phase.SCENARIO and all(each.npc for each in scenario.present):
        message = gettext_noop("No PC is left in the scene: bring one back, or go on to the ending.")
        return Wait(message, "arrange", "next_phase", "end_scene")
    if scenario.phase in (Phase.PREPLAY, Phase.OPENING) and any(map(scenario.lacks_will, scenario.present)):
        message = gettext_noop("Some have not taken a will (意思). Wait for them, or go on to the next phase.")
        return Wait(message, "add_task", "next_phase")
    return LEADING[scenario.phase]


def asked_of(scenario: Scenario, key: str | None) -> set[Hashable]:
    if key is None:
        proposed = [each.id for each in scenario.checks if each.step is Step.PROPOSED]
        return set((proposed or [each.id for each in scenario.petitions])[:1])
    asked: set[Hashable] = {("cheer", each.id) for each in scenario.checks if key in each.asked}
    if called := scenario.check_at(key, Step.CALLED):
        asked.add(("roll", called.id, called.difficulty, called.extra_dice))
    if rolled := scenario.check_at(key, Step.ROLLED):
        to_beat = scenario.check(rolled.rival).result if rolled.rival else None
        asked.add(("accept", rolled.id, rolled.difficulty, rolled.result, to_beat))
    if scenario.count and scenario.initiative == key:
        asked.add(("count", scenario.count.number))
    if scenario.may_take_turn(scenario.character(key)):
        asked.add(("turn", scenario.turn))
    return asked | {"will" for each in _invited(scenario) if each.key == key}
