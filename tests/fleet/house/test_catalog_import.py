import codecs
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fleet import catalog, catalog_import
from fleet.moves import catalog as entries
from rules.voyage.items import CatalogFile, ItemSpec
from rules.voyage.terms import Kind
from tests.cast import signed_in
from tests.fleet.house.pages import page_of
from tests.pages.reading import open_page

CONFIRM = "Import these changes"
FILE = "名称,種別,価格,必要人数\n短艇,船舶,９,4\n筏,船舶,1,2\n".encode("cp932")


def upload(master, data, sender=None):
    form = page_of(master, "catalog_import").form("Preview the changes")
    return form.fill({"file": SimpleUploadedFile("品書き.csv", data)}).send(sender and sender.client)


def specs(person):
    return [entry.spec for entry in entries(person.viewer)]


def test_a_preview_changes_nothing_and_confirming_does_what_it_showed(world, master, player):
    before, boat, boat_id = specs(master), world.entry("短艇").spec, world.entry("短艇").pk
    preview = upload(master, FILE)
    assert "Price: 7 → 9" in preview.root.text
    assert ("筏" in preview.html, "伝馬船" in preview.html, specs(master)) == (True, False, before)
    form = preview.form(CONFIRM)
    assert "no longer kept" in form.send(player.client).html
    assert "1 added, 1 changed, 0 removed" in form.send().html
    assert "done only once" in form.send().html
    assert world.entry("短艇").spec == replace(boat, price=9)
    assert (world.entry("短艇").pk, len(specs(master))) == (boat_id, len(before) + 1)

    replacing = open_page(master.client, f"{preview.path}?replace")
    assert "伝馬船" in replacing.html
    replacing.form(CONFIRM).send()
    assert [spec.name for spec in specs(master)] == ["短艇", "筏"]


def test_a_stale_preview_is_refused_and_shown_afresh(world, master, master2):
    form = upload(master, FILE).form(CONFIRM)
    boat = world.entry("短艇")
    catalog.change_catalog_entry(master2.call, boat, replace(boat.spec, price=8))
    stale = form.send()
    assert "changed after you opened it" in stale.failure
    assert ("Price: 8 → 9" in stale.root.text, world.entry("短艇").price) == (True, 8)
    stale.form(CONFIRM).send()
    assert world.entry("短艇").price == 9


def test_a_bad_file_is_refused_by_row_and_column_and_nothing_is_imported(master, player, refused):
    before = specs(master)
    failure = upload(master, "名称,種別,価格\n筏,船舶,1\n櫂,装備,1.200\n帆,謎,2\n".encode()).failure
    assert "Row 3, column C (価格)" in failure
    assert "Row 4, column B (種別)" in failure
    assert "no items" in upload(master, "名称,種別,価格\n".encode()).failure
    assert "is empty" in upload(master, b"").failure
    assert upload(master, FILE, sender=player).failure.startswith("Only a Master")
    raft = ItemSpec("筏", Kind.SHIP, 1)
    with refused("name_taken"):
        catalog_import.import_catalog(master.call, CatalogFile([raft, raft]))
    with refused("masters_only"):
        catalog_import.import_catalog(player.call, CatalogFile([raft]))
    assert specs(master) == before


@pytest.mark.parametrize(("format", "start"), [("csv", codecs.BOM_UTF8), ("tsv", codecs.BOM_UTF16_LE), ("xlsx", b"PK")])
def test_an_export_with_a_name_like_a_formula_survives_a_round_trip(world, master, player, format, start):
    catalog.add_catalog_entry(master.call, ItemSpec("=1+1", Kind.SHIP, 1, description="@一行目\n二行目"))
    before, url = specs(master), reverse("catalog_export", args=[world.campaign_id, format])
    response = player.client.get(url)
    assert response.content.startswith(start)
    assert response["Content-Disposition"] == f'attachment; filename="catalog.{format}"'
    assert format != "csv" or b"\r\n'=1+1," in response.content
    assert signed_in(world.outsider).get(url).status_code == 404
    catalog.delete_catalog_entry(master.call, world.entry("=1+1"))
    assert "1 added, 0 changed, 0 removed" in upload(master, response.content).form(CONFIRM).send().html
    assert specs(master) == before
