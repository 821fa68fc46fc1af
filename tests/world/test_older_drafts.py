"""Drafts from when an outcome had a field for each effect."""

from importlib import import_module

from django.apps import apps

from forum.drafts import drafts_of, save_draft
from rules.voyage.terms import Kind
from rules.world.effect_lines import read_outcome
from world.effects import catalog_of


def migrated(user, place, fields):
    save_draft(user, "old", place, {name: [str(value)] for name, value in fields.items()}, text="…")
    import_module("forum.migrations.0010_draft_effects_as_lines").write_lines(apps, None)
    return {name: values[0] for name, values in drafts_of(user).get().fields.items()}


def test_a_rulings_fields_become_lines_in_its_boxes(master, player):
    player.found()
    find = {"name": "星の盤", "kind": "equipment", "price": 30, "wit": 2, "crew": "", "description": "縁が欠けている"}
    old = {"text": "波が高い。", "effects-assets": 5, "effects-find_kind": "treasure", "target_0": 9}
    old |= {"success_0-text": "真珠だ。", "success_0-loot": "黒真珠×2", "success_0-promised_dsp": 1}
    old |= {f"success_0-find_{name}": value for name, value in find.items()}
    old |= {"failure_0-damage": "1D6", "failure_0-hit": player.item("砲艇").pk}

    fields = migrated(master.user, "/actions/9/#id_text", old)

    success = read_outcome(fields.pop("success_0-text"), catalog_of(master.viewer))
    pearls, found, promised = success.effects
    assert (success.text, [spec.name for spec in pearls.specs], promised.amount) == ("真珠だ。", ["黒真珠"] * 2, 1)
    disc = found.specs[0]
    assert (disc.name, disc.kind, disc.price, disc.wit) == ("星の盤", Kind.EQUIPMENT, 30, 2)
    assert disc.description == "縁が欠けている"
    assert fields == {"text": "波が高い。\n＋資産 5", "target_0": "9", "failure_0-text": "＋損害 1D6 砲艇"}


def test_an_award_keeps_its_own_numbers_and_its_loot_becomes_a_line(master):
    fields = migrated(master.user, "/tables/9/award/#id_text", {"text": "", "assets": 5, "loot": "水兵"})
    assert fields == {"text": "＋入手 水兵", "assets": "5"}


def test_an_adjustment_still_has_its_fields(master):
    assert migrated(master.user, "/fleets/9/adjust/#id_reason", {"loot": "水兵"}) == {"loot": "水兵"}
