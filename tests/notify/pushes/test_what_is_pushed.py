import pytest

from administration.members import remove_member
from campaign.kinds import NoticeReason
from campaign.models import User
from forum.models import Post, Removal, Thread
from forum.threads import start_thread
from notify import notices, tasks
from notify.models import Subscription
from notify.push_devices import choose_pushes
from tests.forum.threads.board import read, say, start

CHOICES = "/accounts/notifications/"


def test_a_move_is_urgent_and_opens_the_voyage_at_the_move(player, phone, later):
    player.sail()
    later()
    player.is_offered(7)
    notices.catch_up()
    tasks.send_pushes()

    assert phone.requests[-1].headers["Urgency"] == "high"
    push = phone.take()[-1]
    assert (push["title"], push["path"]) == ("Your move · 試験海域", f"{player.voyage.get_absolute_url()}#latest")
    assert later(hours=1) == []
    assert [push["title"] for push in later(days=3)] == ["Reminder · 試験海域"]


def test_a_later_push_counts_what_it_replaces_and_opens_the_first_unread_post(thread, rival, later):
    first = say(rival, thread, "一つ目")
    (one,) = later()
    say(rival, thread, "二つ目")
    (two,) = later()

    assert (two["tag"], two["path"]) == (one["tag"], first.get_absolute_url())
    assert two["body"] == "rival: 二つ目\n(and 1 more)"


def test_a_push_is_in_the_accounts_language_and_leaves_the_inbox_unread(player, thread, rival, later):
    User.objects.update(language="ja")
    say(rival, thread)

    assert later()[0]["title"] == "参加スレッドの投稿 · 雑談"
    assert len(player.client.get("/inbox/").context["new"]) == 1


def test_nothing_is_pushed_from_before_the_device_was_turned_on(player, thread, rival, phone_of, later):
    say(rival, thread)
    second = phone_of(player)

    assert (len(later()), second.take()) == (1, [])


def test_a_secret_is_announced_without_its_words(player, thread, master, later):
    post = say(master, thread, "鍵は樽の底", to=player)

    (push,) = later()

    assert (push["title"], push["body"]) == ("A secret for you · 試験海域", "Open it to read it.")
    assert push["path"] == post.get_absolute_url()


def test_a_masters_push_has_neither_a_secret_part_nor_anything_of_a_thread_for_masters(
    master, master2, rival, thread, phone_of, later
):
    say(master2, thread)
    phone = phone_of(master2)
    say(rival, thread, "表の話\n[secret]裏の話[/secret]")
    made = start_thread(master.call, "talk", "黒幕の正体", "@master2 灯台守です", for_masters=True)
    later()

    pushes = phone.take()
    assert "表の話" in pushes[0]["body"]
    assert pushes[1]["path"] == Thread.objects.get(pk=made.data["thread_id"]).posts.get().get_absolute_url()
    assert not [word for word in ("裏の話", "黒幕", "灯台守") if word in str(pushes)]


@pytest.mark.parametrize("what", ["read", "hidden", "removed from the campaign"])
def test_a_push_that_waited_says_nothing_that_is_no_longer_news_for_its_reader(
    what, service, player, master, thread, rival, later
):
    service.answers.append((503, {}))
    post = say(rival, thread)
    assert later() == []
    if what == "read":
        read(player, thread)
    elif what == "hidden":
        Post.objects.filter(pk=post.pk).update(removal=Removal.HIDDEN)
    else:
        remove_member(master.call, player.member)

    assert later(hours=1) == []


def test_the_choices_for_mail_apply_until_there_are_choices_for_pushes(player, thread, rival, later):
    Subscription.objects.create(user=player.user, muted=[NoticeReason.POST])
    say(rival, thread)
    assert later() == []

    player.client.post(CHOICES, {"do": "push", "pushed": ["post"], "quiet_from": 23, "quiet_until": 7})
    assert later() == []
    say(rival, thread, "@player 見て")
    assert later() == []
    say(rival, thread)
    assert len(later()) == 1
    assert Subscription.objects.get().muted == ["post"]


# The clock starts at noon in Tokyo, which is 23:00 in New York.
@pytest.mark.parametrize(("zone", "quiet"), [("Asia/Tokyo", (12, 20)), ("America/New_York", (23, 7))])
def test_quiet_hours_delay_a_push_until_they_end_in_the_readers_zone(zone, quiet, player, thread, rival, later):
    User.objects.update(time_zone=zone)
    player.client.post(
        CHOICES,
        {"do": "push", "pushed": "post", "has_quiet_hours": "on", "quiet_from": quiet[0], "quiet_until": quiet[1]},
    )
    say(rival, thread, "夜の便り")

    assert later() == later(hours=7, minutes=59) == []
    assert [push["body"] for push in later(minutes=1)] == ["rival: 夜の便り"]
    assert later(days=1) == []


def test_quiet_hours_that_never_end_are_refused(player, service):
    sent = {"do": "push", "has_quiet_hours": "on", "quiet_from": 5, "quiet_until": 5}

    assert (player.client.post(CHOICES, sent).status_code, Subscription.objects.count()) == (422, 0)


def test_much_news_at_once_is_one_push_that_opens_the_inbox(player, rival, later):
    choose_pushes(player.user, quiet=(12, 13))
    for number in range(5):
        start(rival, f"話題{number}", "@player どうぞ")
    assert later() == []

    (push,) = later(hours=1)

    assert (push["body"], push["path"]) == ("Moves that wait for you: 0. Places with news: 5.", "/inbox/")
    assert later(hours=1) == []
