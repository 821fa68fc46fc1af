"""Making a backup: a whole site in one file, with its database as it is, its uploads and its key."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from operations import bundles, datafolder
from operations.backups import databases
from operations.bundles import BACKUP, snapshot
from operations.database import applied_migrations
from operations.datafolder import BACKUPS, DEMO_MARK, MEDIA, SECRET_KEY
from operations.terminal import Progress

FORMAT = bundles.Format(BACKUP, version=1)

# After this long, an upload is no longer being written.
_SETTLED_SECONDS = 10


def back_up(path: Path, progress: Progress) -> None:
    """Write a backup, while the site may be running.

    An upload's file is made before its row and deleted after it. So the uploads are copied before the snapshot, for
    those that are about to go, and again as it begins, for those that have just come.
    """
    with bundles.writing(path, FORMAT) as bundle:
        uploads = _uploads()
        progress.stage(_("Copying the uploads"), len(uploads))
        _add_files(bundle, uploads, progress, changed_before=time.time() - _SETTLED_SECONDS)
        with snapshot():
            _add_files(bundle, [*_uploads(), SECRET_KEY, DEMO_MARK], Progress())
            bundle.facts |= {"database": connection.vendor, "migrations": applied_migrations()}
            if connection.vendor == "postgresql":
                databases.dump_postgres(bundle, progress)
            else:
                databases.dump_sqlite(bundle, path.parent, progress)


def back_up_into_data_folder(name: str, progress: Progress) -> Path:
    folder: Path = settings.DATA_DIR / BACKUPS
    datafolder.create(folder)
    back_up(folder / name, progress)
    return folder / name


def _uploads() -> list[str]:
    media = Path(settings.MEDIA_ROOT)
    files = (path for path in media.rglob("[!.]*") if path.is_file())
    names = (f"{MEDIA}/{path.relative_to(media).as_posix()}" for path in files)
    return sorted(filter(bundles.can_hold, names))


def _add_files(
    bundle: bundles.Writer, names: Iterable[str], progress: Progress, changed_before: float = float("inf")
) -> None:
    for name in names:
        path = settings.DATA_DIR / name
        with suppress(FileNotFoundError):
            if name not in bundle.digests and path.stat().st_mtime < changed_before:
                with path.open("rb") as file:
                    bundle.add(name, bundles.chunks_of(file), compress=False)
        progress.advance()
