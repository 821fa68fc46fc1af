import pytest


@pytest.fixture
def two_fleets(player, rival):
    player.found()
    rival.found()
