from dataclasses import asdict

from rules.contest import GAME
from rules.stored import restore
from tests.rules.contest.table import PLAYERS, Table


def set_strength(table, level):
    table.do(None, "overrule_level", who="lead", ability="strength", value=level, reason="火事場の力")


def test_an_overruled_level_counts_for_the_scene_and_the_character_leaves_as_it_came():
    table = Table(lead="♣Q")
    set_strength(table, 3)
    set_strength(table, 4)
    assert table.last_news() == "マスターはleadの体力を4にしました：火事場の力"
    table.do(None, "call_degree", characters=["lead"], about="持ち上げる", trusted=True)
    table.do("lead", "play", ability="strength", card="♣Q")
    assert table.results() == [12]
    assert GAME.sheets(table.state)["lead"] == PLAYERS["lead"]


def test_a_court_card_added_at_level_two_goes_back_when_the_level_falls_to_one():
    table = Table(lead="♣8 ♣K")
    table.do(None, "call_degree", characters=["lead"], about="持ち上げる")
    table.do("lead", "play", ability="strength", card="♣8", added="♣K")
    set_strength(table, 1)
    assert {"♣8", "♣K"} <= set(table.state.hand_of("lead"))
    assert table.refusal("lead", "play", card="♣8", added="♣K") == "level_too_low"


def test_a_level_runs_from_one_to_four_and_must_change():
    table, answers = Table(), {"who": "lead", "ability": "strength", "reason": "誤り"}
    codes = [table.refusal(None, "overrule_level", value=level, **answers) for level in (0, 2, 5)]
    assert codes == ["bad_answer", "no_change", "bad_answer"]


def test_a_scene_that_was_stored_before_levels_could_be_overruled_plays_on():
    table = Table()
    stored = asdict(table.state)
    for character in stored["characters"]:
        del character["own_sheet"]
    table.state = restore(GAME.state_type, stored)
    set_strength(table, 4)
    assert GAME.sheets(table.state)["lead"] == PLAYERS["lead"]
