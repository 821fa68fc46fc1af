"""Telling a database that is down, full or busy from a fault of our own."""

import sqlite3

from django.db import InternalError, OperationalError

_SQLITE_CODES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
}
# Connection lost, session timed out, deadlock, out of resources, lock timed out, shutting down, I/O error.
_POSTGRESQL_STATES = ("08", "25P03", "40", "53", "55P03", "57", "58")


def is_outage(error: BaseException | None) -> bool:
    """Whether the same work may well succeed a little later."""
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
