"""An empty SQLite database with every table. Migrating takes seconds, so one is kept between workers and runs."""

import hashlib
import shutil
import sqlite3
import tempfile
from pathlib import Path

import django
from filelock import FileLock

from operations.datafolder import DATABASE
from tests.support.site import ROOT, Site

_KEPT_IN = ROOT / ".pytest_cache" / "migrated"
# What decides the tables: the migrations, and the files of the fields that they name.
_SOURCES = ("*/migrations/*.py", "*/models.py", "*/fields.py")


def migrated_database():
    """The path of the file, which `fleet-voyage migrate` makes again whenever its sources have changed."""
    kept = _KEPT_IN / _fingerprint() / DATABASE
    _KEPT_IN.mkdir(parents=True, exist_ok=True)
    with FileLock(_KEPT_IN / "lock"):
        if not kept.exists():
            for outdated in filter(Path.is_dir, _KEPT_IN.iterdir()):
                shutil.rmtree(outdated)
            _migrate(kept.parent)
    return kept


def copy_migrated_database(folder):
    """Make a data folder whose database has its tables already."""
    folder.mkdir(mode=0o700)
    shutil.copy(migrated_database(), folder)
    return folder


def _fingerprint():
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]


def _migrate(folder):
    with tempfile.TemporaryDirectory(dir=_KEPT_IN) as scratch:
        site = Site(Path(scratch))
        result = site.run("migrate", "--skip-checks")
        assert result.returncode == 0, result.stderr
        # Renaming the finished folder leaves nothing half made if the run is interrupted.
        site.data.rename(folder)
