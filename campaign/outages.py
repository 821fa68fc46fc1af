"""Recognising errors that come from a database which is down, full or busy, and not from a bug."""

import errno
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, InternalError, OperationalError, connection, transaction
from django.utils.translation import gettext as _

# Out of space, over a quota, or at the largest size that a file may have.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_LEAST_ROOM = 1024 * 1024
_REMEMBERED_SECONDS = 60
_database_full_until = 0.0


_SQLITE_CODES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
}
# Connection lost, session timed out, deadlock, out of resources, lock timed out, shutting down, I/O error.
_POSTGRESQL_STATES = ("08", "25P03", "40", "53", "55P03", "57", "58")
_INCIDENTAL_WAIT_MILLISECONDS = 3000


def disk_full_message() -> str:
    return _("The server's disk is full, so nothing can be saved.")


def has_room(folder: Path) -> bool:
    """Whether a trial file can be written there. A count of free bytes would miss quotas and limits on files."""
    try:
        with tempfile.TemporaryFile(dir=folder, prefix=".room-") as probe:
            probe.write(bytes(_LEAST_ROOM))
    except OSError as error:
        return error.errno not in _NO_ROOM
    return True


def is_disk_full() -> bool:
    return time.monotonic() < _database_full_until or not has_room(settings.DATA_DIR)


def was_disk_just_full() -> bool:
    """Like `is_disk_full`, but it writes its trial file at most once a second, so that every page can ask."""
    return _is_full_at(int(time.monotonic()))


@lru_cache(1)
def _is_full_at(second: int) -> bool:
    return is_disk_full()


def is_from_full_disk(error: BaseException | None) -> bool:
    """Whether a full disk caused this error. PostgreSQL's disk cannot be probed, so its complaint is remembered."""
    global _database_full_until
    for cause in (error, error and error.__cause__):
        if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
            return True
        if getattr(cause, "sqlstate", None) == "53100":
            _database_full_until = time.monotonic() + _REMEMBERED_SECONDS
            return True
        # SQLite reports some of it as an I/O error, or as a file that it cannot open.
        if (code := getattr(cause, "sqlite_errorcode", 0) & 0xFF) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return not has_room(settings.DATA_DIR)
        if code == sqlite3.SQLITE_FULL:
            return True
    return False


def is_outage(error: BaseException | None) -> bool:
    """Whether this error is a passing failure of the database or the disk, so that a retry may succeed."""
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
    """Wrap a minor write made by a read, such as a read mark. It is skipped if the database is full or busy."""
    in_transaction = not transaction.get_autocommit()
    with connection.cursor() as cursor:
        # On SQLite a long write, such as an import, keeps every other one waiting.
        sqlite = cursor.connection if connection.vendor == "sqlite" else None
    if sqlite:
        (usual,) = sqlite.execute("PRAGMA busy_timeout").fetchone()
        sqlite.execute(f"PRAGMA busy_timeout={_INCIDENTAL_WAIT_MILLISECONDS}")
    try:
        yield
    except DatabaseError as error:
        # Inside a transaction the error cannot be ignored, because it may have broken that transaction.
        if in_transaction or not is_outage(error):
            raise
    finally:
        if sqlite:
            sqlite.execute(f"PRAGMA busy_timeout={usual}")
