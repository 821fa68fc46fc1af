"""What the audience filter costs on a site with many campaigns. These hold rows read, never time."""

import pytest
from django.db import connection

from campaign.models import Audience, Campaign, Event, Member, SeedChain
from campaign.visibility import events
from forum.models import Post, Thread
from forum.posts import post_comment
from forum.reading import posts, posts_of_thread

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="is about PostgreSQL")


@pytest.fixture
def thread(player, rival):
    thread = player.sail().thread
    for number in range(8):
        post_comment(player.call, thread, "内緒", readers=[rival.member] if number % 2 else [], for_masters=number == 2)
    return thread


def outsider(world):
    return Member(pk=10**6, campaign_id=world.campaign_id + 1000)


def test_within_a_thread_the_filter_shows_the_same_posts(world, thread, master, player, rival):
    viewers = [master.viewer, player.viewer, rival.viewer, outsider(world)]
    shown = [list(posts_of_thread(viewer, thread)) for viewer in viewers]
    assert shown == [list(posts(viewer).filter(thread=thread)) for viewer in viewers]
    assert len(set(map(tuple, shown))) == len(viewers)
    assert shown[-1] == []


def rows_read(table, read):
    """How many rows of a table PostgreSQL goes through for `read`, once it knows how large every table is."""
    so_far = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s"
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE campaign_audience, campaign_event, forum_post")
        (before,) = cursor.execute(so_far, [table]).fetchone()
        read()
        return cursor.execute(so_far, [table]).fetchone()[0] - before


def happen(campaign_id, count):
    numbers = range(1000, 1000 + count)
    return Event.objects.bulk_create(Event(campaign_id=campaign_id, number=n, kind="probe") for n in numbers)


@on_postgresql
def test_no_query_reads_every_audience_of_the_site(world, thread, master, player):
    other = Campaign.objects.create(name="隣の海域")
    Audience.objects.bulk_create(Audience(campaign=other, masters=True) for _each in range(2000))
    happen(world.campaign_id, 2000)
    for viewer in (master.viewer, player.viewer):
        assert 0 < rows_read("campaign_audience", events(viewer).count) < 100


@on_postgresql
def test_a_page_of_a_thread_reads_only_its_own_posts_among_many_campaigns(world, thread, player):
    def fill(thread):
        Post.objects.bulk_create(
            Post(campaign_id=thread.campaign_id, thread=thread, number=event.number, event=event)
            for event in happen(thread.campaign_id, 100)
        )

    fill(thread)
    for number in range(50):
        other = Campaign.objects.create(name=f"海域{number}")
        chain = SeedChain.objects.create(campaign=other)
        fill(Thread.objects.create(campaign=other, kind=thread.kind, seed_chain=chain))
    page = posts_of_thread(player.viewer, thread).order_by("-number")[:25]
    assert 25 <= rows_read("forum_post", lambda: list(page)) < 50
