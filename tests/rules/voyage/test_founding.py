import pytest

from rules.voyage.founding import Endowment, FlagshipClass, allocation_cost, endowment, flagship
from rules.voyage.house import HouseRules
from rules.voyage.terms import Stat


@pytest.mark.parametrize(
    ("flagship_class", "power", "crew", "means"),
    [
        (FlagshipClass.KOU, 140, 120, Endowment(dsp=10, assets=150, people=140, fuel=110)),
        (FlagshipClass.OTSU, 180, 250, Endowment(dsp=10, assets=100, people=270, fuel=150)),
        (FlagshipClass.HEI, 120, 60, Endowment(dsp=10, assets=200, people=80, fuel=90)),
    ],
)
def test_each_class_of_flagship_starts_a_fleet_with_its_own_means(flagship_class, power, crew, means):
    ship = flagship("あけぼの", flagship_class)
    assert (ship.power, ship.crew, ship.slots, ship.price) == (power, crew, 2, 0)
    assert endowment(flagship_class, HouseRules()) == means


def test_one_dsp_raises_one_base_value_by_one():
    assert allocation_cost({Stat.ARMS: 4, Stat.WIT: 6}, 10) == 10


@pytest.mark.parametrize(
    ("points", "code"),
    [
        ({Stat.ARMS: 11}, "not_enough_dsp"),
        ({Stat.ARMS: 11, Stat.WIT: -1}, "bad_allocation"),
        ({Stat.POWER: 1}, "bad_allocation"),
    ],
)
def test_dsp_is_not_overspent_taken_back_or_put_into_power(points, code, refused):
    with refused(code):
        allocation_cost(points, 10)
