"""Telling a database that is down, full or busy from a fault of our own."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InternalError, OperationalError, connection

from campaign.disk import is_from_full_disk

_SQLITE_CODES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
}
# Connection lost, session timed out, deadlock, out of resources, lock timed out, shutting down, I/O error.
_POSTGRESQL_STATES = ("08", "25P03", "40", "53", "55P03", "57", "58")
_INCIDENTAL_WAIT_MILLISECONDS = 3000


def is_outage(error: BaseException | None) -> bool:
    """Whether the same work may well succeed a little later."""
    if is_from_full_disk(error):
        return True
    if not isinstance(error, OperationalError | InternalError):
        return False
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        # The upper bits refine the code.
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(_POSTGRESQL_STATES)
    # The server said nothing, so it was not reached.
    return isinstance(error, OperationalError)


@contextmanager
def incidental_write() -> Iterator[None]:
    """For what a read notes in passing, such as a read mark. If the database is full or busy, the read goes on."""
    connection.ensure_connection()
    # On SQLite a long write, such as an import, keeps every other one waiting.
    sqlite = connection.connection if connection.vendor == "sqlite" else None
    if sqlite:
        (usual,) = sqlite.execute("PRAGMA busy_timeout").fetchone()
        sqlite.execute(f"PRAGMA busy_timeout={_INCIDENTAL_WAIT_MILLISECONDS}")
    try:
        yield
    except DatabaseError as error:
        # A transaction around it may be broken.
        if connection.in_atomic_block or not is_outage(error):
            raise
    finally:
        if sqlite:
            sqlite.execute(f"PRAGMA busy_timeout={usual}")
