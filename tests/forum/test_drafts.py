import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from campaign.models import User
from forum import drafts
from forum.drafts import drafts_of
from tests.archive.sites import RELEASES, run, site_in, unpacked  # noqa: F401
from tests.forum.writers import board_thread
from web.pages import viewing_as_key
from web.unsent_forms import writer_of


def save(person, name, text, **options):
    drafts.save_draft(person.user, name, "box", {"text": [text]}, text=text, **options)


def texts(person):
    return sorted(draft.text for draft in drafts_of(person.user))


def test_a_stale_tab_overwrites_nothing_and_loses_nothing(player):
    save(player, "a.1", "first")
    save(player, "b.1", "newer", replaces=["a.1"])
    save(player, "c.1", "stale", replaces=["a.1"])
    assert texts(player) == ["newer", "stale"]


def test_a_draft_that_has_been_written_on_since_is_not_replaced(player):
    save(player, "a.2", "went on")
    save(player, "b.1", "branched", replaces=["a.1"])
    assert texts(player) == ["branched", "went on"]


def test_a_save_that_arrives_late_changes_nothing(player):
    save(player, "a.10", "later")
    save(player, "a.9", "earlier")
    assert texts(player) == ["later"]
    drafts.save_draft(player.user, "a.11", "box", None)
    save(player, "a.10", "later")
    assert texts(player) == []


def test_a_post_clears_its_own_draft_for_good_and_a_refusal_does_not(player):
    url = reverse("comment", args=[board_thread(player).pk])
    save(player, "a.1", "mine")
    save(player, "b.1", "elsewhere")
    player.client.post(url, {"text": "[secret]", "draft": "a.1"})
    assert texts(player) == ["elsewhere", "mine"]

    player.client.post(url, {"text": "mine!", "draft": ["a.1", "late.3"]})
    save(player, "late.3", "mine!", replaces=["a.1"])
    assert texts(player) == ["elsewhere"]


def test_a_master_viewing_as_the_player_cannot_reach_their_drafts(world, player, master):
    save(player, "a.1", "未完の手紙")
    client = master.client
    session = client.session
    session[viewing_as_key(world.campaign_id)] = player.member.pk
    session.save()

    asked = [{"writer": writer_of(who.user), "place": "box"} for who in (player, master)]
    answers = [client.get(reverse("sync_drafts"), query) for query in asked]
    assert (answers[0].status_code, answers[1].json()["drafts"]) == (403, [])
    assert "未完の手紙" not in client.post(reverse("drafts"), {"draft": "a.1"}, follow=True).text
    assert "未完の手紙" in player.client.get(reverse("drafts")).text


def test_a_draft_that_cannot_be_stored_gets_a_message_and_replaces_nothing(player):
    sound = {"token": "b", "revision": 1, "place": "box", "fields": {"text": ["x"]}, "replaces": ["a.1"]}
    save(player, "a.1", "kept", page="javascript:alert(1)")
    faults = [
        *({"fields": fields} for fields in ({"text": ["\x00"]}, {"\x00": []}, {"\ud800": []}, {"text": "x"}, [])),
        {"fields": {"text": ["x" * 500_000]}},
        {"text": "x" * 100_001},
        {"place": "\x00"},
        {"token": "a b"},
        {"revision": 2**40},
        {"files": {"image0": "a"}},
        {"key": "k" * 65},
    ]
    for written in ["", "[]", "[" * 100_000, *(json.dumps(sound | fault) for fault in faults)]:
        answer = player.client.post(reverse("sync_drafts"), {"writer": writer_of(player.user), "draft": written})
        assert (answer.status_code, bool(answer.json()["message"])) == (422, True), written[:80]
    assert [(draft.text, draft.page) for draft in drafts_of(player.user)] == [("kept", "")]


def test_at_the_limit_a_draft_without_words_gives_way_and_words_never_do(player, refused, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    for name, text in [("a.1", "one"), ("b.1", ""), ("c.1", "two"), ("c.2", "two more")]:
        save(player, name, text)
    with refused("too_many_drafts"):
        save(player, "d.1", "three")
    assert texts(player) == ["one", "two more"]


def test_starting_a_campaign_clears_the_draft_of_its_introduction(master):
    save(master, "a.1", "霧の海")

    master.client.post(
        reverse("new_campaign"), {"name": "群島", "description": "霧の海", "language": "ja", "draft": "a.1"}
    )

    assert texts(master) == []


@pytest.mark.slow
def test_drafts_of_single_boxes_are_migrated_with_their_voice_and_readers(site_in, tmp_path):  # noqa: F811
    boxes = {
        "/threads/9/comment/#comment_text": "voice=%E6%8F%90%E7%9D%A3&npc=&to=masters&to=3",
        "/posts/9/edit/#edit_text": "seen=2",
        "/actions/9/rule/#id_success_0-text": "",
        "/actions/9/rule/#id_failure_4-text": "",
        "/tables/9/moves/attack/#move-attack-3-text": "",
        "/campaigns/9/absence/#id_pause_note": "",
    }
    with site_in(unpacked(RELEASES[1], tmp_path)):
        old = MigrationExecutor(connection).loader.project_state(("forum", "0002_keep_folded_text_plain")).apps
        rows = old.get_model("forum", "Draft").objects
        demos = rows.get()
        for number, (place, choices) in enumerate(boxes.items()):
            rows.create(user_id=demos.user_id, token=f"t{number}", place=place, text="言葉", choices=choices)
        rows.create(user_id=demos.user_id, token="posted")

        run("migrate", "--skip-checks")

        found = drafts_of(User.objects.get(pk=demos.user_id)).order_by("pk")
        assert [(draft.place.partition("#")[2], draft.fields) for draft in found] == [
            ("comment_text", {"text": [demos.text]}),
            ("comment_text", {"text": ["言葉"], "voice": ["提督"], "npc": [""], "to": ["masters", "3"]}),
            ("edit_text", {"text": ["言葉"], "seen": ["2"]}),
            ("id_success_0-text", {"success_0-text": ["言葉"]}),
            ("id_text", {"failure_4-text": ["言葉"]}),
            ("move-attack-3-text", {"text": ["言葉"]}),
            ("id_pause_note", {"pause_note": ["言葉"]}),
        ]
