from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Picture, Roll
from forum.models import Post
from forum.posts import post_comment
from forum.threads import lock_thread
from tests.forum.writers import board_thread, png, reads


def send(person, thread, **fields):
    return person.client.post(reverse("comment", args=[thread.pk]), fields)


def test_a_player_speaks_only_as_their_own_and_a_master_as_anyone(player, rival, master, refused):
    thread = player.found().port_thread
    assert post_comment(player.call, thread, "やあ", voice="提督").post.voice == "提督"
    assert post_comment(master.call, thread, "いらっしゃい", voice="店主").post.as_master
    with refused("not_your_voice"):
        post_comment(rival.call, thread, "やあ", voice="提督")


def test_a_locked_thread_takes_only_masters_posts(player, master, refused):
    thread = board_thread(player)
    lock_thread(master.call, thread)
    post_comment(master.call, thread, "締めます")
    with refused("thread_locked"):
        post_comment(player.call, thread, "待って")


def test_a_preview_shows_readers_and_errors_and_rolls_nothing(player):
    thread = board_thread(player)
    shown = send(player, thread, preview="1", text="**表**[secret=rival]裏[/secret][[2D6]]").text
    assert "<strong>表</strong>" in shown
    assert "rival</p>" in shown
    assert "notice error" not in shown
    for text in ("[secert]裏", "[[2D]6]]x[[999D6]]"):
        assert "notice error" in send(player, thread, preview="1", text=text).text
    assert (Roll.objects.count(), thread.posts.count()) == (0, 1)


def test_a_post_and_its_picture_reach_exactly_those_ticked(player, rival, master, master2, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    thread, to = board_thread(player), [rival.member.pk, master.member.pk]
    assert (
        send(player, thread, text="図", image0=SimpleUploadedFile("a.png", png()), alt0="長" * 301).status_code == 422
    )
    assert send(player, thread, text="図", image0=SimpleUploadedFile("a.png", b"no"), alt0="x").status_code == 422
    send(player, thread, text="図", to=to, image0=SimpleUploadedFile("a.png", png()), alt0="入江の略図")

    people, url = (player, rival, master, master2), Picture.objects.get().get_absolute_url()
    assert ['alt="入江の略図"' in reads(person, "thread", thread) for person in people] == [True, True, True, False]
    assert [person.client.get(url).status_code for person in people] == [200, 200, 200, 404]


def test_a_quotation_holds_open_text_alone(player, rival):
    thread = board_thread(player)
    post_comment(player.call, thread, "表の話[secret]裏の話[/secret]")
    post_comment(player.call, thread, "密約の話", readers=[rival.member])

    quoted, reply = (reads(player, "comment", thread, quote=number) for number in (2, 3))
    assert "&gt; 表の話" in quoted
    assert "裏の話" not in quoted
    assert "密約の話" not in reply
    assert " checked" in reply


def test_bad_text_gets_a_message_and_is_kept(player, refused):
    thread = board_thread(player)
    for text in ("長" * 20_001, "前\x00後"):
        response = send(player, thread, text=text)
        assert (response.status_code, text in response.text) == (422, True)
        assert send(player, thread, text=text, preview="1").status_code == 200
    with refused("unstorable_text"):
        post_comment(player.call, thread, "\ud800")
    url, kind = reverse("comment", args=[thread.pk]), "multipart/form-data; boundary=b; charset=utf-7"
    body = b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n[secret]+2AA-\r\n--b--\r\n'
    assert player.client.generic("POST", url, body, kind).status_code == 422
    assert Post.objects.count() == 1


def test_a_request_past_the_cap_is_refused_unread(player, settings):
    settings.LARGEST_REQUEST = 1024 * 1024
    url = reverse("comment", args=[board_thread(player).pk])
    for accept in ("text/html", "application/json"):
        response = player.client.post(
            url, {"text": "x" * 1_100_000}, headers={"Accept": accept, "Accept-Language": "en"}
        )
        assert (response.status_code, "1 MB" in response.text) == (413, True)
