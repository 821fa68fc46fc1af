"""A fight whose cards the test chooses."""

from rules.rounds import GAME
from tests.rules.table.playing import Scene, sheet


def fight(party="a", foes="x", seed=0, **sheets):
    """One letter a fighter; `a={...}` answers that fighter's form."""
    players = {key: sheet(GAME, **sheets.get(key, {})) for key in party}
    return Scene(GAME, players, {key: sheet(GAME, npc=True, **sheets.get(key, {})) for key in foes}, seed)


def give(scene, key, number):
    """Swap a card of that number into the hand."""
    hand, deck = scene.state.fighters[key].hand, scene.state.deck
    others = [each.hand for each in scene.state.everyone if not each.turn.ready]
    pile = next(pile for pile in (hand, deck.stock, deck.discards, *others) if any(c.number == number for c in pile))
    index = next(index for index, card in enumerate(pile) if card.number == number)
    hand[0], pile[index] = pile[index], hand[0]
    return hand[0]


def seal(scene, **rounds):
    """Whoever is not named charges."""
    chargers = [each.key for each in scene.state.standing if each.key not in rounds and not each.turn.ready]
    for key, number in rounds.items():
        scene.do(key, "seal", card=give(scene, key, number))
    for key in chargers:
        scene.do(key, "seal_charge")
    return scene


def hp(scene, key):
    return scene.state.fighters[key].hp


def stamina(scene, key):
    return len(scene.state.fighters[key].hand)


def awaited(scene):
    return "".join(each.key for each in scene.state.awaited)


def legal(scene, key):
    options = GAME.moves(scene.state, scene.seat_of(key))
    return {each.rule.name for each in options if each.actor == key and not each.rule.rare}


def rolls(news):
    return [each.data["formula"] for each in news if "formula" in each.data]
