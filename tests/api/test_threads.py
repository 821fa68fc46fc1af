import base64

import pytest

from administration.members import remove_member
from forum.posts import post_comment
from forum.rolls import roll_ids
from forum.threads import start_thread
from tests.images import plain


@pytest.fixture
def thread(master):
    return start_thread(master.call, "tavern", "酒場", "いらっしゃい").post.thread


def say(client, thread, text, **fields):
    return f"posts/{client.post(f'threads/{thread.pk}/posts', text=text, **fields)['post_id']}"


def test_only_a_bots_post_is_marked_on_the_page(thread, player, as_player):
    mark = '<span class="chip">ボット</span>'
    post_comment(player.call, thread, "手で書いた")
    assert player.client.get(thread.get_absolute_url()).text.count(mark) == 0
    say(as_player, thread, "自動で書いた")
    assert player.client.get(thread.get_absolute_url()).text.count(mark) == 1


def test_a_new_thread_takes_a_voice_and_a_picture(world, as_master, as_player):
    picture = {"file": base64.b64encode(plain()).decode(), "alt": "看板"}
    fields = {"kind": "tavern", "title": "錨亭", "text": "開店です。", "voice": "店主", "attachments": [picture]}
    threads = f"campaigns/{world.campaign_id}/threads"

    post = as_player.get(f"posts/{as_master.post(threads, **fields)['post_id']}")

    assert (post["voice"], [each["alt"] for each in post["attachments"]], post["by_bot"]) == ("店主", ["看板"], True)
    assert as_player.refusal("POST", threads, **fields) == (403, "not_your_voice")


def test_a_secret_part_and_roll_reach_others_only_once_revealed(thread, as_player, as_rival):
    path = say(as_player, thread, "乾杯 [secret]毒入りだ[/secret] [[S1D6]]")
    own, theirs = as_player.get(path), as_rival.get(path)
    assert ("毒入り" in own["source"], len(own["rolls"])) == (True, 1)
    assert ("毒入り" in str(theirs), theirs["rolls"], theirs["source"]) == (False, [], None)
    assert [roll["record"] for roll in as_rival.all(f"threads/{thread.pk}/rolls")] == [None]

    (audience,) = [passage["audience"] for passage in own["passages"] if passage["audience"]]
    assert as_rival.refusal("POST", f"{path}/reveal", audience_id=audience["id"]) == (400, "invalid")
    as_player.post(f"{path}/reveal", audience_id=audience["id"])
    assert "毒入り" in as_rival.get(path)["text"]


def test_an_edit_of_a_secret_part_shows_nothing_to_the_others(thread, as_player, as_rival):
    path = say(as_player, thread, "乾杯[secret]毒[/secret]")
    before = as_rival.get(path)
    as_player.send("PATCH", path, {"text": "乾杯[secret]薬[/secret]", "seen": as_player.get(path)["version"]})

    assert as_rival.get(path) == before
    assert [len(client.get(f"{path}/history")["wordings"]) for client in (as_player, as_rival)] == [2, 1]
    assert as_player.refusal("PATCH", path, text="古い版から", seen=1) == (409, "stale_edit")


def test_a_picture_is_for_the_posts_readers_and_goes_when_it_is_hidden(thread, rival, as_master, as_player, as_rival):
    picture = {"file": base64.b64encode(plain()).decode(), "alt": "赤い旗"}
    path = say(as_player, thread, "見て", attachments=[picture], reader_ids=[rival.member.pk], for_masters=True)
    file = f"pictures/{as_rival.get(path)['attachments'][0]['picture_id']}"
    assert as_rival.send("GET", file)["Content-Type"] == "image/webp"

    as_master.post(f"{path}/hide", reason="不適切")
    hidden = as_rival.get(path)
    assert (hidden["removal"], hidden["text"], hidden["attachments"]) == ("hidden", "", [])
    assert as_rival.refusal("GET", file) == (404, "not_found")


def test_a_preview_names_the_readers_and_rolls_nothing(thread, as_player):
    preview = as_player.post(f"threads/{thread.pk}/posts/preview", text="**乾杯** [[2D6]]", for_masters=True)
    assert (preview["reader_names"], preview["commands"], list(roll_ids(thread))) == (["the Masters"], ["2D6"], [])
    assert "<strong>乾杯</strong>" in preview["passages"][0]["html"]


def test_reading_marks_nothing_until_asked(world, master, thread, as_player):
    first, path = thread.posts.get(), f"threads/{thread.pk}"
    post_comment(master.call, thread, "もう一杯")
    assert (len(as_player.all(f"{path}/posts")), as_player.get(path)["unread_count"]) == (2, 2)

    as_player.post(f"{path}/read", up_to_post_id=first.pk)
    assert as_player.get(path)["first_unread_number"] == 2
    as_player.post(f"campaigns/{world.campaign_id}/read")
    assert as_player.get(path)["unread_count"] == 0


def test_search_folds_kana_and_keeps_to_its_filters(world, player, thread, as_player, as_rival):
    say(as_player, thread, "ラム酒を頼む")
    say(as_rival, thread, "ラム酒は品切れ")
    path = f"campaigns/{world.campaign_id}/search"
    assert len(as_rival.all(path, q="ﾗﾑ")) == 2
    assert [post["text"] for post in as_rival.all(path, q="ラム", author_id=player.member.pk)] == ["ラム酒を頼む"]


def test_rotating_the_seed_lets_each_roll_be_checked(player, thread, as_master, as_player):
    say(as_player, thread, "[[2D6]]")
    path = f"threads/{thread.pk}"
    assert [(roll["seed"], roll["verified"]) for roll in as_player.all(f"{path}/rolls")] == [(None, None)]

    as_master.post(f"{path}/rotate-seed")
    assert [roll["verified"] for roll in as_player.all(f"{path}/rolls")] == [True]
    assert as_player.get(f"{path}/roll-log") == player.client.get(f"/{path}/rolls.json").json()


def test_a_locked_thread_takes_only_a_masters_words(thread, as_master, as_player):
    as_master.post(f"threads/{thread.pk}/lock")
    assert as_player.refusal("POST", f"threads/{thread.pk}/posts", text="開けて") == (403, "thread_locked")
    assert as_master.get(say(as_master, thread, "閉店", voice="店主"))["voice"] == "店主"


def test_a_logbook_entry_takes_a_picture(player, as_player):
    path = f"voyages/{player.sail().pk}/entries"
    fields = {
        "text": "【入江を探索する】",
        "attachments": [{"file": base64.b64encode(plain()).decode(), "alt": "入江"}],
    }

    assert len(as_player.post(f"{path}/preview", **fields)["declarations"]) == 1
    post = as_player.get(f"posts/{as_player.post(path, **fields)['post_id']}")

    assert [each["alt"] for each in post["attachments"]] == ["入江"]


def test_a_list_of_readers_that_has_shrunk_to_nobody_posts_nothing(thread, master, rival, as_player):
    remove_member(master.call, rival.member)
    for readers in ([], [rival.member.pk]):
        for path in (f"threads/{thread.pk}/posts", f"threads/{thread.pk}/posts/preview"):
            assert as_player.send("POST", path, {"text": "密約", "reader_ids": readers}).status_code == 400
    assert thread.posts.count() == 1
    assert as_player.get(say(as_player, thread, "相談", reader_ids=[], for_masters=True))["audience"]["masters"]
