from fractions import Fraction

import pytest

from rules.rounds import GAME
from rules.table import MASTER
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
    news = scene.do("b", "chain", 3, 3, 2, 1, 2)
    assert rolls(news) == ["3D6−2"]
    assert hp(scene, "x") == 20 - (1 + 2 + 3 + 4 + 5 - 1)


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
    assert rolls(scene.do("b", "chain", 6, 6, 6, 4, 4, 4, 1, 1, 2)) == ["3D6−2", "3D6−3"]
    assert hp(scene, "x") == 20 - (1 + 1 + 2 + 3 + 4 + 3 + 2 - 1)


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


def damage_of_two_hits(first, second, *, chained, **sheets):
    scene = seal(fight("ab", "x", **{"x": {"max_hp": 99}, **sheets}), a=4, b=6)
    scene.do("a", "attack", 6, 6, skill="1" if "a" in sheets else "0")
    if chained:
        scene.do("b", "chain", 6, 6, 6, *first, *second)
    else:
        scene.do("b", "pass", *first)
        scene.do("b", "attack", 6, 6, *second)
    return 99 - hp(scene, "x")


@pytest.mark.parametrize(
    ("first", "sheets"),
    [
        ([1], {}),
        ([6], {}),
        ([5, 6, 4], {"a": {"skill1": "大砲", "skill1_dice": 3}}),
        ([6], {"a": {"skill1": "雷", "skill1_kind": "magic_attack"}, "x": {"max_hp": 99, "physical_armour": 30}}),
    ],
)
@pytest.mark.parametrize("second", [[1], [6]])
def test_on_the_same_dice_a_chain_deals_more_than_its_links_would_apart(first, second, sheets):
    together, apart = (damage_of_two_hits(first, second, chained=chained, **sheets) for chained in (True, False))
    assert together >= apart + 2


@pytest.mark.parametrize("last", [6, 9, 12])
def test_a_broken_chain_deals_nothing_however_unlikely_it_was_to_hit(last):
    scene = first_hit(b=last, y=5)
    scene.do("b", "chain")

    news = scene.do("y", "interrupt", *[6] * 9)

    assert rolls(news) == ["2D6"]
    assert (hp(scene, "x"), stamina(scene, "y"), scene.state.turn) == (20, 7, 2)


def test_a_link_beyond_the_break_gets_its_action_back():
    scene = first_hit("abc", c=9, y=5)
    scene.do("c", "chain")
    scene.do("b", "chain")
    scene.do("y", "interrupt", 6, 6)
    assert (awaited(scene), hp(scene, "x")) == ("c", 20)


@pytest.mark.parametrize(("round", "told"), [(5, True), (3, False)])
def test_whoever_can_break_a_chain_is_told_so_on_that_round(round, told):
    scene = seal(fight("ab", "xy", y={"row": "back"}), a=4, b=6, y=round)
    if told:
        scene.do("a", "attack", 3, 3)
        scene.do("b", "chain")
    wait = GAME.awaited(scene.state)[MASTER]
    assert ("割り込み" in wait, "interrupt" in wait.answers) == (told, told)


def test_whoever_may_chain_is_told_who_could_break_it():
    def help_for(scene):
        return GAME.option(scene.state, 2, "chain", "b").asks[0].help

    assert ("y" in help_for(first_hit(y=5)), help_for(first_hit(y=7))) == (True, "")


def test_a_plan_does_not_stake_an_allys_hit_on_a_chain_that_is_likely_to_miss():
    scene = fight("ab", "x")
    scene.do("b", "seal", card=give(scene, "b", 12), target="x")
    seal(scene, a=2).do("a", "attack", 3, 3)
    assert (awaited(scene), scene.state.turn) == ("b", 1)


def test_a_full_guard_on_a_low_card_is_no_worse_than_a_plain_guard():
    scene = seal(fight(), a=1, x=2)
    scene.do("a", "attack")
    scene.do("x", "full_guard", 4)
    assert hp(scene, "x") == 20 - (4 + 3 - 3)
