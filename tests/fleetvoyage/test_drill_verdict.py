"""The drill's judge, shown a sound history and then each kind of damage."""

import sqlite3
from contextlib import closing

import pytest

from scripts.drilling import faults
from scripts.drilling.record import Record, Write
from scripts.drilling.store import Store
from scripts.drilling.verdict import judge

KEY = "drill" + "0" * 24
HISTORY = f"""
    CREATE TABLE campaign_event (id, number, kind, actor_id, cause_id, by_bot, data);
    CREATE TABLE forum_post (body);
    CREATE TABLE campaign_roll (id, seed_id, number, event_id, command, nonce, dice);
    INSERT INTO campaign_event VALUES
        (1, 1, 'opened', 7, NULL, 1, '{{}}'), (2, 2, 'entry', 7, 1, 1, '{{}}'), (3, 3, 'staged', NULL, 1, 0, '{{}}');
    INSERT INTO forum_post VALUES ('出航 {KEY}');
    INSERT INTO campaign_roll VALUES (1, 1, 1, 1, '1D6', 'a', '[[6, 4]]'), (2, 1, 2, 1, '1D6', 'a', NULL);
"""
TOLD = {"id": 1, "number": 1, "kind": "opened", "actor_id": 7, "data": {}}


@pytest.mark.parametrize(
    ("damage", "lost_duplicated_changed"),
    [
        ("UPDATE campaign_roll SET dice = '[[6, 1]]' WHERE dice IS NULL", (0, 0, 0)),
        ("DELETE FROM campaign_event", (1, 0, 0)),
        ("UPDATE campaign_event SET kind = 'another' WHERE id = 1", (1, 0, 0)),
        ("DELETE FROM forum_post", (1, 0, 0)),
        ("INSERT INTO forum_post SELECT * FROM forum_post", (0, 1, 0)),
        ("INSERT INTO campaign_event VALUES (4, 4, 'opened', 7, NULL, 1, '{}')", (0, 1, 0)),
        ("INSERT INTO campaign_event VALUES (4, 4, 'staged', NULL, 1, 0, '{}')", (0, 1, 0)),
        ("UPDATE campaign_roll SET dice = '[[6, 5]]' WHERE id = 1", (0, 0, 1)),
        ("UPDATE campaign_roll SET dice = NULL", (0, 0, 1)),
        ("UPDATE campaign_roll SET nonce = 'b' WHERE id = 2", (0, 0, 1)),
        ("DELETE FROM campaign_roll", (0, 0, 2)),
    ],
)
def test_the_judge_finds_what_was_done_to_the_history(damage, lost_duplicated_changed):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(HISTORY)
        store, record = Store(lambda: database, keeps_connection=True), Record([Write(KEY, "voyages", True, [TOLD])])
        record.see_latest_rolls(store)
        database.execute(damage)
        verdict = judge(record, store)
    assert (len(verdict.lost), len(verdict.duplicated), verdict.changed_rolls) == lost_duplicated_changed


def test_ten_faults_are_one_of_each_kind_and_any_number_is_kept_to():
    assert faults.plan(10) == (faults.SCALED, faults.EMBEDDED)
    assert [sum(map(len, faults.plan(count))) for count in (1, 13, 200)] == [1, 13, 200]
