import pytest

from campaign.models import Roll
from logbook import offers, rulings
from logbook.models import OfferState
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, MainAction
from tests.cast import ASSETS, PEOPLE


def test_a_value_that_reaches_the_target_succeeds_with_no_die_and_pays_at_once(world, player):
    player.sail()
    prize = Outcome("見つけた。", loot=(world.entry("黒真珠").spec,), assets=5)
    offer = player.is_offered(Tier(7, success=prize), Tier(10, success=Outcome(assets=50)))
    player.pick(7)
    offer.refresh_from_db()
    assert (offer.state, offer.face, Roll.objects.count()) == (OfferState.SUCCEEDED, None, 0)
    assert (player.fleet.assets, player.item("黒真珠").found_row) == (ASSETS + 5, 7)


@pytest.mark.parametrize(
    ("target", "face", "assets", "dead"), [(10, 3, 5, 0), (10, 2, 0, 8), (8, 1, 0, 8), (132, 59, 0, 8)]
)
def test_a_short_value_rolls_the_ds_die_and_its_outcome_needs_no_master(world, player, target, face, assets, dead):
    player.sail()
    offer = player.is_offered(Tier(target, success=Outcome(assets=5), failure=Outcome(damage="8")))
    player.pick(target)
    assert player.voyage.phase is Phase.DICE
    world.roll(face, 1)
    offer.refresh_from_db()
    assert Roll.objects.get(purpose="ds_die").dice == [[target // 2, face]]
    assert (offer.face, player.fleet.assets, player.fleet.people) == (face, ASSETS + assets, PEOPLE - dead)


def test_an_offer_has_one_try_at_one_of_its_own_targets(player, refused):
    player.sail()
    offer = player.is_offered(7, 10)
    with refused("no_such_target"):
        player.pick(8)
    player.pick(10, 1)
    with refused("offer_closed"):
        offers.pick_target(player.call, player.voyage, offer, 7)


def test_a_player_cannot_answer_another_fleets_offer_nor_a_master_its_action(master, player, rival, refused):
    player.sail()
    rival.sail()
    with refused("action_settled"):
        rulings.refuse_actions(master.call, player.voyage, "だめ。", actions=rival.actions)
    with refused("offer_closed"):
        offers.pick_target(player.call, player.voyage, rival.is_offered(7), 7)


def test_an_offer_may_be_declined_but_a_defence_may_not(player, refused):
    player.sail(main_action=MainAction.COMBAT)
    offers.decline_offer(player.call, player.voyage, player.is_offered(7))
    defence = player.is_offered(11, check=Check.DEFENCE, attacked_id=player.item("砲艇").pk)
    assert defence.event.data["value"] == 1 + 2 + 6 + 2
    with refused("compulsory"):
        offers.decline_offer(player.call, player.voyage, defence)


def test_an_attack_needs_combat_which_a_master_may_declare_and_a_unit_may_stay_out(master, player, refused):
    player.sail()
    with refused("combat_only"):
        player.is_offered(5, check=Check.ATTACK)
    rulings.set_conditions(master.call, player.voyage, engaged=True, retreat_contested=False)
    assert player.is_offered(5, check=Check.ATTACK).event.data["value"] == 1 + 3 + 6 + 2 + 1
    assert player.pick(5, left_out=[player.item("砲艇").pk]).data["submitted"] == 5


def test_a_bracket_picks_only_when_exactly_one_open_offer_has_its_target(player):
    player.sail()
    offers = [player.is_offered(5, 6), player.is_offered(6, 7)]
    entries = [player.write(f"【達成値{target}を選択】") for target in "６４７"]
    assert [entry.data["actions"][0]["fate"] for entry in entries] == ["ambiguous_target", "no_such_target", "picks"]
    assert [player.voyage.offers.get(pk=offer.pk).state for offer in offers] == ["open", "succeeded"]


def test_a_reposted_log_queues_only_what_is_new(player):
    player.sail()
    player.is_told()
    player.write("【島を探索する\n石板を解析する】")
    assert [action.text for action in player.actions] == ["石板を解析する"]


def test_a_post_holds_fifty_actions(player, refused):
    player.sail()
    with refused("too_many_actions"):
        player.write("【進む】" * 51)


def test_an_outcome_that_could_not_happen_is_refused_when_it_is_written(player, refused):
    player.sail()
    with refused("not_a_unit"):
        player.is_offered(Tier(9, failure=Outcome(damage="1", hit_id=player.item("照準器").pk)))
