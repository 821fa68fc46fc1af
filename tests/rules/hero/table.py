"""A scene in which the test says what each hand holds."""

import pytest

from rules import Refusal
from rules.cards import Card
from rules.hero import GAME
from rules.hero.cards import hands
from tests.rules.table.playing import Scene, sheet

SHEETS = {
    "fighter": sheet(GAME, card="♠K", style="attack"),
    "priest": sheet(GAME, card="♥Q", style="defence"),
    "noble": sheet(GAME, card="♦J", style="social"),
    "pilot": sheet(GAME, card="♣J", style="special"),
    "ogre": sheet(GAME, npc=True, card="♣K", style="special"),
    "troll": sheet(GAME, npc=True, card="♣Q", style="special"),
    "villain": sheet(GAME, npc=True, card="JOKER", style="attack", style_2="social", suit="♦"),
}
NPCS = ("ogre", "troll", "villain")


class Table(Scene):
    """`Table(fighter="♠5 ♦4", ogre="")`: those named take part, and hold at least those cards."""

    def __init__(self, seed=0, **held):
        players = {key: SHEETS[key] for key in held if key not in NPCS}
        super().__init__(GAME, players, {key: SHEETS[key] for key in held if key in NPCS}, seed)
        self.deal(**held)

    def deal(self, **held):
        for key, cards in held.items():
            hand = self.who(key).hand
            for index, card in enumerate(map(Card, cards.split())):
                piles = [self.state.deck.stock, self.state.deck.discards, *hands(self.state)]
                pile = next(each for each in piles if card in each)
                place = pile.index(card)
                pile[place], hand[index] = hand[index], card

    def who(self, key):
        return self.state.who(key)

    def wounds(self, key):
        return [each.value for each in self.who(key).wounds]

    def hurt(self, key, *values):
        for value in values:
            self.do(None, "adjust", character=key, wound=value, reason="罠")

    def follower(self, leader, card):
        self.do(leader, "call_follower", name="従者", card=card)
        return self.state.characters[-1].key

    def told(self, code):
        return [each.data for each in self.news if each.code == code]

    def result(self, code):
        return self.told(code)[-1]["result"]

    def awaited(self):
        return set(GAME.awaited(self.state))

    def refusal(self, actor, move, **answers):
        with pytest.raises(Refusal) as refused:
            self.do(actor, move, **answers)
        return refused.value.code
