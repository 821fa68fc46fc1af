"""Who holds a scenario up."""

from rules.i18n import gettext_noop
from rules.pool.state import Character, Scenario
from rules.pool.terms import Phase, Step
from rules.table import MASTER, Seat, Wait

LEADING: dict[Phase, str] = {
    Phase.PREPLAY: Wait(gettext_noop("Give the trailer, then go on to the opening."), "next_phase"),
    Phase.OPENING: Wait(
        gettext_noop("Set the scenario tasks, then go on to the scenario phase."), "add_task", "next_phase"
    ),
    Phase.SCENARIO: Wait(gettext_noop("Everyone has acted: end the turn."), "end_turn"),
    Phase.ENDING: Wait(gettext_noop("Tell the ending, then end the scene."), "end_scene"),
}


def owed_by(scenario: Scenario, character: Character) -> str | None:
    key = character.key
    if any(key in each.asked for each in scenario.checks):
        return Wait(gettext_noop("Cheer the resolve, or stay silent."), "cheer", "stay_silent")
    if scenario.check_at(key, Step.ROLLED):
        return Wait(gettext_noop("Accept your roll, or improve it."), "accept", "reroll", "obsess")
    if scenario.check_at(key, Step.CALLED):
        return Wait(gettext_noop("Roll your check."), "roll")
    if scenario.initiative == key:
        return Wait(
            gettext_noop("You have the initiative: take your count action."), "move", "support", "main", "stand_by"
        )
    if scenario.may_take_turn(character) and not character.npc and not scenario.count:
        return Wait(gettext_noop("Declare your turn action."), "declare", "work", "skip_turn")
    return None


def awaited_characters(scenario: Scenario) -> list[str]:
    return [] if scenario.over else [each.key for each in scenario.present if owed_by(scenario, each)]


def awaited(scenario: Scenario) -> dict[Seat, str]:
    if scenario.over:
        return {}
    seats = {each.seat: owed for each in scenario.present if (owed := owed_by(scenario, each))}
    if any(each.step is Step.PROPOSED for each in scenario.checks):
        seats[MASTER] = Wait(gettext_noop("Set the difficulty of a check."), "judge")
    elif scenario.petitions:
        seats[MASTER] = Wait(gettext_noop("Answer a player's request."), "answer_petition")
    elif scenario.phase is Phase.SCENARIO and not seats and scenario.decided:
        seats[MASTER] = Wait(gettext_noop("The scenario tasks are settled: go on to the ending."), "next_phase")
    return seats or {MASTER: LEADING[scenario.phase]}
