"""Defences. Each spends the action and lasts the turn; letting an attack through is free."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import strikes, timing
from rules.rounds.checks import PLAIN_DICE, success_chance
from rules.rounds.stamina import effort_asks, extra_cost, need_stamina, pay_ask, payment, spend
from rules.rounds.state import Fight
from rules.rounds.terms import Phase, Stance, Window
from rules.table import Answers, Ask, Flag, One, Rule, Run
from rules.table.building import need, percent


def _guard_asks(fight: Fight, key: str) -> list[Ask]:
    timing.defending(fight, key)
    return []


def _guard(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    strikes.take_stance(fight.fighters[key], Stance.GUARD, run)


def _full_guard_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.defending(fight, key)
    need_stamina(fighter, 1)
    return [pay_ask(fighter)]


def _full_guard(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    strikes.take_stance(fighter, Stance.FULL_GUARD, run)
    spend(fight, fighter, payment(fighter, 1, answers["pay"]), run)


def _dodge_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.defending(fight, key)
    odds = (percent(success_chance(dice, fighter.round)) for dice in (PLAIN_DICE, PLAIN_DICE + 1))
    return effort_asks(fighter, " → ".join(odds))


def _dodge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.dodges_all_out = answers["all_out"]
    strikes.take_stance(fighter, Stance.DODGE, run)
    spend(fight, fighter, extra_cost(fighter, answers), run)


def _cover_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.unspent(fight, key)
    if target := strikes.attacked(fight):
        wards = [target] if fight.awaits(key) else []
    else:
        timing.on_round_or_turn_end(fight, key)
        wards = fight.standing
    choices = [timing.fighter_choice(each) for each in wards if strikes.can_cover(fighter, each)]
    need(choices, "nobody_to_cover", _("Only an ally in the same row can be covered."))
    help = _("The attacker then has to roll, but only your armour counts.")
    return [
        One(name="ward", label=_("Ally to cover"), choices=choices),
        Flag(name="unguarded", label=_("Do not guard"), help=help, rare=True),
    ]


def _cover(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.acted, fighter.turn.ward, fight.asked = True, answers["ward"], []
    run.tell("covering", name=fighter.name, target=fight.fighters[answers["ward"]].name)
    if not answers["unguarded"]:
        strikes.take_stance(fighter, Stance.GUARD, run)


def _pass_asks(fight: Fight, key: str) -> list[Ask]:
    asked = fight.awaits(key) and (fight.window or fight.phase is Phase.TURN_END)
    need(asked, "nothing_to_pass", _("Nothing is waiting for this character's answer."))
    flag = Flag(name="whole_turn", label=_("Let every attack through for the rest of this turn"))
    return [flag] if fight.window is Window.DEFENCE else []


def let_through(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.passing |= answers.get("whole_turn", False)
    fighter.turn.acted = fight.window is None
    timing.answered(fight, key)
    run.tell("chain_declined" if fight.window is Window.CHAIN else "passed", name=fighter.name)


RULES: list[Rule[Fight]] = [
    Rule(
        "guard",
        gettext_noop("Guard (防御)"),
        _guard_asks,
        _guard,
        ("防御", "ガード", "guard"),
        blind=True,
        help=gettext_noop("Attacks hit without a roll, less your guard. It spends your action and lasts the turn."),
        house=True,
    ),
    Rule(
        "full_guard",
        gettext_noop("Full guard (全力防御)"),
        _full_guard_asks,
        _full_guard,
        ("全力防御", "full guard"),
        blind=True,
        help=gettext_noop(
            "For 2 stamina in all, damage is reduced by your round card's number, or by your guard if that is more."
        ),
    ),
    Rule(
        "dodge",
        gettext_noop("Dodge (回避)"),
        _dodge_asks,
        _dodge,
        ("回避", "dodge"),
        blind=True,
        help=gettext_noop("Each hit is avoided on 2D6 at or above your round. If that fails, only armour counts."),
    ),
    Rule(
        "cover",
        gettext_noop("Cover an ally (かばう)"),
        _cover_asks,
        _cover,
        ("かばう", "cover"),
        blind=True,
        help=gettext_noop("Take the attacks on an ally in your row for this turn. You may guard, but not dodge."),
        house=True,
    ),
    Rule(
        "pass",
        gettext_noop("Let it through (通し)"),
        _pass_asks,
        let_through,
        ("通し", "パス", "pass"),
        blind=True,
        help=gettext_noop("It costs neither your action nor stamina."),
    ),
]
