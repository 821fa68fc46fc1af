"""Voids amid random play."""

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import rule, run_state_machine_as_test

from campaign.models import Job
from fleet.rulings import rulings, void_ruling
from rules import Refusal
from rules.voyage.moves import MOVES, Move
from tests.fleet.corrections.sheets import sheet_of
from tests.machine.base import PLANS, new_tally
from tests.machine.test_random_play import MOST_SEEDS, RUNS
from tests.machine.voyage_rules import VoyageRules

pytestmark = pytest.mark.slow

RULINGS = [Move.NARRATE, Move.OFFER] * 3 + [
    Move.REFUSE,
    Move.CONCLUDE,
    Move.GIVE_RESULT,
    Move.RULE_ON_DAMAGE,
    Move.END_GAME,
]


class Corrections(VoyageRules):
    def check_the_books(self):
        """The log's sums know nothing of voids; the audit does, and follows each one."""

    def standing(self, owner):
        found = rulings(owner.master.viewer).filter(data__fleet_id=owner.fleet.pk, void=None)
        return list(found.order_by("number"))

    def play(self, owner):
        if self.random.random() < 0.3:
            self.void_the_latest_ruling(owner)
        return super().play(owner)

    def void_the_latest_ruling(self, owner):
        """It restores the sheet exactly."""
        self.roll()
        move = self.one(move for move in RULINGS if move in MOVES[owner.fleet.phase].master)
        # Damage that waits behind another's would fall as well, and is no part of this ruling.
        is_alone = not owner.fleet.voyages.filter(damages__state="ready").exists()
        before = sheet_of(owner.fleet)
        if not (move in PLANS and is_alone and self.attempt(owner.master, owner, move)):
            return
        ruling = self.standing(owner)[-1]
        if move is Move.OFFER and owner.voyage.offers.filter(state="open").count() == 1:
            self.attempt(owner, owner, Move.PICK)
        if self.random.random() < 0.7:
            self.roll()
            if move in (Move.OFFER, Move.NARRATE):
                self.attempt(owner, owner, Move.FILE_CASUALTIES)

        void_ruling(owner.master.call, ruling, "誤り。")

        assert not Job.objects.filter(done_at=None).exists()
        assert sheet_of(owner.fleet) == before
        self.tally["made"][f"void {move}"] += 1

    @rule()
    def any_ruling_of_the_past_is_voided(self):
        owner = self.one(self.owners)
        if ruling := self.one(self.standing(owner)[1:][-6:]):
            try:
                void_ruling(owner.master.call, ruling, "誤り。")
            except Refusal as refusal:
                self.tally["refused"][refusal.code] += 1
            assert self.world.mismatches() == []
        self.play(owner)


def test_voids_restore_the_sheet_and_leave_the_audit_clean_and_no_voyage_stuck(world):
    for owner in (world.player, world.master):
        owner.sail()
    tally, wanted = new_tally(), {f"void {move}" for move in (Move.NARRATE, Move.OFFER, Move.CONCLUDE, Move.END_GAME)}
    for number in range(1, MOST_SEEDS + 1):
        run_state_machine_as_test(
            seed(number)(lambda: Corrections(world, tally)),
            settings=settings(RUNS, stateful_step_count=20),
        )
        if wanted <= set(tally["made"]):
            break
    assert wanted <= set(tally["made"])
    assert set(tally["refused"]) & {"not_a_ruling", "already_void"} == set()
