import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from market import bazaar
from market.audit import audit_lots, audit_visits
from market.bazaar import LotOrder, LotSearch, lot_page
from market.models import Lot, MarketVisit
from rules.voyage.terms import Category, Kind
from tests.market.dealing import RICHES, agree, approve, buy, lot, sell
from tests.pages.reading import open_page

# At 25, 14, 70, 25 and 60.
FINDS = ["黒真珠", "虹色珊瑚", "幽霊艀", "黒真珠", "海賊の金貨箱"]


@pytest.fixture
def stocked(player):
    player.reach_market(*FINDS)
    for name in FINDS:
        sell(player, name)


def names(found):
    return [listing.lot.item.name for listing in found.listings]


def test_lots_are_searched_and_filtered(player, stocked):
    for search, expected in (
        (LotSearch(words="真珠　夜の海"), ["黒真珠", "黒真珠"]),
        (LotSearch(words="%"), []),
        (LotSearch(kind=Kind.SHIP), ["幽霊艀"]),
        (LotSearch(category=Category.RICHES, order=LotOrder.DEAREST), ["海賊の金貨箱", "黒真珠", "黒真珠"]),
        (LotSearch(most=25, order=LotOrder.CHEAPEST), ["虹色珊瑚", "黒真珠", "黒真珠"]),
        (LotSearch(most=0), []),
    ):
        assert names(lot_page(player.viewer, search)) == expected


def test_pages_hold_every_lot_once_in_every_order_forwards_and_back(player, stocked, monkeypatch):
    monkeypatch.setattr(bazaar, "PAGE_SIZE", 2)
    viewer, ids = player.viewer, list(Lot.objects.order_by("pk").values_list("pk", flat=True))
    places = {"newest": [4, 3, 2, 1, 0], "oldest": [0, 1, 2, 3, 4], "cheapest": [1, 0, 3, 4, 2]}
    for order, expected in {**places, "dearest": [2, 4, 3, 0, 1]}.items():
        search = LotSearch(order=LotOrder(order))
        pages = [lot_page(viewer, search)]
        while pages[-1].has_later:
            pages.append(lot_page(viewer, search, after=pages[-1].last))
        assert [ids.index(listing.lot.pk) for page in pages for listing in page.listings] == expected
        assert [lot_page(viewer, search, before=page.first) for page in pages[1:]] == pages[:-1]

    last_seen = lot("虹色珊瑚").pk
    buy(player, "虹色珊瑚")
    assert names(lot_page(viewer, LotSearch(order=LotOrder.OLDEST), after=last_seen)) == ["幽霊艀", "黒真珠"]


def test_the_page_sells_only_to_a_fleet_at_market_and_keeps_its_search(world, player, rival, stocked):
    path, barge = reverse("bazaar", args=[world.campaign_id]), lot("幽霊艀")
    assert 'name="lot"' not in open_page(rival.client, path).html
    form = open_page(player.client, path).form(str(barge.pk))
    assert "Only a fleet can buy" in form.send(rival.client).failure

    form.action += "?kind=ship"
    bought = form.send().agree()
    assert ("No lot matches" in bought.html, player.item("幽霊艀")) == (True, barge.item)

    odd = open_page(rival.client, f"{path}?words=%00&most=lots&kind=treasure&order=x&after=999999999")
    assert (odd.status, "Enter a whole number" in odd.html, "黒真珠" in odd.html) == (200, True, True)


def test_a_lot_and_its_item_tell_their_whole_history_at_a_cost_that_does_not_grow(world, player, rival):
    player.reach_market("黒真珠", "虹色珊瑚", "龍涎香", price_die=RICHES)
    pearl, client = player.item("黒真珠"), world.master.client
    sell(player, "黒真珠")
    paths = [reverse(name, args=[world.campaign_id]) for name in ("bazaar", "price_dice")]
    paths.append(reverse("item", args=[pearl.pk]))

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(path).status_code for path in paths} == {200}
        return len(captured)

    few = queries()
    rival.reach_market(price_die=RICHES)
    buy(rival, "黒真珠")
    approve(world, agree(rival, player, give=["黒真珠"]))
    sell(player, "虹色珊瑚", "龍涎香", "黒真珠")
    assert queries() == few

    assert lot_page(player.viewer, LotSearch()).listings[0].holders == [player.fleet, rival.fleet, player.fleet]
    assert "Ordinary waters" in open_page(client, paths[0]).html
    assert {category: times for category, times in bazaar.times_in_demand(player.viewer).items() if times} == {
        Category.RICHES: 2
    }
    steps = list(open_page(client, paths[2]).root.all("article"))
    assert [list(step.all("a"))[-1]["href"] for step in steps] == [
        entry.event.post.get_absolute_url() for entry in pearl.history.all()
    ]
    assert [entry.price for entry in pearl.history.all()] == [None, 38, 25, None, None, 25]


def test_the_audit_finds_a_lot_or_a_premium_that_was_tampered_with(world, stocked):
    def mismatches():
        return [*audit_lots(world.campaign), *audit_visits(world.campaign)]

    assert mismatches() == []
    barge, visit = lot("幽霊艀"), MarketVisit.objects.get()
    Lot.objects.filter(pk=barge.pk).update(price=1)
    MarketVisit.objects.update(in_demand=Category.LEGEND)
    assert mismatches() == [
        f"lot {barge.pk} does not describe its item",
        f"market visit {visit.pk} pays a premium that its price die did not name",
    ]
