from django.urls import reverse

from campaign.views.acting import lens_key
from forum.selectors.drafts import drafts_of
from forum.services.drafts import save_draft
from tests.forum.writers import board_thread


def texts(person):
    return sorted(draft.text for draft in drafts_of(person.user))


def test_a_stale_tab_overwrites_nothing_and_loses_nothing(player):
    save_draft(player.user, "a", "box", "first")
    save_draft(player.user, "b", "box", "newer", replaces=["a"])
    save_draft(player.user, "c", "box", "stale", replaces=["a"])
    assert texts(player) == ["newer", "stale"]


def test_a_post_clears_its_own_draft_for_good_and_a_refusal_does_not(player):
    url = reverse("comment", args=[board_thread(player).pk])
    save_draft(player.user, "a", "box", "mine")
    save_draft(player.user, "b", "box", "elsewhere")
    player.client.post(url, {"text": "[secret]", "draft": "a"})
    assert texts(player) == ["elsewhere", "mine"]

    player.client.post(url, {"text": "mine!", "draft": ["a", "late"]})
    save_draft(player.user, "late", "box", "mine!", replaces=["a"])
    assert texts(player) == ["elsewhere"]


def test_a_master_viewing_as_the_player_cannot_reach_their_drafts(world, player, master):
    save_draft(player.user, "a", "box", "未完の手紙")
    client = master.client
    session = client.session
    session[lens_key(world.campaign_id)] = player.member.pk
    session.save()

    answers = [client.get(reverse("sync_drafts"), {"writer": who.user.pk, "place": "box"}) for who in (player, master)]
    assert (answers[0].status_code, answers[1].json()["drafts"]) == (403, [])
    assert "未完の手紙" not in client.post(reverse("drafts"), {"draft": "a"}, follow=True).text
    assert "未完の手紙" in player.client.get(reverse("drafts")).text


def test_a_draft_that_cannot_be_stored_gets_a_message_and_replaces_nothing(player):
    sound = {"writer": player.user.pk, "token": "b", "place": "box", "text": "x", "replaces": "a"}
    save_draft(player.user, "a", "box", "kept", page="javascript:alert(1)")
    for bad in ({"text": "\x00"}, {"place": "\x00"}, {"token": "a b"}, {"text": "x" * 100_001}):
        assert player.client.post(reverse("sync_drafts"), sound | bad).status_code == 422
    assert [(draft.text, draft.page) for draft in drafts_of(player.user)] == [("kept", "")]


def test_starting_a_campaign_clears_the_draft_of_its_introduction(master):
    save_draft(master.user, "a", "box", "霧の海")

    master.client.post(
        reverse("new_campaign"), {"name": "群島", "description": "霧の海", "language": "ja", "draft": "a"}
    )

    assert texts(master) == []
