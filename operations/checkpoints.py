"""Moving SQLite's write-ahead log into the database, at moments when no one can write.

SQLite 3.7.0 to 3.51.2 can lose a commit that is made while another connection begins a checkpoint
(https://sqlite.org/wal.html#walresetbug). So no connection of the site checkpoints after its commits, and that leaves
two kinds: the one here, under the write lock, and that of the last connection to close, which locks out all others.
"""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from operations.environment import SQLITE_PRAGMAS

logger = logging.getLogger(__name__)

_EVERY_SECONDS = 1


class Checkpointer:
    """One connection holds the write lock while another checkpoints, which cannot be done inside a transaction."""

    def __init__(self, path: Path) -> None:
        self.guard, self.copier = (sqlite3.connect(path, timeout=1, isolation_level=None) for _each in range(2))

    def checkpoint(self) -> None:
        for each in (self.guard, self.copier):
            each.executescript(SQLITE_PRAGMAS)
        # Take the lock here. The checkpoint modes that take it themselves go ahead without it when it is busy.
        self.guard.execute("BEGIN IMMEDIATE")
        try:
            self.copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            self.guard.rollback()

    def close(self) -> None:
        self.guard.close()
        self.copier.close()


@contextmanager
def checkpointing(path: Path) -> Iterator[None]:
    """Checkpoint every second, on a thread, for the length of the block.

    The thread's open connections also keep the log's index file in place, which could not be made again on a full disk.
    """
    stop = threading.Event()
    thread = threading.Thread(target=_checkpoint_until, args=(stop, path), name="checkpoints", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # Closing the last connection leaves the database in one file.
        stop.set()
        thread.join()


def _checkpoint_until(stop: threading.Event, path: Path) -> None:
    last_error = ""
    with closing(Checkpointer(path)) as checkpointer:
        while not stop.is_set():
            try:
                checkpointer.checkpoint()
                last_error = ""
            except sqlite3.Error as error:
                # The log keeps every commit meanwhile.
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY and last_error != str(error):
                    last_error = str(error)
                    logger.warning("A checkpoint failed, and will be tried again: %s", error)
            stop.wait(_EVERY_SECONDS)
