from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from forum.models import Post
from tests.forum.threads.board import say, start


def queries(client, path):
    """On a second visit, since a first may also move a read mark."""
    client.get(path)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200, path
    return [query["sql"] for query in captured]


def test_pages_ask_as_often_for_fifty_rows_as_for_one(world, master, player):
    text, client = "島 [[1D6]] [secret=player]宝[/secret]", player.client
    thread = start(master, text=text)
    pages = {
        "board": reverse("board", args=[world.campaign_id]),
        "search": f"{reverse('search', args=[world.campaign_id])}?q=島",
        "thread": thread.get_absolute_url(),
        "rolls": reverse("rolls", args=[thread.pk]),
    }
    at_one = {name: len(queries(client, path)) for name, path in pages.items()}

    for _ in range(49):
        start(master)
        say(master, thread, text)

    assert {name: len(queries(client, path)) for name, path in pages.items()} == at_one
    at_most = {"board": 11, "search": 21, "thread": 19, "rolls": 13}
    assert {name: count for name, count in at_one.items() if count > at_most[name]} == {}


def test_a_page_deep_in_a_thread_is_found_as_the_first_is(master):
    thread, client = start(master), master.client
    Post.objects.filter(pk=say(master, thread).pk).update(number=100_000)

    first, deep = (queries(client, f"{thread.get_absolute_url()}?from={number}") for number in (1, 100_000))

    assert len(first) == len(deep)
    assert [sql for sql in deep if "OFFSET" in sql] == []
