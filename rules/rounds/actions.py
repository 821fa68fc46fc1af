"""Actions that need no check."""

from dataclasses import replace
from functools import partial

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import timing
from rules.rounds.stamina import charge
from rules.rounds.state import Fight, Fighter, Ruling
from rules.rounds.terms import Boost, Row
from rules.table import Answers, Ask, Choice, Flag, One, Rule, Run
from rules.table.building import need, sentence
from rules.table.common_moves import using_up


def _no_asks(fight: Fight, key: str) -> list[Ask]:
    timing.on_round_or_turn_end(fight, key)
    return []


def _acting(fight: Fight, key: str) -> Fighter:
    fight.fighters[key].turn.acted = True
    return fight.fighters[key]


def _move_asks(fight: Fight, key: str) -> list[Ask]:
    timing.on_round_or_turn_end(fight, key)
    return [sentence("what", _("Another move instead of changing rows, for the Master to rule on"), required=False)]


def _move(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    if answers["what"]:
        _special(fight, key, answers, run)
    else:
        fighter = _acting(fight, key)
        fighter.row = Row.BACK if fighter.row is Row.FRONT else Row.FRONT
        run.tell("moved", name=fighter.name, row=fighter.row)


def _prepare(boost: Boost, fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = _acting(fight, key)
    fighter.turn.next_boost = boost
    run.tell("prepared", name=fighter.name, boost=boost)


def _charge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    charge(fight, fight.fighters[key], run)


def _wait_asks(fight: Fight, key: str) -> list[Ask]:
    timing.on_round(fight, key)
    return []


def wait(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.fighters[key].turn.delaying = True
    run.tell("waited", name=fight.fighters[key].name)


def _item_ask(fight: Fight, key: str) -> Ask:
    items = timing.on_round(fight, key).sheet.items
    need(items, "no_item", _("This character carries no item."))
    return One(name="item", label=_("Which item"), choices=[Choice(item, item) for item in dict.fromkeys(items)])


def _lose(fighter: Fighter, item: str) -> None:
    items = list(fighter.sheet.items)
    items.remove(item)
    fighter.sheet = replace(fighter.sheet, items=tuple(items))


def _use_item_asks(fight: Fight, key: str) -> list[Ask]:
    return [
        _item_ask(fight, key),
        One(name="target", label=_("On whom"), choices=[*map(timing.fighter_choice, fight.everyone)], default=key),
        Flag(name="keep", label=_("It is not used up")),
    ]


def _use_item(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, item = _acting(fight, key), answers["item"]
    if not answers["keep"]:
        _lose(fighter, item)
    fight.ruling = Ruling(key, item, answers["target"])
    run.tell("item_used", name=fighter.name, item=item, target=fight.fighters[answers["target"]].name)


def _give_item_asks(fight: Fight, key: str) -> list[Ask]:
    item = _item_ask(fight, key)
    others = [timing.fighter_choice(each) for each in fight.standing if each.key != key]
    return [item, One(name="to", label=_("To whom"), choices=others)]


def _give_item(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter, other, item = _acting(fight, key), fight.fighters[answers["to"]], answers["item"]
    _lose(fighter, item)
    other.sheet = replace(other.sheet, items=(*other.sheet.items, item))
    run.tell("item_given", name=fighter.name, item=item, target=other.name)


def _equip(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.ruling = Ruling(key, answers["item"], key)
    run.tell("equipped", name=_acting(fight, key).name, item=answers["item"])


def _special_asks(fight: Fight, key: str) -> list[Ask]:
    timing.on_round(fight, key)
    return [sentence("what", _("What you do"))]


def _special(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fight.ruling = Ruling(key, answers["what"])
    run.tell("special_action", name=_acting(fight, key).name, what=answers["what"])


RULES: list[Rule[Fight]] = [
    Rule("move", gettext_noop("Change rows (移動)"), _move_asks, _move, ("移動", "move"), blind=True),
    Rule(
        "focus",
        gettext_noop("Focus (集中)"),
        _no_asks,
        partial(_prepare, Boost.FOCUS),
        ("集中", "focus"),
        blind=True,
        help=gettext_noop("Next turn's attack rolls 3D6."),
    ),
    Rule(
        "chant",
        gettext_noop("Chant (詠唱)"),
        _no_asks,
        partial(_prepare, Boost.CHANT),
        ("詠唱", "chant"),
        blind=True,
        help=gettext_noop("Next turn's magic rolls 3D6."),
    ),
    Rule(
        "charge",
        gettext_noop("Charge (チャージ)"),
        _no_asks,
        _charge,
        ("チャージ", "charge"),
        blind=True,
        help=gettext_noop("Spend this turn's action to draw back to 7 cards."),
    ),
    Rule(
        "wait",
        gettext_noop("Wait and see (様子を見る)"),
        _wait_asks,
        wait,
        ("様子を見る", "様子見", "wait"),
        blind=True,
        help=gettext_noop("Keep your action for a defence, or at the turn's end move, focus, chant or charge."),
    ),
    Rule(
        "use_item",
        gettext_noop("Use an item (アイテム)"),
        _use_item_asks,
        _use_item,
        ("アイテム", "item"),
        blind=True,
        stakes=lambda _fight, _key, answers: using_up(answers["item"], answers),
    ),
    Rule("give_item", gettext_noop("Hand over an item"), _give_item_asks, _give_item, ("受け渡し", "give"), blind=True),
    Rule(
        "equip",
        gettext_noop("Change equipment"),
        lambda fight, key: [_item_ask(fight, key)],
        _equip,
        ("装備変更", "持ち替え", "equip"),
        blind=True,
    ),
    Rule(
        "special",
        gettext_noop("Special action (特殊な行動)"),
        _special_asks,
        _special,
        ("特殊な行動", "special"),
        blind=True,
        help=gettext_noop("Anything that the rules do not cover. The Master rules on it."),
    ),
]
