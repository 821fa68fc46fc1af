"""Behind a real PgBouncer that gives each transaction another of its connections to PostgreSQL."""

import json
import os
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection, connections, transaction

from operations import environment
from operations.bundles import snapshot
from operations.postgresql.base import DatabaseWrapper
from scripts.processes import free_port
from tests.support.neighbours import listening, program
from tests.support.streams import listen, new_campaign, next_event, start_thread
from tests.support.wire import Wire

SERVER_CONNECTIONS = 3
SETTINGS = "SELECT current_setting('lock_timeout'), current_setting('transaction_isolation'), current_setting('jit')"


@pytest.fixture
def bounced_url(postgres_url, tmp_path):
    server, port = urlsplit(postgres_url), free_port()
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_isolation = 'repeatable read'")
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET jit = on")
    (tmp_path / "users").write_text(f'"{server.username}" "{server.password}"\n')
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server.hostname} port={server.port or 5432}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = {tmp_path / 'users'}\n"
        f"pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = {SERVER_CONNECTIONS}\n"
    )
    # PgBouncer refuses to run as root.
    command = [program("pgbouncer"), *(["--user", "nobody"] if os.geteuid() == 0 else []), tmp_path / "pgbouncer.ini"]
    with listening(command, port, tmp_path / "pgbouncer.log"):
        url = server._replace(netloc=f"{server.username}:{server.password}@127.0.0.1:{port}").geturl()
        on_every_server_connection(url, "SELECT 1")
        yield url


def on_every_server_connection(url, query):
    clients = [psycopg.connect(url, prepare_threshold=None) for _each in range(SERVER_CONNECTIONS)]
    answers = {client.execute(query).fetchone() for client in clients}
    for client in clients:
        client.commit()
        client.close()
    return answers


@pytest.fixture
def bounced(db, bounced_url, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", bounced_url)
    usual, own = (
        connections["default"],
        DatabaseWrapper(connection.settings_dict | environment.database(tmp_path), "own"),
    )
    connections["default"] = connections["own"] = own
    with closing(own):
        yield own
    own.close_pool()
    connections["default"] = usual
    del connections["own"]


def test_the_sites_settings_hold_in_every_transaction_and_reach_no_other_client(bounced, bounced_url):
    for _each in range(SERVER_CONNECTIONS):
        assert bounced.cursor().execute(SETTINGS).fetchone() == ("30s", "read committed", "off")
        with transaction.atomic():
            assert bounced.cursor().execute(SETTINGS).fetchone() == ("30s", "read committed", "off")
    with snapshot():
        assert bounced.cursor().execute(SETTINGS).fetchone() == ("30s", "repeatable read", "off")
    assert on_every_server_connection(bounced_url, SETTINGS) == {("0", "repeatable read", "on")}


def test_rows_can_be_read_a_few_at_a_time(bounced):
    with bounced.chunked_cursor() as cursor:
        cursor.execute("SELECT generate_series(1, 5)")
        assert [cursor.fetchmany(1) for _each in range(5)] == [[(number,)] for number in range(1, 6)]


def test_servers_start_together_play_and_are_backed_up_and_restored(new_site, bounced_url):
    site = new_site(DATABASE_URL=bounced_url)
    other = site.start("serve", "--port", "0")
    wire = Wire(site.serve())
    other_port = other.wait_for_output(r"127\.0\.0\.1:(\d+)/ .*Ctrl-C")[1]
    assert on_every_server_connection(bounced_url, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == {
        (0,)
    }
    campaign_id, cursor = new_campaign(wire, "Kept")
    # More streams than there are connections to PostgreSQL, on the process that does not write. They stay open.
    streams = [listen(wire, campaign_id, cursor, other_port) for _each in range(2 * SERVER_CONNECTIONS)]
    written = start_thread(wire, campaign_id)
    assert [json.loads(next_event(stream)["data"]) for stream in streams] == [written] * len(streams)
    assert site.run("backup", "site.zip").returncode == 0
    wire.api("POST", "campaigns", name="Later")
    assert [sorted(wire.campaigns()) for _each in range(10)] == [["Kept", "Later"]] * 10
    assert (site.server.stop(), other.stop()) == (0, 0)
    assert [next_event(stream) for stream in streams] == [None] * len(streams)
    assert "ERROR" not in site.output + other.output

    restored = site.run("restore", "site.zip")
    assert restored.returncode == 0, restored.stderr
    with psycopg.connect(bounced_url) as client:
        assert client.execute("SELECT name FROM campaign_campaign").fetchall() == [("Kept",)]
