import pytest

from rules.table import MASTER
from tests.rules.contest.table import Table


def test_the_wrestlers_slap_of_sixteen_beats_the_leads_eight_on_the_signal():
    table = Table(wrestler="♣Q", lead="♣8")
    table.do(None, "call_opposed", characters=["wrestler", "lead"], about="張り手", trusted=True, signal=False)
    assert table.awaited() == {MASTER, 1}
    table.do("wrestler", "play", ability="strength", attribute="張り手", card="♣Q")
    table.do("lead", "play", ability="strength", card="♣8")
    assert "♣8" not in f"{table.view(None)} {table.news}"
    assert "♣Q" not in f"{table.view('lead')} {table.news}"
    table.do(None, "signal")
    assert (table.results(), table.last_news()) == ([16, 8], "「張り手」はwrestlerの勝ちです。")


@pytest.mark.parametrize(
    ("attribute", "verdict", "card", "cooks", "winners"),
    [
        ("調理", "accept", "♠7", ("♦9", None), ["baker"]),
        ("調理", "accept", "♠7", ("♦8", "料理"), ["baker"]),
        ("アンパン作り", "near_3", "♠7", ("♦8", "料理"), ["cook"]),
        ("アンパン作り", "near_3", "♠7", ("♦9", None), ["baker", "cook"]),
        (None, "accept", "♠9", ("♦9", None), ["baker", "cook"]),
    ],
)
def test_a_tie_goes_to_the_higher_fitting_attribute_or_is_even(attribute, verdict, card, cooks, winners):
    table = Table(baker=card, cook=cooks[0])
    table.do("baker", "request", about="パン", ability="agility", attribute=attribute, against=["cook"])
    table.do("baker", "play", card=card)
    table.do("cook", "play", ability="intellect", card=cooks[0], attribute=cooks[1])
    table.do(None, "rule", verdict_baker=verdict)
    assert (table.results(), table.view(None)["decided"][0]["winners"]) == ([9, 9], winners)


def test_a_play_can_be_taken_back_and_the_master_can_stop_waiting():
    table = Table(lead="♣8 ♣3")
    table.do(None, "call_opposed", characters=["lead", "baker"], about="腕相撲")
    table.do("lead", "play", ability="strength", card="♣8")
    assert table.awaited() == {2}
    assert table.refusal("lead", "play", card="♣3") == "already_down"
    table.do("lead", "take_back")
    table.do("lead", "play", card="♣3")
    table.do(None, "move_on")
    assert table.results() == [3, 0]


def test_an_attribute_for_which_the_master_set_a_modifier_breaks_no_tie():
    table = Table(baker="♠7", cook="♦8")
    table.do("baker", "request", about="パン", ability="agility", attribute="アンパン作り", against=["cook"])
    table.do("baker", "play", card="♠7")
    table.do("cook", "play", ability="intellect", card="♦8", attribute="料理")
    table.do(None, "rule", modifier_baker=2)
    assert (table.results(), table.view(None)["decided"][0]["winners"]) == ([9, 9], ["cook"])
