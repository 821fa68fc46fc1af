"""A stop of a void is made good once."""

import pytest

from campaign.models import Event
from fleet.corrections import adjust_fleet
from fleet.models import Account
from fleet.rulings import void_ruling
from logbook import rulings
from market import market
from market.models import Lot
from rules import Refusal
from tests.api.client import Api
from tests.cast import World
from tests.pages.reading import open_page
from tests.support.races import race

DONE = "That has been compensated already."


def stop_a_void(world):
    """Void a gift of two boats that are at sea by now. Each is a stop, which suggests charging its price."""
    player, master = world.player, world.master
    gift = adjust_fleet(master.call, player.found(), "贈り物", give=[world.entry("測量艇").spec] * 2)
    player.sail("１【測量艇】\n２【測量艇】")
    void_ruling(master.call, gift, "誤り")
    return gift


@pytest.fixture
def gift(world):
    return stop_a_void(world)


@pytest.fixture
def price(world):
    return world.entry("測量艇").price


def card(person, fleet):
    """For each stop, the address at which it is compensated, or else what the card says of it."""
    page = open_page(person.client, fleet.port_thread.get_absolute_url())
    (stops,) = (each for each in page.root.all("ul") if each["class"] == "stops")
    return [next((each["href"] or each.text for each in stop.all("a", "span")), "") for stop in stops.all("li")]


def form_at(person, path):
    return open_page(person.client, path).form("Make the correction").fill({"reason": "代金"})


def test_two_masters_who_compensate_for_one_stop_charge_it_once(player, master, master2, gift, price):
    first, second = card(master, player.fleet)
    forms, assets = [form_at(person, first) for person in (master, master2, master)], player.fleet.assets

    sent = [form.send() for form in forms]

    assert player.fleet.assets == assets - price
    assert [DONE in page.failure for page in sent] == [False, True, True]
    assert "代金" in sent[1].boxes
    assert card(master, player.fleet) == ["Compensated", second]
    assert card(player, player.fleet) == ["Compensated", ""]
    assert DONE in open_page(master.client, first).root.text


def test_voiding_a_compensation_opens_its_stop_again(player, master, gift, price, void):
    stops, assets = card(master, player.fleet), player.fleet.assets
    form_at(master, stops[1]).send()

    void(Event.objects.filter(kind="fleet.adjusted").latest("pk"))

    assert (card(master, player.fleet), player.fleet.assets) == (stops, assets)
    form_at(master, stops[1]).send()
    assert (card(master, player.fleet), player.fleet.assets) == ([stops[0], "Compensated"], assets - price)


def test_an_item_at_which_two_voids_stopped_is_bought_back_once(world, player, rival, master, void):
    player.sail()
    found = player.is_told(loot=(world.entry("群島の藍染").spec,))
    concluded = rulings.conclude_voyage(master.call, player.voyage)
    rival.reach_market(price_die=0)
    market.sell_items(player.call, player.fleet, [player.item("群島の藍染")])
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())
    void(concluded)
    void(found)
    page = open_page(master.client, player.voyage.get_absolute_url())
    one, other = (link["href"] for link in page.root.all("a") if link.text == "Compensate")

    form_at(master, one).send()

    assert DONE in open_page(master.client, other).root.text


def test_a_stop_that_an_earlier_release_stored_is_compensated_once(player, master, gift, price):
    stopped = Event.objects.get(kind="ruling.void_stopped")
    fleet = {"fleet_id": player.fleet.pk, "fleet": player.fleet.name}
    stopped.data = {
        "stops": [
            {"obstacle": "at_sea", **fleet, "what": "測量艇", "amount": price, "item_id": player.item("測量艇").pk},
            {"obstacle": "spent", **fleet, "what": "資産", "amount": 3, "item_id": None},
        ]
    }
    stopped.save()
    del stopped.cause.data["sheets"]
    stopped.cause.save()
    assets, (first, second) = player.fleet.assets, card(master, player.fleet)

    for form in [form_at(master, first), form_at(master, first)]:
        form.send()

    assert (card(master, player.fleet), player.fleet.assets) == (["Compensated", second], assets - price)
    assert "資産 falls short by 3" in open_page(master.client, second).root.text


def test_a_preview_offers_no_compensation_before_there_is_a_void(world, player, master):
    gift = adjust_fleet(master.call, player.found(), "贈り物", give=[world.entry("測量艇").spec])
    player.sail("１【測量艇】")

    page = open_page(master.client, f"/rulings/{gift.pk}/")

    assert "is at sea with 測量艇" in page.root.text
    assert "Compensate" not in [link.text for link in page.root.all("a")]


def test_a_program_compensates_once_and_can_read_which_stops_are_open(player, rival, master, gift):
    api, assets = Api(master), player.fleet.assets
    first, _second = api.get(f"rulings/{gift.pk}/void/stops")["stops"]
    stop = {"event_id": first["event_id"], "number": first["number"]}
    charge = {"reason": "代金", "changes": {"assets": -first["stop"]["amount"]}}
    path = f"fleets/{player.fleet.pk}/adjustments"

    made = api.post(path, **charge, compensates=stop)

    assert api.refusal("POST", path, **charge, compensates=stop) == (409, "already_compensated")
    assert api.refusal("POST", path, **charge, compensates=stop | {"number": 3})[1] == "no_such_stop"
    elsewhere = f"fleets/{rival.found().pk}/adjustments"
    assert api.refusal("POST", elsewhere, **charge, compensates=stop | {"number": 2})[1] == "no_such_stop"
    assert player.fleet.assets == assets - first["stop"]["amount"]
    stops = api.get(f"rulings/{gift.pk}/void/stops")["stops"]
    assert [each["compensation_event_id"] for each in stops] == [made["id"], None]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_compensations_that_are_sent_at_the_same_moment_are_made_once():
    world = World()
    stop_a_void(world)
    stop, assets = (Event.objects.get(kind="ruling.void_stopped"), 1), world.player.fleet.assets

    def by(master):
        return lambda: adjust_fleet(
            master.call, world.player.fleet, "代金", changes={Account.ASSETS: -1}, compensates=stop
        )

    answers = race(by(world.master), by(world.master2))

    assert [each.code for each in answers if isinstance(each, Refusal)] == ["already_compensated"]
    assert world.player.fleet.assets == assets - 1
