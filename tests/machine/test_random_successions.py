import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machine.base import new_tally
from tests.machine.succession_rules import ENDINGS, SuccessionRules
from tests.machine.test_random_play import RUNS

pytestmark = pytest.mark.slow


def test_random_game_overs_cost_what_the_book_says_and_leave_no_guest_behind(world):
    for owner in (world.player, world.master):
        owner.found()
    tally = new_tally()
    runs = settings(RUNS, stateful_step_count=28)
    run_state_machine_as_test(seed(1)(lambda: SuccessionRules(world, tally)), settings=runs)
    fleets = {*ENDINGS, "propose", "return", "approve", "disband", "found_anew"}
    guests = {"introduce", "host", "retain_guest", "release_guest", "record_guest_death"}
    assert fleets | guests <= set(tally["made"]), tally
    assert {"not_your_move", "move_not_allowed", "bad_succession"} <= set(tally["refused"]), tally
