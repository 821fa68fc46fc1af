"""Parts of a page are kept in memory, and its queries are written once. No reader may be able to tell."""

import html
import re
from datetime import timedelta
from unittest import mock

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign import compiled, fragments
from campaign.models import Campaign, Member, User
from campaign.services import members
from campaign.services.erasure import delete_account
from campaign.views import unchanged
from fleet.services.corrections import void_ruling
from forum.models import Post
from forum.selectors.posts import PAGE_SIZE
from forum.services import edits, removals, reveals
from forum.services.posts import comment
from rules.voyage.offers import Outcome, Tier

FRESH_EACH_TIME = re.compile(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"')


def shown(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return FRESH_EACH_TIME.sub("", response.text)


def drawn_afresh(client, path):
    with (
        mock.patch.object(fragments, "kept", lambda _looks, draw: fragments.SafeString(draw())),
        mock.patch.object(unchanged, "_has_something_to_tell", return_value=True),
        mock.patch.object(compiled, "_shape", side_effect=compiled._Rare),
    ):
        return shown(client, path)


def test_a_page_is_what_it_would_be_with_nothing_kept(world, master, master2, player, rival):
    voyage = player.sail()
    ruling = player.is_told("浜に着いた。")
    said = comment(rival.call, voyage.thread, "風が出た [[1D6]] [secret=player]宝[/secret]").post
    secret = comment(rival.call, voyage.thread, "内緒", readers=[player.member]).post
    Campaign.objects.update(open_to_spectators=True)
    readers, path = [player.client, master.client, Client()], voyage.get_absolute_url()

    def account(person, **changes):
        User.objects.filter(pk=person.user.pk).update(**changes)

    changes = [
        lambda: None,
        lambda: edits.edit_post(rival.call, said, "風が止んだ [[1D6]] [secret=player]罠[/secret]"),
        lambda: account(rival, display_name="海賊"),
        lambda: reveals.reveal(rival.call, secret, secret.audience),
        lambda: removals.hide_post(master.call, Post.objects.get(pk=said.pk), "場違い"),
        lambda: void_ruling(master.call, ruling, "読み違い"),
        lambda: (player.is_offered(Tier(5, success=Outcome(damage="1"))), player.pick(5), world.roll()),
        lambda: account(player, time_zone="Europe/Lisbon"),
        lambda: account(player, language="en"),
        lambda: Member.objects.filter(pk=player.member.pk).update(away_until=timezone.now() + timedelta(days=1)),
        lambda: rival.apply(),
        lambda: Campaign.objects.update(name="新海域"),
        lambda: members.make_master(master.call, player.member),
        lambda: delete_account(rival.user),
    ]
    pages = set()
    for change in changes:
        change()
        # The first visit also moves the read mark.
        for reader in readers[:2]:
            reader.get(path)
        now = tuple(shown(reader, path) for reader in readers)
        assert now == tuple(drawn_afresh(reader, path) for reader in readers)
        pages.add(now)
    assert len(pages) == len(changes)


def test_a_reloaded_page_has_keys_of_its_own_and_each_of_them_works(player):
    voyage, tabs = player.sail(), [player.client, player.client]
    tabs[0].get(voyage.get_absolute_url())
    fields = []
    for tab in tabs:
        tab.handler.enforce_csrf_checks = True
        for _ in range(2):
            page = tab.get(voyage.get_absolute_url())
        assert page.context is None
        form = page.text.partition('id="comment"')[2].partition("</form>")[0]
        fields.append(dict(re.findall(r'name="(csrfmiddlewaretoken|key)" value="([^"]*)"', form)))

    for number, (tab, sent) in enumerate(zip(tabs, fields, strict=True)):
        assert tab.post(reverse("comment", args=[voyage.thread_id]), {**sent, "text": f"{number}"}).status_code == 302
    assert list(Post.objects.filter(thread=voyage.thread).values_list("body", flat=True))[-2:] == ["0", "1"]


def test_the_line_above_unread_posts_and_a_message_are_shown_once(player):
    voyage, client = player.sail(), player.client
    path = voyage.get_absolute_url()
    client.get(path)
    player.is_told()
    assert ['id="unread"' in client.get(path).text for _ in range(3)] == [True, False, False]

    sent = {"text": "ひとこと", "key": "twice"}
    client.post(reverse("comment", args=[voyage.thread_id]), sent)
    client.get(path)
    client.post(reverse("comment", args=[voyage.thread_id]), sent)
    assert ['class="flashes"' in client.get(path).text for _ in range(2)] == [True, False]


def test_the_notice_of_unread_posts_elsewhere_goes_when_they_are_marked_as_read(player, rival):
    voyage, client = player.sail(), player.client
    for _ in range(PAGE_SIZE + 1):
        comment(rival.call, voyage.thread, "風")
    path = voyage.get_absolute_url()
    assert ["unread-elsewhere" in client.get(path).text for _ in range(2)] == [True, True]
    client.post(reverse("mark_read", args=[voyage.thread_id]))
    assert "unread-elsewhere" not in client.get(path).text


def queries(send):
    with CaptureQueriesContext(connection) as captured:
        assert send().status_code in (200, 204, 302)
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def test_a_long_voyage_asks_the_database_as_often_as_a_short_one(player):
    voyage, client = player.sail(), player.client
    path = voyage.get_absolute_url()

    def counts():
        player.is_told()
        entry = reverse("move", args=[voyage.pk, "write_entry"])
        post = queries(lambda: client.post(entry, {"text": "【森を探索する】"}))
        client.post(reverse("mark_read", args=[voyage.thread_id]))
        page, reload = (queries(lambda: client.get(path)) for _ in range(2))
        poll = html.unescape(re.search(r'data-poll hx-get="([^"]+)', client.get(path).text)[1])
        return post, page, reload, queries(lambda: client.get(poll))

    short = counts()
    for _ in range(15):
        player.is_told()
        player.write("【進む】")

    assert counts() == short == (28, 19, 9, 5)
