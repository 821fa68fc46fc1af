import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from campaign.disk import has_room
from fleetvoyage import bundles, datafolder
from fleetvoyage.runtime.progress import Progress

FILES = [f"{datafolder.DATABASE}{ending}" for ending in ("", "-wal", "-shm", "-journal")]


def dump(bundle: bundles.Writer, destination: Path, progress: Progress) -> None:
    """Call it in a snapshot. Copying the file itself would miss whatever is still in the write-ahead log."""
    with tempfile.TemporaryDirectory(dir=_place_for_a_copy(destination), prefix=".backup-") as scratch:
        path = Path(scratch) / datafolder.DATABASE
        try:
            with closing(sqlite3.connect(path)) as copy:
                connection.connection.backup(copy)
        except sqlite3.Error as error:
            raise OSError(None, str(error), scratch) from error
        # A backup that `restore` would refuse must not pass for a good one, and replace an older one that is.
        if fault := fault_in(path):
            message = _("The database is damaged (%(fault)s), so no backup was made.") % {"fault": fault}
            raise OSError(None, message, connection.settings_dict["NAME"])
        progress.stage(_("Copying the database"), path.stat().st_size)
        with path.open("rb") as file:
            bundle.add(datafolder.DATABASE, progress.counting(bundles.chunks_of(file)))


def _place_for_a_copy(destination: Path) -> Path:
    """The data folder if the copy leaves it plenty of room. A backup is wanted most when that folder is full."""
    own: Path = settings.DATA_DIR
    (size,) = connection.connection.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    return own if has_room(own) and shutil.disk_usage(own).free > 2 * size else destination


def fault_in(path: Path) -> str:
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.execute("SELECT count(*) FROM django_migrations")
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    return "" if verdict == "ok" else bundles.shown(verdict)


def is_in_use() -> bool:
    """By a process that takes no lock on the data folder, such as an earlier release."""
    path = Path(connection.settings_dict["NAME"])
    try:
        if path.exists():
            with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as database:
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
    except sqlite3.DatabaseError as error:
        # One that cannot be read at all is just what a restore is for.
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Django works on this file in place of the site's."""
    connection.close()
    own, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = own
