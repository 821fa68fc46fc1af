"""Wherever a person types the name of a thing, either kana and the variant kanji find it, and a tie finds nothing."""

from importlib import import_module

import pytest
from django.apps import apps

from fleet.catalog import search_catalog
from fleet.forms import LootFields
from logbook.matching import Matcher
from logbook.parser import parse
from market.audit import audit_lots
from market.bazaar import LotSearch, lot_page
from market.models import Lot
from rules.text import fold, fold_name
from rules.voyage.formation import Slot
from rules.voyage.inventory import read_inventory
from rules.voyage.items import ItemSpec
from rules.voyage.naming import units_named
from rules.voyage.terms import Kind
from tests.market.dealing import sell
from tests.tables.sitting import Sitting

SPECS = [ItemSpec(name, Kind.SHIP, 1) for name in ("ガレオン", "髙波丸", "いかだ", "イカダ", "イカ")]
KNOWN = {fold_name(spec.name): spec for spec in SPECS}


def as_loot(typed):
    form = LootFields({"loot": typed})
    form.offer_loot(KNOWN)
    return [spec.name for spec in form.items] if form.is_valid() else []


def in_a_list(typed):
    return [spec.name for spec, count in read_inventory(typed, KNOWN)[0] for _copy in range(count)]


def in_a_formation(typed):
    matcher = Matcher(dict(enumerate(SPECS)), None, {})
    matcher.match(parse(f"１【{typed}】", expects_formation=True).formation)
    return [SPECS[placement.item_id].name for placement in matcher.placements]


@pytest.mark.parametrize("read", [as_loot, in_a_list, in_a_formation])
def test_an_item_is_found_in_any_spelling_unless_two_are_equally_close(read):
    expected = {"がれおん": ["ガレオン"], "高波丸": ["髙波丸"], "いかだ": ["いかだ"], "ｲｶﾀﾞ": ["イカダ"], "イカだ": []}
    assert {typed: read(typed) for typed in expected} == expected


@pytest.mark.parametrize("read", [as_loot, in_a_list])
def test_several_items_are_found_on_one_line(read):
    assert read("がれおん×2、高波丸") == ["ガレオン", "ガレオン", "髙波丸"]


def test_a_declaration_names_a_unit_in_any_spelling_but_a_short_word_names_none():
    slots = [Slot(number, spec) for number, spec in enumerate(SPECS)]
    assert units_named([("attack", "がれおんと高波丸で攻撃する")], slots) == {0, 1}
    assert units_named([("attack", "ガレオンで、いかにも強そうに攻撃する")], slots) == {0}


def test_a_side_table_move_names_a_character_in_either_kana(world, player):
    sitting = Sitting(world, "contest")
    assert sitting.write(player, "【あん 判定 機敏 べん「腕相撲」】").kind == "table.moved"


def test_a_numbered_unit_is_found_in_any_spelling():
    matcher = Matcher({1: SPECS[0], 2: SPECS[0]}, None, {1: 1, 2: 2})
    matcher.match(parse("１【がれおん 2】", expects_formation=True).formation)
    assert [placement.item_id for placement in matcher.placements] == [2]


def test_the_catalogue_and_the_bazaar_are_searched_in_any_spelling(world, player):
    player.reach_market("龍涎香")
    sell(player, "龍涎香")
    assert [entry.name for entry in search_catalog(player.viewer, "竜涎香")] == ["龍涎香"]
    assert len(lot_page(player.viewer, LotSearch(words="竜涎香")).listings) == 1

    item = Lot.objects.get().item
    Lot.objects.update(search_text=fold(f"{item.name}\n{item.description}\n{item.found_place}"))
    import_module("market.migrations.0002_search_across_kana").fold_again(apps, None)
    assert len(lot_page(player.viewer, LotSearch(words="竜涎香")).listings) == 1
    assert list(audit_lots(world.campaign)) == []
