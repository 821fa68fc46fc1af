"""Trying a write out on a private copy of a campaign, which takes no lock and leaves no trace.

SQLite and PostgreSQL both look for a table among the connection's temporary tables first. So just before a table is
first written to, the campaign's rows of it are copied into a temporary table of the same name. From then on the same
code reads and writes the copy. The real tables are only ever read, and all as they stood at one moment.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import connection, transaction

# The statements that fill a copy name its schema, and so do not match.
_WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)[" ]')
# SQLite would look for the other table among the temporary ones only.
_FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')


@contextmanager
def private_copy(campaign_id: int, only: Mapping[str, str]) -> Iterator[None]:
    """Run a block whose writes only it can see, and undo them afterwards. No other writer waits for it.

    `only` maps a large table's name to an SQL condition on the rows that the block needs of it.
    """
    with _rolled_back(), connection.execute_wrapper(_CopyOnWrite(campaign_id, only)):
        yield


@contextmanager
def _rolled_back() -> Iterator[None]:
    if not transaction.get_autocommit():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        return
    # On SQLite, `atomic` would begin an IMMEDIATE transaction, which excludes every writer.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    transaction.set_autocommit(False)
    try:
        with connection.cursor() as cursor:
            cursor.execute(begin)
        with transaction.atomic():
            yield
    finally:
        transaction.rollback()
        transaction.set_autocommit(True)


@dataclass
class _CopyOnWrite:
    campaign_id: int
    only: Mapping[str, str]
    copied: set[str] = field(default_factory=set)

    def __call__(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if (write := _WRITE.match(sql)) and write[1] not in self.copied:
            self._copy(write[1])
        result = execute(sql, *details)
        if sql.startswith("ROLLBACK TO"):
            # The copies that were made since the savepoint have gone with it.
            self.copied = _temporary_tables()
        return result

    def _copy(self, table: str) -> None:
        self.copied.add(table)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {table} LIMIT 0")
            wanted = self.only.get(table, "TRUE")
            if "campaign_id" in [column[0] for column in cursor.description]:
                wanted = f"campaign_id = {self.campaign_id:d} AND ({wanted})"
            (_copy_in_sqlite if connection.vendor == "sqlite" else _copy_in_postgresql)(cursor, table, wanted)


def _copy_in_sqlite(cursor: Any, table: str, wanted: str) -> None:
    # The triggers are left behind, since they write to the real search index.
    cursor.execute(
        "SELECT sql FROM sqlite_master WHERE tbl_name = %s AND type <> 'trigger' AND sql NOT NULL ORDER BY type DESC",
        [table],
    )
    definition, *indexes = (sql for (sql,) in cursor.fetchall())
    cursor.execute(_FOREIGN_KEY.sub("", definition).replace("TABLE", "TEMP TABLE", 1))
    # New rows take ids that no real row has.
    cursor.execute("INSERT INTO temp.sqlite_sequence SELECT * FROM main.sqlite_sequence WHERE name = %s", [table])
    cursor.execute(f"INSERT INTO temp.{table} SELECT * FROM main.{table} WHERE {wanted}")
    for index in indexes:
        cursor.execute(index.replace("INDEX ", "INDEX temp.", 1))


def _copy_in_postgresql(cursor: Any, table: str, wanted: str) -> None:
    cursor.execute(f"CREATE TEMP TABLE filling (LIKE {table} INCLUDING DEFAULTS INCLUDING IDENTITY)")
    # New rows take ids that no real row has.
    cursor.execute(f"SELECT setval(pg_get_serial_sequence('pg_temp.filling', 'id'), max(id)) FROM {table}")
    cursor.execute(f"INSERT INTO pg_temp.filling SELECT * FROM {table} WHERE {wanted}")
    cursor.execute("ANALYZE pg_temp.filling")
    cursor.execute(f"ALTER TABLE pg_temp.filling RENAME TO {table}")
    # A prepared statement would go on using the real table.
    cursor.execute("DISCARD PLANS")


def _temporary_tables() -> set[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_temp_master")
        else:
            cursor.execute("SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()")
        return {name for (name,) in cursor.fetchall()}
