"""A voyage on an expedition plays on as it began, whatever becomes of the atlas."""

from dataclasses import replace

import pytest

from logbook import entries
from logbook.expeditions import sail_free, take_expedition
from tests.archive.moving import Moved, exported
from tests.cast import ASSETS, TWO_BOATS
from tests.world.setting_out import REEF, choose, install, prepared, set_out, told
from tests.world.telling import tell
from world.models import AtlasEntry, FormerDetails, HeldMark, InstalledPack
from world.packs import open_pack
from world.preparing import change_atlas_entry, delete_atlas_entry

pytestmark = pytest.mark.usefixtures("english")

WELL = """
format: fleet-voyage-pack
version: 1
name: Well
language: en
marks: [{name: Luck, lasts: 2}]
tables:
  - {name: Bucket, rows: [{text: Old bucket., effects: [{table: Bottom}]}]}
  - {name: Bottom, rows: [{text: Old bottom., effects: [{assets: 3}, {mark: Luck}]}]}
projects: [{name: Winch, goal: 1, done: {text: Old winch.}}]
expeditions:
  - key: well
    title: The well
    start: rim
    steps: &steps
      rim:
        choices:
          - {label: Draw, effects: [{table: Bucket}, {progress: Winch}], go: home}
          - {label: Climb, check: standard, tiers: [{target: 1, success: {effects: [{table: Bucket}]}}], go: home}
      home: {end: {dsp: 0}}
encounters: [{key: spring, title: A spring, rows: [7], start: rim, steps: *steps}]
"""
NEW_WELL = WELL.replace("Old", "New").replace("assets: 3", "assets: 9").replace("lasts: 2", "lasts: 5")


@pytest.fixture(autouse=True)
def fleets(player, rival):
    player.found(), rival.found()


def test_an_update_reaches_no_table_project_or_mark_of_a_voyage_under_way(world, master, player, rival):
    install(master, WELL)
    take_expedition(player.call, player.fleet, prepared(world, "well").pk)
    world.roll(3, 4, 3, 4)
    install(master, WELL.replace("Old", "Middling"))
    install(master, NEW_WELL)
    entries.set_sail(player.call, player.voyage, TWO_BOATS)
    take_expedition(rival.call, rival.fleet, prepared(world, "well").pk)
    world.roll(3, 4, 3, 4)
    entries.set_sail(rival.call, rival.voyage, TWO_BOATS)
    choose(player, "Draw"), choose(rival, "Draw")

    assert told(player) == ["Old bucket.", "Old bottom.", "Old winch."]
    assert told(rival) == ["New bucket.", "New bottom.", "New winch."]
    assert (player.fleet.assets, rival.fleet.assets) == (ASSETS + 3, ASSETS + 9)
    assert [held.voyages_left for held in HeldMark.objects.filter(entry__name="Luck")] == [2, 5]


def sail_to_the_spring(player):
    sail_free(player.call, player.fleet)
    player.world.roll(3, 4, 3, 4)
    entries.set_sail(player.call, player.voyage, TWO_BOATS)


def test_a_check_keeps_its_tables_too_but_a_ruling_by_hand_uses_the_new_ones(master, player):
    install(master, WELL)
    sail_to_the_spring(player)
    install(master, NEW_WELL)
    open_pack(master.call, InstalledPack.objects.get())
    choose(player, "Climb")
    tell(player, "+Table Bottom")
    assert told(player) == ["Old bucket.", "Old bottom.", "New bottom."]


def test_what_only_an_old_table_names_cannot_be_deleted_while_a_voyage_has_that_table(master, player, refused):
    install(master, WELL)
    sail_to_the_spring(player)
    install(master, WELL.replace(", effects: [{table: Bottom}]", ""))
    open_pack(master.call, InstalledPack.objects.get())
    with refused("entry_in_use"):
        delete_atlas_entry(master.call, AtlasEntry.objects.get(name="Bottom"))


def test_only_a_change_keeps_a_former_version_and_an_archive_carries_it(world, master):
    install(master, WELL), install(master, WELL)
    assert not FormerDetails.objects.exists()
    install(master, NEW_WELL)
    Moved(exported(world.campaign))
    bottoms = AtlasEntry.objects.filter(name="Bottom")
    assert [entry.details_at(1).rows[0].text for entry in bottoms] == ["Old bottom."] * 2


def meet_the_raiders(player):
    choose(player, "漁師に施す", "待ち受ける")
    return foe_of(player)


def foe_of(player):
    fleet = player.voyage.battle.met.foe.fleet
    return len(fleet.units), max(fleet.base_values.values())


@pytest.mark.parametrize("template", ["true", "false"])
def test_a_voyage_under_way_meets_the_foe_that_it_began_with(master, player, rival, template, audited):
    reef = REEF.replace("template: true", f"template: {template}")
    install(master, reef)
    set_out(player)
    install(master, reef.replace("砲艇×2", "砲艇×3").replace("arms: 2", "arms: 7"))
    set_out(rival)
    assert (meet_the_raiders(player), meet_the_raiders(rival)) == ((2, 2), (3, 7))


def test_an_edit_waits_for_the_end_of_an_expeditions_battle(master, player, rival):
    install(master, REEF.replace("template: true", "template: false"))
    open_pack(master.call, InstalledPack.objects.get())
    set_out(player)
    meet_the_raiders(player)
    raiders = AtlasEntry.objects.get(name="礁荒らし")
    change_atlas_entry(
        master.call, raiders, replace(raiders.details, base_values=dict.fromkeys(raiders.details.base_values, 7))
    )
    assert foe_of(player) == (2, 2)

    tell(player, "＋敵逃走")
    set_out(rival)
    assert (meet_the_raiders(rival), raiders.meetings.count()) == ((2, 7), 1)
