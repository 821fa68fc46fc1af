"""Installing, opening, updating and exporting packs."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from administration.campaigns import start_campaign
from campaign.models import Member
from campaign.writing import Caller, new_key
from fleet.moves import catalog
from tests.pages.reading import open_page
from tests.world.setting_out import REEF, choose, install, on_offer, prepared, set_out, told
from tests.world.telling import place
from world.atlas import entries, kept_entries
from world.expeditions import expeditions, offer_expedition, open_expedition
from world.models import AtlasEntry, InstalledPack, Script
from world.packs import Installation, export_pack, install_pack, open_pack, read_for

pytestmark = pytest.mark.usefixtures("english")


def names(found):
    return sorted(found.values_list("name", flat=True))


def test_an_installed_pack_is_opened_by_no_one_and_then_only_by_who_opens_it(world, master, master2, player):
    install(master)
    assert names(entries(master.viewer)) == names(entries(player.viewer)) == ["礁の漁師"]
    assert not kept_entries(master.viewer).exists()
    assert names(catalog(master.viewer).filter(name__startswith="礁の")) == ["礁の櫂"]
    assert "礁に門が" not in master.client.get(prepared(world).get_absolute_url()).text

    open_pack(master2.call, InstalledPack.objects.get())
    assert (kept_entries(master2.viewer).count(), kept_entries(master.viewer).count()) == (6, 0)
    assert [each.outline.key for each in expeditions(master2.viewer) if each.is_opened] == ["gull", "cask", "eel"]


def test_only_a_master_installs_and_a_broken_pack_leaves_nothing(master, player, refused):
    with refused("masters_only"):
        install(player)
    with refused("bad_pack"):
        install(master, REEF.replace("go: home}", "go: hom}"))
    with refused("secret_in_entry"):
        install(master, REEF.replace("網を繕う人々。", '"[secret=master]密輸[/secret]"'))
    assert (InstalledPack.objects.count(), AtlasEntry.objects.count()) == (0, 0)


def test_an_update_changes_what_is_new_and_leaves_a_voyage_under_way_alone(world, master, player, rival):
    install(master)
    player.found(), rival.found()
    set_out(player)
    newer = (
        REEF.replace("門の奥から櫂の音", "門の奥から歌声")
        .replace("key: sequel", "key: other")
        .replace("price: 8", "price: 9")
    )
    planned = Installation(master.viewer, read_for(master.viewer, newer.encode()))
    assert (planned.is_update, planned.counts["new_entries"], planned.dropped_titles) == (True, 0, ["漁師の返礼"])
    scripts = Script.objects.count()
    install(master, newer)

    set_out(rival)
    for person in (player, rival):
        choose(person, "漁師に施す")
    assert (told(player)[-1], told(rival)[-1]) == ("門の奥から櫂の音がする。", "門の奥から歌声がする。")
    assert (on_offer(rival), Script.objects.count() - scripts, world.entry("礁の櫂").price) == (["other"], 2, 9)


def test_an_entry_of_the_masters_own_with_the_same_name_is_used_and_left_alone(master, player):
    own = place(master, "環の礁", row=9, text="私の礁")
    install(master)
    player.found()
    assert (set_out(player).location, AtlasEntry.objects.get(name="環の礁").text) == (own, "私の礁")


def test_an_export_holds_only_what_was_opened_and_installs_in_another_campaign(world, master, refused):
    install(master)
    assert "環の礁" not in export_pack(master.viewer, world.campaign).text
    open_expedition(master.call, prepared(world))
    with refused("not_your_entry"):
        export_pack(master.viewer, world.campaign)
    open_pack(master.call, InstalledPack.objects.get())
    file = export_pack(master.viewer, world.campaign).content

    other = Member.objects.get(campaign=start_campaign(master.user, new_key(), name="Far", language="en").campaign_id)
    install_pack(Caller(other), file)
    before = read_for(master.viewer, REEF.encode())
    after = read_for(other, file)
    assert after.expeditions[0].steps == before.expeditions[0].steps
    assert {each.name: each.details for each in after.entries} == {each.name: each.details for each in before.entries}
    assert expeditions(other).count() == 4


def test_the_page_previews_a_pack_without_spoilers_and_names_the_line_of_a_problem(world, master):
    def upload(text):
        sent = {"file": SimpleUploadedFile("reef.yaml", text.encode())}
        return master.client.post(f"/campaigns/{world.campaign_id}/packs/new/", sent, headers={"accept-language": "en"})

    broken = upload(REEF.replace("start: shore", "start: shor"))
    line = REEF.splitlines().index("    start: shore") + 1
    assert (broken.status_code, f"{line}" in broken.text, "Nearest: shore" in broken.text) == (422, True, True)

    preview = open_page(master.client, upload(REEF).url)
    assert ("環の礁の門" in preview.html, "隠れ潟" in preview.html) == (True, False)
    preview.form("Install the pack").send()
    assert InstalledPack.objects.get().name == "珊瑚礁"


def test_an_expedition_that_an_update_dropped_comes_back_with_the_next_unless_a_master_withheld_it(world, master):
    without = REEF.replace("key: sequel", "key: other").replace("key: gull", "key: tern")
    install(master)
    offer_expedition(master.call, prepared(world, "gull"), offered=False)
    install(master, without)
    assert not prepared(world, "sequel").is_offered
    install(master)
    assert [prepared(world, key).is_offered for key in ("sequel", "gull", "other")] == [True, False, False]
