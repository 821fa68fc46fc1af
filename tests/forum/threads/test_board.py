import pytest
from django.urls import reverse

from forum.threads import change_thread, lock_thread, pin_thread, unlock_thread, unpin_thread
from tests.forum.threads.board import board_of, layout, read, rows_for, say, start


def test_a_thread_is_started_from_its_form_and_a_refusal_keeps_the_text(world, player):
    url = reverse("new_thread", args=[world.campaign_id])
    sent = {"title": "<b>酒場</b>", "text": "扉を押す。[[2D6]]"}

    refused = player.client.post(url, {**sent, "kind": "announcement"})
    started = player.client.post(url, {**sent, "kind": "tavern"}, follow=True)

    assert (refused.status_code, refused.context["form"].refusal.code) == (422, "masters_only")
    assert sent["text"] in refused.text
    assert "&lt;b&gt;酒場&lt;/b&gt;" in started.text
    assert len(started.context["page"].posts[0].extras.rolls) == 1
    assert rows_for(player) == [("<b>酒場</b>", 1, 0)]


def test_what_cannot_be_started_leaves_no_thread(player, refused):
    for code, options in {
        "unknown_thread_kind": {"kind": "voyage"},
        "bad_name": {"title": " "},
        "empty_text": {"text": ""},
        "secret_first_post": {"text": "[secret]内緒[/secret]"},
        "unstorable_text": {"title": "a\x00"},
    }.items():
        with refused(code):
            start(player, **options)
    assert rows_for(player) == []


def test_a_secret_post_moves_and_changes_a_row_only_for_its_readers(master, player, rival):
    older, _newer = start(master, "古い"), start(master, "新しい")
    before = rows_for(rival)

    say(master, older, "隠し入江", to=player)

    assert rows_for(player) == [("古い", 2, 2), ("新しい", 1, 1)]
    assert rows_for(rival) == before == [("新しい", 1, 1), ("古い", 1, 1)]
    assert ["隠し入江" in board_of(person).text for person in (player, rival)] == [True, False]


def test_pinned_threads_come_first_and_the_games_threads_stand_beside_the_rest(master, player):
    news = start(master, "お知らせ", kind="announcement")
    pin_thread(master.call, news)
    voyage = player.sail()

    def kinds(**query):
        return [row.thread.kind for row in board_of(player, **query).context["rows"]]

    assert (kinds(), kinds(kind="voyage")) == (["announcement", "voyage", "port"], ["voyage"])
    assert player.client.get(reverse("thread", args=[voyage.thread_id])).url == voyage.get_absolute_url()
    unpin_thread(master.call, news)
    assert kinds() == ["voyage", "port", "announcement"]


def test_only_masters_write_in_a_locked_thread(master, player, refused):
    thread = start(player)
    master.client.post(reverse("manage_thread", args=[thread.pk]), {"switch": "lock"})

    for write in (lambda: say(player, thread), lambda: change_thread(player.call, thread, "別名")):
        with refused("thread_locked"):
            write()
    assert 'id="comment"' not in read(player, thread).text
    assert say(master, thread).number == 3
    unlock_thread(master.call, thread)
    assert say(player, thread).number == 5


def test_who_may_rename_pin_and_lock(master, player, rival, refused):
    thread, port_log = start(player), player.found().port_thread

    for code, person, service, *arguments in [
        ("not_your_thread", rival, change_thread, thread, "別名"),
        ("masters_only", player, pin_thread, thread),
        ("masters_only", player, lock_thread, thread),
        ("thread_unchanged", master, unlock_thread, thread),
        ("thread_of_the_game", master, lock_thread, port_log),
        ("thread_of_the_game", master, change_thread, port_log, "別名"),
    ]:
        with refused(code):
            service(person.call, *arguments)
    player.client.post(reverse("manage_thread", args=[thread.pk]), {"title": "別名"})
    assert rows_for(rival)[0] == ("別名", 2, 2)


def test_a_reference_page_stands_once_above_every_page_of_its_discussion(player, monkeypatch):
    monkeypatch.setattr("forum.reading.PAGE_SIZE", 2)
    thread = start(player, kind="reference")
    for _ in range(3):
        say(player, thread)

    assert [layout(read(player, thread, **query)) for query in ({}, {"from": 1})] == [[1, 3, 4], [1, 2]]


@pytest.mark.parametrize("is_port_log", [False, True])
def test_a_poll_is_answered_only_when_this_viewer_has_something_new(master, player, rival, is_port_log):
    thread = player.found().port_thread if is_port_log else start(master)
    url = f"{reverse('thread_live', args=[thread.pk])}?after={read(rival, thread).context['page'].last}"
    assert url in read(rival, thread).text

    secret = say(master, thread, to=player)

    assert rival.client.get(url).status_code == 204
    assert layout(player.client.get(url)) == [secret.number]


def test_a_preview_does_not_tell_a_secret_post_from_a_missing_one(master, player, rival):
    thread = start(master, text="表の話 [secret]裏の話[/secret]")
    say(master, thread, "隠し入江", to=player)

    def preview(person, number):
        return person.client.get(reverse("anchor_preview", args=[thread.pk, number])).text

    assert "隠し入江" in preview(player, 2)
    assert preview(rival, 2) == preview(rival, 99)
    assert ["表の話" in preview(rival, 1), "裏の話" in preview(rival, 1), "裏の話" in preview(master, 1)] == [1, 0, 1]
