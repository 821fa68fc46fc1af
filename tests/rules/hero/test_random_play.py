from collections import Counter

import pytest

from rules.hero import GAME
from rules.hero.state import Defence
from rules.table import MASTER
from tests.rules.hero.table import Table
from tests.rules.table.playing import SCENES, play_at_random

pytestmark = pytest.mark.slow


def duel(seed):
    table = Table(seed, fighter="♥2 JOKER", priest="", villain="♥9")
    table.do("fighter", "attack", target="villain", card="♥2", second_chance=True)
    table.do("villain", "defend", card="♥9")
    return table


def aftermath(seed):
    table = Table(seed, pilot="♣A", priest="", ogre="")
    table.hurt("ogre", 1, 1, 1, 1)
    table.hurt("pilot", 5, 6, 7)
    table.do("priest", "begin_revival")
    return table


def ambush(seed):
    table = Table(seed, fighter="", priest="", noble="", villain="♦2 ♥3 ♥4")
    table.do("villain", "attack", target="noble", card="♦2", target_2="priest", card_2="♥3")
    return table


def parley(seed):
    return Table(seed, noble="", ogre="")


# Chance alone seldom gets as far as a death or a hero point, so most scenes open near one.
OPENINGS = (duel, aftermath, ambush, parley)


def reshuffle_secrets(state, seat, rng):
    others = [each for each in state.characters if each.seat != seat]
    piles = [state.deck.stock, state.deck.discards, *(each.hand for each in others)]
    piles += [state.master_hand] * (seat != MASTER)
    cards = [card for pile in piles for card in pile]
    rng.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _card in pile]
    for each in others:
        each.orders.defence = rng.choice(list(Defence))
    return state


def test_random_scenes_keep_every_promise_and_make_nearly_every_move():
    made = Counter()
    for seed in range(SCENES):
        made += play_at_random(OPENINGS[seed % len(OPENINGS)](seed), seed, reshuffle_secrets, length=50)
    assert len({rule.name for rule in GAME.rules} - {"end_scene", *made}) <= 4


def test_no_two_moves_share_a_bracket_word():
    words = [word for rule in GAME.rules for word in rule.words]
    assert len(words) == len(set(words))
