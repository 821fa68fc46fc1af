import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from forum.posts import post_comment


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite before 3.35 lacks RETURNING.")
def test_posts_are_numbered_on_a_database_that_cannot_return_what_it_wrote(player, monkeypatch):
    thread = player.found().port_thread
    count = thread.post_count
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)

    with CaptureQueriesContext(connection) as queries:
        numbers = [post_comment(player.call, thread, text).post.number for text in ("一", "二")]

    assert numbers == [count + 1, count + 2]
    assert not any("RETURNING" in query["sql"] for query in queries)
