"""Minor NPCs: followers from a hand, and extras from the deck."""

from rules.cards import in_order
from rules.hero.cast import add_minor, take_off
from rules.hero.moves import asking
from rules.hero.state import MASTERS_SIDE, Scene, Status
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Number, One, Rule, Run, Text, card_choice
from rules.typed import checked_name

MOST_EXTRAS_AT_ONCE = 6


def _name_ask() -> Text:
    return Text(name="name", label=_("Name of the NPC"))


def follower_asks(scene: Scene, key: str | None) -> list[Ask]:
    hand = asking.present(scene, key).hand if key else scene.master_hand
    if not hand:
        raise Refusal("no_cards", _("A follower is called with a card from the hand, and there is none."))
    cards = [card_choice(card, _("Always comes to %(result)s") % {"result": card.number}) for card in in_order(hand)]
    return [_name_ask(), One(name="card", label=_("Card to play"), choices=cards, from_hand=True)]


def call_follower(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, card = scene.who(key), answers["card"]
    me.hand.remove(card)
    follower = add_minor(scene, checked_name(answers["name"]), card, me.side, me)
    run.tell("follower_called", name=me.name, other=follower.name, cards=[card])


def play_npc(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    card = answers["card"]
    scene.master_hand.remove(card)
    run.tell("entered", name=add_minor(scene, checked_name(answers["name"]), card, MASTERS_SIDE).name, cards=[card])


def extras_asks(scene: Scene, key: None) -> list[Ask]:
    if not (left := len(scene.deck.stock) + len(scene.deck.discards)):
        raise Refusal("deck_empty", _("No card is left to draw."))
    most = min(left, MOST_EXTRAS_AT_ONCE)
    return [_name_ask(), Number(name="count", label=_("How many extras"), least=1, most=most, default=1)]


def draw_extras(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    name = checked_name(answers["name"])
    for card in scene.deck.draw(answers["count"], run):
        extra = add_minor(scene, name, card, MASTERS_SIDE)
        extra.extra = True
        run.tell("entered", name=extra.name, cards=[card])


def dismiss_asks(scene: Scene, key: str) -> list[Ask]:
    if not asking.present(scene, key).minor:
        raise Refusal("not_minor", _("Only a follower or an extra can be dismissed."))
    if scene.turn and scene.who(key).leader:
        raise Refusal("in_combat", _("A follower stays until the combat is over."))
    return []


def dismiss(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    take_off(scene, scene.who(key), Status.LEFT)
    run.tell("follower_dismissed", name=scene.who(key).name)


RULES = [
    Rule(
        "call_follower",
        gettext_noop("Call a follower"),
        follower_asks,
        call_follower,
        words=("部下", "follower"),
        help=gettext_noop("At any time. It uses its own value, can cover, dies at one hit, and costs 1 of hand limit."),
    ),
    Rule(
        "dismiss",
        gettext_noop("Dismiss this NPC"),
        dismiss_asks,
        dismiss,
        words=("退場", "dismiss"),
        blind=True,
        rare=True,
        help=gettext_noop("Its card is discarded, and its leader's hand limit comes back."),
        house=True,
    ),
    Rule(
        "draw_extras",
        gettext_noop("Draw extras from the deck"),
        extras_asks,
        draw_extras,
        words=("エキストラ", "extras"),
        by_master=True,
    ),
    Rule(
        "play_npc",
        gettext_noop("Play an NPC from the Master's hand"),
        follower_asks,
        play_npc,
        words=("NPC",),
        by_master=True,
    ),
]
