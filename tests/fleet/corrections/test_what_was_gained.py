"""A void takes back what a fleet made of a ruling's gift, or says that it stays."""

from dataclasses import replace

import pytest
from django.urls import reverse

from campaign.models import Event
from fleet import fleets, guests
from fleet.corrections import adjust_fleet, restate_item
from fleet.models import Account
from fleet.rulings import try_void
from logbook import game_over, homecoming, rulings
from logbook.homecoming import report_of
from market import market, shop, trades
from market.models import Lot, Trade
from notify.models import Notice
from notify.notices import catch_up
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.terms import Stat
from tests.cast import ASSETS
from tests.pages.reading import open_page

FIND = "群島の藍染"


def stops_of(master, ruling):
    return [(stop.obstacle, stop.fleet, stop.amount) for stop in try_void(master.viewer, ruling).stops]


def page_of(master, ruling):
    return " ".join(open_page(master.client, reverse("ruling", args=[ruling.pk])).root.text.split())


def trade(master, one, other, **terms):
    offered = trades.propose_trade(one.call, one.fleet, other.fleet, **terms)
    agreed = Trade.objects.get(pk=offered.data["trade_id"])
    trades.accept_trade(other.call, agreed, 1)
    return trades.approve_trade(master.call, agreed, 1)


def give(world, person, *names, **changes):
    specs = [world.entry(name).spec for name in names]
    changes = {Account(name): amount for name, amount in changes.items()}
    return adjust_fleet(person.master.call, person.fleet, "贈り物", give=specs, changes=changes)


@pytest.fixture(autouse=True)
def _list_prices(world):
    world.set_rules(price_die=False)


@pytest.fixture
def price(world):
    return world.entry(FIND).price


@pytest.fixture
def sold_on(world, player, rival):
    """A ruling whose find the player has sold, and the rival has bought."""
    player.sail()
    ruling = player.is_told(loot=(world.entry(FIND).spec,))
    for side in (player, rival):
        side.reach_market(price_die=0)
    market.sell_items(player.call, player.fleet, [player.item(FIND), player.item("照準器")])
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())
    return ruling


def test_the_seller_of_a_voided_find_loses_its_price_and_the_buyer_keeps_it(
    player, rival, master, sold_on, price, void
):
    assets, paid = player.fleet.assets, rival.fleet.assets
    assert f"{assets} → {assets - price}" in page_of(master, sold_on)

    void(sold_on)

    assert (player.fleet.assets, rival.fleet.assets, rival.item(FIND).name) == (assets - price, paid, FIND)
    assert report_of(player.voyage).sold == ["照準器"]


def test_a_sale_whose_price_was_taken_back_is_not_taken_back_again(world, player, rival, master, void):
    player.sail()
    ruling = player.is_told(loot=(world.entry(FIND).spec,))
    concluded = rulings.conclude_voyage(master.call, player.voyage)
    rival.reach_market(price_die=0)
    market.sell_items(player.call, player.fleet, [player.item(FIND), player.item("水兵")])
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())

    void(ruling)
    void(concluded)

    assert (player.fleet.assets, player.item("水兵").name, rival.item(FIND).name) == (ASSETS, "水兵", FIND)


def test_what_the_seller_bought_with_the_price_goes_too(player, sold_on, price, void):
    assets = player.fleet.assets
    shop.recruit(player.call, player.fleet, assets - 1)

    void(sold_on)

    assert player.fleet.assets == assets - price


def test_a_seller_who_has_too_little_loses_what_is_left_and_the_rest_is_named(world, player, master, price, void):
    player.reach_market(FIND, FIND, FIND, price_die=0)
    ruling = Event.objects.get(kind="voyage.narrated")
    market.sell_items(player.call, player.fleet, list(player.fleet.items.filter(name=FIND)))
    give(world, player, assets=5 - player.fleet.assets)

    assert stops_of(master, ruling) == [("spent", player.fleet.name, 3 * price - 5)]
    void(ruling)

    assert (player.fleet.assets, Lot.objects.filter(taken=None).count()) == (0, 0)


def test_a_gift_that_was_traded_for_assets_costs_those_assets_once(world, player, rival, master, void):
    player.found(), rival.found()
    ruling = give(world, player, FIND)
    traded = trade(master, player, rival, give=[player.item(FIND)], ask_assets=30)

    void(ruling)
    assert (player.fleet.assets, rival.fleet.assets, rival.item(FIND).name) == (ASSETS, ASSETS - 30, FIND)

    void(traded)
    assert (player.fleet.assets, rival.fleet.assets) == (ASSETS, ASSETS)
    assert not any(side.fleet.items.filter(name=FIND) for side in (player, rival))


def test_what_a_gift_was_bartered_for_is_said_to_stay(world, player, rival, master, price):
    player.found(), rival.found()
    ruling = give(world, player, FIND)
    trade(master, player, rival, give=[player.item(FIND)], ask=[rival.item("砲艇")])

    assert stops_of(master, ruling) == [("bartered", player.fleet.name, price), ("built_on", rival.fleet.name, price)]


def test_the_corrected_copy_of_a_gift_goes_with_it(world, player, master, void, sheet):
    player.found()
    before = sheet()
    ruling = give(world, player, "測量艇")
    boat = player.item("測量艇")
    restate_item(master.call, boat, replace(boat.spec, power=9), "改装")

    void(ruling)

    assert sheet() == before


def test_a_gift_that_was_used_up_is_said_to_be_gone(world, player, master):
    player.found()
    ruling = give(world, player, "難破船の航跡図")
    player.open(place=None, time=None, chart=player.item("難破船の航跡図"))

    assert [obstacle for obstacle, _fleet, _amount in stops_of(master, ruling)] == ["gone"]


def test_taking_back_people_does_not_undo_a_recruitment(world, player, void):
    player.found()
    ruling = give(world, player, people=100)
    recruited = shop.recruit(player.call, player.fleet, 5)
    give(world, player, people=50 - player.fleet.people)

    void(ruling)

    assert (player.fleet.people, Event.objects.filter(pk=recruited.pk, void=None).exists()) == (0, True)


@pytest.fixture
def promise(player):
    player.sail()
    ruling = player.is_told(promised_dsp=2)
    player.reach_market(price_die=0)
    return ruling


@pytest.mark.parametrize(("paid", "left"), [(2, 0), (3, 1), (1, 0), (0, 0)])
def test_promised_dsp_is_taken_back_as_far_as_the_result_paid_it(world, player, promise, void, paid, left):
    player.come_home(dsp=paid)
    give(world, player, dsp=7)
    player.sail()

    void(promise)

    assert player.fleet.dsp == 7 + left


def test_promised_dsp_that_was_allocated_is_taken_back(player, promise, void):
    player.come_home(dsp=2)
    fleets.allocate_dsp(player.call, player.fleet, {Stat.ARMS: 2})

    void(promise)

    assert (player.fleet.dsp, player.fleet.arms) == (0, 1)


@pytest.mark.parametrize("lost", [0, 2, 3])
def test_a_result_and_the_promise_that_it_paid_are_not_both_charged(world, player, promise, void, lost):
    player.come_home(dsp=3)
    if lost:
        give(world, player, dsp=-lost)
    void(promise)
    give(world, player, dsp=10 - player.fleet.dsp)

    void(Event.objects.get(kind="voyage.result_given"))

    assert player.fleet.dsp == 9


def test_a_promise_in_words_is_said_to_stay_once_the_result_is_given(player, master):
    player.sail()
    ruling = player.is_told(promise="港の名誉市民")
    player.reach_market(price_die=0)
    assert stops_of(master, ruling) == []
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, assets=5, dsp=0)

    (stop,) = try_void(master.viewer, ruling).stops

    assert "港の名誉市民" in stop.sentence


def test_what_cannot_be_undone_is_named_in_the_preview_and_on_the_card(player, rival, master, void):
    rival.found()
    player.reach_market(price_die=0)
    trades.propose_trade(player.call, player.fleet, rival.fleet, give_assets=3)
    ruling = game_over.end_game(master.call, player.voyage, GameOver.LEADER_DIED, "暗殺")
    said = f"This cannot be undone, so it stays: The trade with {player.fleet.name} lapsed"
    assert said in page_of(master, ruling)

    void(ruling)

    assert said in open_page(player.client, player.voyage.get_absolute_url()).root.text


def test_a_preview_lists_the_phase_the_leader_and_the_guests(player, master):
    player.sail()
    guests.introduce_guest(master.call, "水先案内人", host=player.fleet)
    ruling = game_over.end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, "轟沈")

    shown = page_of(master, ruling)

    for line in ("Out of play → Under way", "Leader: 提督 Deceased → Aboard", "Guest: 水先案内人 Deceased → Aboard"):
        assert line in shown


def test_a_preview_shows_how_the_voyage_goes_on_once_the_void_clears_its_way(player, master, void):
    player.sail()
    player.is_told()
    offer = player.is_offered(1, compulsory=True)
    player.write("【撤退】")
    assert "Retreating → Market" in page_of(master, offer.event)

    void(offer.event)

    assert player.fleet.phase is Phase.MARKET


def test_a_void_says_what_it_took_and_its_player_is_told(world, player, void):
    player.found()

    voided = void(give(world, player, FIND, dsp=4))
    catch_up()

    told = Notice.objects.get(event=voided, member=player.member).event
    assert told.sentence.endswith(f"{player.fleet.name}：未使用DSP -4、{FIND} -1。")


def test_a_buyer_who_has_sold_the_find_on_is_not_paid_for_it_again(world, rival, master, sold_on, price, void, refused):
    void(sold_on)
    market.sell_items(rival.call, rival.fleet, [rival.item(FIND)])
    stopped = world.campaign.events.get(kind="ruling.void_stopped")

    with refused("stop_lapsed"):
        adjust_fleet(master.call, rival.fleet, "代金", changes={Account.ASSETS: price}, compensates=(stopped, 1))
    assert "nothing to compensate" in open_page(master.client, f"/voids/{stopped.pk}/stops/1/compensate/").html


def test_the_preview_does_not_say_that_a_buyer_keeps_what_it_has_sold_on(rival, master, sold_on):
    market.sell_items(rival.call, rival.fleet, [rival.item(FIND)])
    assert "that purchase stands" in page_of(master, sold_on)
