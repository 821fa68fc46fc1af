import pytest

from rules.contest import GAME
from rules.table import MASTER
from tests.rules.contest.table import Table


@pytest.mark.parametrize(
    ("card", "news"), [("♣8", "leadは「登る」に成功しました。"), ("♣7", "leadは「登る」に失敗しました。")]
)
def test_a_result_that_reaches_the_target_succeeds(card, news):
    table = Table(lead=card)
    table.do(None, "call_target", characters=["lead", "baker"], about="登る", target=8, trusted=True)
    table.do("lead", "play", ability="strength", card=card)
    assert (table.last_news(), table.awaited()) == (news, {2})


def test_a_hidden_target_is_the_masters_until_the_scene_ends():
    table = Table()
    table.do(None, "call_target", characters=["lead"], about="登る", target=77)
    table.do("lead", "give_up")
    assert "77" not in f"{table.news} {table.view('lead')}"
    assert table.view(None)["decided"][0]["target"] == 77
    table.do(None, "end_scene")
    assert table.view("lead")["decided"][0]["target"] == 77


@pytest.mark.parametrize(("shown", "chances"), [(True, [0, 1]), (False, [None, None])])
def test_a_player_who_hears_the_ruling_first_sees_what_each_card_comes_to(shown, chances):
    table = Table(baker="♠2 ♠3 ♠9 ♠10 ♠K")
    table.do("baker", "request", about="焼く", ability="agility", attribute="調理")
    assert table.awaited() == {MASTER}
    table.do(None, "rule", target_baker=5, shown_baker=shown)
    assert table.awaited() == {2}
    cards = GAME.option(table.state, 2, "play", "baker").asks[0].choices[:2]
    assert [each.note for each in cards] == ["達成値4", "達成値5"]
    assert [each.chance for each in cards] == chances


def test_one_ruling_finishes_every_check_whose_card_was_played_in_advance():
    table = Table(lead="♠9", baker="♠6")
    for key, card in (("lead", "♠9"), ("baker", "♠6")):
        table.do(key, "request", about="急いで帰る", ability="agility")
        table.do(key, "play", card=card)
    assert [each["entries"][0]["cards"] for each in table.view(None)["checks"]] == [None, None]
    table.do(None, "rule", target_lead=9)
    assert (table.state.checks, table.last_news()) == ([], "bakerの「急いで帰る」は達成値6です。")


def test_a_refused_ability_returns_the_card_and_cannot_be_proposed_again():
    table = Table(lead="♣8")
    table.do("lead", "request", about="焼く", ability="strength")
    table.do("lead", "play", card="♣8")
    table.do(None, "rule", verdict_lead="refuse_ability")
    assert (table.awaited(), "♣8" in table.state.hand_of("lead")) == ({1}, True)
    assert table.refusal("lead", "propose", ability="strength") == "bad_answer"


@pytest.mark.parametrize("outcome", ["certain", "impossible"])
def test_a_certain_or_impossible_act_spends_no_card(outcome):
    table = Table(lead="♣8")
    table.do("lead", "request", about="空を飛ぶ", ability="strength")
    table.do("lead", "play", card="♣8")
    table.do(None, "waive", outcome=outcome)
    assert (table.news[-1].code, table.state.checks, table.state.deck.discards) == (outcome, [], [])
    assert "♣8" not in str(table.news)


def test_the_master_overrules_a_result_or_a_target_and_the_verdict_follows():
    table = Table(lead="♣7")
    table.do(None, "call_target", characters=["lead"], about="登る", target=8, trusted=True)
    table.do("lead", "play", ability="strength", card="♣7")
    table.do(None, "overrule_result", value=8, reason="縄がある")
    assert table.news[-1].code == "succeeded"
    table.do(None, "overrule_target", target=9, reason="雨")
    assert table.news[-1].code == "failed"
