"""Most builds of SQLite can lose a commit that meets a checkpoint, so here the two never meet."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from operations.checkpoints import Checkpointer
from operations.datafolder import DATABASE
from tests.archive.sites import run, site_in  # noqa: F401
from tests.support.site import wait_for
from tests.support.wire import Wire


def can_write(path):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def logged(site_in, tmp_path):  # noqa: F811
    """A database file whose site has committed far more than SQLite would leave in its log."""
    with site_in(tmp_path), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE cargo (load BLOB)")
        for _each in range(3):
            cursor.execute("INSERT INTO cargo VALUES (zeroblob(5000000))")
        yield tmp_path / DATABASE


def test_a_commit_starts_no_checkpoint(logged):
    assert logged.stat().st_size < 100_000


def test_no_one_can_write_during_a_checkpoint_and_the_log_shrinks_after_it(logged):
    writable = {}
    with closing(Checkpointer(logged)) as checkpointer:
        checkpointer.copier.set_trace_callback(lambda sql: writable.setdefault(sql, can_write(logged)))
        checkpointer.checkpoint()
    assert [writable[sql] for sql in writable if "wal_checkpoint" in sql] == [False]
    assert can_write(logged)
    assert logged.stat().st_size > 15_000_000
    connection.cursor().execute("INSERT INTO cargo VALUES (1)")
    assert logged.with_name(f"{logged.name}-wal").stat().st_size < 5_000_000


def test_no_checkpoint_starts_during_a_write(logged):
    connection.cursor().execute("BEGIN IMMEDIATE")
    with closing(Checkpointer(logged)) as checkpointer, pytest.raises(sqlite3.OperationalError, match="locked"):
        checkpointer.checkpoint()
    assert logged.stat().st_size < 100_000


def test_a_served_site_moves_its_log_into_the_database_and_leaves_none_when_it_stops(live_site):
    wire = Wire(live_site())
    wire.api("POST", "campaigns", name="Checkpointed")
    wait_for(lambda: b"Checkpointed" in (wire.site.data / DATABASE).read_bytes())
    assert wire.site.server.stop() == 0
    assert [path.name for path in wire.site.data.glob("site.*")] == [DATABASE]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")
@pytest.mark.django_db(transaction=True)
def test_an_audit_holds_up_no_writer(player, monkeypatch):
    writable = []

    def probe(campaign):
        writable.append(can_write(connection.settings_dict["NAME"]))
        return []

    monkeypatch.setattr("operations.management.commands.audit.AUDITS", [probe])
    run("audit")
    assert set(writable) == {True}
