import pytest

from rules.voyage.formation import Placement, crew_problems, headcount, placement_problems
from rules.voyage.terms import MainAction
from tests.rules.voyage.things import (
    ARMOUR,
    CHART,
    FLAGSHIP,
    GUNBOAT,
    IDOL,
    OWNED,
    PISTOL,
    RIFLES,
    SAILOR,
    SCHOLAR,
    SIGHT,
    TRUCK,
    placed,
    slots,
)


def problems(*items):
    return [(problem.code, problem.line) for problem in placement_problems(placed(*items), OWNED)]


def crew_codes(crew, people=100, main_action=MainAction.EXPLORE, stated=None):
    return [problem.code for problem in crew_problems(crew, people=people, main_action=main_action, stated=stated)]


@pytest.mark.parametrize(
    ("items", "people"),
    [
        ([GUNBOAT], 4),
        ([GUNBOAT, TRUCK, RIFLES, FLAGSHIP], 71),
        ([GUNBOAT, (SAILOR, GUNBOAT), (SCHOLAR, GUNBOAT)], 4),
        ([GUNBOAT, SAILOR], 5),
        ([GUNBOAT, (SIGHT, GUNBOAT), IDOL, CHART], 4),
        ([FLAGSHIP, (SIGHT, FLAGSHIP), (ARMOUR, FLAGSHIP), (SAILOR, FLAGSHIP), (PISTOL, SAILOR)], 60),
    ],
)
def test_the_headcount_is_the_sum_of_the_required_crews(items, people):
    assert problems(*items) == []
    assert headcount(slots(*items)) == people


@pytest.mark.parametrize(("stated", "codes"), [(4, []), (5, ["wrong_headcount"]), (3, ["wrong_headcount"])])
def test_a_unit_that_needs_four_sails_with_exactly_four(stated, codes):
    assert crew_codes(4, stated=stated) == codes


def test_the_fleet_must_have_that_many_people():
    assert crew_codes(8, people=8) == []
    assert crew_codes(8, people=7) == ["not_enough_people"]


def test_only_exploring_and_fighting_need_a_unit():
    assert [action for action in MainAction if crew_codes(0, main_action=action)] == ["explore", "combat"]


@pytest.mark.parametrize(
    ("items", "problem"),
    [
        ([GUNBOAT, (SIGHT, GUNBOAT), (ARMOUR, GUNBOAT)], ("no_free_slot", 3)),
        ([TRUCK, (SIGHT, TRUCK)], ("no_free_slot", 2)),
        ([IDOL, (SIGHT, IDOL)], ("no_free_slot", 2)),
        ([(SIGHT, SIGHT)], ("no_free_slot", 1)),
        ([SIGHT], ("loose_equipment", 1)),
        ([RIFLES, (SAILOR, RIFLES)], ("not_a_vehicle", 2)),
        ([GUNBOAT, (TRUCK, GUNBOAT)], ("not_attachable", 2)),
        ([(SIGHT, GUNBOAT)], ("unit_not_sent", 1)),
        ([GUNBOAT, SAILOR, (SAILOR, GUNBOAT)], ("item_twice", 3)),
        ([99], ("not_owned", 1)),
    ],
)
def test_an_item_out_of_place_is_named_by_its_line(items, problem):
    assert problems(*items) == [problem]


def test_riders_cannot_outnumber_the_seats():
    owned = OWNED | {20: OWNED[SAILOR]}
    full = placed(TRUCK, (SAILOR, TRUCK), (SCHOLAR, TRUCK), (20, TRUCK))
    assert [(problem.code, problem.line) for problem in placement_problems(full, owned)] == [("no_free_seat", 4)]


def test_a_formation_holds_two_hundred_items():
    owned = dict.fromkeys(range(201), OWNED[TRUCK])
    sent = [Placement(item) for item in owned]
    assert list(placement_problems(sent[:200], owned)) == []
    assert [problem.code for problem in placement_problems(sent, owned)] == ["formation_too_long"]
