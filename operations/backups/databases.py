"""Copying a database out and back in: SQLite as a file, and PostgreSQL's rows by COPY, with no client program."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, OperationalError, connection
from django.db.models import BigAutoField
from django.utils import timezone
from django.utils.translation import gettext as _
from psycopg.sql import SQL, Composed, Identifier

from campaign.outages import has_room
from forum.search import POST_INDEX
from operations import bundles
from operations.database import (
    MIGRATIONS,
    column_names,
    connect_to_postgres,
    database_name,
    known_migrations,
    quoted,
    table_names,
)
from operations.datafolder import DATABASE
from operations.postgresql.base import is_behind_pooler
from operations.terminal import Progress

SQLITE_FILES = [f"{DATABASE}{ending}" for ending in ("", "-wal", "-shm", "-journal")]
_CHUNK = 256 * 1024
_LEAST_LEAP = 10_000


def dump_sqlite(bundle: bundles.Writer, destination: Path, progress: Progress) -> None:
    """Add the database to a backup. Call it in a snapshot.

    It uses SQLite's backup API, since a copy of the file would miss whatever is still in the write-ahead log.
    """
    with tempfile.TemporaryDirectory(dir=_place_for_a_copy(destination), prefix=".backup-") as scratch:
        path = Path(scratch) / DATABASE
        try:
            with closing(sqlite3.connect(path)) as copy, connection.cursor() as cursor:
                cursor.connection.backup(copy)
        except sqlite3.Error as error:
            raise OSError(None, str(error), scratch) from error
        # A backup that `restore` would refuse must not pass for a good one, and replace an older one that is.
        if fault := fault_in_sqlite(path):
            message = _("The database is damaged (%(fault)s), so no backup was made.") % {"fault": fault}
            raise OSError(None, message, database_name())
        progress.stage(_("Copying the database"), path.stat().st_size)
        with path.open("rb") as file:
            bundle.add(DATABASE, progress.counting(bundles.chunks_of(file)))


def _place_for_a_copy(destination: Path) -> Path:
    """Choose the data folder if it has plenty of room, and `destination` if not, so that a full disk can be saved."""
    own: Path = settings.DATA_DIR
    with connection.cursor() as cursor:
        (size,) = cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return own if has_room(own) and shutil.disk_usage(own).free > 2 * size else destination


def fault_in_sqlite(path: Path) -> str:
    """Return what is wrong with a database file, or an empty string if nothing is."""
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.execute("SELECT count(*) FROM django_migrations")
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    return "" if verdict == "ok" else bundles.shown(verdict)


def is_sqlite_in_use() -> bool:
    """Whether another process has the database open, even one that takes no lock on the data folder."""
    path = Path(database_name())
    try:
        if path.exists():
            with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as database:
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
    except sqlite3.DatabaseError as error:
        # A database that cannot be read at all must not stop the restore.
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def using_sqlite(path: Path) -> Iterator[None]:
    """Make Django work on this file, in place of the site's, for the length of the block."""
    connection.close()
    config: dict[str, Any] = settings.DATABASES["default"]
    own, config["NAME"] = config["NAME"], path
    try:
        yield
    finally:
        connection.close()
        config["NAME"] = own


def own_tables() -> list[str]:
    """List the site's tables, leaving out another program's. It goes by name: other releases have other models."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in table_names() if name.startswith(prefixes)]


def file_of(table: str) -> str:
    return f"tables/{table}.copy"


def dump_postgres(bundle: bundles.Writer, progress: Progress) -> None:
    """Add every table's rows to a backup. Call it in a snapshot."""
    tables = [table for table in own_tables() if table != MIGRATIONS]
    progress.stage(_("Copying the database"), len(tables))
    bundle.facts["tables"] = {}
    with connection.cursor() as cursor:
        for table in tables:
            columns = column_names(table)
            bundle.facts["tables"][table] = {"columns": columns, "last_id": last_id(table) if "id" in columns else None}
            bundle.add(file_of(table), _copied_out(cursor, _copy(table, columns, "TO STDOUT")))
            progress.advance()


def _copy(table: str, columns: list[str], direction: str) -> Composed:
    return SQL("COPY {} ({}) {}").format(Identifier(table), SQL(", ").join(map(Identifier, columns)), SQL(direction))


def _copied_out(cursor: Any, statement: Composed) -> Iterator[bytes]:
    chunk = bytearray()
    try:
        with cursor.copy(statement) as rows:
            for row in rows:
                chunk += row
                if len(chunk) >= _CHUNK:
                    yield bytes(chunk)
                    chunk.clear()
    except psycopg.Error as error:
        raise OperationalError(*error.args) from error
    yield bytes(chunk)


def is_postgres_in_use() -> bool:
    """Whether this database user has another session, on any machine. Call it before this process opens its pool."""
    others = (
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
        "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    with closing(connect_to_postgres()) as direct:
        if is_behind_pooler(direct):
            # A pooler keeps sessions that no one is using. An idle site is still known by its lock on the data folder.
            others += " AND state <> 'idle'"
        # The sessions of a process that has just stopped take a moment to go.
        for _try in range(10):
            if not direct.execute(others).fetchall():
                return False
            time.sleep(0.1)
    return True


def load_postgres(bundle: bundles.Reader, progress: Progress) -> None:
    """Replace the site's tables by the backup's, as they were then. Call it in a transaction."""
    with connection.cursor() as cursor:
        if old := own_tables():
            cursor.execute(f"DROP TABLE {', '.join(map(quoted, old))}")
        # Migrating adds rows of permissions, and a table whose checks are pending cannot be emptied.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        _make_tables(set(bundle.manifest["migrations"]))
        tables = [table for table in own_tables() if table != MIGRATIONS]
        if sorted(tables) != sorted(bundle.manifest["tables"]):
            raise bundles.damaged(_("its tables are not those of its version."))
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        cursor.execute(f"TRUNCATE {', '.join(map(quoted, tables))}")
        progress.stage(_("Copying the database"), sum(bundle.size_of(file_of(table)) for table in tables))
        try:
            with POST_INDEX.filled_in_bulk():
                for table in tables:
                    _copy_in(cursor, bundle, table, progress)
            # It stays so for the migrations that follow: a table whose checks are pending cannot be altered.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        except (DatabaseError, psycopg.DatabaseError, KeyError, TypeError) as error:
            raise bundles.damaged(bundles.shown(str(error))) from error
        cursor.execute(f"ANALYZE {', '.join(map(quoted, tables))}")


def _make_tables(applied: set[str]) -> None:
    """Create the tables by running only the migrations that the backup's site had applied."""
    latest = dict(each.split(".") for each in sorted(applied & known_migrations()))
    for app, name in latest.items():
        # Use Django's own command, because ours would first back up the empty tables.
        call_command(migrate.Command(), app, name, interactive=False, verbosity=0)


def _copy_in(cursor: Any, bundle: bundles.Reader, table: str, progress: Progress) -> None:
    described = bundle.manifest["tables"][table]
    statement = _copy(table, described["columns"], "FROM STDIN")
    with cursor.copy(statement) as rows, bundle.open(file_of(table)) as file:
        for chunk in progress.counting(bundles.chunks_of(file)):
            rows.write(chunk)
    if described["last_id"]:
        set_last_id(table, described["last_id"])


def last_id(table: str) -> int | None:
    """Return the last id that a table gave out, or None if it has given none."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cursor.fetchone()[0] or None


def set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def last_ids() -> dict[str, int]:
    present = table_names()
    models = apps.get_models(include_auto_created=True)
    numbered = [model._meta.db_table for model in models if isinstance(model._meta.pk, BigAutoField)]
    return {table: last_id(table) or 0 for table in numbered if table in present}


def most_ids_used_since(made_at: datetime) -> int:
    """Return more ids than a table can have used since then: one for every second, and a margin."""
    return _LEAST_LEAP + max(int((timezone.now() - made_at).total_seconds()), 0)


def skip_ids(used: Mapping[str, int], leap: int) -> None:
    """Make each table go on after the ids in `used`, and at least `leap` after its own last one."""
    for table, own in last_ids().items():
        if (last := max(used.get(table, 0), own + leap)) != own:
            set_last_id(table, last)
