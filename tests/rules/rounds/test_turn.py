from fractions import Fraction

import pytest

from rules.rounds import GAME
from rules.rounds.strikes import success_chance
from rules.table import MASTER, Entrant, Run
from tests.rules.rounds.fighting import awaited, fight, give, hp, legal, rolls, seal, stamina
from tests.rules.table.playing import sheet
from tests.rules.table.refusing import refused

BOW = {"skill1": "弓", "skill1_ranged": True}
MAGE = {"skill1": "火球", "skill1_kind": "magic_attack", "skill2": "治癒", "skill2_kind": "other_magic"}


@pytest.mark.parametrize(("round", "chance"), [(1, 1), (2, 1), (7, Fraction(7, 12)), (12, Fraction(1, 36)), (13, 0)])
def test_an_ace_or_a_two_always_hits_and_a_king_never(round, chance):
    assert success_chance(2, round) == chance


def test_each_card_shows_its_odds():
    scene = fight()
    card = give(scene, "a", 7)
    choices = GAME.option(scene.state, 1, "seal", "a").asks[0].choices
    choice = next(each for each in choices if each.value == card)
    assert choice.chance == Fraction(7, 12)
    assert "91%" in choice.note


def test_nobody_can_tell_a_sealed_card_from_a_charge():
    sealer, charger = fight("ab"), fight("ab")
    news = sealer.do("a", "seal", card=sealer.state.fighters["a"].hand[0], target="x")
    assert news == charger.do("a", "seal_charge")
    assert (sealer.view("b"), sealer.view(None)) == (charger.view("b"), charger.view(None))


def test_rounds_are_played_upward_with_pcs_first_on_a_tie():
    scene = seal(fight("ab"), x=5, a=9, b=5)
    assert [each["name"] for each in scene.view("a")["order"]] == ["b", "x", "a"]
    with refused("not_your_round"):
        scene.do("x", "focus")


@pytest.mark.parametrize(("faces", "left"), [((3, 4, 5), 13), ((3, 3), 20)])
def test_an_attack_needs_its_round_on_two_dice(faces, left):
    scene = seal(fight(), a=7)
    scene.do("a", "attack", *faces)
    assert (hp(scene, "x"), stamina(scene, "a"), scene.state.turn) == (left, 6, 2)


def test_a_character_has_one_action_a_turn():
    scene = seal(fight(), a=3, x=5)
    scene.do("a", "focus")
    with refused("one_action"):
        scene.do("a", "chant")


def test_melee_goes_from_front_row_to_front_row_and_a_ranged_skill_anywhere():
    scene = seal(fight("ab", "xy", a=BOW, b={"row": "back"}, y={"row": "back"}), b=2, a=3)
    with refused("out_of_reach"):
        scene.do("b", "attack")
    scene.do("b", "focus")
    with refused("out_of_reach"):
        scene.do("a", "attack", target="y")
    scene.do("a", "attack", 6, 6, 1, target="y", skill="1")
    assert hp(scene, "y") == 17


def test_back_rows_advance_on_both_sides_only_when_the_turn_ends():
    scene = seal(fight("ab", "xy", b={"row": "back"}, y={"row": "back"}), a=2, x=3, b=4)
    scene.do("a", "move")
    scene.do("x", "move")
    assert {each.row for each in scene.state.everyone} == {"back"}
    scene.do("b", "focus")
    assert {each.row for each in scene.state.everyone} == {"front"}


def test_going_all_out_pays_one_more_card_for_a_third_die():
    scene = seal(fight(), a=13)
    card = scene.state.fighters["a"].hand[0]
    assert rolls(scene.do("a", "attack", 5, 4, 4, 1, all_out=True, pay=[card])) == ["3D6"]
    assert (hp(scene, "x"), stamina(scene, "a")) == (17, 5)
    assert card in scene.state.deck.discards


@pytest.mark.parametrize("tempo", ["slow", "instant", "haste"])
def test_a_speed_effect_bars_going_all_out(tempo):
    scene = seal(fight(a={"skill1": "居合", "skill1_tempo": tempo}), a=5)
    with refused("all_out_barred"):
        scene.do("a", "attack", skill="1", all_out=True)
    scene.do(None, "arrange", who="a", tempo=tempo, reason="魔法")
    with refused("all_out_barred"):
        scene.do("a", "attack", all_out=True)


@pytest.mark.parametrize(
    ("boost", "move", "skill", "dice"),
    [
        ("focus", "attack", "0", "3D6"),
        ("focus", "attack", "1", "3D6"),
        ("focus", "skill", "2", "2D6"),
        ("chant", "attack", "0", "2D6"),
        ("chant", "attack", "1", "3D6"),
        ("chant", "skill", "2", "3D6"),
    ],
)
def test_focus_helps_the_next_attack_and_a_chant_the_next_magic(boost, move, skill, dice):
    scene = seal(fight(a=MAGE), a=5)
    scene.do("a", boost)
    assert rolls(seal(scene, a=6).do("a", move, skill=skill)) == [dice]


def test_focus_does_not_stack_with_going_all_out_and_is_gone_a_turn_later():
    scene = seal(fight(), a=5)
    scene.do("a", "focus")
    with refused("no_stacking"):
        seal(scene, a=6).do("a", "attack", all_out=True)
    scene.do("a", "charge")
    assert stamina(scene, "a") == 7
    assert rolls(seal(scene, a=7).do("a", "attack")) == ["2D6"]


def test_an_empty_hand_can_only_charge_which_needs_no_round():
    scene = fight()
    scene.do(None, "adjust", who="a", number="stamina", value=0, reason="疲労")
    assert legal(scene, "a") == {"seal_charge"}
    assert stamina(seal(scene), "a") == 7


def test_a_skill_costs_its_stamina():
    scene = seal(fight(a={"skill1": "大技", "skill1_cost": 3, "skill1_attack": 10, "skill1_dice": 2}), a=2)
    scene.do("a", "attack", 1, 1, 2, 3, skill="1")
    assert (hp(scene, "x"), stamina(scene, "a")) == (6, 4)
    scene.do(None, "adjust", who="a", number="stamina", value=2, reason="疲労")
    with refused("no_stamina"):
        seal(scene, a=3).do("a", "attack", skill="1")


def test_one_who_waits_acts_last_from_the_books_list_and_not_all_out():
    scene = seal(fight("ab", a={"item1": "薬"}), a=2, x=9)
    scene.do("a", "wait")
    scene.do("x", "focus")
    assert legal(scene, "a") == {"move", "dodge", "guard", "full_guard", "cover", "focus", "chant", "charge", "pass"}
    with refused("all_out_barred"):
        scene.do("a", "dodge", all_out=True)


def test_a_planned_attack_is_made_without_asking():
    scene = fight()
    scene.do("a", "seal", card=give(scene, "a", 4), target="x")
    scene.do("x", "seal_charge", 2, 2, 6)
    assert (hp(scene, "x"), scene.state.turn) == (12, 2)


@pytest.mark.parametrize(
    ("move", "answers"),
    [("skill", {}), ("use_item", {}), ("equip", {}), ("special", {"what": "踊る"}), ("move", {"what": "背後へ"})],
)
def test_what_the_book_leaves_open_waits_for_the_masters_ruling(move, answers):
    scene = seal(fight(a=MAGE | {"item1": "薬"}), a=2)
    scene.do("a", move, **answers)
    assert set(GAME.awaited(scene.state)) == {MASTER}
    scene.do(None, "rule", who="x", hp=-4)
    assert (hp(scene, "x"), scene.state.turn) == (16, 2)


def test_an_item_that_is_handed_over_leaves_with_its_new_owner():
    scene = seal(fight("ab", a={"item1": "薬"}), a=2)
    scene.do("a", "give_item", to="b")
    assert [GAME.sheets(scene.state)[key].items for key in "ab"] == [(), ("薬",)]


def test_the_master_can_move_on_through_a_whole_turn():
    scene = fight("ab")
    scene.do("a", "seal", card=give(scene, "a", 4))
    for expected in ("bx", "a", "a"):
        assert awaited(scene) == expected
        scene.do(None, "move_on")
    assert scene.state.turn == 2


def test_a_beaten_side_stops_the_fight_and_a_seventh_character_brings_a_second_deck():
    scene = seal(fight("abcde", x={"max_hp": 1}), a=2)
    scene.do("a", "attack")
    with refused("one_side"):
        scene.do(None, "resume")
    assert len(GAME.cards(scene.state)) == 52
    GAME.admit(scene.state, Entrant("y", MASTER, "y", sheet(GAME, npc=True)), Run(scene.chance))
    scene.do(None, "resume")
    assert (len(GAME.cards(scene.state)), awaited(scene)) == (104, "abcdey")


def test_hands_are_shown_to_all_only_when_the_scene_is_over():
    def hands():
        sides = GAME.view(scene.state, None)["sides"]
        return [bool(each["private"]) for side in sides for row in side["rows"] for each in row["fighters"]]

    scene = fight()
    assert hands() == [False, False]
    scene.do(None, "end_scene")
    assert hands() == [True, True]
