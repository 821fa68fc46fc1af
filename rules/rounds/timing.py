"""When a fighter may act, and the rule that is broken otherwise."""

from rules.i18n import gettext as _
from rules.rounds.state import Fight, Fighter
from rules.rounds.strikes import attacked
from rules.rounds.terms import Phase, Window
from rules.table import Choice
from rules.table.building import need


def standing(fight: Fight, key: str) -> Fighter:
    fighter = fight.fighters[key]
    need(fighter.standing, "out_of_the_fight", _("%(name)s is out of the fight."), name=fighter.name)
    return fighter


def unspent(fight: Fight, key: str) -> Fighter:
    fighter = standing(fight, key)
    need(not fighter.turn.acted, "one_action", _("Each character has one action a turn, and this one is spent."))
    need(fighter.turn.card, "no_round", _("An action needs a revealed round card."))
    return fighter


def on_round(fight: Fight, key: str) -> Fighter:
    fighter = unspent(fight, key)
    need(not fighter.turn.delaying, "not_after_waiting", _("One who waits and sees cannot take that action."))
    return on_round_or_turn_end(fight, key)


def on_round_or_turn_end(fight: Fight, key: str) -> Fighter:
    fighter = unspent(fight, key)
    message = _("A character acts on the round of its card, or at the turn's end after waiting.")
    need(not fight.window and fight.awaits(key), "not_your_round", message)
    return fighter


def defending(fight: Fight, key: str) -> Fighter:
    """A defence answers an attack, or is taken up beforehand."""
    fighter = standing(fight, key)
    need(not fighter.turn.attacked, "attacked_already", _("Who has attacked this turn can neither dodge nor guard."))
    if fight.window is Window.DEFENCE and fight.awaits(key) and attacked(fight) is fighter:
        return fighter
    return on_round_or_turn_end(fight, key)


def sealing(fight: Fight, key: str) -> Fighter:
    need(fight.phase is Phase.SEALING, "not_sealing", _("Rounds are declared at the start of a turn."))
    return standing(fight, key)


def answered(fight: Fight, key: str) -> None:
    fight.asked = [each for each in fight.asked if each != key]


def fighter_choice(fighter: Fighter) -> Choice:
    parts = [fighter.row.short, f"HP {fighter.hp}", *(stance.short for stance in [fighter.turn.stance] if stance)]
    return Choice(fighter.key, fighter.name, " / ".join(parts))
