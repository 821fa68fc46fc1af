import pytest

from logbook import entries, scenes
from logbook.models import Scene
from rules.voyage.flow import SceneTerms
from rules.voyage.terms import MainAction
from tests.cast import TWO_BOATS


@pytest.fixture
def propose(player, rival):
    def proposal(opponent=rival, **terms):
        fleets = player.found(), opponent.found()
        scenes.propose_scene(player.call, *fleets, SceneTerms(MainAction.COMBAT, stakes="面目", **terms))
        return Scene.objects.latest("pk")

    return proposal


@pytest.fixture
def duel(propose, player, rival):
    """Both fleets at sea, each with one attack awaiting its ruling."""

    def begin(formation=TWO_BOATS, **terms):
        scene = propose(place=7, time=7, **terms)
        scenes.accept_scene(rival.call, scene)
        for side in (player, rival):
            entries.set_sail(side.call, side.voyage, f"{formation}【砲艇で攻撃する】")
        return scene

    return begin
