import pytest

from rules.cards import Card
from rules.contest.sheet import Ability, card_value
from tests.rules.contest.table import Table


@pytest.mark.parametrize(
    ("level", "values"),
    [(1, [6, 7, 8, 1, 5]), (2, [8, 9, 10, 11, 5]), (3, [10, 10, 10, 11, 5]), (4, [11, 12, 13, 11, 5])],
)
def test_the_level_sets_the_court_cards_and_is_never_added(level, values):
    assert [card_value([Card("♣" + rank)], Ability.STRENGTH, level) for rank in "JQKA5"] == values


def called(**held):
    table = Table(**held)
    table.do(None, "call_degree", characters=list(held), about="パンを焼く")
    return table


@pytest.mark.parametrize(
    ("ability", "card", "added", "result"),
    [
        ("strength", "♣9", "♣J", 10),
        ("agility", "♠9", "♠Q", 11),
        ("intellect", "♦10", "♦K", 13),
        ("sensibility", "♥9", "", 9),
        ("strength", "♠K", "", 1),
    ],
)
def test_a_court_card_adds_to_a_number_card_and_another_suit_counts_one(ability, card, added, result):
    table = called(lead=f"{card} {added}")
    table.do("lead", "play", ability=ability, card=card, added=added)
    table.do(None, "rule")
    assert (table.results(), len(table.state.hand_of("lead"))) == ([result], 5)


@pytest.mark.parametrize(
    ("ability", "card", "added", "code"),
    [
        ("sensibility", "♥9", "♥K", "level_too_low"),
        ("strength", "♣A", "♣K", "bad_addition"),
        ("strength", "♣Q", "♣K", "bad_addition"),
        ("strength", "♣9", "♥K", "bad_addition"),
        ("strength", "♥9", "♥K", "bad_addition"),
    ],
)
def test_an_addition_needs_level_two_a_number_card_and_the_suit(ability, card, added, code):
    assert called(lead=f"{card} {added}").refusal("lead", "play", ability=ability, card=card, added=added) == code


@pytest.mark.parametrize(
    ("attribute", "ruling", "bonus"),
    [
        ("調理", {}, 2),
        ("アンパン作り", {"verdict_baker": "near_3"}, 2),
        ("お菓子作り", {"verdict_baker": "near_2"}, 1),
        ("お菓子作り", {"verdict_baker": "refuse_attribute"}, 0),
        ("お菓子作り", {"modifier_baker": -2}, -2),
    ],
)
def test_baking_cream_buns_with_an_attribute(attribute, ruling, bonus):
    table = called(baker="♠7")
    table.do("baker", "play", ability="agility", attribute=attribute, card="♠7")
    table.do(None, "rule", **ruling)
    assert table.results() == [7 + bonus]
