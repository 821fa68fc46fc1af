from collections import Counter

import pytest

from rules.rounds import GAME
from rules.rounds.state import Orders
from tests.rules.rounds.fighting import fight
from tests.rules.table.playing import SCENES, play_at_random

pytestmark = pytest.mark.slow

MAGE = {"row": "back", "skill1": "火球", "skill1_kind": "magic_attack", "skill1_ranged": True, "skill1_cost": 2}
MAGE |= {"skill2": "治癒", "skill2_kind": "other_magic", "item1": "薬", "item2": "杖"}
ARCHER = {"skill1": "弓", "skill1_ranged": True, "skill2": "挑発", "skill2_kind": "other", "item1": "薬", "item2": "槍"}


def reshuffle_secrets(state, seat, rng):
    others = [each for each in state.everyone if each.seat != seat]
    piles = [state.deck.stock, state.deck.discards, *(each.hand for each in others)]
    cards = [card for pile in piles for card in pile]
    rng.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]
    for other in others:
        other.turn.plan, other.orders = None, Orders()
        other.turn.sealed = rng.choice([None, *other.hand])
        if other.turn.strike:
            other.turn.strike.pay = []
    return state


def test_random_fights_keep_every_promise_and_reach_nearly_every_move():
    made = Counter()
    for seed in range(SCENES):
        party, foes = [("abc", "xy"), ("ab", "xyz"), ("abcd", "xyz"), ("ab", "x")][seed % 4]
        scene = fight(party, foes, a=ARCHER, b=ARCHER, c=MAGE, x=ARCHER, z=MAGE, seed=seed)
        made += play_at_random(scene, seed, reshuffle_secrets, length=60)
    assert {rule.name for rule in GAME.rules} - made.keys() <= {"end_scene", "interrupt", "resume"}
