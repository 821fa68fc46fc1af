"""Expeditions, free sailing and calls amid random play."""

import os

import pytest

from tests.machine.base import new_tally
from tests.machine.expedition_rules import ExpeditionRules, prepare_the_shoals

FEWEST_GAMES, MOST_GAMES, STEPS = int(os.environ.get("GAMES", "2")), 12, 12
WANTED = {
    *("expedition.chose", "expedition.sent", "voyage.action_withdrawn", "sailed free", "read a step"),
    *("ending completed", "ending retreat", "ending cancelled"),
    *("call.held", "broadcast.reached", "broadcast.sent", "battle.ended"),
    *("void expedition.arrived", "void battle.ended"),
}


@pytest.mark.slow
def test_the_audit_is_clean_no_voyage_is_stuck_and_no_unseen_branch_shows_after_each_step(world):
    prepare_the_shoals(world)
    tally = new_tally()
    # Any change to the game sends a seed down another path, so play goes on until all that is wanted has been seen.
    for seed in range(max(FEWEST_GAMES, MOST_GAMES)):
        game = ExpeditionRules(world, tally, seed)
        try:
            if seed % 3 == 1:
                game.the_fleets_sail_alone()
            else:
                game.a_call_meets_its_foe(with_expedition=seed % 3 == 0)
            for _step in range(STEPS):
                game.step()
            game.finish()
        finally:
            game.teardown()
        if seed + 1 >= FEWEST_GAMES and set(+tally["made"]) >= WANTED:
            break
    assert WANTED - set(+tally["made"]) == set()
