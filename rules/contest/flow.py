"""A check from its call to its verdict, and who is awaited on the way."""

from collections.abc import Hashable, Sequence
from typing import Any

from rules.cards import Card, full_deck
from rules.contest.sheet import Sheet, card_value
from rules.contest.state import Character, Check, Entry, Fit, Hand, Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table import MASTER, Actor, Entrant, Run, Seat, Wait
from rules.table.common_moves import need, need_newcomer
from rules.table.game import CARRY_THE_STORY_ON

HAND = 5
MOST_HANDS = len(full_deck()) // HAND


def winners(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries with the best result, a fitting attribute breaking ties. Several means a draw."""

    def standing(entry: Entry) -> tuple[int, int]:
        fitting = entry.attribute.level if entry.attribute and entry.fit is Fit.FITTING and entry.cards else 0
        return entry.result or 0, fitting

    best = max(map(standing, entries))
    return [each for each in entries if standing(each) == best]


def face_down_cards(scene: Scene, seat: Seat) -> list[Card]:
    mine = [entry for _check, entry in scene.entries() if scene.who(entry.character).seat == seat]
    return [card for entry in mine for card in entry.cards or ()]


def refill_hands(scene: Scene, run: Run) -> None:
    """Fill every hand. A card that lies face down in another check may yet come back, so it counts as held."""
    for hand in scene.hands:
        hand.cards += scene.deck.draw(HAND - len(hand.cards) - len(face_down_cards(scene, hand.seat)), run)


def add_hand(scene: Scene, seat: Seat) -> None:
    if all(each.seat != seat for each in scene.hands):
        scene.hands.append(Hand(seat))


def enter(scene: Scene, entrant: Entrant[Sheet], run: Run) -> None:
    need_newcomer(scene.characters, entrant)
    seats = {entrant.seat, *(each.seat for each in scene.hands)}
    need(len(seats) <= MOST_HANDS, "table_full", _("One deck deals hands to the Master and nine players at most."))
    add_hand(scene, entrant.seat)
    scene.characters.append(Character(entrant.key, entrant.seat, entrant.name, entrant.sheet))
    run.tell("entered", name=entrant.name)


def accept_proposal(entry: Entry) -> None:
    entry.fit, entry.bonus = (Fit.FITTING, entry.attribute.level) if entry.attribute else (Fit.NONE, 0)


def take_back(scene: Scene, entry: Entry) -> None:
    scene.hand_of(entry.character).extend(entry.cards or ())
    entry.cards = None


def call_off(scene: Scene, check: Check) -> None:
    for entry in check.entries:
        take_back(scene, entry)
    scene.checks.remove(check)


def needs_ruling(check: Check) -> bool:
    return check.kind is Kind.REQUESTED or any(each.unruled for each in check.entries)


def needs_signal(check: Check) -> bool:
    return check.kind is Kind.OPPOSED and not check.signalled


def advance(scene: Scene, run: Run) -> None:
    """Decide every check that has its cards, its rulings and its signal."""
    for check in list(scene.checks):
        if check.all_down and not needs_ruling(check) and not needs_signal(check):
            decide(scene, check, run)


def decide(scene: Scene, check: Check, run: Run) -> None:
    for entry in check.entries:
        character = scene.who(entry.character)
        if entry.cards and entry.ability:
            value = card_value(entry.cards, entry.ability, character.sheet.abilities[entry.ability])
            entry.result = value + entry.bonus
            sums: dict[str, Any] = {"value": value, "bonus": entry.bonus, "result": entry.result}
            run.tell("revealed", name=character.name, ability=entry.ability, cards=entry.cards, **sums)
            scene.deck.discards += entry.cards
        else:
            entry.result = 0
            run.tell("no_card", name=character.name)
    scene.checks.remove(check)
    scene.decided.append(check)
    tell_verdict(scene, check, run)
    refill_hands(scene, run)


def succeeded(check: Check) -> bool:
    return (check.entries[0].result or 0) >= (check.target or 0)


def tell_verdict(scene: Scene, check: Check, run: Run) -> None:
    best, about = winners(check.entries), check.about
    name = scene.who(best[0].character).name
    if check.kind is Kind.TARGET:
        run.tell("succeeded" if succeeded(check) else "failed", name=name, about=about)
    elif check.kind is not Kind.OPPOSED:
        run.tell("measured", name=name, about=about, result=best[0].result)
    elif len(best) > 1:
        run.tell("even", names=[scene.who(each.character).name for each in best], about=about)
    else:
        tied = sum(each.result == best[0].result for each in check.entries) > 1
        run.tell("won_by_attribute" if tied else "won", name=name, about=about)


def awaited_characters(scene: Scene) -> list[str]:
    return [entry.character for _check, entry in scene.entries() if entry.cards is None and not entry.unruled]


def awaited(scene: Scene) -> dict[Seat, str]:
    """Return who must move. The Master is awaited only once all cards are down, or a player waits for a ruling."""
    if scene.over:
        return {}
    seats: dict[Seat, str] = {
        scene.who(key).seat: Wait(gettext_noop("Play a card for the check"), "play")
        for key in awaited_characters(scene)
    }
    for check in scene.checks:
        if needs_ruling(check) and (check.all_down or any(each.unruled and not each.cards for each in check.entries)):
            seats[MASTER] = Wait(gettext_noop("Rule on the ability and attribute"), "rule")
        elif check.all_down:
            seats[MASTER] = Wait(gettext_noop("Give the signal to turn the cards"), "signal")
    return seats or {MASTER: CARRY_THE_STORY_ON}


def asked_of(scene: Scene, actor: Actor) -> set[Hashable]:
    return {
        (check.number, check.target_shown and check.target, entry.ability, entry.fit, entry.bonus)
        for check, entry in scene.entries()
        if entry.character == actor and entry.cards is None
    }
