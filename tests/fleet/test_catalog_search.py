"""Finding entries and names in the database, however the entries got there."""

from dataclasses import replace
from importlib import import_module

from django.apps import apps
from django.db.migrations.state import ProjectState
from django.urls import reverse

from fleet.catalog import add_catalog_entry, change_catalog_entry, search_catalog
from fleet.catalog_import import import_catalog
from fleet.catalog_search import entries_named_in
from fleet.models import CatalogEntry
from rules.voyage.items import CatalogFile, ItemSpec
from rules.voyage.terms import Kind
from rules.world.atlas import EntryKind
from tests.fleet.stocking import stock
from tests.pages.reading import open_page
from tests.world.telling import prepare
from world.effects import catalog_of


def found(person, words):
    return [entry.name for entry in search_catalog(person.viewer, words)]


def suggested(person, sources, typed):
    path = reverse("suggest_names", args=[person.world.campaign_id])
    return person.client.get(path, {"in": sources, "q": typed}).json()["names"]


def test_a_search_follows_each_change_to_an_entry(world, master):
    spec = ItemSpec("ジャンク", Kind.SHIP, 9)
    add_catalog_entry(master.call, spec)
    assert found(master, "じゃんく") == ["ジャンク"]
    change_catalog_entry(master.call, world.entry("ジャンク"), spec := replace(spec, name="ダウ"))
    assert (found(master, "じゃんく"), found(master, "だう")) == ([], ["ダウ"])
    import_catalog(master.call, CatalogFile([replace(spec, description="ラテンセイル")]))
    assert found(master, "らてんせいる") == ["ダウ"]


def test_the_migration_makes_older_entries_searchable(master):
    before = list(CatalogEntry.objects.values())
    CatalogEntry.objects.update(folded_name="", search_text="")
    # A migration's models hold plain strings where the site's hold terms.
    import_module("fleet.migrations.0008_fill_catalog_search").fill(ProjectState.from_apps(apps).apps, None)
    assert list(CatalogEntry.objects.values()) == before


def test_a_text_names_entries_in_any_spelling(master):
    named = entries_named_in(master.viewer, "竜涎香を2つと、砲 艇を買う")
    assert {entry.name for entry in named} == {"龍涎香", "砲艇"}


def test_an_effect_finds_the_closest_spelling_and_the_classes_of_flagship(master):
    for name in ("いかだ", "イカダ"):
        add_catalog_entry(master.call, ItemSpec(name, Kind.SHIP, 1))
    named = catalog_of(master.viewer).named
    assert [named(typed).name for typed in ("ｲｶﾀﾞ", "いかだ", "竜涎香")] == ["イカダ", "いかだ", "龍涎香"]
    assert (named("イかだ"), named("乙級").power) == (None, 180)


def test_a_misspelt_correction_is_told_the_nearest_names(player, master):
    form = open_page(master.client, reverse("adjust", args=[player.found().pk])).form("Make the correction")
    assert "Nearest: 黒真珠" in form.fill({"loot": "黒真球", "reason": "補填"}).send().failure


def test_names_are_suggested_across_kana_and_never_by_a_description(world, master):
    stock(world, range(20))
    prepare(master, EntryKind.PERSON, "ガレーの墓場")
    prepare(master, EntryKind.PERSON, "灯台守", text="ガレーに詳しい。")
    assert suggested(master, "catalog", "がれー") == [f"ガレー{number:04}号" for number in range(8)]
    assert suggested(master, "person faction", "がれー") == ["ガレーの墓場"]
    assert suggested(master, "faction nonsense", "がれー") == []
    assert suggested(master, "catalog", "\0ガレー0019") == ["ガレー0019号"]


def test_a_hidden_entry_is_suggested_only_to_those_who_may_see_it(master, player):
    prepare(master, EntryKind.PERSON, "密輸人")
    assert (suggested(master, "person", "密輸"), suggested(player, "person", "密輸")) == (["密輸人"], [])
    assert "密輸人" not in suggested(player, "person", "")
