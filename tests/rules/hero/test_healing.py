import pytest

from tests.rules.hero.table import Table


@pytest.mark.parametrize(("card", "left"), [("♠9", [9]), ("♠10", []), ("♥A", [])])
def test_healing_must_exceed_the_wound(card, left):
    table = Table(priest=card, fighter="")
    table.hurt("fighter", 9)
    assert table.refusal("fighter", "heal") == "wrong_style"
    table.do("priest", "heal", card=card)
    assert table.wounds("fighter") == left


@pytest.fixture
def mourning():
    table = Table(priest="♠3 ♠10 ♥2 ♠2", fighter="")
    table.hurt("fighter", 2, 9, 13, 5)
    return table


def test_the_dead_are_not_healed_one_wound_at_a_time(mourning):
    assert mourning.refusal("priest", "heal") == "no_wounds"
    assert mourning.refusal("priest", "revive") == "no_revival"


def test_a_revival_exchanges_once_and_then_heals_every_wound(mourning):
    mourning.do("priest", "begin_revival", exchange=["♠2"])
    assert "♠2" in mourning.state.deck.discards
    assert mourning.refusal("priest", "begin_revival") == "reviving"
    mourning.deal(priest="♠3 ♠10 ♥2 ♠5")
    assert mourning.refusal("priest", "revive", cards=["♠3", "♠10", "♥2", "♠5"]) == "wound_remains"
    mourning.deal(priest="♠3 ♠10 ♥2 ♠6")
    mourning.do("priest", "revive", cards=["♠3", "♠10", "♥2", "♠6"])
    fighter = mourning.who("fighter")
    assert (fighter.status, fighter.wounds, len(fighter.hand)) == ("standing", [], 4)


def test_a_hero_point_changes_the_weakest_card_of_a_revival(mourning):
    mourning.do("priest", "begin_revival")
    mourning.do("priest", "revive", cards=["♠3", "♠10", "♥2", "♠2"], hero_card="♥K")
    assert (mourning.who("fighter").standing, mourning.who("priest").hero_points) == (True, 0)


def test_no_card_is_drawn_during_a_revival(mourning):
    mourning.do("priest", "begin_revival")
    mourning.do(None, "call_check", characters=["priest"], about="耐える")
    mourning.do("priest", "answer_call", card="♠2")
    assert mourning.refusal("priest", "revive") == "too_few_cards"
    mourning.do("priest", "give_up_revival")
    assert (len(mourning.who("priest").hand), mourning.wounds("fighter")) == (4, [2, 9, 13, 5])


def test_a_ward_reaches_a_kilometre_a_point_around_an_ally():
    table = Table(priest="♠8", fighter="", ogre="")
    assert table.refusal("priest", "raise_ward", about="魔法", card="♠8", radius=9) == "ward_too_wide"
    assert table.refusal("priest", "raise_ward", about="魔法", card="♠8", centre="ogre") == "bad_answer"
    table.do("priest", "raise_ward", about="魔法", card="♠8", centre="fighter")
    assert table.told("ward_raised") == [{"name": "priest", "about": "魔法", "radius": 8, "other": "fighter"}]
