"""Rows travel by COPY, and migrations make their tables again, so no client program of PostgreSQL's is needed."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import psycopg
from django.apps import apps
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _
from psycopg.sql import SQL, Composed, Identifier

from fleetvoyage import bundles
from fleetvoyage.postgresql.base import is_behind_pooler
from fleetvoyage.runtime.progress import Progress

_MIGRATIONS = MigrationRecorder.Migration._meta.db_table
_CHUNK = 256 * 1024


def own_tables() -> list[str]:
    """By their names, since an older or a newer version has other models. Another program's tables are left alone."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def file_of(table: str) -> str:
    return f"tables/{table}.copy"


def dump(bundle: bundles.Writer, progress: Progress) -> None:
    """Call it in a snapshot."""
    tables = [table for table in own_tables() if table != _MIGRATIONS]
    progress.stage(_("Copying the database"), len(tables))
    bundle.facts["tables"] = {}
    with connection.cursor() as cursor:
        for table in tables:
            columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
            last_id = None
            if "id" in columns:
                cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
                (last_id,) = cursor.fetchone()
            bundle.facts["tables"][table] = {"columns": columns, "last_id": last_id}
            bundle.add(file_of(table), _copied_out(cursor, _copy(table, columns, "TO STDOUT")))
            progress.advance()


def _copy(table: str, columns: list[str], direction: str) -> Composed:
    return SQL("COPY {} ({}) {}").format(Identifier(table), SQL(", ").join(map(Identifier, columns)), SQL(direction))


def _copied_out(cursor: Any, statement: Composed) -> Iterator[bytes]:
    chunk = bytearray()
    with connection.wrap_database_errors, cursor.copy(statement) as rows:
        for row in rows:
            chunk += row
            if len(chunk) >= _CHUNK:
                yield bytes(chunk)
                chunk.clear()
    yield bytes(chunk)


def is_in_use() -> bool:
    """By any other session of this user, on any machine. Call it before this process opens its own pool."""
    others = (
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
        "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    with closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as direct:
        if is_behind_pooler(direct):
            # It keeps sessions that no one is using. An idle site is still known by its lock on the data folder.
            others += " AND state <> 'idle'"
        # The sessions of a process that has just stopped take a moment to go.
        for _try in range(10):
            if not direct.execute(others, prepare=False).fetchall():
                return False
            time.sleep(0.1)
    return True


def load(bundle: bundles.Reader, progress: Progress) -> None:
    """Replace the site's tables by the backup's, as they were then. Call it in a transaction."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        if old := own_tables():
            cursor.execute(f"DROP TABLE {', '.join(map(quote, old))}")
        _make_tables(set(bundle.manifest["migrations"]))
        tables = [table for table in own_tables() if table != _MIGRATIONS]
        if sorted(tables) != sorted(bundle.manifest["tables"]):
            raise bundles.damaged(_("its tables are not those of its version."))
        # A migration that adds a foreign key leaves it checked at once, for the rest of the transaction.
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        cursor.execute(f"TRUNCATE {', '.join(map(quote, tables))}")
        progress.stage(_("Copying the database"), sum(bundle.size_of(file_of(table)) for table in tables))
        try:
            for table in tables:
                _copy_in(cursor, bundle, table, progress)
            connection.check_constraints()
        except (DatabaseError, KeyError, TypeError) as error:
            raise bundles.damaged(bundles.shown(str(error))) from error
        cursor.execute(f"ANALYZE {', '.join(map(quote, tables))}")


def _make_tables(applied: set[str]) -> None:
    executor = MigrationExecutor(connection)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [(each, False) for each, _backwards in executor.migration_plan(leaves) if str(each) in applied]
    executor.migrate(leaves, plan)


def _copy_in(cursor: Any, bundle: bundles.Reader, table: str, progress: Progress) -> None:
    described = bundle.manifest["tables"][table]
    statement = _copy(table, described["columns"], "FROM STDIN")
    with connection.wrap_database_errors, cursor.copy(statement) as rows, bundle.open(file_of(table)) as file:
        for chunk in progress.counting(bundles.chunks_of(file)):
            rows.write(chunk)
    if described["last_id"]:
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, described["last_id"]])
