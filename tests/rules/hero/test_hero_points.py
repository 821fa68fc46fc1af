import pytest

from rules.hero import GAME
from tests.rules.hero.table import Table


def test_the_one_hero_point_changes_a_card_to_any_but_never_changes_a_joker():
    table = Table(fighter="♥2 JOKER ♥3")
    assert table.refusal("fighter", "check", about="跳ぶ", card="JOKER", hero_card="♠K") == "joker_unchangeable"
    table.do("fighter", "check", about="跳ぶ", card="♥2", hero_card="♠K")
    assert (table.result("checked"), table.state.deck.discards) == (26, ["♥2"])
    assert table.refusal("fighter", "check", about="跳ぶ", card="♥3", hero_card="♠K") == "not_asked"


def test_a_beaten_attacker_who_asked_may_spend_it_and_then_so_may_the_defender():
    table = Table(fighter="♥2", ogre="♦9")
    table.do("fighter", "attack", card="♥2", second_chance=True)
    table.do("ogre", "defend", card="♦9")
    table.do("fighter", "spend_hero_point", hero_card="♥10")
    assert table.view(None)["clashes"][0]["asked"] == ["ogre"]
    table.do("ogre", "spend_hero_point", hero_card="♦10")
    assert (table.state.clashes, table.wounds("ogre")) == ([], [])


@pytest.mark.parametrize(("verdict", "finished", "points"), [("granted", True, 0), ("denied", False, 1)])
def test_a_joker_and_a_hero_point_finish_a_joker_if_the_master_confirms(verdict, finished, points):
    table = Table(fighter="JOKER", noble="", villain="")
    assert table.refusal("noble", "finish_joker") == "no_joker"
    table.do("fighter", "finish_joker")
    table.do(None, "judge", verdict=verdict)
    assert (GAME.sheets(table.state)["villain"].finished, table.who("fighter").hero_points) == (finished, points)


def test_a_shared_point_for_each_major_npc_is_spent_when_all_agree():
    table = Table(fighter="", noble="", ogre="")
    table.do(None, "draw_extras", name="海賊")
    table.do(None, "grant_points")
    assert table.refusal(None, "grant_points") == "all_granted"
    table.do("fighter", "agree", character="fighter")
    table.do("noble", "agree", character="noble")
    assert table.state.shared_points == 1
    table.do("noble", "agree", character="fighter")
    assert (table.state.shared_points, table.who("fighter").hero_points) == (0, 2)


def test_a_point_is_not_wasted_on_the_same_card():
    assert Table(fighter="♥2").refusal("fighter", "check", about="跳ぶ", card="♥2", hero_card="♥2") == "same_card"
