"""Whatever reads the ledger or the log leaves out, or marks, what was voided."""

from django.urls import reverse

from campaign.models import Event
from fleet.corrections import adjust_fleet
from fleet.models import Account
from logbook import rulings
from logbook.homecoming import report_of
from market import market
from market.bazaar import LotSearch, lot_page, price_dice
from market.models import Lot
from overview.health import grants


def test_the_report_the_ledger_and_an_items_history_show_what_was_taken_back(world, player, void):
    player.sail()
    ruling = player.is_told(loot=(world.entry("黒真珠").spec,))
    player.write("【撤退】")
    world.roll()
    pearl = player.item("黒真珠")
    market.sell_items(player.call, player.fleet, [pearl, player.item("照準器")])

    void(ruling)

    report = report_of(player.voyage)
    assert (report.loot, report.sold, report.income) == ([], ["照準器"], (world.entry("照準器").price + 1) // 2)
    assert player.client.get(reverse("item", args=[pearl.pk])).text.count('class="post void"') == 1
    assert player.client.get(reverse("ledger", args=[player.fleet.pk])).text.count('class="entries void"') == 1


def test_a_voided_visit_keeps_its_price_die_and_leaves_no_holder_behind(world, player, rival, master, void):
    player.reach_market("群島の藍染", price_die=0)
    market.sell_items(player.call, player.fleet, [player.item("群島の藍染")])
    rival.sail()
    rival.is_told()
    concluded = rulings.conclude_voyage(master.call, rival.voyage)
    world.roll()
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())

    void(concluded)

    assert [visit.fleet for visit in price_dice(rival.viewer)] == [rival.fleet, player.fleet]
    assert [listing.holders for listing in lot_page(rival.viewer, LotSearch()).listings] == [[player.fleet]]


def test_health_leaves_out_a_fleet_whose_approval_was_voided(player, master, void):
    adjust_fleet(master.call, player.found(), "祝儀", changes={Account.ASSETS: 5})
    void(Event.objects.get(kind="fleet.approved"))
    assert grants(master.viewer).by_fleet == []
