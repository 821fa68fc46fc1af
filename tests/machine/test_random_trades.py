import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from fleet.founding import approve_application
from tests.machine.base import new_tally
from tests.machine.test_random_play import RUNS
from tests.machine.trade_rules import TradeRules
from tests.machine.voyage_rules import apply

pytestmark = pytest.mark.slow


def test_a_random_trade_moves_exactly_what_both_last_accepted_or_nothing(world):
    for owner in (world.player, world.master):
        apply(owner)
        approve_application(world.master2.call, owner.fleet)
    tally = new_tally()
    runs = settings(RUNS, stateful_step_count=12)
    run_state_machine_as_test(seed(1)(lambda: TradeRules(world, tally)), settings=runs)
    assert {"counter_trade", "accept_trade", "approve_trade"} <= set(tally["made"]), tally
    assert {"terms_changed", "answer_not_allowed"} <= set(tally["refused"]), tally
