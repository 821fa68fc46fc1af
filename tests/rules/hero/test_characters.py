from collections import Counter
from dataclasses import replace

import pytest

from rules import Refusal
from rules.hero import GAME
from rules.table import MASTER, Entrant, Run
from rules.table.asks import checked_answers
from tests.rules.hero.table import SHEETS, Table
from tests.rules.table.playing import Scene, sheet


def admit(table, key, seat, each):
    GAME.admit(table.state, Entrant(key, seat, key, each), Run(table.chance))


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ({"card": "JOKER", "style": "attack"}, "bad_answer"),
        ({"card": "♠10", "style": "attack"}, "bad_answer"),
        ({"card": "♠K", "style": "attack", "style_2": "social"}, "not_asked"),
        ({"npc": True, "card": "JOKER", "style": "attack", "suit": "♠"}, "joker_styles"),
        ({"npc": True, "card": "JOKER", "style": "attack", "style_2": "attack", "suit": "♠"}, "joker_styles"),
        ({"npc": True, "card": "JOKER", "style": "attack", "style_2": "social"}, "joker_suit"),
    ],
)
def test_a_player_is_a_court_card_of_one_style_and_a_joker_has_more(answers, code):
    with pytest.raises(Refusal) as refused:
        sheet(GAME, **answers)
    assert refused.value.code == code


def test_the_form_keeps_a_jokers_three_styles_and_can_drop_the_third():
    joker = sheet(GAME, npc=True, card="JOKER", style="attack", style_2="social", style_3="defence", suit="♥")
    asks = GAME.sheet_asks(joker, npc=True)
    assert GAME.make_sheet(checked_answers(asks, {}), joker, npc=True) == joker
    assert GAME.make_sheet(checked_answers(asks, {"style_3": "none"}), joker, npc=True).styles == ("attack", "social")


def test_hands_are_four_and_the_social_style_holds_six():
    table = Table(fighter="", noble="", villain="")
    assert [len(each.hand) for each in table.state.characters] == [4, 6, 6]
    assert len(table.state.master_hand) == 4
    assert Counter(GAME.cards(table.state))["♠K"] == 1
    assert len(table.state.deck.stock) == 54 - 3 - 20


def test_two_characters_cannot_be_the_same_card():
    with pytest.raises(Refusal, match="♠Kは一枚しかなく"):
        Scene(GAME, {"a": SHEETS["fighter"], "b": SHEETS["fighter"]})


def test_nobody_can_tell_that_a_latecomers_card_came_from_a_hand():
    held, not_held = Table(fighter="♥Q", ogre=""), Table(fighter="♥2 ♥3 ♥4 ♥5", ogre="♦2 ♦3 ♦4 ♦5")
    for table in (held, not_held):
        admit(table, "priest", 2, SHEETS["priest"])
        assert Counter(GAME.cards(table.state)) == Counter(GAME.full_pack(table.state))
    assert GAME.view(held.state, None) == GAME.view(not_held.state, None)


@pytest.mark.parametrize(
    ("key", "seat", "each", "code"),
    [
        ("fighter", 1, SHEETS["priest"], "already_seated"),
        ("new", 2, SHEETS["villain"], "joker_for_npcs"),
        ("new", MASTER, replace(SHEETS["villain"], finished=True), "finished"),
    ],
)
def test_some_cannot_come_in(key, seat, each, code):
    with pytest.raises(Refusal) as refused:
        admit(Table(fighter=""), key, seat, each)
    assert refused.value.code == code


def test_a_hand_is_seen_by_its_owner_alone_until_the_scene_ends():
    table = Table(fighter="♠5 ♠2 ♦9 ♥A")
    assert table.view("fighter")["characters"][0]["hand"]["cards"] == ["♥A", "♠2", "♠5", "♦9"]
    assert table.view(None)["characters"][0]["hand"] == {"count": 4, "limit": 4, "cards": None, "plays": None}
    table.do(None, "end_scene")
    assert table.view(None)["characters"][0]["hand"]["cards"] == ["♥A", "♠2", "♠5", "♦9"]
