"""Selling, buying and recruiting at the market, and the repairs that follow."""

from fleet.models import Item, Whereabouts
from logbook import homecoming
from market import market, shop
from market.models import Lot
from rules.voyage.moves import Phase
from tests.cast import ASSETS, PEOPLE
from tests.market.dealing import RICHES, buy, lot, sell, wreck_the_gunboat


def test_catalogue_goods_fetch_half_each_and_leave_the_game_while_finds_go_to_the_bazaar(player):
    player.reach_market("黒真珠")
    market.sell_items(player.call, player.fleet, list(player.fleet.items.filter(name__in=["短艇", "黒真珠"])))

    # Two boats at 7 fetch 4 each, not 7 together.
    assert player.fleet.assets == ASSETS + 4 + 4 + 25
    assert [(each.item.name, each.price) for each in Lot.objects.all()] == [("黒真珠", 25)]
    assert {item.whereabouts for item in Item.objects.filter(name="短艇")} == {Whereabouts.GONE}


def test_a_lot_is_bought_only_at_market_by_the_first_fleet_that_can_pay(player, rival, refused):
    player.reach_market("黒真珠", "青銅の巨兵")
    sell(player, "黒真珠", "青銅の巨兵")
    pearl = lot("黒真珠")
    rival.found()
    with refused("move_not_allowed"):
        buy(rival, "黒真珠")

    rival.reach_market()
    with refused("not_enough_assets"):
        buy(rival, "青銅の巨兵")
    assert buy(rival, "黒真珠") == 25
    with refused("lot_taken"):
        market.buy_lot(player.call, player.fleet, pearl)

    homecoming.send_report(player.call, player.voyage)
    with refused("move_not_allowed"):
        buy(player, "青銅の巨兵")
    with refused("move_not_allowed"):
        sell(player, "水兵")


def test_a_fleet_shops_and_recruits_in_port_and_at_market_at_its_voyages_prices(world, player, refused):
    player.found()
    shop.recruit(player.call, player.fleet, 5)
    shop.buy_from_catalog(player.call, player.fleet, [(world.entry("小銃"), 3)])
    player.sail()
    with refused("move_not_allowed"):
        shop.recruit(player.call, player.fleet, 1)

    world.set_rules(recruit_price=10, premium_percent=300)
    player.reach_market("黒真珠", price_die=RICHES)
    shop.recruit(player.call, player.fleet, 2)
    assert (player.fleet.assets, player.fleet.people) == (ASSETS - 5 - 6 - 2, PEOPLE + 7)
    assert sell(player, "黒真珠") == 38

    player.come_home()
    before = player.fleet.assets
    with refused("not_enough_assets"):
        shop.recruit(player.call, player.fleet, 13)
    shop.recruit(player.call, player.fleet, 3)
    assert player.fleet.assets == before - 30


def test_a_repair_costs_half_the_price_rounded_up(player):
    wreck_the_gunboat(player)
    player.come_home()
    assert (player.fleet.assets, player.item("砲艇").disabled, player.fleet.phase) == (ASSETS - 11, False, Phase.PORT)


def test_there_is_no_debt_and_a_wreck_left_unrepaired_is_scrapped_without_its_equipment(master, player, refused):
    wreck_the_gunboat(player)
    shop.recruit(player.call, player.fleet, ASSETS - 10)
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=0)
    with refused("not_enough_assets"):
        homecoming.repair_units(player.call, player.voyage, [player.item("砲艇")])
    with refused("not_disabled"):
        homecoming.repair_units(player.call, player.voyage, [player.item("短艇")])

    homecoming.repair_units(player.call, player.voyage, [])
    assert Item.objects.get(name="砲艇").whereabouts is Whereabouts.GONE
    assert (player.fleet.assets, player.item("照準器").disabled) == (10, False)


def test_the_price_die_says_that_it_is_for_this_voyage_and_for_the_finder(player):
    player.reach_market(price_die=4)
    said = player.fleet.campaign.events.get(kind="market.price_die_rolled").sentence
    assert ("この航海の市場では「財宝" in said, "player船団が自ら発見した品だけ" in said) == (True, True)
