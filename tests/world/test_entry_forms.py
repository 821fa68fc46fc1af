"""Each kind of entry is written on its form, and saving that form again changes only what was touched."""

from dataclasses import replace

import pytest

from fleet.models import CatalogEntry
from rules.voyage.terms import Check
from rules.world.atlas import EntryKind
from rules.world.battles import Condition
from rules.world.marks import MarkRules
from rules.world.places import Place
from tests.pages.reading import open_page
from tests.world.telling import foe, mark, place, prepare, project, table, tell
from world.models import AtlasEntry
from world.npc_fleets import as_it_stands
from world.preparing import change_atlas_entry, delete_atlas_entry, share_atlas_entry

SAVE = {"en": "Save", "ja": "保存する"}
# What is typed for each kind, and a field of its details that is then changed, which has them all read again.
TYPED = {
    EntryKind.PLACE: ({"row": "2", "spot": "B3"}, {"row": 3}),
    EntryKind.FACTION: ({}, {}),
    EntryKind.PERSON: ({}, {}),
    EntryKind.PAGE: ({}, {}),
    EntryKind.NPC_FLEET: (
        {
            "units": "乙級：速射砲×２\r\n海賊船(改) 船舶 価格30 戦力9「黒い「帆」、赤い旗」",
            "wit": "5",
            "nerve": "at_half",
        },
        {"weak_spot": "船尾"},
    ),
    EntryKind.MARK: ({"lasts": "3", "check": "standard", "shared": "on"}, {"lasts": 4}),
    EntryKind.PROJECT: (
        {
            "outcome": "完成だ。\r\n\\＋αもある。\r\n＋費用 10、「塩, 粗」\r\n"
            "＋入手 円盤 価格1 → 山砲\r\n＋称号 「工房 2」 秘密"
        },
        {"goal": 5},
    ),
    EntryKind.TABLE: (
        {"rows": "１ー５ 海藻だ。\r\n\r\n\\100 本はある。\r\n6 ＋損害 1d3\r\n＋敵出現 海賊：砲艇×2"},
        {"dice": "1D6"},
    ),
}


def add(master, kind, typed):
    page = open_page(master.client, f"/campaigns/{master.world.campaign_id}/atlas/new/?kind={kind}")
    typed = {"name": "霧の記録", "masters_text": "裏の話。", **typed}
    assert typed.keys() <= {control["name"] for control in page.root.all("input", "textarea", "select")}
    form = page.form("Save").fill(typed)
    return replace(form, action=f"{page.path}?kind={kind}").send()


def edit(master, entry, typed, language="en"):
    """Send the entry's form with these fields changed, and return the entry as it then is."""
    page = open_page(master.client, f"/atlas/{entry.pk}/edit/", language)
    sent = page.form(SAVE[language]).fill(typed).send(**{"Accept-Language": language})
    assert sent.path == entry.get_absolute_url(), sent.failure
    return AtlasEntry.objects.get(pk=entry.pk)


@pytest.mark.parametrize("kind", EntryKind)
def test_an_entry_is_saved_and_comes_through_an_edit_in_either_language(master, kind):
    typed, change = TYPED[kind]
    assert add(master, kind, typed).failure == ""
    entry = AtlasEntry.objects.get(name="霧の記録", kind=kind)
    details = entry.details

    for language in SAVE:
        assert edit(master, entry, {}, language).details == details
        edited = edit(master, entry, change, language)
        assert (edited.masters_text, edited.details) == ("裏の話。", details and replace(details, **change))
        change_atlas_entry(master.call, entry, details)


@pytest.mark.parametrize(
    ("kind", "details"),
    [(EntryKind.PLACE, Place(2, 4, "B3")), (EntryKind.MARK, MarkRules(shared=True, lasts=3, check=Check.STANDARD))],
)
def test_the_fields_become_the_details(master, kind, details):
    add(master, kind, TYPED[kind][0])
    assert AtlasEntry.objects.get(name="霧の記録").details == details


@pytest.mark.parametrize(
    ("kind", "field", "typed", "named"),
    [
        (EntryKind.NPC_FLEET, "units", "砲艇\n水雷挺", "Nearest: 水雷艇"),
        (EntryKind.TABLE, "rows", "1 海藻\n3 樽", "Check the number 2"),
        (EntryKind.PROJECT, "outcome", "完成だ。\n＋発見 どこか", "nothing called “どこか”"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(master, kind, field, typed, named):
    page = add(master, kind, {field: typed})
    assert named in page.root.text
    assert {typed, "裏の話。"} <= set(page.boxes)
    assert not AtlasEntry.objects.filter(name="霧の記録").exists()


def test_effects_follow_an_entry_that_was_renamed(master):
    fame = mark(master, "名声")
    rolled, built = table(master, "噂", "1 凪。\n＋燃料 1\n2 ＋称号 名声 2"), project(master, "碑", "＋称号 名声")
    change_atlas_entry(master.call, fame, name="勇名")

    assert edit(master, rolled, {"dice": "1D2"}).details.rows[1].effects[0].entry_id == fame.pk
    assert edit(master, built, {"goal": "9"}).details.effects[0].entry_id == fame.pk


def test_the_texts_can_be_edited_although_an_entry_that_the_rows_name_is_gone(master):
    island = place(master)
    rolled = table(master, "噂", "1 ＋発見 鯨骨島")
    delete_atlas_entry(master.call, island)
    assert edit(master, rolled, {"masters_text": "古い噂。"}).masters_text == "古い噂。"


def test_a_place_keeps_a_faction_that_its_editor_cannot_see(master, master2):
    faction = prepare(master, EntryKind.FACTION, "影の商会")
    island = prepare(master, EntryKind.PLACE, "鯨骨島", Place(4, 2, faction_id=faction.pk))
    share_atlas_entry(master.call, island, [master2.member])

    assert "影の商会" not in open_page(master2.client, f"/atlas/{island.pk}/edit/").html
    assert edit(master2, island, {"danger": "5"}).details == Place(4, 5, faction_id=faction.pk)
    assert edit(master2, island, {"faction_id": ""}).details == Place(4, 5)


def test_an_edit_that_leaves_the_units_alone_leaves_their_losses(master, player):
    CatalogEntry.objects.filter(name="砲艇").update(description="小さい。\n速い。")
    pirates = foe(master)
    CatalogEntry.objects.filter(name="砲艇").update(price=99)
    player.sail()
    tell(player, "＋敵出現 黒帆団\n＋撃沈 A")

    edited = edit(master, pirates, {"wit": "7"})
    assert as_it_stands(edited).foe.state("A").condition is Condition.SUNK
    assert as_it_stands(edit(master, edited, {"units": "砲艇"})).foe.working == ["A"]
