"""Coming to the table, holding cards, being wounded and leaving."""

from rules.cards import JOKER, Card, full_deck
from rules.hero.sheet import Sheet, Style
from rules.hero.state import MASTERS_SIDE, PLAYERS_SIDE, Character, Effect, Lasting, Scene, Status, Wound
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table import MASTER, Entrant, Run

HAND, SOCIAL_HAND = 4, 6
FATAL_WOUNDS = 4


def full_pack(scene: Scene) -> list[Card]:
    """One Joker always stays in play, or no Joker character could be finished."""
    return full_deck(jokers=1 + sum(not each.minor and each.card == JOKER for each in scene.characters))


def face_up(scene: Scene) -> list[Card]:
    cards = [each.card for each in scene.characters if each.standing or not each.minor]
    cards += [wound.card for each in scene.characters for wound in each.wounds if wound.card]
    cards += [card for each in scene.clashes for play in (each.play, each.answer) if play for card in play.cards]
    return cards + [each.card for each in scene.effects if each.card]


def hands(scene: Scene) -> list[list[Card]]:
    return [scene.master_hand, *(each.hand for each in scene.characters)]


def enter(scene: Scene, entrant: Entrant[Sheet], run: Run) -> Character:
    sheet, name = entrant.sheet, entrant.name
    if any(each.key == entrant.key for each in scene.characters):
        raise Refusal("already_seated", _("%(name)s is in this scene already."), name=name)
    if sheet.finished:
        raise Refusal("finished", _("%(name)s was finished for good, and cannot come back."), name=name)
    if sheet.card == JOKER and entrant.seat != MASTER:
        raise Refusal("joker_for_npcs", _("Only an NPC can be a Joker."))
    if sheet.card != JOKER:
        if sheet.card in face_up(scene):
            message = _("The deck has one %(card)s, and it is on the table. Give %(name)s another character card.")
            raise Refusal("card_taken", message, card=sheet.card, name=name)
        _take_out(scene, sheet.card, run)
    side = MASTERS_SIDE if entrant.seat == MASTER else PLAYERS_SIDE
    character = Character(entrant.key, entrant.seat, name, sheet.card, side, sheet, hero_points=1)
    scene.characters.append(character)
    run.tell("entered", name=name, cards=[sheet.card])
    return character


def _take_out(scene: Scene, card: Card, run: Run) -> None:
    """A hand that held it draws another, so that no count shows where it was."""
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
    return max(full - followers - len(scene.effects_of(character, Lasting.SUSTAINED)), 0)


def master_hand_limit(scene: Scene) -> int:
    return HAND - sum(each.minor and not each.leader and not each.extra for each in scene.standing())


def fill_hand(scene: Scene, character: Character, run: Run) -> None:
    if not scene.revival_by(character):
        character.hand += scene.deck.draw(hand_limit(scene, character) - len(character.hand), run)


def refill(scene: Scene, run: Run) -> None:
    for character in scene.characters:
        fill_hand(scene, character, run)
    scene.master_hand += scene.deck.draw(master_hand_limit(scene) - len(scene.master_hand), run)


def wound(scene: Scene, character: Character, hurt: Wound, run: Run) -> None:
    character.wounds.append(hurt)
    cards = [hurt.card] if hurt.card else []
    run.tell("wounded", name=character.name, value=hurt.value, count=len(character.wounds), cards=cards)
    if character.minor or len(character.wounds) >= FATAL_WOUNDS:
        escapes = character.card == JOKER and not character.minor
        take_off(scene, character, Status.LEFT if escapes else Status.DEAD)
        run.tell("joker_left" if escapes else "died", name=character.name)


def heal(scene: Scene, character: Character, wounds: list[Wound]) -> None:
    for each in list(wounds):
        character.wounds.remove(each)
        scene.deck.discards += [each.card] if each.card else []


def end_effect(scene: Scene, effect: Effect) -> None:
    scene.effects.remove(effect)
    scene.deck.discards += [effect.card] if effect.card else []


def take_off(scene: Scene, character: Character, status: Status) -> None:
    """Barriers and wards outlast whoever raised them."""
    character.status = status
    scene.deck.discards += character.hand
    character.hand = []
    for effect in scene.effects_of(character, Lasting.SUSTAINED) + scene.effects_of(character, Lasting.PARTNER):
        end_effect(scene, effect)
    scene.calls = [each for each in scene.calls if each.character != character.key]
    scene.revivals = [each for each in scene.revivals if each.healer != character.key]
    if character.minor:
        heal(scene, character, character.wounds)
        scene.deck.discards.append(character.card)
