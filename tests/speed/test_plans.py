"""What PostgreSQL's planner makes of the audience filter."""

import json

import pytest
from django.db import connection

from campaign.models import Member
from campaign.visibility import events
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


@on_postgresql
def test_no_query_reads_every_audience_of_the_site(thread, master, player):
    assert not any("hashed SubPlan" in events(each.viewer).explain() for each in (master, player))


@on_postgresql
def test_the_campaign_is_not_expected_to_thin_out_a_thread(world, thread):
    connection.cursor().execute("ANALYZE forum_post")
    (explained,) = json.loads(posts_of_thread(outsider(world), thread).explain(format="json"))
    assert explained["Plan"]["Plan Rows"] > 3
