"""An order from a catalogue that does not fit on a page."""

from dataclasses import replace

import pytest
from django.urls import reverse

from fleet.catalog import change_catalog_entry, delete_catalog_entry
from fleet.models import Fleet
from fleet.moves import application_of
from fleet.orders import LINES_PER_PAGE
from tests.cast import ASSETS
from tests.fleet.stocking import stock
from tests.pages.reading import open_page

SEARCH = "Narrow the list"


@pytest.fixture
def field(world):
    """The name of an entry's field, in a catalogue with 126 entries on sale."""
    stock(world, range(70))
    return lambda name: f"buy_{world.entry(name).pk}"


def shop(player):
    return open_page(player.client, reverse("shop", args=[player.found().pk]))


def counts(page):
    return {box["name"]: box["value"] for box in page.root.all("input") if box["name"].startswith("buy_")}


def search(page, words, typed=None):
    return page.form(SEARCH).fill({"shelf-words": words, **(typed or {})}).send()


def test_the_starter_catalogue_is_one_page_with_nothing_to_search(player):
    page = shop(player)
    assert len(counts(page)) == 56
    assert SEARCH not in page.html
    assert "Next page" not in page.html


def test_the_pages_hold_each_entry_on_sale_once(player, field):
    pages = [shop(player)]
    for _turn in range(2):
        pages.append(pages[-1].form("Next page").send())
    assert [len(counts(page)) for page in pages] == [LINES_PER_PAGE, LINES_PER_PAGE, 6]
    assert len({name for page in pages for name in counts(page)}) == 126
    assert counts(pages[2].form("Previous page").send()) == counts(pages[1])


@pytest.mark.parametrize("words", ["がれー0069", "ｶﾞﾚｰ　００６９", "0069 機転+1", "0069 wit+1"])
def test_a_search_matches_in_either_kana_and_by_traits_in_either_language(player, field, words):
    assert list(counts(search(shop(player), words))) == [field("ガレー0069号")]


def test_a_search_keeps_to_its_kind_and_to_what_is_on_sale(player, field):
    page = shop(player)
    assert field("照準器") in counts(search(page, "", {"shelf-kind": "equipment"}))
    assert counts(search(page, "ガレー", {"shelf-kind": "equipment"})) == {}
    assert counts(search(page, "幽霊艀")) == counts(search(page, "%")) == {}


def test_an_order_survives_paging_searching_an_error_and_going_back(player, field):
    ordered = {field("砲艇"): "1", field("ガレー0069号"): "2", field("照準器"): "1"}
    page = shop(player).form("Next page").fill({field("砲艇"): 1, field("短艇"): 0, "recruits": 3}).send()
    assert field("短艇") not in counts(page)
    page = search(page, "照準器", {field("ガレー0069号"): 2})
    assert (page.status, player.fleet.assets) == (200, ASSETS)
    costs = {box["name"]: box["data-cost"] for box in page.root.all("input") if box["data-budget"] == "assets"}
    assert (costs[field("砲艇")], costs[field("ガレー0069号")]) == ("21", "5")

    refused = page.form("Buy").fill({field("照準器"): 99}).send()
    assert refused.status == 422
    back = refused.form("Buy").fill({field("照準器"): 1}).send().form("back").send()
    assert counts(back) == ordered
    assert back.form("Buy").fields["shelf-words"] == ["照準器"]
    back.form("Buy").send().agree()
    assert player.fleet.assets == ASSETS - 21 - 10 - player.item("照準器").price - 3
    assert [item.label for item in player.fleet.items.filter(name="ガレー0069号")] == [
        "ガレー0069号 1",
        "ガレー0069号 2",
    ]


def test_a_count_that_is_no_number_is_kept_off_the_page_and_refused_on_sending(player, field):
    page = search(shop(player), "照準器", {field("砲艇"): "-1"})
    assert (page.status, counts(page)[field("砲艇")]) == (200, "-1")
    assert "砲艇" in page.form("Buy").send().failure


@pytest.mark.parametrize("sent", [{"browse": "x"}, {"browse": "9" * 30}, {"shelf-kind": "x"}, {"shelf-words": "\0"}])
def test_a_garbled_search_still_gives_a_page(player, field, sent):
    page = shop(player).form(SEARCH).fill(sent | {f"buy_{'9' * 18}": 1}).send()
    assert (page.status, bool(counts(page))) == (200, True)


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_turning_the_page_tells_of_a_change_to_what_is_ordered(world, player, master, field, is_withdrawn):
    page, entry = shop(player), world.entry("砲艇")
    turning = page.form("Next page").fill({field("砲艇"): 1})
    if is_withdrawn:
        delete_catalog_entry(master.call, entry)
    else:
        change_catalog_entry(master.call, entry, replace(entry.spec, price=30))
    assert "changed its price or left the shop" in turning.send().html
    assert "changed its price or left the shop" not in page.form("Next page").send().html


def test_an_application_is_searched_before_it_has_names_and_revised_with_its_whole_order(world, player, field):
    path = reverse("found_fleet", args=[world.campaign_id])
    page = search(open_page(player.client, path), "照準器", {"name": "暁", field("砲艇"): 1})
    assert (page.status, "errorlist" in page.html, Fleet.objects.exists()) == (200, False, False)
    page.form("Apply").fill({"leader": "提督", "flagship": "あけぼの", field("照準器"): 2}).send()
    open_page(player.client, path).form("Apply").send()
    assert player.fleet.name == "暁"
    assert {spec.name: count for spec, count in application_of(player.fleet).order} == {"砲艇": 1, "照準器": 2}
