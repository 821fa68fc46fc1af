"""When a fighter may act, the actions that need no check, and the moves that are sealed in advance."""

from dataclasses import replace

from rules.cards import in_order
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds.sheet import BattleRow
from rules.rounds.state import Boost, Fight, Fighter, Orders, Phase, Plan, Reaction, Ruling, Window
from rules.rounds.strikes import PLAIN_DICE, attacked_fighter, charge, success_chance
from rules.table import Answers, Ask, Choice, Flag, One, Run, card_choice
from rules.table.asks import percent, sentence, term_choices
from rules.table.common_moves import Moves, keep_ask, need, only_if, using_up

MOVES = Moves[Fight]()


def need_standing(fight: Fight, key: str) -> Fighter:
    fighter = fight.fighters[key]
    need(fighter.standing, "out_of_the_fight", _("%(name)s is out of the fight."), name=fighter.name)
    return fighter


def need_action(fight: Fight, key: str) -> Fighter:
    fighter = need_standing(fight, key)
    need(not fighter.turn.acted, "one_action", _("Each character has one action a turn, and this one is spent."))
    need(fighter.turn.card, "no_round", _("An action needs a revealed round card."))
    return fighter


def need_round_or_turn_end(fight: Fight, key: str) -> Fighter:
    fighter = need_action(fight, key)
    message = _("A character acts on the round of its card, or at the turn's end after waiting.")
    need(not fight.window and fight.awaits(key), "not_your_round", message)
    return fighter


def need_round(fight: Fight, key: str) -> Fighter:
    fighter = need_action(fight, key)
    need(not fighter.turn.delaying, "not_after_waiting", _("One who waits and sees cannot take that action."))
    return need_round_or_turn_end(fight, key)


def need_defence(fight: Fight, key: str) -> Fighter:
    """Return the fighter, if it may defend now: in answer to an attack on it, or in advance on its round."""
    fighter = need_standing(fight, key)
    need(not fighter.turn.attacked, "attacked_already", _("Who has attacked this turn can neither dodge nor guard."))
    if fight.window is Window.DEFENCE and fight.awaits(key) and attacked_fighter(fight) is fighter:
        return fighter
    return need_round_or_turn_end(fight, key)


def fighter_choice(fighter: Fighter) -> Choice:
    parts = [fighter.row.short, f"HP {fighter.hp}", *(stance.short for stance in [fighter.turn.stance] if stance)]
    return Choice(fighter.key, fighter.name, " / ".join(parts))


def _spend_action(fight: Fight, key: str) -> Fighter:
    fight.fighters[key].turn.acted = True
    return fight.fighters[key]


def _move_asks(fight: Fight, key: str) -> list[Ask]:
    need_round_or_turn_end(fight, key)
    return [sentence("what", _("Another move instead of changing rows, for the Master to rule on"), required=False)]


@MOVES.character(gettext_noop("Change rows (移動)"), _move_asks, ("移動", "move"), blind=True)
def _move(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    if answers["what"]:
        _special(fight, key, answers, run)
    else:
        fighter = _spend_action(fight, key)
        fighter.row = BattleRow.BACK if fighter.row is BattleRow.FRONT else BattleRow.FRONT
        run.tell("moved", name=fighter.name, row=fighter.row)


def _prepare(fighter: Fighter, boost: Boost, run: Run) -> None:
    fighter.turn.next_boost = boost
    run.tell("prepared", name=fighter.name, boost=boost)


@MOVES.character(
    gettext_noop("Focus (集中)"),
    only_if(need_round_or_turn_end),
    ("集中", "focus"),
    blind=True,
    help=gettext_noop("Next turn's attack rolls 3D6."),
)
def _focus(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    _prepare(_spend_action(fight, key), Boost.FOCUS, run)


@MOVES.character(
    gettext_noop("Chant (詠唱)"),
    only_if(need_round_or_turn_end),
    ("詠唱", "chant"),
    blind=True,
    help=gettext_noop("Next turn's magic rolls 3D6."),
)
def _chant(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    _prepare(_spend_action(fight, key), Boost.CHANT, run)


@MOVES.character(
    gettext_noop("Charge (チャージ)"),
    only_if(need_round_or_turn_end),
    ("チャージ", "charge"),
    blind=True,
    help=gettext_noop("Spend this turn's action to draw back to 7 cards."),
)
def _charge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    charge(fight, fight.fighters[key], run)


@MOVES.character(
    gettext_noop("Wait and see (様子を見る)"),
    only_if(need_round),
    ("様子を見る", "様子見", "wait"),
    blind=True,
    help=gettext_noop("Keep your action for a defence, or at the turn's end move, focus, chant or charge."),
)
def wait(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.fighters[key].turn.delaying = True
    run.tell("waited", name=fight.fighters[key].name)


def _remove_item(fighter: Fighter, item: str) -> None:
    items = list(fighter.sheet.items)
    items.remove(item)
    fighter.sheet = replace(fighter.sheet, items=tuple(items))


def _item_ask(fight: Fight, key: str) -> Ask:
    items = need_round(fight, key).sheet.items
    need(items, "no_item", _("This character carries no item."))
    return One(name="item", label=_("Which item"), choices=[Choice(item, item) for item in dict.fromkeys(items)])


def _use_item_asks(fight: Fight, key: str) -> list[Ask]:
    return [
        _item_ask(fight, key),
        One(name="target", label=_("On whom"), choices=[*map(fighter_choice, fight.everyone)], default=key),
        keep_ask(),
    ]


@MOVES.character(
    gettext_noop("Use an item (アイテム)"),
    _use_item_asks,
    ("アイテム", "item"),
    blind=True,
    stakes=lambda _fight, _key, answers: using_up(answers["item"], answers),
)
def _use_item(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, item = _spend_action(fight, key), answers["item"]
    if not answers["keep"]:
        _remove_item(fighter, item)
    fight.ruling = Ruling(key, item, answers["target"])
    run.tell("item_used", name=fighter.name, item=item, target=fight.fighters[answers["target"]].name)


def _give_item_asks(fight: Fight, key: str) -> list[Ask]:
    item = _item_ask(fight, key)
    others = [fighter_choice(each) for each in fight.standing if each.key != key]
    return [item, One(name="to", label=_("To whom"), choices=others)]


@MOVES.character(gettext_noop("Hand over an item"), _give_item_asks, ("受け渡し", "give"), blind=True)
def _give_item(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, other, item = _spend_action(fight, key), fight.fighters[answers["to"]], answers["item"]
    _remove_item(fighter, item)
    other.sheet = replace(other.sheet, items=(*other.sheet.items, item))
    run.tell("item_given", name=fighter.name, item=item, target=other.name)


def _equip_asks(fight: Fight, key: str) -> list[Ask]:
    return [_item_ask(fight, key)]


@MOVES.character(gettext_noop("Change equipment"), _equip_asks, ("装備変更", "持ち替え", "equip"), blind=True)
def _equip(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.ruling = Ruling(key, answers["item"], key)
    run.tell("equipped", name=_spend_action(fight, key).name, item=answers["item"])


def _special_asks(fight: Fight, key: str) -> list[Ask]:
    need_round(fight, key)
    return [sentence("what", _("What you do"))]


@MOVES.character(
    gettext_noop("Special action (特殊な行動)"),
    _special_asks,
    ("特殊な行動", "special"),
    blind=True,
    help=gettext_noop("Anything that the rules do not cover. The Master rules on it."),
)
def _special(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.ruling = Ruling(key, answers["what"])
    run.tell("special_action", name=_spend_action(fight, key).name, what=answers["what"])


def _need_sealing(fight: Fight, key: str) -> Fighter:
    need(fight.phase is Phase.SEALING, "not_sealing", _("Rounds are declared at the start of a turn."))
    return need_standing(fight, key)


def _attack_plan_asks(fight: Fight, fighter: Fighter) -> list[Ask]:
    foes = [fighter_choice(each) for each in fight.standing if each.side is not fighter.side]
    skills = [Choice(str(index), skill.label) for index, skill in enumerate(fighter.skills) if skill.attacks]
    help = _("The attack is made for you when your round comes. Leave it blank to decide then.")
    return [
        One(name="target", label=_("Attack in advance"), help=help, choices=foes, required=False),
        One(name="skill", label=_("Skill (スキル)"), choices=skills, default="0", rare=len(skills) == 1),
        Flag(name="alone", label=_("Do not join a chain on that target unasked"), rare=True),
    ]


def _seal_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = _need_sealing(fight, key)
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
    return [One(name="card", label=_("Round card"), choices=cards, from_hand=True), *_attack_plan_asks(fight, fighter)]


@MOVES.character(
    gettext_noop("Declare a round (ラウンド宣言)"),
    _seal_asks,
    ("ラウンド宣言", "ラウンド", "round"),
    sealed=True,
    help=gettext_noop("All cards turn together. A low card acts early and hits easily; a high one guards best."),
    house=True,
)
def _seal(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    seal_charge(fight, key, answers, run)
    fight.fighters[key].turn.sealed = answers["card"]
    _plan(fight, key, answers, run)


@MOVES.character(
    gettext_noop("Charge instead of a round"),
    only_if(_need_sealing),
    ("チャージ宣言", "declare charge", "チャージ", "charge"),
    sealed=True,
    blind=True,
    help=gettext_noop("Spend this turn's action to draw back to 7 cards."),
)
def seal_charge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.ready, fighter.turn.sealed, fighter.turn.plan = True, None, None
    run.tell("sealed", name=fighter.name)


def _plan_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_action(fight, key)
    ahead = not fighter.turn.delaying and fight.due is not fighter
    need(ahead, "round_has_come", _("A plan is for a round that is still to come."))
    return _attack_plan_asks(fight, fighter)


@MOVES.character(
    gettext_noop("Plan an attack"),
    _plan_asks,
    ("攻撃予約", "plan"),
    sealed=True,
    blind=True,
    rare=True,
    house=True,
)
def _plan(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, target = fight.fighters[key], answers["target"]
    fighter.turn.plan = Plan(fighter.skills[int(answers["skill"])], target, not answers["alone"]) if target else None


def _standing_orders_asks(fight: Fight, key: str) -> list[Ask]:
    orders = need_standing(fight, key).orders
    return [
        One(name="reaction", label=_("When attacked"), choices=term_choices(*Reaction), default=orders.reaction),
        Flag(name="ask_cover", label=_("Ask me when I could cover an ally"), default=orders.ask_cover),
        Flag(name="ask_chain", label=_("Ask me when I could chain"), default=orders.ask_chain),
    ]


@MOVES.standing_orders(_standing_orders_asks)
def _standing_orders(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.fighters[key].orders = Orders(Reaction(answers["reaction"]), answers["ask_cover"], answers["ask_chain"])
