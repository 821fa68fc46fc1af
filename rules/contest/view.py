"""What a seat sees: its own hand and face-down cards, and for the Master the hidden targets."""

from typing import Any

from rules.cards import Card, in_order
from rules.contest.flow import awaited_characters, succeeded, winners
from rules.contest.sheet import BY_LEVEL, SUIT, Ability, ability_of, card_value
from rules.contest.state import Character, Check, Entry, Hand, Kind, Scene
from rules.table import MASTER, Seat
from rules.table.game import deck_view

RECENT_CHECKS = 5


def view(scene: Scene, seat: Seat | None) -> dict[str, Any]:
    decided = scene.decided if scene.over else scene.decided[-RECENT_CHECKS:]
    return {
        "over": scene.over,
        "deck": deck_view(scene.deck, scene),
        "hands": [_hand(scene, each, seat) for each in scene.hands],
        "characters": [_character(scene, each, seat) for each in scene.characters],
        "checks": [_check(scene, each, seat) for each in scene.checks],
        "decided": [_decided(scene, each, seat) for each in reversed(decided)],
    }


def _hand(scene: Scene, hand: Hand, seat: Seat | None) -> dict[str, Any]:
    holders = [each for each in scene.characters if each.seat == hand.seat]
    cards = in_order(hand.cards) if scene.over or hand.seat == seat else None
    return {
        "seat": hand.seat,
        "mine": hand.seat == seat,
        "names": [each.name for each in holders],
        "count": len(hand.cards),
        "cards": cards,
        "plays": cards and [_worth(card, holders) for card in cards],
    }


def _worth(card: Card, holders: list[Character]) -> dict[str, Any]:
    """Return what a card counts in its own ability. The value is None if it differs among the hand's holders."""
    ability = ability_of(card)
    values = {card_value([card], ability, each.sheet.abilities[ability]) for each in holders}
    return {"card": card, "ability": ability, "value": values.pop() if len(values) == 1 else None}


def _character(scene: Scene, character: Character, seat: Seat | None) -> dict[str, Any]:
    levels = character.sheet.abilities
    return {
        "key": character.key,
        "name": character.name,
        "seat": character.seat,
        "mine": character.seat == seat,
        "awaited": character.key in awaited_characters(scene),
        "abilities": [
            {"ability": each, "suit": SUIT[each], "level": levels[each], "values": dict(BY_LEVEL[levels[each]])}
            for each in Ability
        ],
        "attributes": [dict(vars(each)) for each in character.sheet.attributes],
    }


def _check(scene: Scene, check: Check, seat: Seat | None) -> dict[str, Any]:
    return {
        "number": check.number,
        "kind": check.kind,
        "about": check.about,
        "target": check.target if check.target_shown or scene.over or seat == MASTER else None,
        "target_hidden": check.kind is Kind.TARGET and not check.target_shown,
        "trusted": check.trusted,
        "signalled": check.signalled,
        "entries": [_entry(scene, each, seat) for each in check.entries],
    }


def _decided(scene: Scene, check: Check, seat: Seat | None) -> dict[str, Any]:
    best = winners(check.entries) if check.kind is Kind.OPPOSED else []
    return {
        **_check(scene, check, seat),
        "succeeded": succeeded(check) if check.kind is Kind.TARGET else None,
        "winners": [scene.who(each.character).name for each in best],
    }


def _entry(scene: Scene, entry: Entry, seat: Seat | None) -> dict[str, Any]:
    character = scene.who(entry.character)
    shown = entry.result is not None or character.seat == seat
    return {
        "name": character.name,
        "mine": character.seat == seat,
        "ability": entry.ability,
        "attribute": dict(vars(entry.attribute)) if entry.attribute else None,
        "fit": entry.fit,
        "bonus": entry.bonus,
        "down": entry.cards is not None,
        "count": len(entry.cards or ()),
        "cards": list(entry.cards or ()) if shown else None,
        "off_suit": bool(shown and entry.cards and ability_of(entry.cards[0]) is not entry.ability),
        "result": entry.result,
    }
