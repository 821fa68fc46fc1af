"""A scene in which the test says what each hand holds."""

import pytest

from rules import Refusal
from rules.cards import Card
from rules.contest import GAME
from tests.rules.table.playing import Scene, sheet


def character(levels, *, npc=False, **attributes):
    """`levels` are intellect, sensibility, agility and strength."""
    answers = dict(zip(("intellect", "sensibility", "agility", "strength"), levels, strict=True))
    for number, (name, level) in enumerate(attributes.items(), 1):
        answers |= {f"attribute_{number}": name, f"level_{number}": level}
    return sheet(GAME, npc=npc, **answers)


PLAYERS = {"lead": character((4, 1, 3, 2)), "baker": character((3, 3, 2, 2), アンパン作り=4, お菓子作り=3, 調理=2)}
NPCS = {"wrestler": character((1, 1, 2, 4), npc=True, 張り手=4), "cook": character((3, 3, 3, 3), npc=True, 料理=1)}


class Table(Scene):
    """`Table(lead="♣8")`: those named hold at least those cards."""

    def __init__(self, seed=0, **held):
        super().__init__(GAME, PLAYERS, NPCS, seed)
        for key, cards in held.items():
            hand = self.state.hand_of(key)
            for index, card in enumerate(map(Card, cards.split())):
                piles = [self.state.deck.stock, *(each.cards for each in self.state.hands)]
                pile = next(each for each in piles if card in each)
                place = pile.index(card)
                pile[place], hand[index] = hand[index], card

    def results(self):
        return [each.result for each in self.state.decided[-1].entries]

    def last_news(self):
        return GAME.describe(self.news[-1])

    def awaited(self):
        return set(GAME.awaited(self.state))

    def refusal(self, actor, move, **answers):
        with pytest.raises(Refusal) as refused:
            self.do(actor, move, **answers)
        return refused.value.code
