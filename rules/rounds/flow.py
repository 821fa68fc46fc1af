"""What happens by itself after a move, and who is awaited then. A turn is sealed, revealed, and played upward."""

from collections.abc import Hashable

from rules.cards import full_deck
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds.sheet import HAND, BattleRow, Sheet, Stat
from rules.rounds.state import Fight, Fighter, Phase, Side, Strike, Turn, Window
from rules.rounds.strikes import (
    answer_by_orders,
    charge,
    clear_finished_attacks,
    incoming_attack,
    launch_attack,
    payment,
    resolve_attack,
)
from rules.table import MASTER, Actor, Entrant, Run, Seat, Wait
from rules.table.common_moves import need

FIGHTERS_PER_PACK = 6

_WAITING_FOR: dict[Phase | Window, str] = {
    Phase.SEALING: Wait(gettext_noop("Declare a round, or charge."), "seal", "seal_charge"),
    Phase.ROUNDS: Wait(gettext_noop("Your round has come: choose an action."), "attack", "skill", "wait"),
    Phase.TURN_END: Wait(
        gettext_noop("The turn is ending: take the action that you kept."), "move", "focus", "chant", "charge", "pass"
    ),
    Phase.LULL: Wait(gettext_noop("End the scene, or set up two sides and start the fighting."), "resume", "end_scene"),
    Window.DEFENCE: Wait(
        gettext_noop("Answer the attack, or let it through."), "guard", "full_guard", "dodge", "cover", "pass"
    ),
    Window.CHAIN: Wait(gettext_noop("Chain on your ally's hit, or let it go."), "chain", "pass"),
}
_MAY_INTERRUPT = Wait(
    gettext_noop("Only in this round can you break the enemy's chain (割り込み). Try it, or choose another action."),
    "interrupt",
    "attack",
    "skill",
    "wait",
)


def enter(fight: Fight, entrant: Entrant[Sheet], run: Run) -> None:
    """Bring a fighter in. One who comes after the reveal has no round, and so first acts next turn."""
    need(entrant.key not in fight.fighters, "already_here", _("%(name)s is at this table already."), name=entrant.name)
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
    """Do the next thing that needs nobody's answer. Return whether there was one."""
    if clear_finished_attacks(fight, run):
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
    answer_by_orders(fight, run)
    if fight.asked:
        return False
    fight.window = None
    if attack := incoming_attack(fight):
        resolve_attack(fight, *attack, run)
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
        launch_attack(fight, fighter, turn.strike, run)
    return turn.strike is not None


def _end_turn(fight: Fight, run: Run) -> None:
    for fighter in fight.everyone:
        fight.deck.discards += filter(None, [fighter.turn.card])
        fighter.turn = Turn(boost=fighter.turn.next_boost)
    for side in Side:
        standing = [each for each in fight.standing if each.side is side]
        if standing and all(each.row is BattleRow.BACK for each in standing):
            for fighter in standing:
                fighter.row = BattleRow.FRONT
            run.tell("row_advanced", side=side)
    if fight.contested:
        begin_turn(fight, run)
    else:
        fight.phase = Phase.LULL
        run.tell("fighting_stopped")


def awaited_characters(fight: Fight) -> list[str]:
    return [each.key for each in fight.awaited]


def awaited(fight: Fight) -> dict[Seat, str]:
    if fight.over:
        return {}
    if fight.ruling:
        return {MASTER: Wait(gettext_noop("Rule on an action."), "rule")}
    if fight.phase is Phase.ROUNDS and not fight.window and (due := fight.due) and fight.breakable(due):
        return {due.seat: _MAY_INTERRUPT}
    seats = [MASTER] if fight.phase is Phase.LULL else [each.seat for each in fight.awaited]
    return dict.fromkeys(seats, _WAITING_FOR[fight.window or fight.phase])


def asked_of(fight: Fight, actor: Actor) -> set[Hashable]:
    hits = tuple(hit.attacker for chain in fight.chains for hit in chain.hits)
    moment = (fight.turn, fight.phase, fight.round, fight.window, fight.striker, hits)
    return {moment for each in fight.awaited if each.key == actor}
