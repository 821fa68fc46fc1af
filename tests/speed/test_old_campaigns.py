"""What keeps a page as quick after ten years as after one. These hold work done, never time."""

from importlib import import_module

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign.kinds import NoticeReason
from campaign.models import Event
from fleet import ledger
from fleet.models import Account
from forum.models import Post
from forum.search import likely_threads
from logbook import sheets
from notify import inbox
from notify.models import Notice
from scripts.benchmark.prose import prose
from tests.forum.threads.board import start


def work_of(read):
    """The steps that SQLite's machine takes, which grow with the rows that it reads."""
    # A newer SQLite also counts the steps of preparing a statement, which it does only the first time.
    read()
    if connection.vendor != "sqlite":
        return None
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        read()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def happen(world, count):
    last = Event.objects.latest("number")
    numbers = range(last.number + 1, last.number + 1 + count)
    return Event.objects.bulk_create(Event(campaign_id=world.campaign_id, number=n, kind=last.kind) for n in numbers)


def test_the_graphs_read_only_the_latest_entries_and_link_to_the_rest(world, player, monkeypatch):
    monkeypatch.setattr(sheets, "RECENT_ENTRIES", 3)
    fleet, viewer, client, work = player.found(), player.viewer, player.client, []
    for more in (4, 20):
        for event in happen(world, more):
            ledger.change(event, fleet, Account.ASSETS, 10)
        work.append(work_of(lambda: sheets.FleetSheet(viewer, fleet).trends))
    recent, whole = (client.get(fleet.get_absolute_url(), query) for query in ({}, {"history": "all"}))

    assert work[0] == work[1]
    plots = [page.context["sheet"].trends.plots for page in (recent, whole)]
    assert [(each[Account.ASSETS].first, each[Account.ASSETS].last) for each in plots] == [(316, 336), (96, 336)]
    assert plots[0][Account.CULTURE].low == 4
    assert ['href="?history=all#trends"' in page.text for page in (recent, whole)] == [True, False]


def test_the_inbox_reads_only_the_notices_that_it_shows_and_old_unseen_ones_come_first(world, player, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_NOTICES", 3)
    viewer, work = player.viewer, []
    unseen = Notice.objects.create(member=viewer, reason=NoticeReason.POST, event=happen(world, 1)[0])
    for more in (5, 50):
        seen = Notice.objects.bulk_create(
            Notice(member=viewer, reason=NoticeReason.POST, event=event, seen_at=timezone.now())
            for event in happen(world, more)
        )
        work.append(work_of(lambda: inbox.latest_notices([viewer])))

    assert work[0] == work[1]
    assert inbox.latest_notices([viewer]) == [unseen, seen[-1], seen[-2]]


def test_a_search_counts_and_lists_with_one_scan(world, player):
    start(player, text="鯨骨の門")
    client = player.client
    with CaptureQueriesContext(connection) as queries:
        page = client.get(reverse("search", args=[world.campaign_id]), {"q": "鯨骨"})

    assert "<mark>鯨骨</mark>" in page.text
    assert sum('"forum_post"."folded"' in query["sql"].partition(" WHERE ")[2] for query in queries) == 1


def test_the_search_form_offers_every_thread_of_the_board_but_only_the_newest_of_the_game(player):
    topic = start(player)
    voyage = player.open()

    assert list(likely_threads(player.viewer, 1)) == [voyage.thread, topic]


@pytest.mark.postgres
def test_postgresql_keeps_the_text_that_is_searched_uncompressed(player):
    with connection.schema_editor() as editor:
        import_module("forum.migrations.0002_keep_folded_text_plain").keep_plain(None, editor)
    post = Post.objects.get(thread=start(player, text=prose(1)))
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_column_compression(folded) FROM forum_post WHERE id = %s", [post.pk])
        assert cursor.fetchall() == [(None,)]


@pytest.mark.postgres
def test_postgresql_compiles_no_query(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT setting, source FROM pg_settings WHERE name = 'jit'")
        assert cursor.fetchall() == [("off", "session")]
