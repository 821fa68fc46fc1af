from collections import Counter

import pytest

from rules.pool import GAME
from rules.pool.state import Orders, TrackEvent
from rules.table import MASTER
from tests.rules.pool.playing import scenario, set_number, with_will
from tests.rules.table.playing import SCENES, play_at_random

pytestmark = pytest.mark.slow

SAILOR = {"experience1": "航海", "item1": "縄", "item2": "海図", "item2_information": True}


def reshuffle_secrets(state, seat, rng):
    if seat != MASTER:
        state.events = [*(each for each in state.events if each.fired), TrackEvent(state.track + 1, str(rng.random()))]
    for each in state.characters:
        if each.seat != seat:
            each.orders = Orders(roll_at_once=rng.random() < 0.5)
    return state


def test_random_scenarios_keep_every_promise_and_reach_nearly_every_move():
    made = Counter()
    for seed in range(SCENES):
        scene = scenario("ab", "x", seed, a=SAILOR, b=SAILOR)
        with_will(scene, "a")
        scene.do(None, "rest", who=["a", "b"])
        scene.do(None, "add_work", who="a", name="穴", ability="body", goal=6)
        set_number(scene, "b", "fatigue", seed % 10)
        set_number(scene, "a", "points", seed % 5)
        made += play_at_random(scene, seed, reshuffle_secrets, length=70)
    assert len({rule.name for rule in GAME.rules} - made.keys() - {"end_scene"}) <= 2
