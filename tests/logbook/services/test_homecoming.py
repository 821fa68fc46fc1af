from fleet.fleets import allocate_dsp
from fleet.models import Item, Whereabouts
from logbook import homecoming
from market.market import buy_lot, sell_items
from market.models import Lot
from rules.voyage.moves import Phase
from rules.voyage.terms import Stat
from tests.cast import ASSETS


def test_sales_go_in_the_report_and_the_result_becomes_base_values(world, master, player, rival, refused):
    rival.reach_market("虹色珊瑚")
    sell_items(rival.call, rival.fleet, [rival.item("虹色珊瑚")])
    player.sail()
    with refused("move_not_allowed"):
        buy_lot(player.call, player.fleet, Lot.objects.get())
    player.reach_market("黒真珠", "沈都の石板", price_die=4)
    sold = [player.item(name) for name in ("砲艇", "黒真珠", "沈都の石板")]
    sell_items(player.call, player.fleet, sold)
    buy_lot(player.call, player.fleet, Lot.objects.get(item__name="虹色珊瑚"))
    places = [Item.objects.get(pk=item.pk).whereabouts for item in sold]
    assert places == [Whereabouts.GONE, Whereabouts.BAZAAR, Whereabouts.BAZAAR]
    # Half of 21, 25 in demand, 34 as listed; then the coral's 14.
    assert player.fleet.assets == ASSETS + 11 + 38 + 34 - 14

    report = homecoming.send_report(player.call, player.voyage, "無事に帰った。").data["report"]
    assert [report[key] for key in ("loot", "income", "bought", "spent")] == [
        ["黒真珠", "沈都の石板"],
        83,
        ["虹色珊瑚"],
        14,
    ]
    homecoming.give_result(master.call, player.voyage, dsp=3, people=2, loot=[world.entry("龍涎香").spec])
    with refused("not_enough_dsp"):
        allocate_dsp(player.call, player.fleet, {Stat.INTEL: 4})
    allocate_dsp(player.call, player.fleet, {Stat.INTEL: 2})
    fleet = player.fleet
    assert (fleet.phase, fleet.dsp, fleet.intel, fleet.people, fleet.items.last().name) == (
        Phase.PORT,
        1,
        2,
        142,
        "龍涎香",
    )


def test_a_repair_runs_up_no_debt_and_a_scrapped_units_equipment_returns_to_the_stores(world, player, refused):
    player.found(order={"砲艇": 6, "短艇": 2, "照準器": 1})
    player.sail()
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)
    player.reach_market(price_die=None)
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(player.master.call, player.voyage, assets=5, dsp=0)
    with refused("not_enough_assets"):
        homecoming.repair_units(player.call, player.voyage, [player.item("砲艇")])
    homecoming.repair_units(player.call, player.voyage, [])
    held = [item.name for item in player.fleet.items.all()]
    assert (held.count("砲艇"), held.count("照準器"), player.fleet.assets) == (5, 1, 10)
    assert world.mismatches() == []
