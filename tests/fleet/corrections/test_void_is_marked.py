"""Outside its thread too, a ruling that was struck out says so."""

from datetime import datetime

import pytest
from defusedxml.ElementTree import fromstring

from accounts.tokens import make_feed_key
from fleet.rulings import void_ruling


@pytest.fixture
def ruling(player):
    player.sail()
    return player.is_told(text="金貨の山だ。", assets=10)


def test_a_search_result_is_marked_once_its_ruling_is_void(world, master, player, ruling):
    def marks():
        found = player.client.get(f"/campaigns/{world.campaign_id}/search/", {"q": "金貨の山"})
        return found.text.count("<mark>"), found.text.count('<span class="chip red">取り消し済み</span>')

    assert marks() == (1, 0)
    void_ruling(master.call, ruling, "読み違えた")
    assert marks() == (1, 1)


def test_the_feed_marks_the_entry_and_dates_it_anew(world, master, player, ruling):
    void = void_ruling(master.call, ruling, "読み違えた")

    feed = player.client.get(f"/campaigns/{world.campaign_id}/feed.atom", {"key": make_feed_key(player.member)})

    (entry,) = [each for each in fromstring(feed.content).findall("{*}entry") if "金貨" in each.findtext("{*}summary")]
    assert [entry.findtext(f"{{*}}{part}").partition("〕")[0] for part in ("title", "summary")] == [
        "〔取り消し済み"
    ] * 2
    assert datetime.fromisoformat(entry.findtext("{*}updated")) == void.created_at
