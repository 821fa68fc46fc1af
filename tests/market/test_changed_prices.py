from dataclasses import replace

from django.urls import reverse

from fleet.catalog import change_catalog_entry, delete_catalog_entry
from fleet.models import Fleet
from tests.cast import ASSETS
from tests.pages.reading import open_page


def shop(player):
    return open_page(player.client, reverse("shop", args=[player.found().pk]))


def raise_the_gunboat(world):
    entry = world.entry("砲艇")
    change_catalog_entry(world.master.call, entry, replace(entry.spec, price=30))


def test_a_price_changed_under_an_open_shop_is_charged_only_once_it_was_seen(world, player):
    order = shop(player).form("Buy").fill({f"buy_{world.entry('砲艇').pk}": 2})
    raise_the_gunboat(world)
    warned = order.send()
    assert "now costs 60, not 42" in warned.failure
    assert player.fleet.assets == ASSETS
    warned.form("Buy").send().agree()
    assert player.fleet.assets == ASSETS - 60


def test_a_change_to_something_else_stops_no_order(world, player):
    order = shop(player).form("Buy").fill({f"buy_{world.entry('短艇').pk}": 1})
    raise_the_gunboat(world)
    order.send().agree()
    assert player.fleet.assets == ASSETS - 7


def test_an_entry_withdrawn_meanwhile_does_not_silently_drop_out_of_the_order(world, player, master):
    order = shop(player).form("Buy").fill({f"buy_{world.entry(name).pk}": 1 for name in ("砲艇", "短艇")})
    delete_catalog_entry(master.call, world.entry("砲艇"))
    assert "now costs 7, not 28" in order.send().failure
    assert player.fleet.assets == ASSETS


def test_a_recruit_costs_what_the_page_said(world, player):
    hiring = shop(player).form("Recruit").fill({"recruits": 5})
    world.set_rules(recruit_price=3)
    assert "now costs 15, not 5" in hiring.send().failure


def test_an_application_is_not_sent_at_prices_that_its_page_did_not_show(world, player):
    founding = open_page(player.client, reverse("found_fleet", args=[world.campaign_id])).form("Apply")
    typed = {"name": "暁", "leader": "提督", "flagship": "あけぼの", f"buy_{world.entry('砲艇').pk}": 1}
    raise_the_gunboat(world)
    warned = founding.fill(typed).send()
    assert "now costs 30, not 21" in warned.failure
    assert not Fleet.objects.exists()
    warned.form("Apply").send()
    assert player.fleet.name == "暁"
