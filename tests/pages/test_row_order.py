"""Without ORDER BY, PostgreSQL returns rows as it likes, and SQLite can be told to return them backwards."""

from contextlib import contextmanager
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from campaign.models import Campaign
from rules import cards
from tests.pages.comparing import WORKBOOK, first_difference, read, rolled_back
from tests.pages.planted import CARD, Planted
from tests.pages.walking import visits
from tests.support.snapshots import played_demo

pytestmark = [pytest.mark.slow, pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")]


@contextmanager
def backwards():
    connection.cursor().execute("PRAGMA reverse_unordered_selects=ON")
    try:
        yield
    finally:
        connection.cursor().execute("PRAGMA reverse_unordered_selects=OFF")


@pytest.mark.long
def test_no_page_or_answer_depends_on_the_order_in_which_rows_happen_to_come(db, monkeypatch):
    for known in (cards._NUMBERS, cards._SORT_ORDER):
        monkeypatch.setitem(known, CARD, 1)
    played_demo()
    planted = Planted(Campaign.objects.get())
    planted.plant_whole_posts()
    planted.plant_the_rest()
    ways = [way for way in visits(planted) if way.sent is None and not way.address.endswith(WORKBOOK)]
    members = {name: planted.people[name].member for name in ["owner", "reader"]}
    monkeypatch.setattr(timezone, "now", mock.Mock(return_value=timezone.now()))

    with rolled_back():
        before = read(members, ways)
    with backwards():
        after = read(members, ways)

    unequal = {page: first_difference(text, after[page][1]) for page, (_status, text) in before.items()}
    assert not any(unequal.values()), "\n".join(f"{page}: {how}" for page, how in unequal.items() if how)
    assert sum(status == 200 for status, _text in after.values()) > 200
