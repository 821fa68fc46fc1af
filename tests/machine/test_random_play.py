"""Random play. A feature joins in with a module of plans, for its moves, or a `Game` with rules of its own."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from fleet.models import CatalogEntry
from rules.voyage.flow import STEPS
from tests.machine.base import new_tally
from tests.machine.voyage_rules import VoyageRules, apply

pytestmark = pytest.mark.slow

MOST_SEEDS = 6
# Replaying games to shrink them would take minutes.
RUNS = settings(
    max_examples=int(os.environ.get("GAMES", "8")),
    stateful_step_count=35,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


class Campaign(VoyageRules):
    pass


def test_random_moves_conserve_assets_and_items_and_no_voyage_gets_stuck(world):
    # A chart that often leads to the row where the Master is asked.
    CatalogEntry.objects.filter(name="灯台守の警告図").update(chart_shift=-9)
    for owner in (world.player, world.master):
        apply(owner)
    tally = new_tally()
    # Any change to the game sends a seed down another path, so play goes on until it has been in every phase.
    for number in range(1, MOST_SEEDS + 1):
        run_state_machine_as_test(seed(number)(lambda: Campaign(world, tally)), settings=RUNS)
        if not unreached(tally):
            break
    assert unreached(tally) == set()
    assert {"not_your_move", "move_not_allowed"} < set(tally["refused"])


def unreached(tally):
    phases = {"approval", "port", "closed", "ended"}.union(*STEPS.values())
    return phases - set(tally["phases"])
