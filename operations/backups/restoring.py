"""Restoring a backup.

It is unpacked, migrated, given new seeds and made to close what the site had closed, all in a scratch folder or in one
transaction. Only then does it take the site's place.
"""

import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from administration.events import RESTORED
from campaign.models import Campaign
from campaign.writing import locked
from forum.rolls import retire_seeds
from operations import bundles, datafolder, site
from operations.backups import databases
from operations.backups.carry_over import Report, carry_closures, close_password_links, switch_off_keys
from operations.backups.making import FORMAT, back_up_into_data_folder
from operations.backups.replaced_site import ReplacedSite, read_replaced_site
from operations.bundles import MANIFEST
from operations.database import known_migrations
from operations.datafolder import BACKUPS, DATABASE, DEMO_MARK, MEDIA, RESTORING_MARK, SECRET_KEY
from operations.models import Restore
from operations.terminal import Progress
from rules import Refusal
from tables.progress import reshuffle_decks

_DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
_SINGLE_FILES = [SECRET_KEY, DEMO_MARK]


@dataclass(frozen=True)
class _Restoring:
    made_at: datetime
    replaced: ReplacedSite
    carry_over: bool
    progress: Progress
    report: Report


def restore(path: Path, progress: Progress, *, carry_over: bool = True) -> Report:
    folder: Path = settings.DATA_DIR
    with bundles.reading(path, FORMAT) as bundle:
        _require_restorable(bundle)
        files, made_at = _files_of(bundle), _made_at(bundle)
        with site.exclusive_lock(folder), tempfile.TemporaryDirectory(dir=folder, prefix=".restore-") as scratch:
            _require_stopped()
            # Remove what an earlier restore left when it was killed.
            for stale in set(folder.glob(".restore-*")) - {Path(scratch)}:
                shutil.rmtree(stale)
            bundle.require_disk_space(folder)
            bundle.check(progress)
            new = Path(scratch) / "new"
            kept = folder / BACKUPS / f"before-restore-{timezone.now():%Y%m%dT%H%M%S.%f}"
            _unpack(bundle, files, new, progress)
            restoring = _Restoring(made_at, _read_replaced(folder), carry_over, progress, Report())
            if connection.vendor == "sqlite":
                _prepare_sqlite(new / DATABASE, restoring)
                _swap(folder, new, kept, [*databases.SQLITE_FILES, *_SINGLE_FILES])
            elif databases.own_tables():
                kept = back_up_into_data_folder(f"{kept.name}.zip", progress)
                try:
                    _replace_postgres(bundle, restoring)
                except Refusal:
                    kept.unlink()
                    raise
                _swap(folder, new, Path(scratch) / "old", _SINGLE_FILES)
            else:
                _replace_postgres(bundle, restoring)
                _swap(folder, new, kept, _SINGLE_FILES)
    restoring.report.kept = kept if kept.exists() else None
    return restoring.report


def _require_restorable(bundle: bundles.Reader) -> None:
    database, applied = bundle.manifest.get("database"), bundle.manifest.get("migrations")
    is_listed = isinstance(applied, list) and applied and all(isinstance(name, str) for name in applied)
    if database not in list(_DATABASES) or not is_listed or not isinstance(bundle.manifest.get("tables", {}), dict):
        raise bundles.damaged(_("%(name)s is incomplete.") % {"name": MANIFEST})
    if database != connection.vendor:
        message = _(
            "This is a backup of a site on %(theirs)s, and this site is on %(ours)s. Check DATABASE_URL. "
            "To change databases, use `export` and `import`."
        )
        raise Refusal("other_database", message, theirs=_DATABASES[str(database)], ours=_DATABASES[connection.vendor])
    # Sites that ran release 0.2 recorded three more migrations, which only stood for others.
    known = known_migrations() | {f"{app}.0001_squashed_0002" for app in ("campaign", "forum", "notify")}
    theirs, ours = _numbers_in(bundle.manifest.get("release")), _numbers_in(bundles.release())
    if not known.issuperset(bundle.manifest["migrations"]) or (ours and theirs > ours):
        raise Refusal("newer_backup", _("This backup was made by a newer release. Update Fleet Voyage, then restore."))


def _made_at(bundle: bundles.Reader) -> datetime:
    try:
        return datetime.fromisoformat(bundle.manifest["made_at"]).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise bundles.damaged(_("%(name)s is incomplete.") % {"name": MANIFEST}) from None


def _numbers_in(release: object) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", str(release))[:3]]


def _files_of(bundle: bundles.Reader) -> list[str]:
    """List the backup's files that go into the data folder, and refuse a backup with any that do not belong."""
    files = [name for name in bundle.names if name in _SINGLE_FILES or name.startswith(f"{MEDIA}/")]
    if connection.vendor == "sqlite":
        files.append(DATABASE)
    bundle.require_exactly([*files, *map(databases.file_of, bundle.manifest.get("tables", {}))])
    return files


def _require_stopped() -> None:
    if connection.vendor == "postgresql":
        site.check_database()
    if databases.is_postgres_in_use() if connection.vendor == "postgresql" else databases.is_sqlite_in_use():
        raise site.still_running()


def _unpack(bundle: bundles.Reader, names: list[str], into: Path, progress: Progress) -> None:
    progress.stage(_("Unpacking"), sum(map(bundle.size_of, names)))
    for name in names:
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).touch(mode=0o600)
        with bundle.open(name) as packed, (into / name).open("wb") as file:
            file.writelines(progress.counting(bundles.chunks_of(packed)))
            file.flush()
            os.fsync(file.fileno())


def _read_replaced(folder: Path) -> ReplacedSite:
    if connection.vendor == "postgresql":
        return read_replaced_site()
    files = [folder / DATABASE]
    if (folder / RESTORING_MARK).exists():
        # A restore that was cut short may have moved the site aside already.
        files += sorted(folder.glob(f"{BACKUPS}/before-restore-*/{DATABASE}"), reverse=True)
    for database in filter(Path.exists, files):
        with databases.using_sqlite(database):
            return read_replaced_site()
    return ReplacedSite()


def _prepare_sqlite(database: Path, restoring: _Restoring) -> None:
    if fault := databases.fault_in_sqlite(database):
        raise bundles.damaged(f"{DATABASE}: {fault}")
    with databases.using_sqlite(database):
        _bring_up_to_date(restoring)


def _replace_postgres(bundle: bundles.Reader, restoring: _Restoring) -> None:
    mark: Path = settings.DATA_DIR / RESTORING_MARK
    with transaction.atomic():
        databases.load_postgres(bundle, restoring.progress)
        _bring_up_to_date(restoring)
        # From the commit on, the database and the files are of different sites.
        mark.touch()


def _bring_up_to_date(restoring: _Restoring) -> None:
    replaced, made_at, progress = restoring.replaced, restoring.made_at, restoring.progress
    progress.stage(_("Migrating"))
    # Use Django's own command, because ours would first back up the backup.
    call_command(migrate.Command(), interactive=False, verbosity=0)
    with transaction.atomic():
        is_later = restoring.carry_over and replaced.follows_backup(made_at)
        this = Restore(restored_at=timezone.now(), backup_made_at=made_at)
        this.carried_over = is_later and not replaced.is_damaged
        databases.skip_ids(replaced.last_ids, 0 if this.carried_over else databases.most_ids_used_since(made_at))
        for earlier in replaced.all(Restore) if is_later else []:
            if not Restore.objects.filter(restored_at=earlier.restored_at).exists():
                earlier.save()
        this.save()
        Campaign.objects.update(restored_at=this.restored_at)
        progress.stage(_("Replacing the seeds"))
        for campaign_id in Campaign.objects.order_by("pk").values_list("pk", flat=True):
            with locked(campaign_id) as turn:
                retire_seeds(turn, RESTORED, mark=turn.campaign.restore_mark)
                reshuffle_decks(turn)
        progress.stage(_("Closing what had been closed"))
        if restoring.carry_over:
            carry_closures(replaced, restoring.report, is_later=is_later)
        close_password_links()
        if not this.carried_over:
            restoring.report.warning = _warning(restoring)
            switch_off_keys(restoring.report)


def _warning(restoring: _Restoring) -> str:
    if not restoring.carry_over:
        cause = _("Nothing was carried over, as you asked.")
    elif restoring.replaced.is_damaged:
        cause = _("The site that was replaced could not be read in full.")
    else:
        cause = _("There was no later state of this site here to carry anything over from.")
    advice = _(
        "Passwords, mail addresses, members, roles, accounts and posts may be as they were on %(day)s. "
        "Change, remove or delete again whatever had been since."
    )
    return f"{cause} {advice % {'day': f'{timezone.localtime(restoring.made_at):%Y-%m-%d %H:%M %Z}'}}"


def _swap(folder: Path, new: Path, kept: Path, names: list[str]) -> None:
    """Move the site's files to `kept`, and those in `new` into their place."""
    mark = folder / RESTORING_MARK
    mark.touch()
    _move(folder, kept, names)
    _move(new, folder, names)
    mark.unlink()


def _move(source: Path, target: Path, names: list[str]) -> None:
    # Move the contents of the uploads' folder. The folder itself may be a mounted volume.
    for path in [*(source / name for name in names), *(source / MEDIA).glob("*")]:
        if path.exists():
            datafolder.create(target)
            destination = target / path.relative_to(source)
            destination.parent.mkdir(exist_ok=True)
            shutil.move(path, destination)
