"""An import changes only what its table speaks of, and can be taken back."""

from dataclasses import replace

from campaign.models import Event
from fleet import catalog
from fleet.moves import catalog as entries
from tests.api.client import Api
from tests.fleet.house.pages import page_of
from tests.pages.reading import open_page

CONFIRM, VOID = "Import these changes", "Void this import"


def paste(master, text):
    return page_of(master, "catalog_import").form("Preview the changes").fill({"text": text}).send()


def specs(person):
    return {entry.name: entry.spec for entry in entries(person.viewer)}


def send(master, text, **options):
    return Api(master).post(f"campaigns/{master.member.campaign_id}/catalog/import", text=text, **options)


def test_a_column_that_the_table_lacks_leaves_entries_as_they_are(master):
    before = specs(master)

    paste(master, "name,kind,price\n砲艇,ship,30\n黒真珠,treasure,31").form(CONFIRM).send()

    assert before["砲艇"].description
    assert specs(master) == before | {
        "砲艇": replace(before["砲艇"], price=30),
        "黒真珠": replace(before["黒真珠"], price=31),
    }


def test_an_empty_cell_of_a_column_that_is_there_does_clear_a_value(world, master):
    send(master, "name,kind,price,power\n砲艇,ship,30,")

    assert (world.entry("砲艇").power, world.entry("砲艇").crew) == (0, 4)


def test_an_entry_that_loses_its_price_goes_off_sale(world, master):
    send(master, "name,kind,price\n砲艇,ship,非売品")

    assert (world.entry("砲艇").purchasable, world.entry("砲艇").crew) == (False, 4)


def test_a_chart_that_becomes_something_else_drops_what_only_charts_have(world, master):
    send(master, "name,kind,price\n古い海図,treasure,4")

    assert (world.entry("古い海図").chart_shift, world.entry("古い海図").chart_place) == (0, None)


def test_the_preview_names_the_columns_that_are_skipped_and_those_that_stay(world, master):
    table = "|No.|名称|種別|価格|入手先|\n|1|短艇|船舶|3|港|"

    text = paste(master, table).root.text
    answer = Api(master).post(f"campaigns/{world.campaign_id}/catalog/import/preview", text=table)

    assert "are skipped: No., 入手先" in text
    assert "keep their" in text
    assert (answer["skipped_columns"], answer["columns"]) == (["No.", "入手先"], ["name", "kind", "price"])


def test_a_bad_pasted_table_stays_in_the_box_with_its_row_and_column(master):
    before, table = specs(master), "\t名称\t種別\t価格\n\t筏\t船舶\t3\n\t艀\t船舶\t時価"

    page = paste(master, table)

    assert "Row 3, column D (価格)" in page.failure
    assert table in page.html
    assert specs(master) == before


def test_the_api_takes_a_file_or_text_but_not_both_or_neither(world, master):
    path = f"campaigns/{world.campaign_id}/catalog/import"
    for body in ({}, {"text": "name,kind,price\na,ship,1", "file": "YQ=="}):
        assert "file_or_text" in Api(master).send("POST", path, body).content.decode()


def test_voiding_an_import_puts_the_catalogue_back_once(world, master, player):
    before = specs(master)
    preview = paste(master, "name,kind,price,description\n砲艇,ship,30,\n筏,ship,1,新顔")
    open_page(master.client, f"{preview.path}?replace").form(CONFIRM).send()
    assert len(specs(master)) == 2
    imported = Event.objects.get(kind="catalog.imported")
    assert VOID not in page_of(player, "catalog").html

    page = page_of(master, "void_catalog_import", imported.pk)
    assert page.path in page_of(master, "catalog").html
    assert f"Price: 30 → {before['砲艇'].price}" in page.root.text
    form = page.form(VOID).fill({"reason": "別のファイルだった"})
    assert form.send(player.client).failure.startswith("Only a Master")
    assert "was voided" in form.send().html
    assert "done only once" in form.send().html

    assert specs(master) == before
    again = Api(master).send("POST", f"catalog-imports/{imported.pk}/void", {"reason": "再"})
    assert again.json()["code"] == "cannot_void"
    assert world.mismatches() == []


def test_what_was_changed_after_an_import_stays_when_it_is_voided(world, master):
    before, api = specs(master), Api(master)
    imported = send(master, "name,kind,price\n砲艇,ship,30\n短艇,ship,31\n筏,ship,1\n艀,ship,2")
    catalog.change_catalog_entry(master.call, world.entry("短艇"), replace(world.entry("短艇").spec, name="端艇"))
    send(master, "name,kind,price\n艀,ship,5")
    path = f"catalog-imports/{imported['id']}/void"

    preview = api.post(f"{path}/preview")
    assert sorted(preview["staying"]) == sorted(["短艇", "艀"])
    api.post(path, reason="誤り", seen=preview["version"])

    after = specs(master)
    assert (after["砲艇"], after["端艇"].price, after["艀"].price) == (before["砲艇"], 31, 5)
    assert not {"筏", "短艇"} & set(after)


def test_imports_can_be_voided_one_after_another_back_to_the_start(master):
    before = specs(master)
    imports = [send(master, f"name,kind,price\n砲艇,ship,{price}\n筏,ship,{price}") for price in (30, 31)]

    for each in reversed(imports):
        Api(master).post(f"catalog-imports/{each['id']}/void", reason="誤り")

    assert specs(master) == before


def test_a_void_whose_preview_is_out_of_date_is_refused(master):
    imported = send(master, "name,kind,price\n筏,ship,1")
    form = page_of(master, "void_catalog_import", imported["id"]).form(VOID).fill({"reason": "誤り"})
    send(master, "name,kind,price\n艀,ship,1")

    assert form.send().failure
    assert "筏" in specs(master)


def test_an_import_that_kept_no_record_of_the_old_entries_cannot_be_voided(master):
    imported = send(master, "name,kind,price\n砲艇,ship,30")
    Event.objects.filter(pk=imported["id"]).update(data={"added": [], "changed": ["砲艇"], "removed": []})

    answer = Api(master).send("POST", f"catalog-imports/{imported['id']}/void", {"reason": "誤り"})
    assert answer.json()["code"] == "cannot_void"
    assert "/void/" not in page_of(master, "catalog").html
