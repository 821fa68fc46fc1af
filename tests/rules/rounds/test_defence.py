import pytest

from tests.rules.rounds.fighting import awaited, fight, hp, legal, rolls, seal, stamina
from tests.rules.table.refusing import refused

ARMOURED = {"physical_guard": 4, "magic_guard": 6, "physical_armour": 1, "magic_armour": 2}
MAGE = {"skill1": "火球", "skill1_kind": "magic_attack"}


def attacked(skill="0", party="a", **rounds):
    scene = seal(fight(party, "xy", a=ARMOURED, x=MAGE, c={"row": "back"}), **{"x": 4, "a": 8, "y": 12, **rounds})
    scene.do("x", "attack", target="a", skill=skill)
    return scene


def answer(scene, key, move, *faces, **answers):
    """And let the other foe decline its chain, so that the damage lands."""
    scene.do("y", "standing_orders", ask_chain=False)
    return scene.do(key, move, *faces, **answers)


@pytest.mark.parametrize(("skill", "left"), [("0", 15), ("1", 17)])
def test_a_guard_is_hit_without_a_roll_less_the_matching_guard(skill, left):
    scene = attacked(skill)
    assert rolls(answer(scene, "a", "guard", 6)) == []
    assert hp(scene, "a") == left


def test_a_full_guard_costs_two_stamina_and_stops_the_cards_number():
    scene = attacked()
    answer(scene, "a", "full_guard", 6)
    assert (hp(scene, "a"), stamina(scene, "a")) == (19, 5)


@pytest.mark.parametrize(("skill", "dodge", "left"), [("0", (4, 4), 20), ("0", (4, 3), 12), ("1", (4, 3), 13)])
def test_a_dodge_is_a_check_and_failing_leaves_only_armour(skill, dodge, left):
    scene = attacked(skill)
    answer(scene, "a", "dodge", 2, 2, *dodge, 6)
    assert hp(scene, "a") == left


def test_a_dodge_can_go_all_out():
    assert rolls(answer(attacked(), "a", "dodge", 2, 2, all_out=True)) == ["2D6", "3D6"]


def test_a_defence_spends_the_action_and_lasts_the_turn():
    scene = attacked()
    answer(scene, "a", "guard", 6)
    assert awaited(scene) == "y"
    scene.do("y", "attack", 6)
    assert hp(scene, "a") == 10


def test_letting_it_through_costs_nothing_however_often():
    scene = attacked(y=5)
    answer(scene, "a", "pass", 1, 1)
    scene.do("y", "attack")
    scene.do("a", "pass", 1, 1)
    assert (awaited(scene), stamina(scene, "a")) == ("a", 6)
    assert "attack" in legal(scene, "a")


def test_who_has_attacked_can_neither_dodge_nor_guard():
    scene = seal(fight(), a=3, x=5)
    scene.do("a", "attack")
    scene.do("x", "pass", 1, 1)
    for move in ("guard", "full_guard", "dodge"):
        with refused("attacked_already"):
            scene.do("a", move)
    scene.do("x", "attack", 6, 6, 1)
    assert hp(scene, "a") == 17


def test_the_target_and_its_row_are_asked_at_once_and_a_cover_guards_but_cannot_dodge():
    scene = attacked(party="abc", b=9, c=10)
    assert (awaited(scene), legal(scene, "b"), legal(scene, "c")) == ("ab", {"cover", "pass"}, set())
    answer(scene, "b", "cover", 6)
    assert (hp(scene, "a"), hp(scene, "b"), awaited(scene)) == (20, 14, "a")


def test_a_standing_reaction_answers_even_an_attack_that_is_waiting():
    scene = attacked()
    answer(scene, "a", "standing_orders", 6, reaction="guard")
    assert hp(scene, "a") == 15


def test_passing_for_the_whole_turn_is_not_asked_again():
    scene = attacked(y=5)
    answer(scene, "a", "pass", 1, 1, whole_turn=True)
    assert rolls(scene.do("y", "attack")) == ["2D6"]


def test_the_target_sees_what_each_answer_would_come_to():
    answers = attacked().view("a")["attack"]["answers"]
    assert [tuple(each.values()) for each in answers] == [
        (None, "92%", 1),
        ("dodge", "53%", 1),
        ("guard", "100%", 4),
        ("full_guard", "100%", 8),
    ]
