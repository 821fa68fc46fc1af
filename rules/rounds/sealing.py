"""Moves made ahead of time: the sealed round, a planned attack, standing reactions."""

from rules.cards import in_order
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import timing
from rules.rounds.checks import PLAIN_DICE, success_chance
from rules.rounds.state import Fight, Fighter, Orders, Plan
from rules.rounds.terms import Reaction
from rules.table import Answers, Ask, Choice, Flag, One, Rule, Run, card_choice
from rules.table.building import need, percent, term_choices
from rules.table.common_moves import standing_orders_rule


def _plan_asks(fight: Fight, fighter: Fighter) -> list[Ask]:
    foes = [timing.fighter_choice(each) for each in fight.standing if each.side is not fighter.side]
    skills = [Choice(str(index), skill.label) for index, skill in enumerate(fighter.skills) if skill.attacks]
    help = _("The attack is made for you when your round comes. Leave it blank to decide then.")
    return [
        One(name="target", label=_("Attack in advance"), help=help, choices=foes, required=False),
        One(name="skill", label=_("Skill (スキル)"), choices=skills, default="0", rare=len(skills) == 1),
        Flag(name="alone", label=_("Do not join a chain on that target unasked"), rare=True),
    ]


def _plan(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, target = fight.fighters[key], answers["target"]
    fighter.turn.plan = Plan(fighter.skills[int(answers["skill"])], target, not answers["alone"]) if target else None


def _later_plan_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.unspent(fight, key)
    ahead = not fighter.turn.delaying and fight.due is not fighter
    need(ahead, "round_has_come", _("A plan is for a round that is still to come."))
    return _plan_asks(fight, fighter)


def _seal_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.sealing(fight, key)
    need(fighter.hand, "no_stamina", _("With no stamina left, a character can only charge."))
    note = _("Round %(round)s; %(odds)s on 3D6")
    cards = [
        card_choice(
            card,
            note % {"round": card.number, "odds": percent(success_chance(PLAIN_DICE + 1, card.number))},
            success_chance(PLAIN_DICE, card.number),
        )
        for card in dict.fromkeys(in_order(fighter.hand))
    ]
    return [One(name="card", label=_("Round card"), choices=cards, from_hand=True), *_plan_asks(fight, fighter)]


def _seal(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    seal_charge(fight, key, answers, run)
    fight.fighters[key].turn.sealed = answers["card"]
    _plan(fight, key, answers, run)


def _seal_charge_asks(fight: Fight, key: str) -> list[Ask]:
    timing.sealing(fight, key)
    return []


def seal_charge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.ready, fighter.turn.sealed, fighter.turn.plan = True, None, None
    run.tell("sealed", name=fighter.name)


def _orders_asks(fight: Fight, key: str) -> list[Ask]:
    orders = timing.standing(fight, key).orders
    return [
        One(name="reaction", label=_("When attacked"), choices=term_choices(*Reaction), default=orders.reaction),
        Flag(name="ask_cover", label=_("Ask me when I could cover an ally"), default=orders.ask_cover),
        Flag(name="ask_chain", label=_("Ask me when I could chain"), default=orders.ask_chain),
    ]


def _orders(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.fighters[key].orders = Orders(Reaction(answers["reaction"]), answers["ask_cover"], answers["ask_chain"])


RULES: list[Rule[Fight]] = [
    Rule(
        "seal",
        gettext_noop("Declare a round (ラウンド宣言)"),
        _seal_asks,
        _seal,
        ("ラウンド宣言", "ラウンド", "round"),
        sealed=True,
        house=True,
        help=gettext_noop("All cards turn together. A low card acts early and hits easily; a high one guards best."),
    ),
    Rule(
        "seal_charge",
        gettext_noop("Charge instead of a round"),
        _seal_charge_asks,
        seal_charge,
        ("チャージ宣言", "declare charge", "チャージ", "charge"),
        sealed=True,
        blind=True,
        help=gettext_noop("Spend this turn's action to draw back to 7 cards."),
    ),
    Rule(
        "plan",
        gettext_noop("Plan an attack"),
        _later_plan_asks,
        _plan,
        ("攻撃予約", "plan"),
        sealed=True,
        blind=True,
        rare=True,
        house=True,
    ),
    standing_orders_rule(_orders_asks, _orders),
]
