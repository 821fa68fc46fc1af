"""Who knows which entry of the atlas, and how they come to."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from administration.members import unmake_master
from campaign.members import view_as
from campaign.models import Campaign
from fleet.guests import change_guest, hand_over_guest, introduce_guest
from fleet.models import Guest
from fleet.rulings import void_ruling
from forum.threads import change_thread
from rules.world.atlas import EntryKind
from tests.forum.threads.board import say, start
from tests.images import BLUE, plain
from tests.pages.reading import Page, open_page
from tests.world.telling import foe, mark, place, prepare, sail_home, table, tell
from world.atlas import discoverers, entries, entries_matching
from world.atlas_pages import history_of
from world.links import posts_linking
from world.models import AtlasEntry
from world.preparing import change_atlas_entry, delete_atlas_entry, publish_atlas_entry, share_atlas_entry

pytestmark = pytest.mark.usefixtures("english", "audited")

TRUTH = "骨は鯨のものではない"
EVERYONE = {"master", "master2", "player", "rival"}


@pytest.fixture
def isle(master):
    return place(master, text="白い肋骨の浜。", masters_text=TRUTH)


def who(world, test):
    return {name for name in EVERYONE if test(getattr(world, name))}


def knowers(world, entry):
    return who(world, lambda person: person.client.get(entry.get_absolute_url()).status_code == 200)


def readers_of(world, entry, words):
    return who(world, lambda person: words in person.client.get(entry.get_absolute_url()).text)


def links_in(person, post):
    page = open_page(person.client, post.thread.get_absolute_url())
    return [(link.text, link["href"]) for link in page.root.all("a") if link["class"] == "entry-link"]


def test_an_entry_is_its_masters_own_until_it_is_shared_and_again_once_it_is_not(world, master, master2, isle):
    assert knowers(world, isle) == {"master"}

    page = open_page(master.client, isle.get_absolute_url())
    page = page.form("share").fill({"masters": master2.member.pk}).send()
    assert readers_of(world, isle, TRUTH) == {"master", "master2"}
    change_atlas_entry(master2.call, isle, text="泉がある。")

    page.form("share").fill({"masters": []}).send()
    assert knowers(world, isle) == {"master"}


def test_only_a_keeper_changes_an_entry_and_only_a_master_can_be_made_one(master, master2, player, isle, refused):
    publish_atlas_entry(master.call, isle)
    for change in (
        lambda: change_atlas_entry(master2.call, isle, text="書き換え"),
        lambda: share_atlas_entry(master2.call, isle, [master2.member]),
        lambda: delete_atlas_entry(master2.call, isle),
    ):
        with refused("not_your_entry"):
            change()
    with refused("not_a_master"):
        share_atlas_entry(master.call, isle, [player.member])
    assert master2.client.get(reverse("edit_atlas_entry", args=[isle.pk])).status_code == 404


def test_a_master_who_steps_down_leaves_their_entries_to_another(world, master, master2):
    cove = place(master2, "隠し入江")
    unmake_master(master.call, master2.member)
    assert knowers(world, cove) == {"master"}


@pytest.mark.parametrize(("line", "known_to"), [("鯨骨島", {"master", "player"}), ("鯨骨島 全員", EVERYONE)])
def test_a_discovery_is_for_one_fleet_or_for_all_and_a_void_hides_it_again(world, master, player, isle, line, known_to):
    voyage = player.sail()
    ruling = tell(player, f"島影が見えた。\n＋発見 {line}")

    assert knowers(world, isle) == readers_of(world, isle, isle.text) == known_to
    assert who(world, lambda person: isle.name in person.client.get(voyage.get_absolute_url()).text) == known_to
    assert readers_of(world, isle, TRUTH) == {"master"}
    void_ruling(master.call, ruling, "見間違い")
    assert knowers(world, isle) == {"master"}


def test_a_spectator_reads_what_all_know_and_no_more(master, isle):
    Campaign.objects.update(open_to_spectators=True)
    hidden, missing = (Client().get(reverse("atlas_entry", args=[pk])) for pk in (isle.pk, isle.pk + 1))
    assert hidden.status_code == missing.status_code != 200
    publish_atlas_entry(master.call, isle)
    page = Client().get(isle.get_absolute_url())
    assert (isle.text in page.text, TRUTH in page.text) == (True, False)


def test_who_knew_a_place_first_stays_secret_once_all_know_it(world, master, master2, player, rival, isle):
    for person, line in ((player, "＋発見 鯨骨島"), (rival, "＋地名 鯨骨島")):
        person.sail()
        tell(person, line)
    viewers = {name: getattr(world, name).viewer for name in EVERYONE}
    viewers |= {"keeper as player": view_as(master.viewer, player.viewer)}
    viewers |= {"master2 as player": view_as(master2.viewer, player.viewer)}

    told = {name for name, viewer in viewers.items() if discoverers(viewer, [isle])[isle.pk] == player.fleet}

    assert told == {"master", "player", "keeper as player"}
    assert discoverers(rival.viewer, [isle]) == {isle.pk: rival.fleet}
    assert {name for name, viewer in viewers.items() if history_of(viewer, isle).count() == 2} == told


def test_no_refusal_tells_of_an_entry_that_another_master_keeps(master2, player, isle, refused):
    player.sail()
    with refused("unknown_entry") as caught:
        tell(player, "＋発見 鯨骨", master2)
    assert isle.name not in caught.value.message
    with refused("unknown_entry") as caught:
        tell(player, "＋発見 鯨骨")
    assert isle.name in caught.value.message

    namesake = place(master2, isle.name)
    assert list(entries(master2.viewer)) == [namesake]


def test_a_keeper_cannot_tell_that_a_secret_mark_is_on_their_own_fleet(master, master2):
    curse = mark(master, "呪い", secret=True)
    share_atlas_entry(master.call, curse, [master2.member])
    fleet = master.sail().fleet
    paths = [curse.get_absolute_url(), reverse("marks_ledger", args=[fleet.pk])]

    def read(person):
        return [next(open_page(person.client, path).root.all("main")).text for path in paths]

    before = {person: read(person) for person in (master, master2)}
    tell(master, "＋称号 呪い")

    assert read(master) == before[master]
    assert all(now != then for now, then in zip(read(master2), before[master2], strict=True))


def test_a_name_after_an_at_sign_links_its_entry_for_those_who_know_it(master, player, isle):
    post = say(player, start(master), "@鯨骨島へ向かう。")
    assert (links_in(master, post), links_in(player, post)) == ([("@鯨骨島", isle.get_absolute_url())], [])
    publish_atlas_entry(master.call, isle)
    assert links_in(player, post) == links_in(master, post)


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("＠鯨骨島", ["鯨骨島"]),
        ("@鯨骨島の浜から@鯨骨島へ", ["鯨骨島の浜", "鯨骨島"]),
        ("**@Reef**, then @reef.", ["Reef", "Reef"]),
        ("@Reefer", []),
        ("pilot@Reef", []),
        ("`@鯨骨島`", []),
        ("鯨骨島", []),
    ],
)
def test_the_longest_whole_name_is_linked(master, player, text, linked):
    places = {name: place(master, name, public=True) for name in ("鯨骨島", "鯨骨島の浜", "Reef")}
    post = say(player, start(master), text)
    assert [href for _text, href in links_in(player, post)] == [places[name].get_absolute_url() for name in linked]


def test_a_link_outlasts_a_new_name_but_a_name_that_was_never_seen_links_nothing(master, player):
    isle = place(master, "仮の名")
    change_atlas_entry(master.call, isle, name="鯨骨島")
    publish_atlas_entry(master.call, isle)
    post = say(player, start(master), "@仮の名 @鯨骨島")
    change_atlas_entry(master.call, isle, name="竜骨島")
    assert links_in(player, post) == [("@鯨骨島", isle.get_absolute_url())]


def test_an_entry_lists_the_posts_in_which_its_reader_sees_it_linked(master, player, rival, isle):
    publish_atlas_entry(master.call, isle)
    place(master, "鯨骨島の浜", public=True)
    thread = start(master)
    for_all = say(rival, thread, "@鯨骨島は遠い。")
    in_a_part = say(master, thread, "噂がある。[secret=player]@鯨骨島に行け。[/secret]")
    whispered = say(master, thread, "@鯨骨島で待つ。", to=player)
    say(rival, thread, "@鯨骨島の浜は近い。")

    assert posts_linking(player.viewer, isle) == [whispered, in_a_part, for_all]
    assert posts_linking(rival.viewer, isle) == [for_all]


def test_an_entry_lists_the_voyages_that_touched_it_without_what_is_void(master, player, rival, isle):
    player.sail()
    tell(player, "＋地名 鯨骨島\n＋領有")
    rival.sail()
    void_ruling(master.call, tell(rival, "＋領有 鯨骨島"), "届かない")

    page = open_page(rival.client, isle.get_absolute_url())
    story = [line.text for line in page.root.all("p") if line["class"] == "fact"]
    assert story == ["player船団 has raised its flag over 鯨骨島.", "This place is 鯨骨島."]
    assert player.voyage.thread.title in page.html


@pytest.mark.parametrize(
    ("words", "finders"),
    [("鯨骨", EVERYONE), ("肋骨 浜", EVERYONE), ("ものではない", {"master"}), ("肋骨 ものではない", {"master"})],
)
def test_a_search_looks_only_in_what_the_searcher_may_read(world, master, isle, words, finders):
    assert who(world, lambda person: entries_matching(person.viewer, words).exists()) == {"master"}
    publish_atlas_entry(master.call, isle)
    link = f'href="{isle.get_absolute_url()}"'
    for name in ("search", "atlas"):
        path = reverse(name, args=[world.campaign_id])
        assert who(world, lambda person, path=path: link in person.client.get(path, {"q": words}).text) == finders


def test_a_picture_is_seen_by_whoever_knows_its_entry_even_from_their_cache(world, master, player, isle):
    path = reverse("atlas_picture", args=[isle.pk])

    def upload(person, **options):
        return person.client.post(path, {"file": SimpleUploadedFile("isle.png", plain(**options))}).status_code

    assert upload(master) == 302
    player.sail()
    ruling = tell(player, "＋発見 鯨骨島")
    assert who(world, lambda person: person.client.get(path).status_code == 200) == {"master", "player"}
    assert upload(player, colour=BLUE) == 422
    cached = {"If-None-Match": player.client.get(path)["ETag"]}
    assert player.client.get(path, headers=cached).status_code == 304

    void_ruling(master.call, ruling, "見間違い")
    assert player.client.get(path, headers=cached).status_code == 404
    assert upload(master, colour=BLUE) == 302
    assert master.client.get(path, headers=cached).status_code == 200


def test_an_npc_fleet_shows_its_units_once_it_is_met_and_their_numbers_once_they_are_scouted(master, player, rival):
    pirates = foe(master, units="水雷艇")
    publish_atlas_entry(master.call, pirates)

    def units():
        page = open_page(rival.client, pirates.get_absolute_url())
        lists = [each for each in page.root.all("ul") if "foes" in each["class"]]
        return [" ".join(each.text.split()) for each in lists]

    assert units() == []
    player.sail()
    tell(player, "＋敵出現 黒帆団")
    assert units() == ["Enemy A Its numbers are not scouted."]
    tell(player, "＋偵察 2")
    assert units() == ["Enemy A (水雷艇) Power 10 Attack 15 Defence 13"]


def test_a_table_is_never_made_known_and_what_a_fleet_has_met_is_never_deleted(master, player, isle, refused):
    with refused("never_shown"):
        publish_atlas_entry(master.call, table(master, "漂流物", "1-2 樽だ。"))
    player.sail()
    tell(player, "＋発見 鯨骨島")
    sail_home(player)
    with refused("entry_in_use"):
        delete_atlas_entry(master.call, isle)


def test_the_public_text_takes_no_secret_part(master, refused):
    with refused("secret_in_entry"):
        prepare(master, EntryKind.PAGE, "伝説", text="表[secret]裏[/secret]")


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *((kind, {}) for kind in ("place", "faction", "person", "page", "mark")),
        ("npc_fleet", {"units": "砲艇×2：照準器"}),
        ("project", {"outcome": "完成した。\n＋費用 3\n＋入手 山砲"}),
        ("table", {"rows": "1-2 樽だ。\n＋資産 1"}),
    ],
)
def test_each_kind_is_written_on_its_form_and_saved_again_unchanged(world, master, kind, typed):
    path, typed = f"{reverse('new_atlas_entry', args=[world.campaign_id])}?kind={kind}", {"name": "霧笛", **typed}
    form = replace(open_page(master.client, path).form("Save"), action=path)
    assert set(form.fields) >= {*typed, "masters_text"}
    assert form.fill(typed).send().failure == ""
    written = AtlasEntry.objects.get()

    open_page(master.client, reverse("edit_atlas_entry", args=[written.pk])).form("Save").send()

    saved = AtlasEntry.objects.get()
    assert (saved.kind, saved.version, saved.details) == (kind, 2, written.details)


def test_an_edit_of_what_has_changed_meanwhile_shows_both_wordings_first(master, isle):
    form = open_page(master.client, reverse("edit_atlas_entry", args=[isle.pk])).form("Save")
    change_atlas_entry(master.call, isle, text="先の文。")

    stale = form.fill({"text": "後の文。"}).send()
    assert (stale.status, "先の文。" in stale.html, "後の文。" in stale.boxes) == (422, True, True)
    stale.form("Save").send()
    assert AtlasEntry.objects.values_list("text", "masters_text").get() == ("後の文。", TRUTH)


def test_a_guest_is_a_person_whose_entry_follows_the_guest(world, master, master2, player, refused):
    introduce_guest(master.call, "水先人", profile="無口。", notes="密偵である")
    guest = Guest.objects.get()
    entry = guest.atlas_entry
    change_atlas_entry(master.call, entry, masters_text=TRUTH)
    change_guest(master.call, guest, name="老水先人", profile="よく喋る。")
    hand_over_guest(master.call, guest, master2.member)

    assert readers_of(world, entry, "老水先人") == readers_of(world, entry, "よく喋る。") == EVERYONE
    assert readers_of(world, entry, "密偵である") == readers_of(world, entry, TRUTH) == {"master2"}
    old_page = player.client.get(f"/guests/{guest.pk}/")
    assert entry.get_absolute_url() in [link["href"] for link in Page(None, old_page).root.all("a")]
    with refused("edited_elsewhere"):
        change_atlas_entry(master2.call, entry, name="別人")


def test_a_reference_page_is_a_page_that_keeps_its_thread(world, master, player):
    thread = start(master, "海の掟", "旗を見たら挨拶する。", kind="reference")
    change_thread(master.call, thread, "港の掟")
    entry = AtlasEntry.objects.get()

    assert (entry.kind, entry.name) == (EntryKind.PAGE, "港の掟")
    assert readers_of(world, entry, "旗を見たら挨拶する。") == EVERYONE
    assert "旗を見たら挨拶する。" in player.client.get(f"/threads/{thread.pk}/").text
    assert links_in(player, say(player, thread, "@海の掟")) == [("@海の掟", entry.get_absolute_url())]
