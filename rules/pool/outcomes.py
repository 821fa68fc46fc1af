"""What comes of a check once it is final: fatigue, points, work, bad statuses and lost actions."""

from collections.abc import Iterable

from rules.pool.checks import EASIEST, Check, Kind, Step
from rules.pool.state import LIMIT, RESOLVES, Character, Scenario, Work, WorkKind, place_name
from rules.table import Run

HARDEST_WORK = 8
RESOLVE_POINTS = 1


def succeeds(check: Check, rival: Check | None) -> bool:
    """Whether a check succeeds, or wins against `rival`. If both sides fail by themselves, the passive one wins."""
    if rival is None:
        return check.obsessed or check.result > 0
    if check.obsessed != rival.obsessed:
        return check.obsessed
    if not check.obsessed and max(check.result, rival.result) <= 0:
        return check.passive
    if check.result != rival.result:
        return check.result > rival.result
    if check.passive or rival.passive:
        return check.passive
    return check.tally.critical > rival.tally.critical


def is_failing(scenario: Scenario, check: Check) -> bool:
    rival = scenario.check(check.rival) if check.rival else None
    return not succeeds(check, rival if rival and rival.dice else None)


def add_fatigue(character: Character, amount: int, run: Run) -> None:
    before, character.fatigue = character.fatigue, min(max(character.fatigue + amount, 0), LIMIT)
    if character.fatigue != before:
        run.tell("fatigue_changed", name=character.name, before=before, fatigue=character.fatigue)


def gain_points(character: Character, points: int, run: Run) -> None:
    character.revise(points=character.sheet.points + points)
    run.tell("points_gained", name=character.name, points=points)


def with_dependants(scenario: Scenario, checks: Iterable[Check]) -> list[Check]:
    """Return the checks with their opponents, and with the travel and encounter that lead up to a turn action."""
    ids = set()
    for check in checks:
        leading = scenario.checks_of(check.who, Kind.TRAVEL, Kind.ENCOUNTER) if check.kind is Kind.TURN else []
        ids |= {id for each in (check, *leading) for id in (each.id, each.rival)}
    return [each for each in scenario.checks if each.id in ids]


def cancel_check(scenario: Scenario, check: Check, run: Run) -> None:
    """Remove a check and those that depend on it. Any resolve that was spent on them comes back."""
    for each in with_dependants(scenario, [check]):
        scenario.checks.remove(each)
        if each.has_resolve and each.step not in (Step.PROPOSED, Step.CALLED):
            character = scenario.character(each.who)
            character.resolves = min(character.resolves + 1, RESOLVES)
            run.tell("resolve_returned", name=character.name)


def arrive(scenario: Scenario, character: Character, place: str | None, run: Run) -> None:
    if place and place != character.place:
        character.place = place
        run.tell("arrived", name=character.name, place=place_name(scenario, place))


def finish_count_action(scenario: Scenario, key: str) -> None:
    count = scenario.count
    if count and key in count.order:
        if count.order[0] == key:
            count.moved, count.supported, count.challenged = False, False, []
        count.order.remove(key)


def take_out(scenario: Scenario, character: Character, run: Run) -> None:
    character.out = True
    for check in scenario.checks_of(character.key):
        cancel_check(scenario, check, run)
    finish_count_action(scenario, character.key)
    run.tell("went_out", name=character.name)


def spend_action(scenario: Scenario, check: Check) -> None:
    if check.kind is Kind.TURN:
        scenario.character(check.who).acted = True
    elif check.kind is Kind.MAIN:
        finish_count_action(scenario, check.who)


def settle_check(scenario: Scenario, check: Check, run: Run) -> None:
    rival = scenario.check(check.rival) if check.rival else None
    sides = [(check, succeeds(check, rival)), *([(rival, succeeds(rival, check))] if rival else [])]
    scenario.checks = [each for each in scenario.checks if each is not check and each is not rival]
    for side, success in sides:
        verdict = ("won" if success else "lost") if rival else ("succeeded" if success else "failed")
        code = verdict if not rival or any(won for _side, won in sides) else "drew"
        name = scenario.character(side.who).name
        run.tell(code, name=name, kind=side.kind, what=side.what, result=side.result, critical=side.tally.critical)
    for side, success in sides:
        _apply_outcome(scenario, side, success, run)


def _apply_outcome(scenario: Scenario, check: Check, success: bool, run: Run) -> None:
    character = scenario.character(check.who)
    add_fatigue(character, max(-check.result, 0), run)
    if success and check.has_resolve and not check.obsessed:
        gain_points(character, RESOLVE_POINTS, run)
    spend_action(scenario, check)
    if check.work:
        _advance_work(scenario.work(check.work), check, run)
    if check.kind is Kind.TRAVEL:
        arrive(scenario, character, check.place, run)
    if success:
        _succeed(scenario, character, check, run)
    else:
        _fail(scenario, character, check, run)


def _succeed(scenario: Scenario, character: Character, check: Check, run: Run) -> None:
    count = scenario.count
    if check.kind is Kind.LIMIT:
        add_fatigue(character, -(character.fatigue == LIMIT), run)
    elif check.kind is Kind.INTERRUPT and not check.passive and count and character.key in count.order:
        count.challenged.append(count.order[0])
        count.order.remove(character.key)
        count.order.insert(0, character.key)
        run.tell("cut_in", name=character.name)


def _fail(scenario: Scenario, character: Character, check: Check, run: Run) -> None:
    if check.status:
        character.statuses = [*(each for each in character.statuses if each.name != check.status.name), check.status]
        run.tell("status_gained", name=character.name, status=check.status.name)
    if check.kind is Kind.LIMIT:
        take_out(scenario, character, run)
    elif check.kind is Kind.TRAVEL:
        _lose_turn(scenario, character, run)
        run.tell("only_travelled", name=character.name)
    elif check.spoils:
        _spoil(scenario, character, check, run)


def _lose_turn(scenario: Scenario, character: Character, run: Run) -> None:
    character.acted = True
    for action in scenario.checks_of(character.key, Kind.TURN):
        cancel_check(scenario, action, run)


def _spoil(scenario: Scenario, character: Character, check: Check, run: Run) -> None:
    """Take an action away: the count action for a resistance that fails during a count, and else the turn action."""
    count = scenario.count
    if check.kind is Kind.RESIST and count and character.key in count.members:
        if character.key not in count.order:
            return
        for action in scenario.checks_of(character.key, Kind.SUPPORT, Kind.MAIN, Kind.INTERRUPT):
            cancel_check(scenario, action, run)
        finish_count_action(scenario, character.key)
    elif character.acted:
        return
    else:
        _lose_turn(scenario, character, run)
    run.tell("action_spoiled", name=character.name)


def _advance_work(work: Work, check: Check, run: Run) -> None:
    work.progress += max(check.result, 0)
    if work.kind is WorkKind.SIMPLE:
        work.difficulty = max(work.difficulty - check.tally.misses, EASIEST)
    else:
        work.difficulty = max(min(work.difficulty + check.tally.successes, HARDEST_WORK), work.difficulty)
    work.done = work.goal is not None and work.progress >= work.goal
    code = "work_done" if work.done else "work_advanced"
    run.tell(code, work=work.name, progress=work.progress, difficulty=work.difficulty)
