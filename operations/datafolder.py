"""The one folder that holds a site's state. Importing or naming it creates nothing."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

BACKUPS = "backups"
DATABASE = "site.sqlite3"
DEMO_MARK = "DEMO"
LOCK = "running.lock"
MEDIA = "media"
# A file of filler, which `serve` deletes to start on a full disk. Even to read, SQLite has to make a small file.
RESERVE = "reserve"
# This exists while `restore` swaps files, so that a site which is half swapped does not start.
RESTORING_MARK = "RESTORING"
SECRET_KEY = "secret-key"
STARTING_LOCK = "starting.lock"


def locate(*, demo: bool) -> Path:
    if chosen := os.environ.get("FLEET_VOYAGE_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("fleet-voyage-demo" if demo else "fleet-voyage", appauthor=False)


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def is_demo(folder: Path) -> bool:
    return os.path.exists(folder / DEMO_MARK)  # noqa: PTH110 - Path.exists raises for an unreadable folder


def mark_as_demo(folder: Path) -> None:
    (folder / DEMO_MARK).write_text("This folder holds the demo, whose passwords are public. Delete it freely.\n")


def holds_real_site(folder: Path) -> bool:
    """Whether the folder has a real site's key or uploads, which are here even when its database is elsewhere."""
    return not is_demo(folder) and any((folder / name).exists() for name in (SECRET_KEY, MEDIA))


def secret_key(folder: Path) -> str:
    """Return the site's key, making it on first use. Processes that start together all get the same one."""
    path = folder / SECRET_KEY
    if not path.exists():
        create(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder, prefix=".key-") as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link shows the whole key at once and, unlike a rename, never replaces the winner's.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
