"""What happens by itself between moves: rolls, standing answers, limit checks and the initiative."""

from collections.abc import Collection, Iterable

from rules.pool import outcomes
from rules.pool.checks import Check, Loadout
from rules.pool.dice import SIDES, Die, rerollable, throw
from rules.pool.loadout import pool_size
from rules.pool.state import LIMIT, Character, Count, Scenario
from rules.pool.terms import Ability, Accepting, Cheering, Kind, Step, Unit
from rules.table import Run

COUNT_ACTIONS = (Kind.INTERRUPT, Kind.SUPPORT, Kind.MAIN)


def advance(scenario: Scenario, run: Run) -> None:
    while not scenario.over and (
        any(_reach_limit(scenario, each, run) for each in scenario.present)
        or any(_carry_on(scenario, each, run) for each in scenario.checks)
        or (scenario.count and _run_count(scenario, scenario.count, run))
    ):
        pass


def call(scenario: Scenario, check: Check, run: Run) -> Check:
    """Put a check, new or proposed, to its player."""
    if not check.id:
        scenario.open(check)
    check.step = Step.CALLED
    name = scenario.character(check.who).name
    run.tell("called", name=name, kind=check.kind, what=check.what, ability=check.ability, difficulty=check.difficulty)
    return check


def oppose(scenario: Scenario, check: Check, rival: Check, run: Run) -> None:
    call(scenario, rival, run)
    check.rival, rival.rival = rival.id, check.id


def _reach_limit(scenario: Scenario, character: Character, run: Run) -> bool:
    """A roll on the table is finished first."""
    busy = any(each.kind is Kind.LIMIT or each.step is Step.ROLLED for each in scenario.checks_of(character.key))
    if character.fatigue < LIMIT or busy:
        return False
    call(scenario, Check(character.key, Kind.LIMIT, Ability.BODY), run)
    return True


def _carry_on(scenario: Scenario, check: Check, run: Run) -> bool:
    character = scenario.character(check.who)
    match check.step:
        case _ if check.kind is Kind.LIMIT and not check.dice and character.fatigue < LIMIT:
            outcomes.cancel(scenario, check, run)
        case Step.CALLED if (check.loadout or character.orders.roll_at_once) and not scenario.held(check):
            _begin(scenario, character, check, run)
        case Step.CHEERING if _cheers_are_in(scenario, check, run):
            _throw(character, check, run)
        case Step.ROLLED if _accepts_unasked(scenario, character, check):
            check.step = Step.ACCEPTED
        case Step.ACCEPTED:
            return _settle(scenario, check, run)
        case _:
            return False
    return True


def _begin(scenario: Scenario, character: Character, check: Check, run: Run) -> None:
    loadout = check.loadout = check.loadout or Loadout()
    check.step = Step.CHEERING
    loadout.items = [item for item in loadout.items if item in character.sheet.items]
    will = next((each for each in character.wills if each.task == loadout.resolve), None)
    if brought := [*filter(None, [loadout.experience]), *(item.name for item in loadout.items)]:
        run.tell("brought", name=character.name, things=brought)
    if will and character.resolves:
        character.resolves -= 1
        check.asked = list(will.shared_with)
        run.tell("resolved", name=character.name, words=will.words, left=character.resolves)
    else:
        loadout.resolve = None


def _throw(character: Character, check: Check, run: Run) -> None:
    check.step, check.dice = Step.ROLLED, throw(pool_size(character, check), run)
    tell_dice("rolled", character, check, check.dice, run)


def cheer(scenario: Scenario, check: Check, friend: Character, run: Run) -> None:
    check.cheers += 1
    run.tell("cheered", name=friend.name, other=scenario.character(check.who).name)


def _cheers_are_in(scenario: Scenario, check: Check, run: Run) -> bool:
    for friend in [scenario.character(key) for key in check.asked]:
        if friend.out or friend.orders.cheering is not Cheering.ASK:
            check.asked.remove(friend.key)
            if friend.orders.cheering is Cheering.ALWAYS and not friend.out:
                cheer(scenario, check, friend, run)
    return not check.asked


def tell_dice(code: str, character: Character, check: Check, dice: Iterable[Die], run: Run) -> None:
    tally = check.tally
    run.tell(
        code,
        dice=[(SIDES, die.face) for die in dice],
        name=character.name,
        difficulty=check.difficulty,
        successes=tally.successes,
        fumbles=tally.fumbles,
        result=check.result,
    )


def may_obsess(scenario: Scenario, check: Check) -> bool:
    return check.has_resolve and not check.obsessed and outcomes.failing(scenario, check)


def rerolls_left(character: Character, check: Check) -> int:
    return min(len(rerollable(check.dice, check.difficulty)), LIMIT - character.fatigue)


def _accepts_unasked(scenario: Scenario, character: Character, check: Check) -> bool:
    """No standing answer gives up the chance of an obsession."""
    if may_obsess(scenario, check):
        return False
    accepting = character.orders.accepting
    rival_to_come = check.rival is not None and not scenario.check(check.rival).dice
    content = accepting is Accepting.SUCCESSES and not rival_to_come and not outcomes.failing(scenario, check)
    return content or accepting is Accepting.ALWAYS or not rerolls_left(character, check)


def _settle(scenario: Scenario, check: Check, run: Run) -> bool:
    """A resolve that was accepted while ahead, and has been overtaken, goes back to its player once."""
    if check.rival and scenario.check(check.rival).step is not Step.ACCEPTED:
        return False
    sides = [each for each in scenario.checks if each.id in (check.id, check.rival)]
    if overtaken := next((each for each in sides if may_obsess(scenario, each) and not each.conceded), None):
        overtaken.step = Step.ROLLED
    else:
        outcomes.settle(scenario, check, run)
    return True


def open_checks(scenario: Scenario, kinds: Collection[Kind]) -> list[Check]:
    """What moving on from checks of these kinds cuts short, in the order in which it would have been rolled."""
    checks = outcomes.with_dependants(scenario, [each for each in scenario.checks if each.kind in kinds])
    return sorted(checks, key=lambda each: list(Kind).index(each.kind))


def cut_short(scenario: Scenario, kinds: Collection[Kind], run: Run) -> None:
    """Dice that are on the table stand, and an opponent rolls against them now. The other checks lapse."""
    while rolled := next((each for each in open_checks(scenario, kinds) if each.dice), None):
        if rolled.rival and not (rival := scenario.check(rolled.rival)).dice:
            if rival.step is Step.CALLED:
                _begin(scenario, scenario.character(rival.who), rival, run)
            _throw(scenario.character(rival.who), rival, run)
        outcomes.settle(scenario, rolled, run)
    lapsing = open_checks(scenario, kinds)
    for check in lapsing:
        run.tell("check_lapsed", name=scenario.character(check.who).name, kind=check.kind, what=check.what)
    for check in lapsing:
        outcomes.cancel(scenario, check, run)


def begin_count(scenario: Scenario, members: list[str], run: Run, *, repeats: bool = False, number: int = 1) -> None:
    taking_part = [each for each in scenario.present if each.key in members]
    taking_part.sort(key=lambda each: (-each.sheet.abilities[Ability.AGILITY], each.npc))
    scenario.count = None
    if taking_part:
        scenario.count = Count(members, [each.key for each in taking_part], repeats, number)
        run.tell("count_began", number=number, things=[each.name for each in taking_part])


def end_count(scenario: Scenario, run: Run) -> None:
    cut_short(scenario, COUNT_ACTIONS, run)
    scenario.count = None
    run.tell("count_ended")
    pass_time(scenario, Unit.COUNTS, run)


def _run_count(scenario: Scenario, count: Count, run: Run) -> bool:
    if not count.order:
        if any(each.kind is Kind.SUPPORT for each in scenario.checks):
            return False
        end_count(scenario, run)
        if count.repeats:
            begin_count(scenario, count.members, run, repeats=True, number=count.number + 1)
        return True
    count.challengers = [key for key in count.challengers if key in count.order[1:]]
    if not count.challengers or count.moved or count.supported or not scenario.initiative:
        return False
    challenger = count.challengers.pop(0)
    count.challenged.append(challenger)
    check = call(scenario, Check(challenger, Kind.INTERRUPT, Ability.AGILITY), run)
    oppose(scenario, check, Check(count.order[0], Kind.INTERRUPT, Ability.AGILITY, passive=True), run)
    return True


def pass_time(scenario: Scenario, unit: Unit, run: Run) -> None:
    """A turn outlasts anything that is measured in counts."""
    for character in scenario.characters:
        for status in list(character.statuses):
            if status.left is not None and (status.unit is unit or unit is Unit.TURNS):
                status.left = status.left - 1 if status.unit is unit else 0
                if not status.left:
                    character.statuses.remove(status)
                    run.tell("status_ended", name=character.name, status=status.name)
