import pytest
from django.urls import reverse

from campaign.models import Event
from fleet.rulings import flag_ruling, try_void, void_ruling
from logbook import damage, rulings, scenes
from market import market, shop
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from tests.cast import ASSETS
from tests.fleet.corrections.sheets import sheet_of


def both_conclude(world, *sides):
    for side in sides:
        side.is_told()
    concluded = [rulings.conclude_voyage(world.master.call, side.voyage) for side in sides]
    world.roll()
    return concluded


def test_either_side_flags_a_ruling_of_their_scene_and_a_voided_wager_waits_again(world, duel, player, rival, master):
    scene = duel(wager=30)
    both_conclude(world, player, rival)
    award = scenes.award_wager(master.call, scene, player.fleet)
    assert reverse("ruling", args=[award.pk]) in rival.client.get(rival.voyage.get_absolute_url()).text
    flag_ruling(rival.call, award, "勝ったのはこちらです")

    void_ruling(master.call, award, "誤り")

    scenes.award_wager(master.call, scene, rival.fleet)
    assert (player.fleet.assets, rival.fleet.assets, world.mismatches()) == (ASSETS - 30, ASSETS + 30, [])


@pytest.mark.parametrize(("recruits", "stops", "left"), [(0, [], ASSETS - 30), (100, ["spent"], ASSETS - 70)])
def test_reopening_a_scene_takes_its_wager_back_unless_the_other_side_has_spent_it(
    world, duel, player, rival, master, recruits, stops, left
):
    scene = duel(wager=30)
    concluded, _other = both_conclude(world, player, rival)
    scenes.award_wager(master.call, scene, rival.fleet)
    if recruits:
        shop.recruit(rival.call, rival.fleet, recruits)
    assert [stop.obstacle for stop in try_void(master.viewer, concluded).stops] == stops

    void_ruling(master.call, concluded, "誤り")

    assert (player.fleet.phase, rival.fleet.assets, world.mismatches()) == (Phase.PLAY, left, [])


@pytest.mark.parametrize("fate", ["wiped out", "sunk"])
def test_the_other_side_comes_back_from_what_a_voided_ruling_did_to_it(world, duel, player, rival, master, fate):
    duel(formation="１【あけぼの】\n", flagships_staked=fate == "sunk")
    rival.is_told()
    before = sheet_of(rival.fleet)
    ruling = player.is_told(rival_damage="999")
    world.roll()
    if fate == "sunk":
        doubt = rival.voyage.damages.get()
        damage.rule_on_damage(master.call, rival.voyage, doubt, game_over=GameOver.FLAGSHIP_SUNK)
    assert rival.fleet.phase is (Phase.ENDED if fate == "sunk" else Phase.MARKET)

    void_ruling(master.call, ruling, "誤り")

    assert (sheet_of(rival.fleet), rival.fleet.opponent, world.mismatches()) == (before, player.member, [])


def test_the_other_side_stays_ashore_once_it_has_built_on_its_defeat(world, duel, player, rival, master):
    duel()
    rival.is_told()
    ruling = player.is_told(rival_damage="999")
    world.roll()
    market.sell_items(rival.call, rival.fleet, [rival.item("古い海図")])

    void_ruling(master.call, ruling, "誤り")

    (stop,) = Event.objects.get(kind="ruling.void_stopped").data["stops"]
    assert (stop["obstacle"], rival.fleet.phase, world.mismatches()) == ("other_side", Phase.MARKET, [])
