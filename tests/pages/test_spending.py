"""Whatever spends or destroys shows what and how much, and does nothing until that is agreed to."""

import pytest
from django.urls import reverse

from logbook import homecoming
from market import market
from market.models import Lot
from tests.pages.reading import open_page
from tests.pages.scenes import SCENES
from tests.world.telling import place
from world.atlas import entries

pytestmark = pytest.mark.slow


def page_of(person, name, *rows):
    return open_page(person.client, reverse(name, args=[row.pk for row in rows]))


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("sell", ["砲艇 11", "Total 11"]),
        ("shop", ["砲艇×3 63", "Total 63"]),
        ("recruit", ["People to recruit×60 60", "Total 60"]),
        ("allocate", ["Wit (機転) 0 → 6", "Total DSP spent 6"]),
        ("file_casualties", ["短艇 1 4 → 2, disabled; repairs cost 4", "Dead 2"]),
        ("cancel", []),
        ("delete_formation", ["あけぼの "]),
    ],
)
def test_it_asks_with_its_total_and_going_back_keeps_what_was_filled_in(world, name, lines):
    scene = SCENES[name](world)
    form = scene.form()
    asked = form.send()
    assert (asked.reckoning, scene.done()) == (lines, False)
    again = asked.form("back").send().form(scene.button)
    assert (again.send().reckoning, scene.done()) == (lines, False)
    again.send().agree()
    assert scene.done()


@pytest.fixture
def ticked(player):
    """The market's page, with the fields that tick two finds."""
    player.reach_market("黒真珠", "龍涎香", "伝説の銛", price_die=9)
    return page_of(player, "market", player.fleet), {"items": [player.item("黒真珠").pk, player.item("龍涎香").pk]}


def finds_of(person):
    return set(person.fleet.items.filter(kind="treasure").values_list("name", flat=True))


@pytest.mark.parametrize(("button", "leads_to"), [("report", "/voyages/"), ("shop", "/shop/"), ("trades", "/trades/")])
def test_leaving_the_market_with_items_ticked_asks_whether_to_sell_them(player, ticked, button, leads_to):
    page, fields = ticked
    assert leads_to in page.form(button).send().path
    asked = page.form(button).fill(fields).send()
    assert asked.reckoning == ["黒真珠 25", "龍涎香 36", "Total 61"]
    assert (leads_to in asked.form("Go on without selling").send().path, len(finds_of(player))) == (True, 3)
    assert (leads_to in asked.agree().path, finds_of(player)) == (True, {"伝説の銛"})


@pytest.mark.parametrize(("answer", "left"), [("yes", set()), ("Only buy", {"黒真珠", "龍涎香"})])
def test_buying_a_lot_with_items_ticked_asks_about_both(player, rival, ticked, answer, left):
    rival.reach_market("虹色珊瑚", price_die=9)
    market.sell_items(rival.call, rival.fleet, [rival.item("虹色珊瑚")])
    form = page_of(player, "market", player.fleet).form("Buy")
    assert form.send().reckoning == ["虹色珊瑚 14", "Total 14"]
    asked = form.fill(ticked[1]).send()
    assert asked.reckoning == ["黒真珠 +25", "龍涎香 +36", "虹色珊瑚 −14", "Total +47"]
    asked.form(answer).send()
    assert finds_of(player) == {"伝説の銛", "虹色珊瑚", *left}


def test_a_sale_is_not_made_alone_when_its_lot_has_just_gone(player, rival, ticked):
    rival.reach_market("虹色珊瑚", price_die=9)
    market.sell_items(rival.call, rival.fleet, [rival.item("虹色珊瑚")])
    asked = page_of(player, "market", player.fleet).form("Buy").fill(ticked[1]).send()
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())
    assert ("already been sold" in asked.agree().failure, len(finds_of(player))) == (True, 3)


def test_a_stale_page_that_ticks_something_sold_sells_nothing(player, ticked):
    page, fields = ticked
    market.sell_items(player.call, player.fleet, [player.item("黒真珠")])
    refused = page.form("Sell what is ticked").fill(fields).send()
    assert "does not have 黒真珠" in refused.failure
    assert refused.form("Sell what is ticked").send().reckoning == ["龍涎香 36", "Total 36"]


@pytest.mark.parametrize("button", ["Buy", "Recruit"])
def test_either_button_of_the_shop_takes_both_the_order_and_the_recruits(world, player, button):
    form = page_of(player, "shop", player.found()).form(button)
    asked = form.fill({f"buy_{world.entry('砲艇').pk}": 2, "recruits": 5}).send()
    assert asked.reckoning == ["砲艇×2 42", "People to recruit×5 5", "Total 47"]
    asked.agree()
    assert "done only once" in asked.agree().html
    assert (player.fleet.assets, player.fleet.people, world.mismatches()) == (49, 145, [])


def test_the_shop_asks_nothing_about_what_the_fleet_cannot_afford(world, player):
    form = page_of(player, "shop", player.found()).form("Buy")
    assert "costs 102" in form.fill({f"buy_{world.entry('砲艇').pk}": 2, "recruits": 60}).send().failure


def test_the_repair_form_names_what_would_be_scrapped(master, player):
    player.sail()
    player.is_told(damage="5", hit_id=player.item("砲艇").pk)
    player.reach_market()
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=0)
    form = open_page(player.client, player.voyage.get_absolute_url()).form("Repair or scrap")
    asked = form.fill({"units": [player.item("短艇").pk]}).send()
    assert asked.reckoning == ["砲艇 (照準器) To be scrapped", "短艇 1 4", "Total 4"]
    asked.agree()
    assert not player.fleet.items.filter(name="砲艇").exists()


def test_opening_a_voyage_with_a_one_use_chart_says_that_it_is_spent(player):
    form = page_of(player, "new_voyage", player.found()).form("Open the voyage")
    asked = form.fill({"chart": player.item("古い海図").pk}).send()
    assert (asked.reckoning, player.fleet.voyages.count()) == (["古い海図 Used up"], 0)
    asked.agree()
    assert not player.fleet.items.filter(name="古い海図").exists()


def test_a_trade_is_totalled_when_it_is_offered_and_when_it_is_accepted(player, rival):
    form = page_of(player, "new_trade", player.found(), rival.found()).form("Offer these terms")
    asked = form.fill({"give": [player.item("短艇", 1).pk], "ask_assets": 5}).send()
    assert asked.reckoning == ["Give: 短艇 2 7", "Receive: Assets (資産) 5", "Balance at list prices −2"]
    answer = open_page(rival.client, asked.agree().path).form("accept").send()
    assert answer.reckoning == ["Give: Assets (資産) 5", "Receive: 短艇 2 7", "Balance at list prices +2"]


def test_disbanding_counts_what_leaves_play(master, player):
    player.sail()
    page = open_page(master.client, player.voyage.get_absolute_url())
    end = next(form for form in page.root.all("form") if "end_game" in form["action"])
    assert (end["data-draft"], 'autocomplete="off"' in page.html) == ("no-ticks", True)
    master.client.post(end["action"], {"how": "leader_died", "text": "戦死", "confirmed": "on"})
    asked = page_of(player, "succession", player.fleet).form("disband").fill({"confirmed": "on"}).send()
    assert asked.reckoning[:2] == ["Assets (資産) 96", "People (人員) 140"]
    assert player.fleet.phase == "succession"


def test_a_correction_that_takes_something_away_asks_first(master, player):
    form = page_of(master, "adjust", player.found()).form("Make the correction").fill({"reason": "訂正"})
    asked = form.fill({"assets": -6, "take": [player.item("短艇", 1).pk]}).send()
    assert asked.reckoning == ["Assets (資産) 96 → 90", "短艇 2 Taken away", "Value lost 7"]
    assert (form.fill({"assets": 4}).send().is_question, player.fleet.assets) == (False, 100)


def test_saving_over_a_kept_formation_asks_first(player):
    form = page_of(player, "formations", player.found()).form("Save")
    first = form.fill({"name": "偵察", f"item_{player.item('砲艇').pk}": "on"}).send()
    asked = first.form("Save").fill({"name": "偵察", f"item_{player.item('短艇').pk}": "on"}).send()
    assert asked.reckoning == ["砲艇 "]


@pytest.mark.parametrize(("button", "left"), [("publish", [True]), ("delete", [])])
def test_making_an_entry_known_or_deleting_it_asks_first(master, button, left):
    def are_public():
        return [entry.is_public for entry in entries(master.viewer)]

    asked = page_of(master, "atlas_entry", place(master)).form(button).send()
    assert (asked.is_question, "cannot be undone" in asked.html, are_public()) == (True, True, [False])
    asked.agree()
    assert are_public() == left
