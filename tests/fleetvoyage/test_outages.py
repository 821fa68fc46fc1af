import sqlite3
from contextlib import closing
from unittest import mock

import psycopg
import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from campaign import jobs
from campaign.models import Job
from campaign.outages import is_outage
from operations import environment
from operations.postgresql.base import DatabaseWrapper


def lost(*query):
    raise OperationalError("server closed the connection unexpectedly")


def as_django_raises(error):
    wrapped = OperationalError()
    wrapped.__cause__ = error
    return wrapped


@pytest.fixture
def pooled(db, postgres_url, monkeypatch, tmp_path):
    """A connection with a pool of its own, to a database of its own."""
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    database = DatabaseWrapper(connection.settings_dict | environment.database(tmp_path), alias="own")
    yield database
    database.close()
    database.close_pool()


def test_a_page_and_the_api_say_to_come_back_while_the_database_is_down(player):
    client = player.client
    client.raise_request_exception = False
    with connection.execute_wrapper(lost):
        page = client.get("/inbox/", headers={"Accept-Language": "en"})
        answer = client.get("/api/v1/campaigns", headers={"Authorization": "Bearer fv_any"})

    assert [(each.status_code, each["Retry-After"]) for each in (page, answer)] == [(503, "2")] * 2
    assert ("The database is unavailable" in page.text, answer.json()["code"]) == (True, "unavailable")


def test_an_outage_does_not_count_against_a_job(player):
    player.open(place=None)
    job = Job.objects.get()
    with mock.patch("logbook.stage.advance", lost):
        jobs.run(job.pk)
    assert Job.objects.values_list("failures", "retry_at", "done_at").get() == (0, job.retry_at, None)


def test_a_query_that_is_wrong_is_no_outage(db):
    with pytest.raises(DatabaseError) as wrong, transaction.atomic():
        connection.cursor().execute("SELECT * FROM no_such_table")
    assert not is_outage(wrong.value)


def test_a_sqlite_file_that_stays_locked_is_an_outage(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as holder, closing(sqlite3.connect(tmp_path / "db", 0)) as waiter:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as busy:
            waiter.execute("BEGIN IMMEDIATE")
    assert is_outage(as_django_raises(busy.value))


def test_postgresql_gives_up_on_a_lock_when_sqlite_would_and_that_is_an_outage(pooled, postgres_url):
    with psycopg.connect(postgres_url) as holder, pooled.cursor() as cursor:
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("30s",)
        holder.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(OperationalError) as timed_out:
            cursor.execute("SET lock_timeout = 1; SELECT pg_advisory_lock(1)")
    assert is_outage(timed_out.value)


def test_a_server_that_defaults_to_snapshots_still_shows_each_write_the_last_one(pooled, postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_isolation = 'repeatable read'")
    assert pooled.cursor().execute("SHOW transaction_isolation").fetchone() == ("read committed",)


def test_postgresql_does_not_compile_plans_though_its_default_is_to(pooled, postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET jit = on")
    assert pooled.cursor().execute("SHOW jit").fetchone() == ("off",)


def test_the_first_query_after_a_restart_succeeds_though_the_whole_pool_is_dead(pooled, postgres_url):
    pooled.pool.open()
    for each in [pooled.pool.getconn() for _each in range(8)]:
        pooled.pool.putconn(each)
    with psycopg.connect(postgres_url) as admin:
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        assert admin.execute(f"SELECT pg_terminate_backend(pid, 10000) FROM {others}").rowcount >= 8
    assert pooled.cursor().execute("SELECT 1").fetchone() == (1,)
