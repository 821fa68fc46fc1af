"""The backup is unpacked, migrated and given new seeds on the side. Only then does it take the site's place."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Campaign
from campaign.writing import locked
from fleetvoyage import bundles, datafolder
from fleetvoyage.backups import FORMAT, postgres, sqlite
from fleetvoyage.backups.making import back_up_into_data_folder
from fleetvoyage.runtime import lock, site
from fleetvoyage.runtime.progress import Progress
from forum.services.seeds import retire_seeds
from rules import Refusal

_DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
_SINGLE_FILES = [datafolder.SECRET_KEY, datafolder.DEMO_MARK]


def restore(path: Path, progress: Progress) -> Path | None:
    """Returns where it has kept what it replaced, if there was anything."""
    folder: Path = settings.DATA_DIR
    with bundles.reading(path, FORMAT) as bundle:
        _require_restorable(bundle)
        files = _files_of(bundle)
        with lock.alone(folder), tempfile.TemporaryDirectory(dir=folder, prefix=".restore-") as scratch:
            _require_stopped()
            # What an earlier restore left when it was killed.
            for stale in set(folder.glob(".restore-*")) - {Path(scratch)}:
                shutil.rmtree(stale)
            bundle.require_disk_space(folder)
            bundle.check(progress)
            new, kept = Path(scratch) / "new", _place_to_keep(folder)
            _unpack(bundle, files, new, progress)
            if connection.vendor == "sqlite":
                _prepare_sqlite(new / datafolder.DATABASE, progress)
                _swap(folder, new, kept, [*sqlite.FILES, *_SINGLE_FILES])
            elif postgres.own_tables():
                kept = back_up_into_data_folder(f"{kept.name}.zip", progress)
                try:
                    _replace_postgres(bundle, progress)
                except Refusal:
                    kept.unlink()
                    raise
                _swap(folder, new, Path(scratch) / "old", _SINGLE_FILES)
            else:
                _replace_postgres(bundle, progress)
                _swap(folder, new, kept, _SINGLE_FILES)
    return kept if kept.exists() else None


def _require_restorable(bundle: bundles.Reader) -> None:
    database, applied = bundle.manifest.get("database"), bundle.manifest.get("migrations")
    is_listed = isinstance(applied, list) and applied and all(isinstance(name, str) for name in applied)
    if database not in list(_DATABASES) or not is_listed or not isinstance(bundle.manifest.get("tables", {}), dict):
        raise bundles.damaged(_("%(name)s is incomplete.") % {"name": bundles.MANIFEST})
    if database != connection.vendor:
        message = _(
            "This is a backup of a site on %(theirs)s, and this site is on %(ours)s. Check DATABASE_URL. "
            "To change databases, use `export` and `import`."
        )
        raise Refusal("other_database", message, theirs=_DATABASES[str(database)], ours=_DATABASES[connection.vendor])
    on_disk = MigrationLoader(None).disk_migrations
    known = {".".join(key) for own, migration in on_disk.items() for key in [own, *migration.replaces]}
    theirs, ours = _numbers_in(bundle.manifest.get("release")), _numbers_in(bundles.release())
    if not known.issuperset(bundle.manifest["migrations"]) or (ours and theirs > ours):
        raise Refusal("newer_backup", _("This backup was made by a newer release. Update Fleet Voyage, then restore."))


def _numbers_in(release: object) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", str(release))[:3]]


def _files_of(bundle: bundles.Reader) -> list[str]:
    """Those that go into the data folder."""
    files = [name for name in bundle.names if name in _SINGLE_FILES or name.startswith(f"{datafolder.MEDIA}/")]
    if connection.vendor == "sqlite":
        files.append(datafolder.DATABASE)
    bundle.require_exactly([*files, *map(postgres.file_of, bundle.manifest.get("tables", {}))])
    return files


def _require_stopped() -> None:
    if connection.vendor == "postgresql":
        site.check_database()
    if (postgres if connection.vendor == "postgresql" else sqlite).is_in_use():
        raise lock.still_running()


def _place_to_keep(folder: Path) -> Path:
    return folder / datafolder.BACKUPS / f"before-restore-{timezone.now():%Y%m%dT%H%M%S.%f}"


def _unpack(bundle: bundles.Reader, names: list[str], into: Path, progress: Progress) -> None:
    progress.stage(_("Unpacking"), sum(map(bundle.size_of, names)))
    for name in names:
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).touch(mode=0o600)
        with bundle.open(name) as packed, (into / name).open("wb") as file:
            file.writelines(progress.counting(bundles.chunks_of(packed)))
            file.flush()
            os.fsync(file.fileno())


def _prepare_sqlite(database: Path, progress: Progress) -> None:
    if fault := sqlite.fault_in(database):
        raise bundles.damaged(f"{datafolder.DATABASE}: {fault}")
    with sqlite.using(database):
        _bring_up_to_date(progress)


def _replace_postgres(bundle: bundles.Reader, progress: Progress) -> None:
    mark: Path = settings.DATA_DIR / datafolder.RESTORING_MARK
    with transaction.atomic():
        postgres.load(bundle, progress)
        _bring_up_to_date(progress)
        # From the commit on, the database and the files are of different sites.
        mark.touch()


def _bring_up_to_date(progress: Progress) -> None:
    progress.stage(_("Migrating"))
    # Django's own, because ours would back up the backup.
    call_command(migrate.Command(), interactive=False, verbosity=0)
    progress.stage(_("Replacing the seeds"))
    for campaign_id in Campaign.objects.order_by("pk").values_list("pk", flat=True):
        with locked(campaign_id) as turn:
            retire_seeds(turn, events.RESTORED)


def _swap(folder: Path, new: Path, kept: Path, names: list[str]) -> None:
    mark = folder / datafolder.RESTORING_MARK
    mark.touch()
    _move(folder, kept, names)
    _move(new, folder, names)
    mark.unlink()


def _move(source: Path, target: Path, names: list[str]) -> None:
    # What is in the uploads' folder rather than the folder, which may be a volume of its own.
    for path in [*(source / name for name in names), *(source / datafolder.MEDIA).glob("*")]:
        if path.exists():
            datafolder.create(target)
            destination = target / path.relative_to(source)
            destination.parent.mkdir(exist_ok=True)
            shutil.move(path, destination)
