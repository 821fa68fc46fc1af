"""Pages stay the same size as the catalogue and the atlas grow, and grow in proportion to a fleet's items."""

from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from fleet.models import CatalogEntry
from rules.world.atlas import EntryKind
from tests.fleet.stocking import enlarge, stock
from tests.pages.reading import open_page
from world.models import AtlasEntry

pytestmark = pytest.mark.slow


def cost(person, path, sent=None):
    """Return a page's queries, the entries of the catalogue that it loads, and its bytes."""
    client = person.client
    loading = mock.patch.object(CatalogEntry, "from_db", wraps=CatalogEntry.from_db)
    with CaptureQueriesContext(connection) as queries, loading as loaded:
        response = client.post(path, sent) if sent else client.get(path)
    assert response.status_code == 200, path
    return len(queries), loaded.call_count, len(response.content)


def test_pages_cost_the_same_with_100_entries_in_the_catalogue_and_with_10000(world, master, master2, player, rival):
    player.sail(entry="【砲艇を買う】")
    in_port, campaign = rival.found().pk, [world.campaign_id]
    pages = {
        "founding": (master2, reverse("found_fleet", args=campaign)),
        "shop": (rival, reverse("shop", args=[in_port])),
        "searching": (rival, reverse("shop", args=[in_port]), {"browse": 1, "shelf-words": "がれー000"}),
        "catalogue": (rival, reverse("catalog", args=campaign)),
        "correction": (master, reverse("adjust", args=[in_port])),
        "opening": (master, reverse("opening_balances", args=campaign), {"items": "砲艇×2", "add_one_off": 1}),
        "ruling": (master, reverse("rule_on_action", args=[player.actions[0].pk])),
        "npc_fleet": (master, reverse("new_atlas_entry", args=campaign) + "?kind=npc_fleet"),
        "names": (master, reverse("suggest_names", args=campaign) + "?in=catalog&q=がれー"),
    }
    stock(world, range(18))
    cost(*pages["ruling"])
    small = {name: cost(*page) for name, page in pages.items()}

    stock(world, range(18, 9918))
    people = (AtlasEntry(campaign_id=world.campaign_id, kind=EntryKind.PERSON, name=f"島民{n}") for n in range(1000))
    AtlasEntry.objects.bulk_create(people)
    for name, page in pages.items():
        queries, loaded, size = cost(*page)
        assert queries == small[name][0], name
        # A list reads one more entry than it shows, to know that it is cut.
        assert loaded <= small[name][1] + 1, name
        assert size <= small[name][2] * 1.02, name


def test_the_picker_grows_in_proportion_to_the_items(world, player):
    path, costs = reverse("formations", args=[player.found().pk]), []
    for start in (0, 30, 60):
        enlarge(world, player.fleet, range(start, start + 30))
        costs.append(cost(player, path))
    (queries, *others), (small, middle, large) = [each[0] for each in costs], [each[2] for each in costs]
    assert others == [queries, queries]
    assert large - middle <= (middle - small) * 1.02


def options_of(page, item):
    (select,) = (each for each in page.root.all("select") if each["name"] == f"item_{item.pk}")
    return [option["value"] for option in select.all("option")]


def test_a_large_fleet_is_formed_without_javascript(world, player):
    enlarge(world, player.found(), range(20))
    boat, sight, other = player.item("砲艇", 30), player.item("照準器"), player.item("照準器", 1)
    page = open_page(player.client, player.open().get_absolute_url())
    assert options_of(page, sight) == [""]

    listed = page.form(f"item_{sight.pk}").fill({f"item_{boat.pk}": "on", "text": "【島を調べる】"}).send()
    assert str(boat.pk) in options_of(listed, sight)
    moved_on = listed.form(f"item_{other.pk}").fill({f"item_{sight.pk}": boat.pk}).send()
    assert options_of(moved_on, sight) == ["", str(boat.pk)]
    assert "not one of the available choices" in moved_on.form("Set sail").fill({f"item_{other.pk}": 0}).send().failure

    moved_on.form("Set sail").send()
    assert list(player.voyage.formation.slots.values_list("item", "parent_item")) == [
        (sight.pk, boat.pk),
        (boat.pk, None),
    ]


def test_many_items_of_one_name_read_the_numbers_in_use_once(world, player):
    with CaptureQueriesContext(connection) as queries:
        fleet = player.found(order={"伝馬船": 12})
    assert list(fleet.items.filter(name="伝馬船").values_list("number", flat=True)) == list(range(1, 13))
    # Once for the flagship, and once for the boats.
    assert sum(query["sql"].startswith('SELECT "fleet_item"."number"') for query in queries) == 2
