"""Getting the data folder and the database ready for a command, and the locks that say who is using them.

A lock is released when its process ends, however that happens.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, models, transaction
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import FileLock, ReadWriteLock, Timeout

from campaign.outages import disk_full_message, has_room, is_from_full_disk
from operations import datafolder
from operations.database import connect_to_postgres, database_name, table_names
from operations.datafolder import LOCK, RESERVE, RESTORING_MARK, STARTING_LOCK
from operations.demo import play_demo
from operations.environment import LOCK_WAIT_SECONDS
from operations.models import DemoMark
from operations.terminal import Progress, cause_of, operator_language
from rules import Refusal

_RESERVE_BYTES = 256 * 1024
# The shared locks that this process holds, by data folder.
_shared: dict[Path, ReadWriteLock] = {}


def mark_running() -> None:
    """Take a shared lock on the data folder, so that `restore` refuses to run while this process holds it."""
    if settings.DATA_DIR not in _shared:
        try:
            _shared[settings.DATA_DIR] = _lock(settings.DATA_DIR, ReadWriteLock.acquire_read)
        except Timeout:
            raise CommandError(_("A backup is being restored here. Try again when that has finished.")) from None
    _refuse_half_restored()


def release_locks() -> None:
    """Release the locks that `mark_running` took."""
    while _shared:
        _shared.popitem()[1].close()


@contextmanager
def exclusive_lock(folder: Path) -> Iterator[None]:
    """Hold the data folder's exclusive lock, or refuse if the site is running."""
    try:
        lock = _lock(folder, ReadWriteLock.acquire_write)
    except Timeout:
        raise still_running() from None
    with closing(lock):
        yield


def still_running() -> Refusal:
    return Refusal("site_running", _("The site is running. Stop `serve` and every worker, then restore."))


def _lock(folder: Path, acquire: Callable[[ReadWriteLock, float], object]) -> ReadWriteLock:
    datafolder.create(folder)
    try:
        lock = ReadWriteLock(folder / LOCK, is_singleton=False)
        acquire(lock, 0.2)
    except sqlite3.Error as error:
        raise OSError(None, str(error), str(folder / LOCK)) from error
    return lock


def prepare(*, demo: bool) -> None:
    """Create the site if there is none, migrate it, and play the demo if that is asked for and not yet there."""
    folder = settings.DATA_DIR
    try:
        datafolder.create(folder)
        _refuse_half_restored()
        has_space = has_room(folder)
        if not has_space:
            (folder / RESERVE).unlink(missing_ok=True)
        check_database()
        # Check before anything is written, so that a refused start changes nothing.
        if demo:
            _refuse_real_data()
            datafolder.mark_as_demo(folder)
        else:
            _refuse_demo_data()
        mark_running()
        # Servers may start together, and only one must migrate. A lock in PostgreSQL would be lost behind a pooler.
        with FileLock(folder / STARTING_LOCK):
            datafolder.secret_key(folder)
            if has_space and connection.vendor == "sqlite" and not (folder / RESERVE).exists():
                # The bytes are random, so that no file system compresses them.
                (folder / RESERVE).write_bytes(os.urandom(_RESERVE_BYTES))
            call_command("migrate", interactive=False, verbosity=0)
            if demo and not _has_rows(get_user_model()):
                with translation.override(settings.LANGUAGE_CODE), transaction.atomic():
                    DemoMark.objects.create()
                    play_demo()
    except OSError as error:
        message = _("Cannot use the data folder %(folder)s: %(reason)s. Set FLEET_VOYAGE_DATA to another.")
        raise CommandError(message % {"folder": folder, "reason": error.strerror or error}) from error


def require_site() -> None:
    """Check that a site exists, without creating one, and mark it as running."""
    is_there = connection.vendor != "sqlite" or Path(database_name()).exists()
    if is_there:
        _check_database_even_if_full()
    if not is_there or get_user_model()._meta.db_table not in table_names():
        message = _("There is no site in %(name)s. Check FLEET_VOYAGE_DATA and DATABASE_URL.")
        raise CommandError(message % {"name": database_name()})
    mark_running()


def require_migrated() -> None:
    try:
        call_command("migrate", "--check")
    except SystemExit:
        raise CommandError(_("The database is of an older version. Run `fleet-voyage migrate` first.")) from None


def check_database() -> None:
    """Check that the database can be opened. This bypasses the pool, which would hide the cause behind a timeout."""
    try:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(database_name(), timeout=LOCK_WAIT_SECONDS)) as file:
                file.execute("SELECT 1 FROM sqlite_master")
        else:
            with connect_to_postgres() as server:
                server.execute("SELECT 1")
    except (sqlite3.Error, psycopg.Error) as error:
        reason = disk_full_message() if is_from_full_disk(error) else error
        message = _("Cannot open the database %(name)s: %(reason)s")
        raise CommandError(message % {"name": database_name(), "reason": reason}) from error


def _check_database_even_if_full() -> None:
    try:
        check_database()
    except CommandError as error:
        if connection.vendor != "sqlite" or not is_from_full_disk(error):
            raise
        # There is no room for the index of the write-ahead log, so no one else can have the database open.
        # In exclusive mode, SQLite does without that file.
        options: Any = settings.DATABASES["default"]["OPTIONS"]
        options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"


def release_database() -> None:
    """Close the connection and the pool, which would not survive the fork into the serving process."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


def _refuse_half_restored() -> None:
    if (settings.DATA_DIR / RESTORING_MARK).exists():
        raise CommandError(_("A restore was cut short here. Run `fleet-voyage restore` again."))


def _refuse_real_data() -> None:
    if datafolder.holds_real_site(settings.DATA_DIR):
        message = _("%(folder)s holds a real site, so the demo cannot use it. Set FLEET_VOYAGE_DATA to another folder.")
        raise CommandError(message % {"folder": settings.DATA_DIR})
    if _has_rows(get_user_model()) and not _has_rows(DemoMark):
        message = _("The database %(name)s holds a real site, so the demo cannot use it.")
        raise CommandError(message % {"name": database_name()})


def _refuse_demo_data() -> None:
    message = _("%(place)s holds the demo, whose passwords are public. Add --demo, or keep the real site elsewhere.")
    if settings.DEMO:
        raise CommandError(message % {"place": settings.DATA_DIR})
    if _has_rows(DemoMark):
        raise CommandError(message % {"place": database_name()})


def _has_rows(model: type[models.Model]) -> bool:
    return model._meta.db_table in table_names() and model._default_manager.exists()


class OperatorCommand(BaseCommand):
    """A command that speaks the operator's language, shows its progress, and reports a refusal without a traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        self.progress = Progress((lambda line: self.stderr.write(line, str)) if options["verbosity"] else None)
        with translation.override(operator_language()):
            try:
                return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal
            except OSError as error:
                raise CommandError(cause_of(error)) from error
            finally:
                release_locks()
