"""Who is using the data folder. The lock is an empty SQLite file, because SQLite can share one on every system.

It ends with its process, however that ends.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.utils.translation import gettext as _

from fleetvoyage import datafolder
from rules import Refusal

_shared: dict[Path, sqlite3.Connection] = {}


def share(folder: Path) -> None:
    """Until `let_go`, or the end of this process."""
    lock = _shared.get(folder) or _take(folder, "BEGIN; SELECT count(*) FROM sqlite_master;")
    if lock is None:
        raise Refusal("restoring", _("A backup is being restored here. Try again when that has finished."))
    _shared[folder] = lock


def let_go() -> None:
    while _shared:
        _shared.popitem()[1].close()


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    lock = _take(folder, "BEGIN EXCLUSIVE;")
    if lock is None:
        raise still_running()
    with closing(lock):
        yield


@contextmanager
def one_start_at_a_time(folder: Path) -> Iterator[None]:
    """Servers may start together, and only one must migrate. A lock in PostgreSQL would be lost behind a pooler."""
    # With no journal it needs no room on the disk.
    while not (lock := _take(folder, "PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE;", datafolder.STARTING_LOCK)):
        time.sleep(0.1)
    with closing(lock):
        yield


def still_running() -> Refusal:
    return Refusal("site_running", _("The site is running. Stop `serve` and every worker, then restore."))


def _take(folder: Path, script: str, name: str = datafolder.LOCK) -> sqlite3.Connection | None:
    datafolder.create(folder)
    path = folder / name
    try:
        lock = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
        try:
            lock.executescript(script)
        except sqlite3.Error:
            lock.close()
            raise
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise OSError(None, str(error), str(path)) from error
    return lock
