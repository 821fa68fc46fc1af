"""What the ruling screen suggests, and that it can be sent as it stands."""

import json

import pytest

from fleet.models import Item
from logbook.entries import set_sail
from rules.voyage.checks import FORMULAS
from rules.voyage.odds import suggested_targets
from rules.voyage.terms import Check, MainAction
from tests.cast import ASSETS
from tests.pages.reading import open_page
from tests.world.telling import foe, place, suggested, tell

pytestmark = pytest.mark.usefixtures("english", "audited")
ONE_BOAT = "１【砲艇】\n"


def screen(player):
    return open_page(player.master.client, f"/actions/{player.actions[0].pk}/")


def offered(player, typed=()):
    """Send the ruling screen, and return the tiers of the offer."""
    assert screen(player).form("Offer targets").fill(dict(typed)).send().failure == ""
    return list(player.offer.tiers.values())


def sail_to(player, island):
    player.open(place=None, destination=island)
    set_sail(player.call, player.voyage, f"{ONE_BOAT}\n【島を探索する】")


def test_the_same_place_offers_a_weak_fleet_and_a_strong_one_the_same_targets(master, player, rival):
    island = place(master, danger=3, public=True)
    rival.found(points={})
    for each in (player, rival):
        sail_to(each, island)
        assert [tier.target for tier in offered(each)] == [21, 29, 38]


def test_one_button_fits_the_targets_to_the_fleet(master, player):
    sail_to(player, place(master, danger=5, public=True))
    button = next(each for each in screen(player).root.all("button") if each.text == "Fit the targets to the fleet")
    assert [tier.target for tier in offered(player, json.loads(button["data-fill"]))] == suggested_targets(7)


def test_the_stakes_grow_with_the_places_danger(master, player, rival):
    sail_to(player, place(master, "凪の浜", danger=1, public=True))
    sail_to(rival, place(master, "暗礁", danger=4, public=True))
    for calm, perilous in zip(offered(player), offered(rival), strict=True):
        assert perilous.success.assets == 4 * calm.success.assets > 0
        assert perilous.failure != calm.failure


def test_a_failure_of_the_suggested_offer_costs_and_is_told_in_words(player):
    player.found(points={})
    player.sail()
    safest = offered(player)[0]
    player.pick(safest.target)
    player.world.roll()

    assert player.fleet.assets == ASSETS + safest.failure.assets < ASSETS
    assert "骨折り損に終わった。" in open_page(player.client, player.voyage.get_absolute_url()).root.text


def test_a_check_for_which_the_master_wrote_nothing_still_ends_in_words(player):
    player.sail()
    player.is_offered(5)
    player.pick(5)
    assert "It went as the fleet had hoped." in open_page(player.client, player.voyage.get_absolute_url()).root.text


@pytest.mark.parametrize("has_foe", [False, True])
def test_every_suggested_outcome_has_words(master, player, has_foe):
    player.sail(main_action=MainAction.COMBAT)
    if has_foe:
        tell(player, f"＋敵出現 {foe(master).name}")
        player.write("【見回る】")
    for check in Check:
        tiers = suggested(player).tiers(FORMULAS[check])
        assert tiers
        assert all(tier.success.text and tier.failure.text for tier in tiers), check


def test_the_deal_that_opened_a_trade_is_on_the_screen_and_is_struck_by_one_ruling(player):
    player.open(MainAction.TRADE, text="古い海図を80で売りたい。")
    set_sail(player.call, player.voyage, "【商人と交渉する】")
    page = screen(player)
    assert "古い海図を80で売りたい。" in page.root.text
    assert "古い海図を80で売る" in page.boxes

    offered(player, {"target_0": "7"})
    player.pick(7)
    assert (player.fleet.assets, player.fleet.items.filter(name="古い海図").exists()) == (ASSETS + 80, False)


def test_a_price_in_kanji_takes_the_place_of_the_opening_one(player):
    player.open(MainAction.TRADE, text="古い海図を八十で売りたい。")
    set_sail(player.call, player.voyage, "【商人と交渉する】")
    assert suggested(player).deal.amount == 80
    player.is_told()
    player.write("【古い海図を百二十で売る】")
    assert suggested(player).deal.amount == 120


@pytest.mark.parametrize("name", ["Salt, coarse", "Mk:2", "北→南の図", "100"])
def test_a_suggested_sale_survives_an_awkward_name(player, name):
    player.found()
    Item.objects.filter(pk=player.item("古い海図").pk).update(name=name)
    player.sail(entry=f"【{name}を30で売る】")
    (deal,) = offered(player)[0].success.effects
    assert ([each.item_id for each in deal.cost.items], deal.amount) == ([player.item(name).pk], 30)


@pytest.mark.parametrize(("text", "refitted"), [("短艇で砲艇を改装する", ["砲艇"]), ("砲艇で浮き桟橋を開発する", [])])
def test_a_refit_is_suggested_for_what_is_worked_on_and_not_for_the_tool(player, text, refitted):
    player.sail(entry=f"【{text}】")
    assert [
        effect.name for effect in suggested(player).tiers(FORMULAS[Check.DEVELOPMENT])[0].success.effects
    ] == refitted
