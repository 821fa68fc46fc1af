from dataclasses import replace

import pytest

from rules.dice import roll_command
from rules.dice.fair import FairDice
from rules.voyage.damage import Aftermath, DamageSpread, aftermath, can_operate, place, read_amount, strike, suggest
from rules.voyage.house import Undermanned
from tests.rules.voyage.things import FLAGSHIP, GUNBOAT, RIFLES, SAILOR, SCHOLAR, TRUCK, slots

# 4, 2 and 60 people.
SENT = slots(GUNBOAT, TRUCK, FLAGSHIP)


def after(sent, deaths):
    return aftermath(sent, deaths, Undermanned.BELOW_REQUIRED)


@pytest.mark.parametrize(
    ("amount", "hit", "deaths"),
    [
        (0, GUNBOAT, {}),
        (3, GUNBOAT, {GUNBOAT: 3}),
        (5, GUNBOAT, {GUNBOAT: 4, TRUCK: 1}),
        (6, None, {GUNBOAT: 4, TRUCK: 2}),
        (9, None, {GUNBOAT: 4, TRUCK: 2, FLAGSHIP: 3}),
        (3, FLAGSHIP, {FLAGSHIP: 3}),
        (500, TRUCK, {GUNBOAT: 4, TRUCK: 2, FLAGSHIP: 60}),
    ],
)
def test_one_damage_kills_one_person_of_the_unit_hit_then_of_the_others_then_of_the_flagship(amount, hit, deaths):
    assert strike(SENT, amount, hit) == DamageSpread(deaths, 0, {})


def test_the_player_places_what_the_unit_hit_cannot_take():
    blow = strike(slots(GUNBOAT, TRUCK, RIFLES, FLAGSHIP), 7, GUNBOAT)
    assert blow == DamageSpread({GUNBOAT: 4}, 3, {TRUCK: 2, RIFLES: 5})
    assert place(blow, {TRUCK: 0, RIFLES: 3}) == {GUNBOAT: 4, RIFLES: 3}


@pytest.mark.parametrize(
    ("deaths", "code"),
    [
        ({GUNBOAT: 2}, "wrong_death_count"),
        ({GUNBOAT: 4}, "wrong_death_count"),
        ({TRUCK: 3}, "bad_casualties"),
        ({FLAGSHIP: 3}, "bad_casualties"),
        ({GUNBOAT: 4, TRUCK: -1}, "bad_casualties"),
    ],
)
def test_a_report_places_exactly_the_dead_where_they_could_have_died(deaths, code, refused):
    with refused(code):
        place(strike(SENT, 3, None), deaths)


def test_the_prefilled_report_spends_wrecks_then_cheap_units_and_individuals_last():
    sent = slots(GUNBOAT, TRUCK, SAILOR)
    assert suggest(strike(sent, 3, None), sent) == {TRUCK: 2, GUNBOAT: 1, SAILOR: 0}
    sent[0] = replace(sent[0], disabled=True)
    assert suggest(strike(sent, 3, None), sent) == {GUNBOAT: 3, TRUCK: 0, SAILOR: 0}


@pytest.mark.parametrize(
    ("rule", "crews"),
    [(Undermanned.BELOW_REQUIRED, [5]), (Undermanned.BELOW_HALF, [3, 4, 5]), (Undermanned.NO_CREW, [1, 2, 3, 4, 5])],
)
def test_a_unit_for_five_operates_with_the_crews_that_the_setting_allows(rule, crews):
    assert [crew for crew in range(6) if can_operate(crew, 5, rule)] == crews


def test_an_undermanned_unit_is_disabled_but_the_flagship_only_raises_a_question():
    assert after(SENT, {GUNBOAT: 1}) == Aftermath((GUNBOAT,), (), False, False)
    assert after(SENT, {FLAGSHIP: 60}) == Aftermath((), (), True, False)


@pytest.mark.parametrize(("deaths", "dead"), [(2, ()), (3, (SCHOLAR,)), (4, (SAILOR, SCHOLAR))])
def test_riders_die_after_the_rest_of_their_crew(deaths, dead):
    sent = slots(GUNBOAT, (SAILOR, GUNBOAT), (SCHOLAR, GUNBOAT))
    assert after(sent, {GUNBOAT: deaths}).dead_individuals == dead


def test_an_individual_on_foot_dies_and_is_no_wreck():
    assert after(slots(SAILOR), {SAILOR: 1}) == Aftermath((), (SAILOR,), False, True)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("３", "3"), ("007", "7"), ("d6", "1D6"), ("2D", "2D6"), ("1D6 × 10 − 2", "1D6*10-2"), ("2d66*0+01", "2D66*0+01")],
)
def test_damage_is_a_number_or_dice_that_can_be_rolled(typed, amount):
    assert read_amount(typed) == amount
    assert amount.isdecimal() or roll_command(amount, FairDice("seed", 1, "nonce")).total is not None


@pytest.mark.parametrize("typed", ["", "-1", "1D6/0", "0D6", "1D0", "201D6", "1D10001", "1000000000", "1D6>=3"])
def test_other_damage_is_refused(typed, refused):
    with refused("bad_damage"):
        read_amount(typed)
