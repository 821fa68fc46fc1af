"""What a voyage's page shows when it is loaded again, and what that costs."""

import html
import re
from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from forum import thread_page
from forum.models import Post
from forum.posts import post_comment
from forum.reading import PAGE_SIZE
from logbook import entries, voyages
from rules.voyage.moves import Phase


def test_a_reloaded_page_has_keys_of_its_own_and_each_of_them_works(player):
    voyage, tabs = player.sail(), [player.client, player.client]
    tabs[0].get(voyage.get_absolute_url())
    fields = []
    for tab in tabs:
        tab.handler.enforce_csrf_checks = True
        for _ in range(2):
            page = tab.get(voyage.get_absolute_url())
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
        post_comment(rival.call, voyage.thread, "風")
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
        poll = html.unescape(re.search(r'data-poll\s+hx-get="([^"]+)', client.get(path).text)[1])
        return post, page, reload, queries(lambda: client.get(poll))

    short = counts()
    for _ in range(15):
        player.is_told()
        player.write("【進む】")

    assert counts() == short
    assert all(count <= most for count, most in zip(short, (38, 25, 25, 5), strict=True)), short


def test_a_die_that_lands_while_the_page_is_drawn_leaves_no_panel_behind_its_posts(world, player):
    player.sail()
    player.is_told()
    entries.write_entry(player.call, player.voyage, "【撤退】")
    read = thread_page.thread_context

    def after_the_die(*arguments):
        world.roll()
        return read(*arguments)

    assert player.voyage.phase is Phase.PRICE_DIE
    with mock.patch.object(voyages, "thread_context", after_the_die):
        page = player.client.get(player.voyage.get_absolute_url())
    assert page.context["voyage"].phase is Phase.MARKET
