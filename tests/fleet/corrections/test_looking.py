"""Looking at a ruling holds up no one, and a void's cost does not grow with what it undoes."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from fleet.corrections import adjust_fleet
from fleet.models import Account
from fleet.rulings import try_void, void_ruling
from fleet.voids import Voiding
from market import market, shop
from tests.cast import ASSETS, World
from tests.support.migrated import copy_migrated_database

PATIENCE = 20


def buy_while_a_master_looks():
    """The purchase is made by another connection, at the moment when the preview has undone all that it will."""
    world = World()
    player, run = world.player, Voiding.run
    gift = adjust_fleet(world.master.call, player.found(), "贈り物", changes={Account.ASSETS: 50})

    def buy():
        try:
            shop.recruit(player.call, player.fleet, 1)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere:

        def run_and_wait_for_a_purchase(voiding):
            run(voiding)
            elsewhere.submit(buy).result(PATIENCE)

        with mock.patch.object(Voiding, "run", run_and_wait_for_a_purchase):
            (sheet,) = try_void(world.master.viewer, gift).sheets

    assert [(change.before, change.after) for change in sheet.changes] == [(ASSETS + 50, ASSETS)]
    assert (player.fleet.assets, world.mismatches()) == (ASSETS + 49, [])
    void_ruling(world.master.call, gift, "誤り", seen=try_void(world.master.viewer, gift).fingerprint)
    assert (player.fleet.assets, world.mismatches()) == (ASSETS - 1, [])


def test_others_write_to_a_sqlite_file_while_a_master_looks(new_site):
    site = new_site()
    copy_migrated_database(site.data)

    site.python(f"from {__name__} import buy_while_a_master_looks; buy_while_a_master_looks()")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_others_write_to_postgresql_while_a_master_looks():
    buy_while_a_master_looks()


def queries_of(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


@pytest.mark.slow
@pytest.mark.parametrize("purchases", [2, 200])
def test_the_void_of_a_gift_takes_few_queries_however_much_it_paid_for(world, player, master, purchases):
    boat = world.entry("短艇")
    adjust_fleet(master.call, player.found(), "港税", changes={Account.ASSETS: -ASSETS})
    gift = adjust_fleet(master.call, player.fleet, "贈り物", changes={Account.ASSETS: purchases * boat.price})
    fleet, client, held = player.fleet, master.client, player.fleet.items.count()
    for _purchase in range(purchases):
        shop.buy_from_catalog(player.call, fleet, [(boat, 1)])

    assert queries_of(lambda: client.get(reverse("ruling", args=[gift.pk]))) <= 175
    assert queries_of(lambda: void_ruling(master.call, gift, "桁違い")) <= 80

    assert (player.fleet.assets, player.fleet.items.count(), world.mismatches()) == (0, held, [])


def test_the_void_of_many_finds_that_were_sold_takes_few_queries(world, player, master):
    player.sail()
    ruling = player.is_told(loot=(world.entry("群島の藍染").spec,) * 40)
    player.reach_market(price_die=0)
    for find in player.fleet.items.filter(name="群島の藍染"):
        market.sell_items(player.call, player.fleet, [find])

    assert queries_of(lambda: void_ruling(master.call, ruling, "桁違い")) <= 110

    assert (player.fleet.assets, world.mismatches()) == (ASSETS, [])
