"""What a seat sees. Only the hands and the standing orders depend on who is looking."""

from typing import Any

from rules.cards import Card, in_order
from rules.hero.cards import FATAL_WOUNDS, hand_limit, master_hand_limit, partner_bonus, score
from rules.hero.flow import asked_about, barrier_against, owing
from rules.hero.state import Character, Clash, Kind, Play, Scene
from rules.table import MASTER, Seat
from rules.table.game import deck_view


def view(scene: Scene, seat: Seat | None) -> dict[str, Any]:
    def name(key: str) -> str:
        return scene.who(key).name

    awaited = set() if scene.over else {each.key for each, _what in owing(scene)}
    shown = scene.on_the_board()
    return {
        "over": scene.over,
        "turn": scene.turn,
        "deck": deck_view(scene.deck, scene),
        "master_hand": _hand(scene.master_hand, master_hand_limit(scene), shown=scene.over or seat == MASTER),
        "shared_points": scene.shared_points,
        "characters": [_character(scene, each, seat) | {"awaited": each.key in awaited} for each in shown],
        "clashes": [_clash(scene, each) for each in scene.clashes],
        "effects": [{**vars(each), "owner": name(each.owner)} for each in scene.effects],
        "calls": [{**vars(each), "character": name(each.character)} for each in scene.calls],
        "questions": [
            {"by": name(each.by), "about": each.about, "finishing": each.target is not None} for each in scene.questions
        ],
        "revivals": [{"healer": name(each.healer), "target": name(each.target)} for each in scene.revivals],
    }


def _hand(cards: list[Card], limit: int, *, shown: bool) -> dict[str, Any]:
    return {"count": len(cards), "limit": limit, "cards": in_order(cards) if shown else None}


def _own_hand(scene: Scene, character: Character, *, shown: bool) -> dict[str, Any]:
    """Return a character's hand. If it is shown, each card comes with its plain and its critical result."""

    def worth(card: Card) -> dict[str, Any]:
        best = score(scene, character, Kind.GENERAL, card)
        plain = card.number + partner_bonus(scene, character)
        return {"card": card, "result": plain, "critical": best.result if best.critical else None}

    hand = _hand(character.hand, hand_limit(scene, character), shown=shown)
    return hand | {"plays": [*map(worth, hand["cards"])] if shown else None}


def _character(scene: Scene, character: Character, seat: Seat | None) -> dict[str, Any]:
    shown, sheet = scene.over or character.seat == seat, character.sheet
    return {
        "key": character.key,
        "name": character.name,
        "seat": character.seat,
        "mine": character.seat == seat,
        "side": character.side,
        "card": character.card,
        "suit": sheet.suit if sheet else None,
        "image": sheet.image if sheet else "",
        "styles": scene.styles_of(character),
        "minor": character.minor,
        "leader": scene.who(character.leader).name if character.leader else None,
        "status": character.status,
        "acted": character.acted,
        "hero_points": character.hero_points,
        "backs": scene.who(character.backs).name if character.backs else None,
        "wounds": [dict(vars(each)) for each in character.wounds],
        "fatal_wounds": FATAL_WOUNDS if sheet else 1,
        "criticals": [
            kind for kind in Kind if sheet and score(scene, character, kind, Card(f"{sheet.suit}A")).critical
        ],
        "hand": _own_hand(scene, character, shown=shown) if sheet else None,
        "orders": dict(vars(character.orders)) if shown else None,
    }


def _clash(scene: Scene, clash: Clash) -> dict[str, Any]:
    return {
        "number": clash.number,
        "kind": clash.kind,
        "about": clash.about,
        "by": scene.who(clash.by).name,
        "target": scene.who(clash.target).name,
        "play": _play(clash.play),
        "answer": _play(clash.answer) if clash.answer else None,
        "barrier": barrier_against(scene, clash),
        "covered": clash.covered,
        "asked": [each.name for each in asked_about(scene, clash)],
    }


def _play(play: Play) -> dict[str, Any]:
    return {"card": play.card, "result": play.result, "critical": play.critical}
