import pytest

from rules import Refusal
from rules.contest import GAME
from rules.table import MASTER, Entrant, Run
from rules.table.asks import checked_answers
from tests.rules.contest.table import NPCS, PLAYERS, Table, character
from tests.rules.table.playing import Scene


@pytest.mark.parametrize(
    ("levels", "attributes", "code"),
    [
        ((3, 3, 3, 2), {}, "ability_points"),
        ((2, 2, 2, 2), {}, "ability_points"),
        ((5, 2, 2, 1), {}, "bad_answer"),
        ((4, 4, 2, 0), {}, "bad_answer"),
        ((3, 3, 2, 2), {"a": 4, "b": 4, "c": 3}, "attribute_points"),
        ((3, 3, 2, 2), {"a": 5}, "bad_answer"),
        ((3, 3, 2, 2), dict.fromkeys("abcde", 1), "bad_answer"),
        ((3, 3, 2, 2), {"a": 1, "A": 2}, "same_attribute"),
    ],
)
def test_abilities_and_attributes_each_share_ten_points(levels, attributes, code):
    with pytest.raises(Refusal) as refused:
        character(levels, **attributes)
    assert refused.value.code == code


def test_the_form_keeps_a_sheet_and_a_blank_name_drops_an_attribute():
    baker = PLAYERS["baker"]
    asks = GAME.sheet_asks(baker, npc=False)
    assert GAME.make_sheet(checked_answers(asks, {}), baker, npc=False) == baker
    changed = GAME.make_sheet(checked_answers(asks, {"attribute_1": ""}), baker, npc=False)
    assert [each.name for each in changed.attributes] == ["お菓子作り", "調理"]


def test_each_player_and_the_master_hold_five_cards_however_many_npcs():
    table = Table()
    GAME.admit(table.state, Entrant("third", MASTER, "third", NPCS["cook"]), Run(table.chance))
    GAME.admit(table.state, Entrant("late", 3, "late", PLAYERS["lead"]), Run(table.chance))
    hands = table.view(None)["hands"]
    assert [(each["count"], each["cards"] is not None) for each in hands] == [(5, True), *[(5, False)] * 3]
    assert len(table.state.deck.stock) == 32


def test_one_deck_does_not_stretch_to_ten_players():
    with pytest.raises(Refusal, match="9人まで"):
        Scene(GAME, dict.fromkeys("abcdefghij", PLAYERS["lead"]))
