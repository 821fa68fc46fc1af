"""Two fleets in one scene, played at random."""

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from campaign.models import Waiting
from campaign.waiting import waiting_on
from logbook import scenes
from logbook.models import Scene
from logbook.state import stage_to_inherit
from rules import Refusal
from rules.voyage.flow import SceneTerms
from rules.voyage.moves import MOVES, Move, Phase, Role
from rules.voyage.terms import MainAction
from tests.machine.base import new_tally
from tests.machine.test_random_play import MOST_SEEDS, RUNS
from tests.machine.voyage_rules import HOMEWARD, WEIGHTS, VoyageRules, apply

pytestmark = pytest.mark.slow


class Scenes(VoyageRules):
    def __init__(self, world, tally):
        super().__init__(world, tally)
        self.owners = [world.player, world.rival]
        self.people.remove(world.master2)

    def play(self, owner):
        ours, theirs = self.owners
        if owner.fleet.phase is not Phase.PORT:
            return super().play(owner)
        if ours.fleet.phase is theirs.fleet.phase and not Scene.objects.filter(state="proposed").exists():
            terms = SceneTerms(MainAction.COMBAT, stakes="面目", flagships_staked=self.random.random() < 0.5)
            proposed = scenes.propose_scene(ours.call, ours.fleet, theirs.fleet, terms)
            scene = Scene.objects.get(pk=proposed.data["scene_id"])
            try:
                scenes.accept_scene(theirs.call, scene)
            except Refusal:
                assert stage_to_inherit(ours.fleet)
                scenes.drop_scene(ours.call, scene)
        return None

    def weight(self, move):
        return {Move.CANCEL: 0.1, Move.WRITE_ENTRY: 4, Move.NARRATE: 3}.get(move) or WEIGHTS.get(move, 1)

    def attempt(self, person, owner, move):
        made = super().attempt(person, owner, move)
        self.tally["made"]["rounds"] = max(
            [self.tally["made"]["rounds"], *Scene.objects.values_list("rounds", flat=True)]
        )
        return made

    def go_home(self, _owner):
        """One side may wait for the other, so they go home together, and one of the three always owes a move."""
        for _try in range(40):
            self.roll()
            at_sea = [owner for owner in self.owners if owner.fleet.voyage_thread_id]
            if not at_sea:
                return
            assert waiting_on([person.viewer for person in self.people]).filter(topic__startswith="voyage").exists()
            for owner in at_sea:
                row = MOVES[owner.fleet.phase]
                moves = [(role, move) for move in HOMEWARD for role in Role if move in row.of(role)]
                for role, move in moves:
                    is_needed = move is not Move.NARRATE or owner.actions
                    if is_needed and self.attempt(self.in_role(owner, role), owner, move) and move is not Move.RETREAT:
                        break
        raise AssertionError(f"A scene is stuck, waiting for {list(Waiting.objects.values_list('topic', 'kind'))}.")


def test_random_scenes_conserve_assets_and_items_and_never_get_stuck(world):
    for owner in (world.player, world.rival):
        apply(owner)
    tally = new_tally()
    for number in range(1, MOST_SEEDS + 1):
        run_state_machine_as_test(
            seed(number)(lambda: Scenes(world, tally)), settings=settings(RUNS, stateful_step_count=20)
        )
        if tally["made"]["rounds"] > 1:
            break
    assert tally["made"]["rounds"] > 1
