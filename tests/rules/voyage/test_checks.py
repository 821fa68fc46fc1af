from dataclasses import replace

import pytest

from rules.voyage.checks import FORMULAS, Force, Formula, Part, breakdown, require_usable, suggested_check, total
from rules.voyage.terms import ActionKind, Check, Stat
from tests.rules.voyage.things import (
    ARMOUR,
    GUNBOAT,
    IDOL,
    OWNED,
    PISTOL,
    RIFLES,
    SAILOR,
    SCHOLAR,
    SIGHT,
    SONG,
    TRUCK,
    slots,
)

# Each value has a digit of its own, so a sum shows what went into it.
DIGITS = {Stat.ARMS: 10, Stat.CULTURE: 100, Stat.WIT: 1000, Stat.CRAFT: 10_000, Stat.INTEL: 100_000}
NOTHING = dict.fromkeys(DIGITS, 0)
ARMED = slots(GUNBOAT, (SIGHT, GUNBOAT), (SAILOR, GUNBOAT), (PISTOL, SAILOR), RIFLES)


def value(check, sent, world_items=(), **options):
    return total(breakdown(FORMULAS[check], Force(NOTHING, sent, world_items), **options))


def test_the_six_checks_add_the_values_that_the_book_names():
    force = Force(DIGITS, slots(GUNBOAT))
    assert {check: total(breakdown(formula, force, attacked=GUNBOAT)) for check, formula in FORMULAS.items()} == {
        "standard": 1_100,
        "research": 10_100,
        "development": 110_000,
        "scouting": 101_000,
        "attack": 1_016,
        "defence": 10_016,
    }


def test_a_master_may_use_another_sum():
    assert total(breakdown(Formula((Stat.ARMS, Stat.INTEL), name="威圧"), Force(DIGITS, slots(RIFLES)))) == 100_011


def test_a_base_value_counts_once_and_the_breakdown_names_every_source():
    assert breakdown(FORMULAS[Check.STANDARD], Force(DIGITS, slots(GUNBOAT, TRUCK, SCHOLAR, IDOL))) == [
        Part("", Stat.CULTURE, 100),
        Part("", Stat.WIT, 1000),
        Part("学者", Stat.CULTURE, 2),
        Part("神像", Stat.WIT, 3),
    ]


def test_an_attack_sums_every_item_used():
    assert value(Check.ATTACK, ARMED) == 6 + 2 + 1 + 3 + 1


def test_a_defence_has_the_power_of_the_attacked_unit_alone_with_its_equipment_and_riders():
    assert value(Check.DEFENCE, ARMED, attacked=GUNBOAT) == 6 + 2 + 1 + 1
    assert value(Check.DEFENCE, ARMED, attacked=RIFLES) == 3 + 1


def test_the_master_decides_whether_a_riders_own_equipment_counts():
    assert value(Check.ATTACK, ARMED, rider_gear=True) == 23
    assert value(Check.ATTACK, slots(SAILOR, (PISTOL, SAILOR))) == 11


def test_equipment_may_say_that_it_applies_to_one_check():
    sent = slots(GUNBOAT, (ARMOUR, GUNBOAT))
    assert (value(Check.ATTACK, sent), value(Check.DEFENCE, sent, attacked=GUNBOAT)) == (6, 10)


def test_a_world_item_counts_once_whether_or_not_it_is_sent():
    assert value(Check.STANDARD, [], [OWNED[SONG]]) == value(Check.STANDARD, slots(SONG), [OWNED[SONG]]) == 1


def test_a_unit_left_out_takes_its_equipment_and_riders_with_it(refused):
    assert value(Check.ATTACK, ARMED, left_out=[GUNBOAT]) == 4
    assert value(Check.STANDARD, slots(IDOL), left_out=[IDOL]) == 0
    for item in (SIGHT, SAILOR, TRUCK):
        with refused("cannot_leave_out"):
            value(Check.ATTACK, ARMED, left_out=[item])


def test_a_disabled_units_equipment_and_riders_stop_counting():
    sent = [replace(ARMED[0], disabled=True), *ARMED[1:]]
    assert value(Check.ATTACK, sent, rider_gear=True) == 4
    assert value(Check.DEFENCE, sent, attacked=GUNBOAT) == 1


@pytest.mark.parametrize("check", [Check.SCOUTING, Check.ATTACK, Check.DEFENCE])
def test_three_checks_are_for_combat_only(check, refused):
    assert sum(formula.combat_only for formula in FORMULAS.values()) == 3
    require_usable(FORMULAS[check], Force(NOTHING, ARMED), in_combat=True, attacked=GUNBOAT)
    with refused("combat_only"):
        require_usable(FORMULAS[check], Force(NOTHING, ARMED), in_combat=False, attacked=GUNBOAT)


def test_a_defence_names_the_unit_attacked(refused):
    with refused("attacked_unit_needed"):
        require_usable(FORMULAS[Check.DEFENCE], Force(NOTHING, ARMED), in_combat=True, attacked=None)


@pytest.mark.parametrize(
    ("kind", "in_combat", "check"),
    [
        (ActionKind.SEARCH, True, "standard"),
        (ActionKind.NEGOTIATE, False, "standard"),
        (ActionKind.RESEARCH, False, "research"),
        (ActionKind.DEVELOP, False, "development"),
        (ActionKind.SCOUT, True, "scouting"),
        (ActionKind.SCOUT, False, "standard"),
    ],
)
def test_an_action_suggests_a_check_that_may_be_used(kind, in_combat, check):
    assert suggested_check(kind, in_combat=in_combat) == check
