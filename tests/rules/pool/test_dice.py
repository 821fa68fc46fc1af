from fractions import Fraction
from itertools import product

import pytest

from rules.pool import GAME
from rules.pool.checks import success_chance
from tests.rules.pool.playing import accept, awaited, call, finish, outcome, scenario, set_number, who
from tests.rules.table.refusing import refused


@pytest.mark.parametrize(
    ("dice", "faces", "expected", "fatigue"),
    [
        (4, (10, 7, 4, 1, 10, 1), ("succeeded", 2, 2), 0),
        (3, (1, 1, 6), ("failed", -1, 0), 1),
        (2, (5, 1), ("failed", 0, 0), 0),
        (3, (5, 4, 4), ("succeeded", 1, 0), 0),
    ],
)
def test_tens_add_dice_and_ones_take_successes_away(dice, faces, expected, fatigue):
    scene = call(scenario(), extra_dice=dice - 3)
    finish(scene, "a", *faces)
    assert (outcome(scene), who(scene, "a").fatigue, scene.chance.faces) == (expected, fatigue, [])


def counted_chance(count, difficulty, net=0, added=0):
    """By trying every face. Once the net is above 0, added dice cannot take it back."""
    if count:
        return sum(
            counted_chance(0, difficulty, sum(face >= difficulty for face in faces) - faces.count(1), faces.count(10))
            for faces in product(range(1, 11), repeat=count)
        ) / Fraction(10**count)
    if net > 0 or not added:
        return Fraction(net > 0)
    return sum(counted_chance(0, difficulty, net + (f >= difficulty), added - (f < 10)) for f in range(1, 11)) / 10


@pytest.mark.parametrize(("count", "difficulty"), [(1, 5), (2, 2), (3, 5), (3, 10), (4, 8)])
def test_the_odds_are_exact(count, difficulty):
    assert success_chance(count, difficulty) == counted_chance(count, difficulty)


def test_a_reroll_costs_fatigue_once_a_die_and_never_takes_a_fumble():
    scene = call(scenario())
    scene.do("a", "roll", 1, 2, 3)
    scene.do("a", "reroll", 1)
    with refused("bad_answer"):
        scene.do("a", "reroll", count=2)
    scene.do("a", "reroll", 10, 6)
    accept(scene, "a")
    assert (outcome(scene), who(scene, "a").fatigue) == (("succeeded", 1, 1), 2)


def test_a_roll_stays_open_until_it_is_accepted_unless_the_player_said_so_in_advance():
    scene = call(scenario("ab"), who=["a", "b"])
    scene.do("b", "standing_orders", 5, 2, 2, roll_at_once=True, accepting="successes")
    scene.do("a", "roll", 5, 2, 2)
    assert [(each["name"], each["step"], each["result"]) for each in scene.view("b")["checks"]] == [("a", "rolled", 1)]


def test_the_pool_is_ability_experience_and_items_and_each_choice_shows_its_odds():
    scene = call(scenario(a={"experience1": "航海", "item1": "縄", "item1_dice": 2}))
    experience, items, _resolve = GAME.option(scene.state, 1, "roll", "a").asks
    assert (experience.choices[0].chance, items.choices[0].chance) == (success_chance(4, 5), success_chance(5, 5))
    finish(scene, "a", *[5] * 6, experience="航海", items=["0"])
    assert outcome(scene) == ("succeeded", 6, 0)


@pytest.mark.parametrize(
    ("even", "active", "other", "codes"),
    [
        (False, (5, 5, 2), (5, 2, 2), ("won", "lost")),
        (False, (10, 2, 2, 2), (5, 2, 2), ("lost", "won")),
        (False, (2, 2, 2), (1, 2, 2), ("lost", "won")),
        (True, (10, 2, 2, 2), (5, 2, 2), ("won", "lost")),
        (True, (6, 2, 2), (5, 2, 2), ("drew", "drew")),
    ],
)
def test_a_tie_goes_to_the_passive_side_then_to_the_critical_value(even, active, other, codes):
    scene = call(scenario(), opponent="x", even=even)
    assert awaited(scene) == {0, 1}
    finish(scene, "a", *active)
    finish(scene, "x", *other)
    assert (outcome(scene)[0], outcome(scene, "x")[0]) == codes


@pytest.mark.parametrize(("faces", "fatigue", "out"), [((5, 2, 2), 9, False), ((4, 2, 2), 10, True)])
def test_fatigue_ten_brings_a_limit_check_that_cannot_be_rerolled(faces, fatigue, out):
    scene = call(scenario())
    set_number(scene, "a", "fatigue", 9)
    scene.do("a", "roll", 2, 2, 2)
    scene.do("a", "reroll", 2)
    assert [(each.kind, each.ability) for each in scene.state.checks] == [("limit", "body")]
    scene.do("a", "roll", *faces)
    assert (who(scene, "a").fatigue, who(scene, "a").out, scene.state.checks) == (fatigue, out, [])


@pytest.mark.parametrize(("nature", "fatigue", "expected"), [("physical", 7, ("body", 7)), ("mental", 0, ("sense", 2))])
def test_a_bad_status_is_resisted_at_the_characters_fatigue(nature, fatigue, expected):
    scene = scenario()
    set_number(scene, "a", "fatigue", fatigue)
    scene.do(None, "afflict", who=["a"], status="毒", nature=nature)
    assert [(each.ability, each.difficulty) for each in scene.state.checks] == [expected]


def test_the_master_can_overrule_a_roll_with_a_reason():
    scene = call(scenario())
    scene.do("a", "roll", 4, 4, 2)
    with refused("bad_answer"):
        scene.do(None, "amend", difficulty=4)
    scene.do(None, "amend", difficulty=4, correction=1, reason="追い風")
    accept(scene, "a")
    assert outcome(scene) == ("succeeded", 3, 0)
