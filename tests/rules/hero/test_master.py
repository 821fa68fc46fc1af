import pytest

from rules.hero import GAME
from tests.rules.hero.table import Table


@pytest.fixture
def table():
    table = Table(pilot="♥5", ogre="♦9")
    table.do("ogre", "attack", card="♦9")
    return table


def test_the_master_overrules_a_number_with_a_reason(table):
    assert table.refusal(None, "overrule", number="play:1", value=5) == "bad_answer"
    news = table.do(None, "overrule", number="play:1", value=5, reason="霧")
    assert GAME.describe(news[0]) == "マスターがogreの達成値を9から5に修正しました：霧"
    table.do("pilot", "defend", card="♥5")
    assert table.wounds("pilot") == []


def test_the_master_voids_an_attack_that_a_ward_bans(table):
    table.do(None, "void", reason="結界")
    assert (table.state.clashes, table.state.deck.discards) == ([], ["♦9"])


def test_the_master_stops_waiting_for_an_absent_player(table):
    assert table.refusal(None, "end_turn") == "clash_open"
    table.do(None, "move_on")
    table.do(None, "end_combat")
    assert (table.wounds("pilot"), table.state.turn) == ([9], 0)
    table.do(None, "remove_wound", reason="休息")
    assert table.wounds("pilot") == []


def test_the_scene_can_end_in_the_middle_of_an_attack(table):
    table.do(None, "end_scene")
    assert (table.awaited(), table.wounds("pilot")) == (set(), [])
    assert table.refusal("pilot", "take") == "scene_over"
