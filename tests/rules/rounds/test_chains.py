from fractions import Fraction

import pytest

from rules.rounds import GAME
from tests.rules.rounds.fighting import awaited, fight, give, hp, legal, rolls, seal, stamina
from tests.rules.table.refusing import refused


def first_hit(party="ab", **rounds):
    """The book's example: A hits on round 4 with a 6, and B's round is 6."""
    scene = fight(party, "xy", b={"attack": 4, "chain_bonus": 5}, y={"row": "back"})
    seal(scene, **{"a": 4, "b": 6, **rounds}).do("a", "attack", 3, 3)
    return scene


def test_the_books_chain_rolls_three_dice_less_two_against_six():
    scene = first_hit()
    assert hp(scene, "x") == 20
    assert GAME.option(scene.state, 2, "chain", "b").asks[0].choices[0].chance == Fraction(181, 216)
    news = scene.do("b", "chain", 3, 3, 2, 1)
    assert rolls(news) == ["3D6−2"]
    assert hp(scene, "x") == 20 - (1 + 3 + 4 + 5 - 1)


def test_a_chain_that_misses_fails_every_attack_in_it():
    scene = first_hit()
    scene.do("b", "chain", 3, 2, 2)
    assert (hp(scene, "x"), scene.state.turn) == (20, 2)


def test_a_declined_chain_lets_the_hit_land_and_keeps_the_action():
    scene = first_hit()
    scene.do("b", "pass", 4)
    assert hp(scene, "x") == 14
    with refused("no_chain"):
        scene.do("b", "chain")
    assert "attack" in legal(scene, "b")


def test_any_number_may_join_each_measured_from_the_link_before():
    scene = first_hit("abc", c=9)
    assert awaited(scene) == "bc"
    scene.do("c", "chain")
    assert rolls(scene.do("b", "chain", 6, 6, 6, 4, 4, 4, 1)) == ["3D6−2", "3D6−3"]
    assert hp(scene, "x") == 20 - (1 + 3 + 4 + 3 + 2 - 1)


def test_a_later_link_gets_its_action_back_when_the_chain_fails_before_it():
    scene = first_hit("abc", c=9)
    scene.do("c", "chain")
    scene.do("b", "chain", 1, 1, 1)
    assert "attack" in legal(scene, "c")


def test_a_chain_die_adds_to_going_all_out():
    assert rolls(first_hit().do("b", "chain", all_out=True)) == ["4D6−2"]


@pytest.mark.parametrize(("round", "may"), [(4, False), (5, True), (6, False), (7, False)])
def test_only_a_round_between_the_two_can_interrupt(round, may):
    scene = first_hit(y=round)
    scene.do("b", "chain")
    assert awaited(scene) == "y"
    assert ("interrupt" in legal(scene, "y")) is may


def test_an_interruption_draws_a_card_and_leaves_the_attacks_to_stand_alone():
    scene = first_hit(y=5)
    scene.do("b", "chain")
    assert rolls(scene.do("y", "interrupt", 2, 3, 1, 3, 3, 1)) == ["2D6", "2D6"]
    assert (hp(scene, "x"), stamina(scene, "y")) == (20 - 3 - 4, 7)


def test_a_failed_interruption_leaves_the_chain():
    scene = first_hit(y=5)
    scene.do("b", "chain")
    assert rolls(scene.do("y", "interrupt", 2, 2)) == ["2D6", "3D6−2"]
    assert stamina(scene, "y") == 6


def test_a_plan_joins_a_chain_unasked_but_never_skips_an_interruption():
    scene = fight("ab", "xy")
    scene.do("b", "seal", card=give(scene, "b", 6), target="x")
    scene.do("y", "seal", card=give(scene, "y", 5), target="a")
    scene.do("y", "standing_orders", ask_cover=False)
    seal(scene, a=4).do("a", "attack", 3, 3, target="x")
    assert "interrupt" in legal(scene, "y")


def test_held_damage_lands_when_the_chainer_falls():
    scene = first_hit(y=5)
    scene.do("b", "chain")
    scene.do(None, "adjust", 4, who="b", value=0, reason="落石")
    assert hp(scene, "x") == 14
