from collections import Counter

import pytest

from rules.contest import GAME
from rules.table import MASTER
from tests.rules.contest.table import Table
from tests.rules.table.playing import SCENES, play_at_random

pytestmark = pytest.mark.slow


def reshuffle_secrets(state, seat, rng):
    piles = [state.deck.stock, state.deck.discards, *(each.cards for each in state.hands if each.seat != seat)]
    piles += [each.cards for _check, each in state.entries() if each.cards and state.who(each.character).seat != seat]
    cards = [card for pile in piles for card in pile]
    rng.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _card in pile]
    for check in state.checks:
        if check.target and not check.target_shown and seat != MASTER:
            check.target = rng.randint(1, 20)
    return state


def test_random_scenes_keep_every_promise_and_make_every_move():
    made = Counter()
    for seed in range(SCENES):
        made += play_at_random(Table(seed), seed, reshuffle_secrets, length=50)
    assert {rule.name for rule in GAME.rules} - set(made) == {"end_scene"}


def test_no_two_moves_share_a_bracket_word():
    words = [word for rule in GAME.rules for word in rule.words]
    assert len(words) == len(set(words))
