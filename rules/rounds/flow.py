"""The turn: seal, reveal, play the rounds upward, end. It runs by itself until it needs somebody."""

from rules.cards import full_deck
from rules.rounds import strikes
from rules.rounds.sheet import HAND, Sheet
from rules.rounds.stamina import charge, payment
from rules.rounds.state import Fight, Fighter, Strike, Turn
from rules.rounds.terms import Phase, Row, Side, Stat
from rules.table import MASTER, Entrant, Run

FIGHTERS_PER_PACK = 6


def enter(fight: Fight, entrant: Entrant[Sheet], run: Run) -> None:
    """One who comes after the reveal has no round, and so first acts next turn."""
    if len(fight.roster) == fight.packs * FIGHTERS_PER_PACK:
        fight.packs += 1
        fight.deck.stock = run.shuffle(fight.deck.stock + full_deck())
    sheet, side = entrant.sheet, Side.FOES if entrant.seat == MASTER else Side.PARTY
    hp, hand = sheet.stats[Stat.MAX_HP], fight.deck.draw(HAND, run)
    fight.fighters[entrant.key] = Fighter(
        entrant.key, entrant.seat, entrant.name, sheet, dict(sheet.stats), hp, side, sheet.row, hand
    )
    fight.roster.append(entrant.key)
    run.tell("entered", name=entrant.name, row=sheet.row)


def begin_turn(fight: Fight, run: Run) -> None:
    fight.turn, fight.round, fight.phase = fight.turn + 1, 0, Phase.SEALING
    run.tell("turn_began", turn=fight.turn)


def advance(fight: Fight, run: Run) -> None:
    while not fight.over and fight.phase is not Phase.LULL and _step(fight, run):
        pass


def _step(fight: Fight, run: Run) -> bool:
    """Do the next thing that needs nobody, if there is one."""
    if strikes.tidy(fight, run):
        return True
    if fight.ruling:
        return False
    if fight.window:
        return _close_window(fight, run)
    if not fight.contested:
        _end_turn(fight, run)
    elif fight.phase is Phase.SEALING:
        if fight.awaited:
            return False
        _reveal(fight, run)
    elif due := fight.due:
        return _play_round(fight, due, run)
    else:
        fight.phase = Phase.TURN_END
        if fight.awaited:
            return False
        _end_turn(fight, run)
    return True


def _close_window(fight: Fight, run: Run) -> bool:
    strikes.answer_by_orders(fight, run)
    if fight.asked:
        return False
    fight.window = None
    if attack := strikes.incoming(fight):
        strikes.resolve(fight, *attack, run)
    return True


def _reveal(fight: Fight, run: Run) -> None:
    fight.phase = Phase.ROUNDS
    for fighter in fight.standing:
        if card := fighter.turn.sealed:
            fighter.hand.remove(card)
            fighter.turn.card, fighter.turn.sealed = card, None
        else:
            charge(fight, fighter, run)
    for fighter in fight.in_order:
        run.tell("revealed", cards=list(filter(None, [fighter.turn.card])), name=fighter.name, round=fighter.round)


def _play_round(fight: Fight, fighter: Fighter, run: Run) -> bool:
    fight.phase, fight.round = Phase.ROUNDS, fighter.round
    turn, plan = fighter.turn, fighter.turn.plan
    # A plan never throws away the chance to interrupt.
    if plan and not turn.strike and not fight.breakable(fighter):
        extra = plan.skill.cost - 1
        if fighter.reaches(fight.fighters[plan.target], plan.skill) and extra <= len(fighter.hand):
            turn.strike = Strike(plan.skill, plan.target, pay=payment(fighter, extra))
    turn.plan = None
    if turn.strike:
        strikes.launch(fight, fighter, turn.strike, run)
    return turn.strike is not None


def _end_turn(fight: Fight, run: Run) -> None:
    for fighter in fight.everyone:
        fight.deck.discards += filter(None, [fighter.turn.card])
        fighter.turn = Turn(boost=fighter.turn.next_boost)
    for side in Side:
        standing = [each for each in fight.standing if each.side is side]
        if standing and all(each.row is Row.BACK for each in standing):
            for fighter in standing:
                fighter.row = Row.FRONT
            run.tell("row_advanced", side=side)
    if fight.contested:
        begin_turn(fight, run)
    else:
        fight.phase = Phase.LULL
        run.tell("fighting_stopped")
