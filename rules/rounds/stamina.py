"""The hand as stamina. The round card is an action's first point, and the rest is discarded face down."""

from collections import Counter
from collections.abc import Sequence

from rules.cards import Card, in_order
from rules.i18n import gettext as _
from rules.rounds.checks import boosted
from rules.rounds.sheet import HAND, Skill
from rules.rounds.state import Fight, Fighter
from rules.table import Answers, Ask, Flag, Run, Several, card_choice
from rules.table.building import need


def pay_ask(fighter: Fighter) -> Ask:
    return Several(
        name="pay",
        label=_("Cards to discard for extra stamina"),
        help=_("If you pick none, your highest cards go."),
        choices=[card_choice(card) for card in in_order(fighter.hand)],
        from_hand=True,
        face_down=True,
        rare=True,
    )


def effort_asks(fighter: Fighter, odds: str) -> list[Ask]:
    """It is offered even where it is barred, so that the refusal can name the rule."""
    help = _("One more stamina for a third die: %(odds)s.") % {"odds": odds}
    barred = fighter.tempo is not None or fighter.turn.delaying or not fighter.hand
    flag = Flag(name="all_out", label=_("All out (全力行動)"), help="" if barred else help, rare=barred)
    return [flag, pay_ask(fighter)]


def extra_cost(fighter: Fighter, answers: Answers, skill: Skill | None = None) -> list[Card]:
    """The cards that an action with a check takes, besides the round card."""
    if answers["all_out"]:
        timed = fighter.tempo or (skill and skill.tempo)
        need(not timed, "all_out_barred", _("An all-out action cannot be combined with Slow, Instant or Haste."))
        need(not fighter.turn.delaying, "all_out_barred", _("One who waits and sees cannot go all out."))
        need(not boosted(fighter, skill), "no_stacking", _("This check has its third die already."))
    return payment(fighter, (skill.cost - 1 if skill else 0) + answers["all_out"], answers["pay"])


def need_stamina(fighter: Fighter, count: int) -> None:
    message = _("That takes %(count)s more stamina, and the hand holds %(held)s.")
    need(len(fighter.hand) >= count, "no_stamina", message, count=count, held=len(fighter.hand))


def payment(fighter: Fighter, count: int, picked: Sequence[Card] = ()) -> list[Card]:
    need_stamina(fighter, count)
    need(len(picked) <= count, "overpaid", _("That takes only %(count)s more stamina."), count=count)
    rest = in_order(list((Counter(fighter.hand) - Counter(picked)).elements()))
    return [*picked, *reversed(rest)][:count]


def discard(fight: Fight, fighter: Fighter, cards: Sequence[Card]) -> None:
    for card in cards:
        fighter.hand.remove(card)
        fight.deck.discards.append(card)


def spend(fight: Fight, fighter: Fighter, cards: Sequence[Card], run: Run) -> None:
    discard(fight, fighter, cards)
    if cards:
        run.tell("stamina_spent", name=fighter.name, count=len(cards))


def charge(fight: Fight, fighter: Fighter, run: Run) -> None:
    fighter.hand += fight.deck.draw(HAND - len(fighter.hand), run)
    fighter.turn.acted = True
    run.tell("charged", name=fighter.name, count=len(fighter.hand))
