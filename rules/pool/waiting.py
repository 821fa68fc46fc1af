"""Who holds a scenario up."""

from rules.i18n import gettext_noop
from rules.pool.state import Character, Scenario
from rules.pool.terms import Phase, Step
from rules.table import MASTER, Seat

LEADING = {
    Phase.PREPLAY: gettext_noop("Give the trailer, then go on to the opening."),
    Phase.OPENING: gettext_noop("Set the scenario tasks, then go on to the scenario phase."),
    Phase.SCENARIO: gettext_noop("Everyone has acted: end the turn."),
    Phase.ENDING: gettext_noop("Tell the ending, then end the scene."),
}


def owed_by(scenario: Scenario, character: Character) -> str | None:
    key = character.key
    if any(key in each.asked for each in scenario.checks):
        return gettext_noop("Cheer the resolve, or stay silent.")
    if scenario.check_at(key, Step.ROLLED):
        return gettext_noop("Accept your roll, or improve it.")
    if scenario.check_at(key, Step.CALLED):
        return gettext_noop("Roll your check.")
    if scenario.initiative == key:
        return gettext_noop("You have the initiative: take your count action.")
    if scenario.may_take_turn(character) and not character.npc and not scenario.count:
        return gettext_noop("Declare your turn action.")
    return None


def awaited_characters(scenario: Scenario) -> list[str]:
    return [] if scenario.over else [each.key for each in scenario.present if owed_by(scenario, each)]


def awaited(scenario: Scenario) -> dict[Seat, str]:
    if scenario.over:
        return {}
    seats = {each.seat: owed for each in scenario.present if (owed := owed_by(scenario, each))}
    if any(each.step is Step.PROPOSED for each in scenario.checks):
        seats[MASTER] = gettext_noop("Set the difficulty of a check.")
    elif scenario.petitions:
        seats[MASTER] = gettext_noop("Answer a player's request.")
    elif scenario.phase is Phase.SCENARIO and not seats and scenario.decided:
        seats[MASTER] = gettext_noop("The scenario tasks are settled: go on to the ending.")
    return seats or {MASTER: LEADING[scenario.phase]}
