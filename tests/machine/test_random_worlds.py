"""Every effect is played, and voided, amid random play in a prepared world."""

import os

import pytest

from rules.world.effects import EffectKind
from tests.machine.base import new_tally
from tests.machine.world_rules import EVENTS, LINES, WorldRules, prepare_the_world

FEWEST_GAMES, MOST_GAMES, STEPS = int(os.environ.get("GAMES", "3")), 12, 30
WANTED = {
    *(f"void {each}" for each in (*EffectKind, *EVENTS)),
    *("effect.mark_lapsed", "battle.orders_given", "automatic offer"),
}


def test_the_machine_has_lines_for_every_kind_of_effect():
    assert set(LINES) == set(EffectKind)


@pytest.mark.slow
def test_every_effect_can_be_voided_and_the_audit_is_clean_after_each_step(world):
    prepare_the_world(world)
    tally = new_tally()
    # Any change to the game sends a seed down another path, so play goes on until all that is wanted has been seen.
    for seed in range(max(FEWEST_GAMES, MOST_GAMES)):
        game = WorldRules(world, tally, seed)
        try:
            if seed % 3 == 0:
                game.the_fleets_fight_one_foe()
            elif seed % 3 == 1:
                game.the_fleets_meet()
            for _step in range(STEPS):
                game.step()
            game.finish()
        finally:
            game.teardown()
        if seed + 1 >= FEWEST_GAMES and set(+tally["made"]) >= WANTED:
            break
    assert WANTED - set(+tally["made"]) == set()
