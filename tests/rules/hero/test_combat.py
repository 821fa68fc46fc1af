import pytest

from rules.hero import GAME
from rules.table import MASTER
from tests.rules.hero.table import Table


def test_the_winning_card_stays_as_the_wound():
    table = Table(fighter="♠5", ogre="♥10")
    table.do("fighter", "attack", card="♠5")
    table.do("ogre", "defend", card="♥10")
    assert [(each.card, each.value) for each in table.who("ogre").wounds] == [("♠5", 5)]


def test_each_acts_once_and_hands_refill_only_when_the_turn_ends():
    table = Table(fighter="♥4 ♥5", ogre="♦4")
    table.do("fighter", "attack", card="♥4")
    table.do("ogre", "defend", card="♦4")
    assert table.refusal("fighter", "attack", card="♥5") == "already_acted"
    assert (table.state.turn, table.wounds("ogre"), table.awaited()) == (1, [], {MASTER})
    assert [len(each.hand) for each in table.state.characters] == [3, 3]
    table.do("ogre", "pass")
    assert (table.state.turn, table.awaited()) == (2, {MASTER, 1})
    assert [len(each.hand) for each in table.state.characters] == [4, 4]


def test_one_defends_as_long_as_cards_last_and_then_counts_zero():
    table = Table(pilot="♥7 ♥8 ♥9 ♥10", ogre="♦A ♦2 ♦3 ♦4", troll="♠A")
    table.do(None, "start_combat")
    for card, answer in zip(("♦A", "♦2", "♦3", "♦4"), ("♥7", "♥8", "♥9", "♥10"), strict=True):
        table.do(table.follower("ogre", card), "attack", target="pilot")
        table.do("pilot", "defend", card=answer)
    table.do("troll", "attack", target="pilot", card="♠A")
    assert table.wounds("pilot") == [1]


@pytest.mark.parametrize(("victim", "status"), [("ogre", "dead"), ("villain", "left")])
def test_four_wounds_kill_but_a_joker_leaves(victim, status):
    table = Table(fighter="♥2", **{victim: ""})
    table.hurt(victim, 3, 4, 5)
    assert table.who(victim).standing
    table.do("fighter", "attack", card="♥2")
    table.do(victim, "take")
    assert (table.who(victim).status, table.who(victim).hand) == (status, [])
    assert table.refusal(victim, "attack") == "not_standing"


def test_a_second_target_faces_the_first_card_plus_its_own_and_keeps_that_one():
    table = Table(fighter="♠5 ♦4", ogre="", troll="")
    table.do("fighter", "attack", target="ogre", card="♠5", target_2="troll", card_2="♦4")
    assert [each["result"] for each in table.told("attacked")] == [18, 9]
    table.do("troll", "take")
    assert table.who("troll").wounds[0].card == "♦4"


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ({"card": "♦4", "target_2": "troll", "card_2": "♠5"}, "not_critical"),
        ({"card": "♠5", "target_2": "ogre", "card_2": "♦4"}, "bad_multiple_attack"),
        ({"card": "♠5", "target_2": "troll", "card_2": "♠5"}, "bad_multiple_attack"),
        ({"card": "♠5", "target_2": "troll"}, "bad_multiple_attack"),
    ],
)
def test_a_multiple_attack_needs_a_critical_and_a_card_for_each_target(answers, code):
    assert Table(fighter="♠5 ♦4", ogre="", troll="").refusal("fighter", "attack", target="ogre", **answers) == code


@pytest.fixture
def attacked():
    table = Table(pilot="♥2 ♥10 ♥K ♥3", fighter="♠2 ♦2 ♦10", priest="♦9 ♦8 ♠8 ♠7", noble="", ogre="♠9", troll="♠10")
    table.do("ogre", "attack", target="pilot", card="♠9")
    return table


def asked(table):
    return [name for clash in table.view(None)["clashes"] for name in clash["asked"]]


def test_the_target_and_all_who_could_protect_it_are_asked_at_once(attacked):
    assert asked(attacked) == ["pilot", "fighter", "priest"]
    attacked.do("priest", "stand_by")
    attacked.do("pilot", "take")
    assert (asked(attacked), attacked.wounds("pilot")) == (["fighter"], [])
    attacked.do("fighter", "stand_by")
    assert attacked.wounds("pilot") == [9]


def test_a_defence_that_holds_waits_for_nobody(attacked):
    attacked.do("pilot", "defend", card="♥10")
    assert (attacked.state.clashes, attacked.wounds("pilot")) == ([], [])


def test_a_critical_cover_cancels_the_attack(attacked):
    assert attacked.refusal("noble", "cover") == "wrong_style"
    attacked.do("fighter", "cover", card="♠2")
    assert (attacked.state.clashes, attacked.wounds("pilot"), attacked.wounds("fighter")) == ([], [], [])


def test_any_other_cover_takes_the_attack_over(attacked):
    attacked.do("fighter", "cover", card="♦10")
    attacked.do("priest", "stand_by")
    attacked.do("fighter", "defend", card="♦2")
    assert (attacked.wounds("pilot"), attacked.wounds("fighter")) == ([], [9])


def test_a_barrier_defends_the_side_for_the_turn_and_one_may_still_defend(attacked):
    attacked.do("priest", "raise_barrier", card="♦9")
    assert attacked.told("barrier_held") == [{"name": "pilot", "other": "ogre"}]
    attacked.do("troll", "attack", target="pilot", card="♠10")
    attacked.do("pilot", "defend", card="♥10")
    attacked.do("fighter", "attack", target="ogre", card="♦2")
    attacked.do("ogre", "take")
    assert (attacked.wounds("pilot"), attacked.wounds("ogre")) == ([], [2])
    attacked.do(None, "end_turn")
    assert attacked.state.effects == []


def test_standing_orders_settle_an_attack_at_once(attacked):
    attacked.do("pilot", "set_orders", defence="cheapest")
    assert (attacked.result("answered"), attacked.state.clashes) == (10, [])
    for ally in ("fighter", "priest"):
        attacked.do(ally, "set_orders", aid="never")
    attacked.do("troll", "attack", target="pilot", card="♠10", hero_card="JOKER")
    assert (attacked.wounds("pilot"), len(attacked.who("pilot").hand)) == ([14], 3)


def test_a_turn_does_not_wait_for_one_who_passed_in_advance():
    table = Table(noble="", ogre="")
    table.do("noble", "set_orders", passes=True)
    table.do(None, "start_combat")
    table.do("ogre", "pass")
    table.do("ogre", "set_orders", passes=True)
    assert (table.state.turn, table.awaited()) == (2, {MASTER})


def test_a_duel_between_players_waits_for_no_bystander():
    table = Table(pilot="♥2", noble="", fighter="")
    table.do("pilot", "attack", target="noble", card="♥2")
    assert asked(table) == ["noble"]


def last_enemy_falls(foe="ogre"):
    table = Table(fighter="♠5", noble="♥9", **{foe: ""})
    table.hurt(foe, 2, 2, 2)
    table.do("fighter", "attack", target=foe, card="♠5")
    table.do(foe, "take")
    return table


@pytest.mark.parametrize("foe", ["ogre", "villain"])
def test_when_the_last_enemy_is_gone_the_table_is_told_and_the_master_is_awaited(foe):
    table = last_enemy_falls(foe)

    assert len(table.told("unopposed")) == 1
    assert table.awaited() == {MASTER}
    assert "end_combat" in GAME.awaited(table.state)[MASTER].answers


def test_the_combat_goes_on_when_more_enemies_come_or_the_allies_turn_on_each_other():
    reinforced, split = last_enemy_falls(), last_enemy_falls()
    reinforced.do(None, "draw_extras", name="手下")
    split.do("noble", "attack", target="fighter", card="♥9")
    split.do("fighter", "take")

    assert (reinforced.awaited(), split.awaited()) == ({MASTER, 2}, {1, 2})


def test_ending_the_scene_asks_about_a_finishing_blow_that_waits():
    table = Table(fighter="JOKER", villain="")
    table.do("fighter", "finish_joker")
    assert table.refusal(None, "end_scene") == "bad_answer"

    table.do(None, "end_scene", **{f"blow_{table.state.questions[0].number}": "granted"})

    assert GAME.sheets(table.state)["villain"].finished
