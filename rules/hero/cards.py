"""Where the cards are and what they count: characters, hands, wounds, and playing a card for a check."""

from fractions import Fraction

from rules.cards import JOKER, Card, full_deck, in_order
from rules.hero.sheet import Sheet, Style
from rules.hero.state import MASTERS_SIDE, PLAYERS_SIDE, Character, Effect, EffectKind, Kind, Play, Scene, Status, Wound
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.table import MASTER, Answers, Ask, Choice, Entrant, Flag, One, Run, card_choice
from rules.table.common_moves import need, need_newcomer

HAND, SOCIAL_HAND = 4, 6
FATAL_WOUNDS = 4

SUCCESS, GREAT, HISTORIC = 7, 14, 21
JOKER_CHARACTER = 13
CRITICAL_FOR = {
    Kind.ATTACK: {Style.ATTACK},
    Kind.DEFENCE: {Style.ATTACK, Style.DEFENCE},
    Kind.SOCIAL: {Style.SOCIAL},
    Kind.GENERAL: set(Style),
}
ANY_CARD = tuple(card_choice(card) for card in full_deck(jokers=1))
# These choices are written with an arrow, as in ♠5→♠K, so that a stray second card in a bracket spends no point.
INTO_ANY_CARD = tuple(Choice(str(card), f"→{card}") for card in full_deck(jokers=1))


class Grade(Term):
    FAILURE = "failure", gettext_noop("a failure")
    SUCCESS = "success", gettext_noop("a success")
    GREAT = "great", gettext_noop("a great success")
    HISTORIC = "historic", gettext_noop("a historic success")


def full_pack(scene: Scene) -> list[Card]:
    """Return the table's cards: a deck, a Joker for each Joker character, and one Joker to finish them with."""
    return full_deck(jokers=1 + sum(not each.minor and each.card == JOKER for each in scene.characters))


def face_up_cards(scene: Scene) -> list[Card]:
    cards = [each.card for each in scene.on_the_board()]
    cards += [wound.card for each in scene.characters for wound in each.wounds if wound.card]
    cards += [card for each in scene.clashes for play in (each.play, each.answer) if play for card in play.cards]
    return cards + [each.card for each in scene.effects if each.card]


def hands(scene: Scene) -> list[list[Card]]:
    return [scene.master_hand, *(each.hand for each in scene.characters)]


def enter(scene: Scene, entrant: Entrant[Sheet], run: Run) -> Character:
    sheet, name = entrant.sheet, entrant.name
    need_newcomer(scene.characters, entrant)
    need(not sheet.finished, "finished", _("%(name)s was finished for good, and cannot come back."), name=name)
    need(sheet.card != JOKER or entrant.seat == MASTER, "joker_for_npcs", _("Only an NPC can be a Joker."))
    if sheet.card != JOKER:
        message = _("The deck has one %(card)s, and it is on the table. Give %(name)s another character card.")
        need(sheet.card not in face_up_cards(scene), "card_taken", message, card=sheet.card, name=name)
        _take_from_deck(scene, sheet.card, run)
    side = MASTERS_SIDE if entrant.seat == MASTER else PLAYERS_SIDE
    character = Character(entrant.key, entrant.seat, name, sheet.card, side, sheet, hero_points=1)
    scene.characters.append(character)
    run.tell("entered", name=name, cards=[sheet.card])
    return character


def _take_from_deck(scene: Scene, card: Card, run: Run) -> None:
    """Take a character card out of play. A hand that held it draws another, so that no count shows where it was."""
    for pile in (scene.deck.stock, scene.deck.discards):
        if card in pile:
            pile.remove(card)
    for hand in hands(scene):
        if card in hand:
            hand.remove(card)
            hand += scene.deck.draw(1, run)


def add_minor(scene: Scene, name: str, card: Card, side: int, leader: Character | None = None) -> Character:
    taken, plain, copy = {each.name for each in scene.characters}, name, 1
    while name in taken:
        copy += 1
        name = f"{plain}{copy}"
    minor = Character(f"minor-{scene.next_number()}", MASTER, name, card, side)
    if leader:
        minor.seat, minor.leader = leader.seat, leader.key
    scene.characters.append(minor)
    return minor


def hand_limit(scene: Scene, character: Character) -> int:
    if character.minor or not character.standing:
        return 0
    followers = sum(each.leader == character.key for each in scene.standing())
    full = SOCIAL_HAND if Style.SOCIAL in scene.styles_of(character) else HAND
    return max(full - followers - len(scene.effects_of(character, EffectKind.SUSTAINED)), 0)


def master_hand_limit(scene: Scene) -> int:
    return HAND - sum(each.minor and not each.leader and not each.extra for each in scene.standing())


def fill_hand(scene: Scene, character: Character, run: Run) -> None:
    if not scene.revival_by(character):
        character.hand += scene.deck.draw(hand_limit(scene, character) - len(character.hand), run)


def refill_hands(scene: Scene, run: Run) -> None:
    for character in scene.characters:
        fill_hand(scene, character, run)
    scene.master_hand += scene.deck.draw(master_hand_limit(scene) - len(scene.master_hand), run)


def add_wound(scene: Scene, character: Character, hurt: Wound, run: Run) -> None:
    character.wounds.append(hurt)
    cards = [hurt.card] if hurt.card else []
    run.tell("wounded", name=character.name, value=hurt.value, count=len(character.wounds), cards=cards)
    if character.minor or len(character.wounds) >= FATAL_WOUNDS:
        escapes = character.card == JOKER and not character.minor
        remove_from_scene(scene, character, Status.LEFT if escapes else Status.DEAD)
        run.tell("joker_left" if escapes else "died", name=character.name)


def heal_wounds(scene: Scene, character: Character, wounds: list[Wound]) -> None:
    for each in list(wounds):
        character.wounds.remove(each)
        scene.deck.discards += [each.card] if each.card else []


def end_effect(scene: Scene, effect: Effect) -> None:
    scene.effects.remove(effect)
    scene.deck.discards += [effect.card] if effect.card else []


def remove_from_scene(scene: Scene, character: Character, status: Status) -> None:
    """Take a character out of play, with its hand and what it keeps up. Its barriers and wards remain."""
    character.status = status
    scene.deck.discards += character.hand
    character.hand = []
    for effect in scene.effects_of(character, EffectKind.SUSTAINED) + scene.effects_of(character, EffectKind.PARTNER):
        end_effect(scene, effect)
    scene.calls = [each for each in scene.calls if each.character != character.key]
    scene.revivals = [each for each in scene.revivals if each.healer != character.key]
    if character.minor:
        heal_wounds(scene, character, character.wounds)
        scene.deck.discards.append(character.card)


def grade(result: int, needed: int = SUCCESS) -> Grade:
    if result < needed:
        return Grade.FAILURE
    return Grade.HISTORIC if result >= HISTORIC else Grade.GREAT if result >= GREAT else Grade.SUCCESS


def partner_bonus(scene: Scene, character: Character) -> int:
    return sum(each.amount for each in scene.effects_of(character, EffectKind.PARTNER))


def score(scene: Scene, character: Character, kind: Kind, card: Card, counts_as: Card | None = None) -> Play:
    """Return what a card would come to for this character, in a check of this kind."""
    face, sheet = counts_as or card, character.sheet
    critical = bool(sheet and face.suit == sheet.suit and CRITICAL_FOR[kind].intersection(scene.styles_of(character)))
    own = JOKER_CHARACTER if character.card == JOKER else character.card.number
    return Play(face.number + own * critical + partner_bonus(scene, character), face.number, card, critical)


def minor_play(minor: Character) -> Play:
    return Play(minor.card.number, minor.card.number)


def hand_choices(scene: Scene, me: Character, kind: Kind, needed: int | None = None) -> list[Choice]:
    need(me.hand, "no_cards", _("%(name)s has no card left; hands refill when the turn ends."), name=me.name)
    choices = []
    for card in in_order(me.hand):
        play = score(scene, me, kind, card)
        note = _("Critical: comes to %(result)s") if play.critical else _("Comes to %(result)s")
        chance = None if needed is None else Fraction(play.result >= needed)
        choices.append(card_choice(card, note % {"result": play.result}, chance))
    return choices


def hero_card_ask(*, required: bool = False) -> One:
    label, hint = _("Hero point: count it as"), _("Spends a hero point. A Joker cannot be changed.")
    choices = ANY_CARD if required else INTO_ANY_CARD
    return One(name="hero_card", label=label, help=hint, choices=choices, required=required, rare=not required)


def card_asks(scene: Scene, me: Character, kind: Kind, needed: int | None = None) -> list[Ask]:
    """Ask which card to play, and about a hero point. A minor NPC is asked nothing: it uses its own value."""
    if me.minor:
        return []
    card = One(name="card", label=_("Card to play"), choices=hand_choices(scene, me, kind, needed), from_hand=True)
    return [card, hero_card_ask()] if me.hero_points else [card]


def change_by_hero_point(scene: Scene, me: Character, kind: Kind, card: Card, counts_as: str, run: Run) -> Play:
    need(card != JOKER, "joker_unchangeable", _("A hero point cannot change a Joker."))
    need(counts_as != card, "same_card", _("A hero point changes a card into a different one."))
    me.hero_points -= 1
    run.tell("hero_point_spent", name=me.name, card=card, counts_as=counts_as)
    return score(scene, me, kind, card, Card(counts_as))


def play_card(scene: Scene, me: Character, kind: Kind, answers: Answers, run: Run) -> Play:
    """Take the answered card from the hand and return its play. The caller must discard it or lay it down."""
    if me.minor:
        return minor_play(me)
    card, counts_as = answers["card"], answers.get("hero_card")
    me.hand.remove(card)
    play = change_by_hero_point(scene, me, kind, card, counts_as, run) if counts_as else score(scene, me, kind, card)
    if play.critical:
        run.tell("critical", name=me.name)
    return play


def play_and_discard(scene: Scene, me: Character, kind: Kind, answers: Answers, run: Run) -> Play:
    play = play_card(scene, me, kind, answers, run)
    scene.deck.discards += play.cards
    return play


def second_chance_asks(me: Character) -> list[Ask]:
    label = _("If this is beaten, wait for me: I may spend a hero point")
    return [Flag(name="second_chance", label=label)] if me.hero_points else []
