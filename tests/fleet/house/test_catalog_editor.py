from dataclasses import replace

from django.db import connection
from django.test.utils import CaptureQueriesContext

from fleet import catalog
from fleet.catalog import search_catalog
from fleet.models import CatalogEntry
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from tests.cast import World
from tests.fleet.house.pages import page_of

ADD = "Add to the catalogue"


def test_changing_and_removing_entries_leaves_owned_items_and_voyages_alone(world, master, player):
    player.sail()
    gunboat, boat = world.entry("砲艇"), world.entry("短艇")
    form = (
        page_of(master, "catalog_entry", gunboat.pk).form("Save").fill({"name": "重砲艇", "power": "-9", "crew": "40"})
    )
    assert form.send(player.client).failure.startswith("Only a Master")
    assert form.send().failure == ""
    removal = page_of(master, "catalog_entry", boat.pk).form("Remove from the catalogue")
    assert removal.send(player.client).failure.startswith("Only a Master")
    removal.send()
    assert "done only once" in removal.send().html

    assert world.entry("重砲艇").spec == replace(gunboat.spec, name="重砲艇", power=-9, crew=40)
    assert not CatalogEntry.objects.filter(name="短艇").exists()
    assert (player.item("砲艇").spec, player.item("短艇").spec) == (gunboat.spec, boat.spec)
    assert "重砲艇" not in player.client.get(player.voyage.get_absolute_url()).content.decode()
    assert world.mismatches() == []


def test_a_copy_keeps_every_field_but_needs_another_name(world, master):
    original = CatalogEntry.objects.exclude(chart_place=None).first()
    form = page_of(master, "new_catalog_entry", query=f"?copy={original.pk}").form(ADD)
    assert "Another entry is named" in form.fill({"name": " ".join(original.name)}).send().failure
    form.send()
    assert world.entry(f"{original.name} (copy)").spec == replace(original.spec, name=f"{original.name} (copy)")


def test_every_mistake_in_an_entry_is_named_at_once_and_the_words_are_kept(master, refused):
    typed = {"name": "【筏】", "price": "9" * 30, "chart_shift": "1", "description": "丸太"}
    page = page_of(master, "new_catalog_entry").form(ADD).fill(typed).send()
    assert all(label in page.failure for label in ("Name:", "Price:", "Added to the place roll:"))
    assert "丸太" in page.boxes
    with refused("bad_item"):
        catalog.add_catalog_entry(master.call, ItemSpec("筏", Kind.SHIP, -1))


def test_an_edit_is_stale_only_if_that_entry_changed_and_survives_its_removal(world, master, master2, refused):
    gunboat, boat = world.entry("砲艇"), world.entry("短艇")
    first, second = (page_of(master, "catalog_entry", entry.pk).form("Save") for entry in (gunboat, boat))
    catalog.change_catalog_entry(master2.call, boat, replace(boat.spec, price=8))
    assert first.fill({"price": "1"}).send().failure == ""
    assert "changed after you opened it" in second.fill({"price": "1"}).send().failure
    with refused("other_campaign"):
        catalog.delete_catalog_entry(World("other-").master.call, boat)
    catalog.delete_catalog_entry(master2.call, boat)
    second.fill({"price": "1"}).send().form(ADD).send()
    assert world.entry("短艇").price == 1


def test_players_search_by_words_kind_and_source_in_a_fixed_number_of_queries(player):
    def names(*args, **filters):
        return [entry.name for entry in search_catalog(player.viewer, *args, **filters)]

    assert names("砲　後ずさる") == ["砲艇"]
    assert names(kind=Kind.SHIP, purchasable=False) == ["幽霊艀"]
    counts = []
    for query, shown in (("?q=幽霊艀&kind=nonsense&page=99", False), ("", True)):
        with CaptureQueriesContext(connection) as queries:
            page = page_of(player, "catalog", query=query)
        counts.append(len(queries))
        assert ("幽霊艀" in page.html, "伝馬船" in page.html, "Add an entry" in page.html) == (True, shown, False)
    assert counts[0] == counts[1]
