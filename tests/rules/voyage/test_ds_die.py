from fractions import Fraction

import pytest
from django.utils import translation

from rules.dice import ScriptedDice, plain_die, roll_command
from rules.voyage import success_chance
from rules.voyage.odds import die_succeeds, ds_die_sides, needs_die, suggested_targets, tier_warnings
from rules.voyage.offers import Outcome, Tier, checked_tiers


@pytest.mark.parametrize(("target", "sides"), [(10, 5), (9, 5), (5, 3), (13, 7), (1, 1), (2, 1), (131, 66), (132, 66)])
def test_the_ds_die_is_half_the_target_with_halves_going_up(target, sides):
    assert ds_die_sides(target) == sides


def test_a_value_that_reaches_the_target_needs_no_die():
    assert [needs_die(submitted, 10) for submitted in (9, 10, 11)] == [True, False, False]


def test_seven_against_ten_succeeds_on_three_or_more_or_on_four_if_it_must_exceed():
    assert [face for face in range(1, 6) if die_succeeds(7, 10, face)] == [3, 4, 5]
    assert [face for face in range(1, 6) if die_succeeds(7, 10, face, must_exceed=True)] == [4, 5]


def test_a_one_fails_even_when_the_total_is_enough():
    assert [face for face in range(1, 6) if die_succeeds(9, 10, face)] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("submitted", "target", "chance"),
    [(7, 7, "1"), (7, 8, "3/4"), (7, 9, "4/5"), (7, 10, "3/5"), (7, 15, "1/8"), (7, 16, "0"), (0, 1, "0"), (1, 2, "0")],
)
def test_the_odds_are_exact(submitted, target, chance):
    assert success_chance(submitted, target) == Fraction(chance)


@pytest.mark.parametrize("must_exceed", [False, True])
def test_the_odds_are_the_share_of_the_faces_that_win(must_exceed):
    for target in range(1, 40):
        faces = range(1, -(-target // 2) + 1)
        for submitted in range(-3, target):
            wins = sum(face != 1 and submitted + face >= target + must_exceed for face in faces)
            assert success_chance(submitted, target, must_exceed=must_exceed) == Fraction(wins, len(faces))


def test_a_die_of_sixty_six_sides_is_one_die():
    assert roll_command(plain_die(66), ScriptedDice([59])).total == 59


@translation.override("en")
def test_a_master_is_warned_of_an_impossible_tier_and_of_an_easier_higher_one():
    assert tier_warnings(7, [7, 10, 15]) == []
    assert tier_warnings(7, [16, 9, 8]) == [
        "Target 9 is easier than the lower target 8.",
        "Target 16 cannot be reached.",
    ]


@pytest.mark.parametrize("submitted", [2, 3, 7, 20, 150, 19_999])
def test_suggested_targets_draw_no_warning(submitted):
    assert suggested_targets(submitted)[0] == submitted
    assert tier_warnings(submitted, suggested_targets(submitted)) == []


def test_tiers_are_sorted_and_their_damage_is_made_rollable():
    tiers = checked_tiers([Tier(12, failure=Outcome(damage="２ｄ６＋１")), Tier(8)])
    assert [(tier.target, tier.failure.damage) for tier in tiers] == [(8, ""), (12, "2D6+1")]


@pytest.mark.parametrize(
    ("tiers", "code"),
    [
        ([], "bad_tier_count"),
        ([Tier(target) for target in range(1, 8)], "bad_tier_count"),
        ([Tier(0)], "bad_target"),
        ([Tier(20_001)], "bad_target"),
        ([Tier(8), Tier(8)], "same_target_twice"),
        ([Tier(8, success=Outcome(assets=-(10**9)))], "bad_amount"),
        ([Tier(8, failure=Outcome(damage="many"))], "bad_damage"),
    ],
)
def test_an_offer_that_could_not_be_played_is_refused(tiers, code, refused):
    with refused(code):
        checked_tiers(tiers)
