"""What a card comes to, and playing one."""

from fractions import Fraction

from rules.cards import JOKER, Card, full_deck, in_order
from rules.hero.sheet import Style
from rules.hero.state import Character, Kind, Lasting, Play, Scene
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, One, Run, card_choice

SUCCESS, GREAT, HISTORIC = 7, 14, 21
JOKER_CHARACTER = 13
CRITICAL_FOR = {
    Kind.ATTACK: {Style.ATTACK},
    Kind.DEFENCE: {Style.ATTACK, Style.DEFENCE},
    Kind.SOCIAL: {Style.SOCIAL},
    Kind.GENERAL: set(Style),
}
ANY_CARD = tuple(card_choice(card) for card in full_deck(jokers=1))
# Beside a card from the hand it is written ♠5→♠K, so that a second card in a bracket never spends a point.
INTO_ANY_CARD = tuple(Choice(str(card), f"→{card}") for card in full_deck(jokers=1))


class Grade(Term):
    FAILURE = "failure", gettext_noop("a failure")
    SUCCESS = "success", gettext_noop("a success")
    GREAT = "great", gettext_noop("a great success")
    HISTORIC = "historic", gettext_noop("a historic success")


def grade(result: int, needed: int = SUCCESS) -> Grade:
    if result < needed:
        return Grade.FAILURE
    return Grade.HISTORIC if result >= HISTORIC else Grade.GREAT if result >= GREAT else Grade.SUCCESS


def bonus(scene: Scene, character: Character) -> int:
    return sum(each.amount for each in scene.effects_of(character, Lasting.PARTNER))


def reckon(scene: Scene, character: Character, kind: Kind, card: Card, counts_as: Card | None = None) -> Play:
    face, sheet = counts_as or card, character.sheet
    critical = bool(sheet and face.suit == sheet.suit and CRITICAL_FOR[kind].intersection(scene.styles_of(character)))
    own = JOKER_CHARACTER if character.card == JOKER else character.card.number
    return Play(face.number + own * critical + bonus(scene, character), face.number, card, critical)


def own_value(minor: Character) -> Play:
    return Play(minor.card.number, minor.card.number)


def hand_choices(scene: Scene, me: Character, kind: Kind, needed: int | None = None) -> list[Choice]:
    if not me.hand:
        raise Refusal("no_cards", _("%(name)s has no card left; hands refill when the turn ends."), name=me.name)
    choices = []
    for card in in_order(me.hand):
        play = reckon(scene, me, kind, card)
        note = _("Critical: comes to %(result)s") if play.critical else _("Comes to %(result)s")
        chance = None if needed is None else Fraction(play.result >= needed)
        choices.append(card_choice(card, note % {"result": play.result}, chance))
    return choices


def hero_card_ask(*, required: bool = False) -> One:
    label, hint = _("Hero point: count it as"), _("Spends a hero point. A Joker cannot be changed.")
    choices = ANY_CARD if required else INTO_ANY_CARD
    return One(name="hero_card", label=label, help=hint, choices=choices, required=required, rare=not required)


def card_asks(scene: Scene, me: Character, kind: Kind, needed: int | None = None) -> list[Ask]:
    """A minor NPC is asked nothing: it always uses its own value."""
    if me.minor:
        return []
    card = One(name="card", label=_("Card to play"), choices=hand_choices(scene, me, kind, needed), from_hand=True)
    return [card, hero_card_ask()] if me.hero_points else [card]


def changed(scene: Scene, me: Character, kind: Kind, card: Card, counts_as: str, run: Run) -> Play:
    if card == JOKER:
        raise Refusal("joker_unchangeable", _("A hero point cannot change a Joker."))
    if counts_as == card:
        raise Refusal("same_card", _("A hero point changes a card into a different one."))
    me.hero_points -= 1
    run.tell("hero_point_spent", name=me.name, card=card, counts_as=counts_as)
    return reckon(scene, me, kind, card, Card(counts_as))


def play_card(scene: Scene, me: Character, kind: Kind, answers: Answers, run: Run) -> Play:
    """The card leaves the hand, and the caller puts it somewhere."""
    if me.minor:
        return own_value(me)
    card, counts_as = answers["card"], answers.get("hero_card")
    me.hand.remove(card)
    play = changed(scene, me, kind, card, counts_as, run) if counts_as else reckon(scene, me, kind, card)
    if play.critical:
        run.tell("critical", name=me.name)
    return play


def play_and_discard(scene: Scene, me: Character, kind: Kind, answers: Answers, run: Run) -> Play:
    play = play_card(scene, me, kind, answers, run)
    scene.deck.discards += play.cards
    return play
