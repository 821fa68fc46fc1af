"""What happens by itself after a move, what becomes of checks that are cut short, and who is awaited."""

from collections.abc import Collection, Hashable, Iterable

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import SIDES, Check, Die, Kind, Loadout, Step, TimeUnit, rerollable, throw
from rules.pool.outcomes import cancel_check, is_failing, settle_check, with_dependants
from rules.pool.sheet import Ability, Sheet
from rules.pool.state import (
    LIMIT,
    Accepting,
    Character,
    Cheering,
    Count,
    MapPlace,
    Phase,
    Scenario,
    check_label,
    place_name,
    pool_size,
)
from rules.table import MASTER, Entrant, Run, Seat, Wait
from rules.table.common_moves import need

COUNT_ACTIONS = (Kind.INTERRUPT, Kind.SUPPORT, Kind.MAIN)

ALL_ACTIONS = (*COUNT_ACTIONS, Kind.TURN)

_NEXT_STEP: dict[Phase, str] = {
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


def enter(scenario: Scenario, entrant: Entrant[Sheet], run: Run) -> None:
    new = all(each.key != entrant.key for each in scenario.characters)
    need(new, "already_here", _("%(name)s is at this table already."), name=entrant.name)
    character = Character(entrant.key, entrant.seat, entrant.name, entrant.sheet)
    if character.npc:
        character.orders.accepting = Accepting.ALWAYS
    scenario.characters.append(character)
    if scenario.count:
        scenario.count.members.append(entrant.key)
    run.tell("entered", name=entrant.name)


def advance(scenario: Scenario, run: Run) -> None:
    """Do everything that needs nobody's answer: limit checks, rolls, standing answers and the initiative."""
    while not scenario.over and (
        any(_reach_limit(scenario, each, run) for each in scenario.present)
        or any(_advance_check(scenario, each, run) for each in scenario.checks)
        or (scenario.count and _run_count(scenario, scenario.count, run))
    ):
        pass


def call_check(scenario: Scenario, check: Check, run: Run) -> Check:
    """Ask a check's player to roll it. The check may be new, or one that was proposed."""
    if not check.id:
        scenario.open(check)
    check.step = Step.CALLED
    name = scenario.character(check.who).name
    run.tell("called", name=name, kind=check.kind, what=check.what, ability=check.ability, difficulty=check.difficulty)
    return check


def call_opponent(scenario: Scenario, check: Check, rival: Check, run: Run) -> None:
    call_check(scenario, rival, run)
    check.rival, rival.rival = rival.id, check.id


def _reach_limit(scenario: Scenario, character: Character, run: Run) -> bool:
    """Call a limit check for a character at full fatigue, once any open roll of theirs is finished."""
    busy = any(each.kind is Kind.LIMIT or each.step is Step.ROLLED for each in scenario.checks_of(character.key))
    if character.fatigue < LIMIT or busy:
        return False
    call_check(scenario, Check(character.key, Kind.LIMIT, Ability.BODY), run)
    return True


def _advance_check(scenario: Scenario, check: Check, run: Run) -> bool:
    character = scenario.character(check.who)
    match check.step:
        case _ if check.kind is Kind.LIMIT and not check.dice and character.fatigue < LIMIT:
            cancel_check(scenario, check, run)
        case Step.CALLED if (check.loadout or character.orders.roll_at_once) and not scenario.held(check):
            _begin_check(scenario, character, check, run)
        case Step.CHEERING if _cheers_are_in(scenario, check, run):
            _throw_pool(character, check, run)
        case Step.ROLLED if _accepts_unasked(scenario, character, check):
            check.step = Step.ACCEPTED
        case Step.ACCEPTED:
            return _settle_if_final(scenario, check, run)
        case _:
            return False
    return True


def _begin_check(scenario: Scenario, character: Character, check: Check, run: Run) -> None:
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


def _throw_pool(character: Character, check: Check, run: Run) -> None:
    check.step, check.dice = Step.ROLLED, throw(pool_size(character, check), run)
    tell_dice("rolled", character, check, check.dice, run)


def add_cheer(scenario: Scenario, check: Check, friend: Character, run: Run) -> None:
    check.cheers += 1
    run.tell("cheered", name=friend.name, other=scenario.character(check.who).name)


def _cheers_are_in(scenario: Scenario, check: Check, run: Run) -> bool:
    for friend in [scenario.character(key) for key in check.asked]:
        if friend.out or friend.orders.cheering is not Cheering.ASK:
            check.asked.remove(friend.key)
            if friend.orders.cheering is Cheering.ALWAYS and not friend.out:
                add_cheer(scenario, check, friend, run)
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
    return check.has_resolve and not check.obsessed and is_failing(scenario, check)


def rerolls_left(character: Character, check: Check) -> int:
    return min(len(rerollable(check.dice, check.difficulty)), LIMIT - character.fatigue)


def _accepts_unasked(scenario: Scenario, character: Character, check: Check) -> bool:
    """Whether a roll is accepted without asking. It never is while it could be turned to obsession."""
    if may_obsess(scenario, check):
        return False
    accepting = character.orders.accepting
    rival_to_come = check.rival is not None and not scenario.check(check.rival).dice
    content = accepting is Accepting.SUCCESSES and not rival_to_come and not is_failing(scenario, check)
    return content or accepting is Accepting.ALWAYS or not rerolls_left(character, check)


def _settle_if_final(scenario: Scenario, check: Check, run: Run) -> bool:
    """Settle a check once both sides have accepted. A resolve that has since been beaten is first asked again, once."""
    if check.rival and scenario.check(check.rival).step is not Step.ACCEPTED:
        return False
    sides = [each for each in scenario.checks if each.id in (check.id, check.rival)]
    if overtaken := next((each for each in sides if may_obsess(scenario, each) and not each.conceded), None):
        overtaken.step = Step.ROLLED
    else:
        settle_check(scenario, check, run)
    return True


def open_checks(scenario: Scenario, kinds: Collection[Kind]) -> list[Check]:
    """Return the checks of these kinds and those that depend on them, in the order in which they would be rolled."""
    checks = with_dependants(scenario, [each for each in scenario.checks if each.kind in kinds])
    return sorted(checks, key=lambda each: list(Kind).index(each.kind))


def cut_short(scenario: Scenario, kinds: Collection[Kind], run: Run) -> None:
    """End the checks of these kinds. Rolled dice stand and their opponents roll now; the other checks lapse."""
    while rolled := next((each for each in open_checks(scenario, kinds) if each.dice), None):
        if rolled.rival and not (rival := scenario.check(rolled.rival)).dice:
            if rival.step is Step.CALLED:
                _begin_check(scenario, scenario.character(rival.who), rival, run)
            _throw_pool(scenario.character(rival.who), rival, run)
        settle_check(scenario, rolled, run)
    lapsing = open_checks(scenario, kinds)
    for check in lapsing:
        run.tell("check_lapsed", name=scenario.character(check.who).name, kind=check.kind, what=check.what)
    for check in lapsing:
        cancel_check(scenario, check, run)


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
    pass_time(scenario, TimeUnit.COUNTS, run)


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
    check = call_check(scenario, Check(challenger, Kind.INTERRUPT, Ability.AGILITY), run)
    call_opponent(scenario, check, Check(count.order[0], Kind.INTERRUPT, Ability.AGILITY, passive=True), run)
    return True


def pass_time(scenario: Scenario, unit: TimeUnit, run: Run) -> None:
    """Count bad statuses down by one turn or count. A turn ends every status that is measured in counts."""
    for character in scenario.characters:
        for status in list(character.statuses):
            if status.left is not None and (status.unit is unit or unit is TimeUnit.TURNS):
                status.left = status.left - 1 if status.unit is unit else 0
                if not status.left:
                    character.statuses.remove(status)
                    run.tell("status_ended", name=character.name, status=status.name)


def drop_actions(scenario: Scenario, run: Run) -> None:
    if scenario.count:
        end_count(scenario, run)
    cut_short(scenario, [Kind.TURN], run)
    for character in scenario.characters:
        character.acted = False


def add_place(scenario: Scenario, name: str, within: str | None, run: Run) -> None:
    scenario.places.append(place := MapPlace(scenario.new_id(), name, within))
    run.tell("place_added", place=place_name(scenario, place.id))


def move_track(scenario: Scenario, position: int, run: Run) -> None:
    if position != scenario.track:
        scenario.track = position
        run.tell("track_moved", position=position)
    for event in sorted(scenario.events, key=lambda each: each.position):
        if event.position <= position and not event.fired:
            event.fired = True
            run.tell("event_fired", position=event.position, words=event.words)


def _fate(scenario: Scenario, check: Check) -> str:
    if not check.dice:
        faces_a_roll = check.rival and scenario.check(check.rival).dice
        return _("Rolled at once") if faces_a_roll else _("Lapses")
    if may_obsess(scenario, check):
        return _("Fails, with no chance of an obsession")
    message = _("Stands as a failure (%(result)s)") if is_failing(scenario, check) else _("Stands at %(result)s")
    return message % {"result": check.result}


def check_fates(scenario: Scenario, kinds: Collection[Kind]) -> list[tuple[str, str]]:
    """Return what would become of each open check of these kinds if the Master cut it short."""
    checks = open_checks(scenario, kinds)
    return [(check_label(scenario, each), _fate(scenario, each)) for each in checks]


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
    """Return those who are asked for a will before the turns begin. The Master need not wait for them."""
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
    return (seats or {MASTER: _masters_next_step(scenario)}) | {each.seat: _TAKE_WILL for each in _invited(scenario)}


def _masters_next_step(scenario: Scenario) -> str:
    """Return what the Master is to do when nothing else is owed."""
    if scenario.phase is Phase.SCENARIO and scenario.decided:
        return Wait(gettext_noop("The scenario tasks are settled: go on to the ending."), "next_phase")
    if scenario.phase is Phase.SCENARIO and all(each.npc for each in scenario.present):
        message = gettext_noop("No PC is left in the scene: bring one back, or go on to the ending.")
        return Wait(message, "arrange", "next_phase", "end_scene")
    if scenario.phase in (Phase.PREPLAY, Phase.OPENING) and any(map(scenario.lacks_will, scenario.present)):
        message = gettext_noop("Some have not taken a will (意思). Wait for them, or go on to the next phase.")
        return Wait(message, "add_task", "next_phase")
    return _NEXT_STEP[scenario.phase]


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
