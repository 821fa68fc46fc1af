import pytest

from fleet.rulings import void_ruling
from tests.fleet.corrections.sheets import sheet_of


@pytest.fixture
def void(world, master):
    def voided(ruling):
        event = void_ruling(master.call, ruling, "裁定の誤り")
        world.roll()
        assert world.mismatches() == []
        return event

    return voided


@pytest.fixture
def sheet(player):
    return lambda: sheet_of(player.fleet)
