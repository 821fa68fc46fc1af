import pytest

from rules.hero import GAME
from rules.hero.cards import grade
from rules.table import MASTER
from tests.rules.hero.table import Table
from tests.rules.table.playing import sheet


@pytest.mark.parametrize(
    ("style", "attack", "defence", "social", "general"),
    [("attack", 18, 18, 5, 18), ("defence", 5, 18, 5, 18), ("social", 5, 5, 18, 18), ("special", 5, 5, 5, 18)],
)
def test_the_king_of_spades_plays_the_five_of_spades(style, attack, defence, social, general):
    def result(move, code, **answers):
        table = Table(fighter="♠5", ogre="♦2")
        table.who("fighter").sheet = sheet(GAME, card="♠K", style=style)
        if move == "defend":
            table.do("ogre", "attack", target="fighter", card="♦2")
        table.do("fighter", move, card="♠5", **answers)
        return table.result(code)

    assert result("attack", "attacked") == attack
    assert result("defend", "answered") == defence
    assert result("social_check", "checked", about="買収") == social
    assert result("check", "checked", about="登る") == general


@pytest.mark.parametrize(("card", "result"), [("♥A", 1), ("♥J", 11), ("♥Q", 12), ("♥K", 13), ("JOKER", 14)])
def test_another_suit_counts_its_own_value_and_the_hand_refills(card, result):
    table = Table(fighter=card)
    table.do("fighter", "check", about="登る", card=card)
    assert table.result("checked") == result
    assert (len(table.who("fighter").hand), table.state.deck.discards) == (4, [card])


def test_a_joker_character_is_thirteen_in_its_named_suit():
    table = Table(villain="♦2")
    table.do("villain", "social_check", about="脅す", card="♦2")
    assert table.result("checked") == 15


def test_seven_succeeds_fourteen_is_great_and_twenty_one_historic():
    grades = {6: "failure", 7: "success", 13: "success", 14: "great", 20: "great", 21: "historic"}
    assert {result: grade(result) for result in grades} == grades


def test_the_master_calls_an_easy_check_of_several_at_once():
    table = Table(fighter="♥3 ♥2 ♠A ♥9", priest="")
    table.do(None, "call_check", characters=["fighter", "priest"], about="跳ぶ", needed=3)
    assert table.awaited() == {1, 2}
    cards = GAME.option(table.state, 1, "answer_call", "fighter").asks[0].choices
    assert [(each.note, each.chance) for each in cards[:2]] == [("大成功：達成値14", 1), ("達成値2", 0)]
    table.do("fighter", "answer_call", card="♥3")
    table.do("priest", "decline_call")
    assert GAME.describe(table.news[-2]) == "fighterの「跳ぶ」（判定）は達成値3で、成功です。"
    assert table.awaited() == {MASTER}


@pytest.mark.parametrize(("answer", "winner"), [("♦3", "fighter"), ("♦4", "ogre")])
def test_four_beats_three_and_a_tie_goes_to_the_defender(answer, winner):
    table = Table(fighter="♥4", ogre=answer)
    table.do("fighter", "check", about="腕相撲", card="♥4", against="ogre")
    table.do("ogre", "resist", card=answer)
    assert table.told("opposed_won")[0]["name"] == winner
    assert table.wounds("ogre") == []


def test_a_wish_is_a_social_check_that_the_master_rules_on():
    table = Table(noble="♦10 ♠6", fighter="")
    assert table.refusal("fighter", "wish") == "wrong_style"
    table.do("noble", "wish", about="国を買う", card="♠6")
    assert table.refusal(None, "judge") == "no_question"
    table.do("noble", "wish", about="国を買う", card="♦10")
    assert (table.result("wished"), table.told("wished")[-1]["grade"]) == (21, "historic")
    assert [each.code for each in table.do(None, "judge", verdict="granted")] == ["wish_granted"]


def test_a_sustained_action_lowers_the_limit_and_can_be_replaced():
    table = Table(fighter="♥3 ♥9", ogre="♦8")
    table.do("fighter", "sustain", about="警戒", card="♥3")
    table.do("fighter", "sustain", about="警戒", card="♥9")
    assert [(each.card, each.amount) for each in table.state.effects] == [("♥9", 9)]
    table.do("ogre", "check", about="忍び寄る", card="♦8", against="fighter")
    table.do("fighter", "rely")
    assert table.told("opposed_won")[0]["name"] == "fighter"
    assert len(table.who("fighter").hand) == 3
    table.do("fighter", "release")
    assert len(table.who("fighter").hand) == 4


def test_an_empty_deck_is_refilled_from_the_discards():
    table = Table(fighter="")
    for _check in range(50):
        table.do("fighter", "check", about="登る", card=table.who("fighter").hand[0])
    assert (len(table.who("fighter").hand), len(table.state.deck.discards)) == (4, 5)


def test_the_partner_takes_ones_own_ace_and_gives_three_and_a_style():
    table = Table(pilot="♠A ♣5 ♥2 ♥3", ogre="")
    assert table.refusal("pilot", "call_partner", style="attack") == "no_ace"
    table.deal(pilot="♣A")
    table.do("pilot", "call_partner", style="attack")
    table.do("pilot", "check", about="登る", card="♥2")
    table.do("pilot", "attack", card="♣5")
    assert (table.result("checked"), table.result("attacked")) == (5, 19)


def test_a_partner_that_lends_the_social_style_lends_its_six_cards():
    table = Table(pilot="♣A")
    table.do("pilot", "call_partner", style="social")
    assert len(table.who("pilot").hand) == 6
