import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from market import trades
from market.models import Trade
from tests.cast import ASSETS
from tests.market.dealing import agree, approve, propose
from tests.pages.reading import open_page

pytestmark = pytest.mark.usefixtures("two_fleets")
WORDS = "<b>いかがです</b>"


def ticked(page):
    return [(box["name"], int(box["value"])) for box in page.root.all("input") if "checked" in box]


def answers(person, trade):
    page = open_page(person.client, trade.get_absolute_url())
    return [button["value"] for button in page.root.all("button") if button["name"] == "answer"]


def test_a_refused_proposal_keeps_what_was_ticked_and_typed(player, rival):
    path, gunboat = reverse("new_trade", args=[player.fleet.pk, rival.fleet.pk]), player.item("砲艇").pk
    form = open_page(player.client, path).form("Offer these terms").fill({"give": gunboat, "text": WORDS})
    too_much = form.fill({"ask_assets": 500}).send()
    assert f"is to pay 500, and its assets are {ASSETS}" in too_much.failure
    assert (ticked(too_much), too_much.boxes) == ([("give", gunboat)], [WORDS])
    for field in ("give", "ask", "give_assets"):
        assert form.fill({field: "9" * 30}).send().status == 422

    sent, again = too_much.form("Offer these terms").fill({"ask_assets": 20}).send().agree(), form.send(rival.client)
    assert (sent.path, WORDS in sent.html) == (Trade.objects.get().get_absolute_url(), False)
    assert (again.status, again.boxes) == (422, [WORDS])


def test_each_person_sees_only_the_answers_that_are_theirs(master, player, rival):
    trade = propose(player, rival, give=["砲艇"], ask_assets=20)
    people = (player, rival, master)
    assert [answers(each, trade) for each in people] == [["withdraw", "counter"], ["accept", "decline", "counter"], []]
    assert ticked(open_page(rival.client, trade.get_absolute_url())) == [("ask", player.item("砲艇").pk)]

    trades.accept_trade(rival.call, trade, 1)
    player.sail()
    assert [answers(each, trade) for each in people] == [["withdraw"], ["withdraw", "counter"], ["approve", "reject"]]
    assert "砲艇 is at sea" in open_page(master.client, trade.get_absolute_url()).html


def test_accepting_from_a_stale_page_shows_the_new_terms_and_keeps_the_words(player, rival):
    trade = propose(player, rival, give=["砲艇"], ask_assets=20)
    stale = open_page(rival.client, trade.get_absolute_url()).form("accept").fill({"text": WORDS})
    open_page(player.client, trade.get_absolute_url()).form("counter").fill({"ask_assets": 77}).send().agree()

    page = stale.send()
    assert "The terms have changed" in page.failure
    assert ("Worth 77" in page.html, WORDS in page.boxes) == (True, True)
    assert "Awaiting approval" in page.form("accept").send().agree().html


def test_an_answer_to_a_finished_trade_hands_the_words_back(master, player, rival):
    trade = agree(player, rival, give_assets=1)
    page = open_page(player.client, trade.get_absolute_url())
    open_page(master.client, trade.get_absolute_url()).form("reject").fill({"text": "だめです。"}).send()
    for button in ("withdraw", "counter"):
        late = page.form(button).fill({"text": WORDS}).send()
        assert ("This trade is over" in late.failure, late.boxes) == (True, [WORDS])
    assert "Trade rejected" in open_page(rival.client, reverse("trades", args=[rival.fleet.pk])).html


def test_the_pages_cost_the_same_for_many_trades_items_and_counter_offers(world, player, rival):
    approve(world, agree(player, rival, give_assets=1))
    trade, client = propose(player, rival, give=["砲艇"]), rival.client

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (reverse("trades", args=[trade.partner_id]), trade.get_absolute_url()):
                assert client.get(path).status_code == 200
        return len(captured)

    few = queries()
    approve(world, agree(rival, player, give=["水兵", "短艇"]))
    propose(rival, player, give_assets=1)
    trades.counter_trade(player.call, trade, 1, give=list(player.fleet.items.filter(price__gt=0)), text=WORDS)
    assert queries() == few
