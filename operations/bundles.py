"""What an archive and a backup share: a zip whose manifest gives the SHA-256 of every other file in it."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from operations.terminal import Progress
from rules import Refusal

MANIFEST = "manifest.json"
ARCHIVE, BACKUP = "fleet-voyage-campaign", "fleet-voyage-backup"
_CHUNK = 1024 * 1024
_LARGEST_MANIFEST = 32 * 1024 * 1024
_UNSAFE_NAME = re.compile(r"(^|/)\.{0,2}(/|$)|[\\:\x00-\x1f\ud800-\udfff]")
# What a desktop adds when someone unpacks a zip and packs it again.
_DESKTOP_FILES = re.compile(r"^__MACOSX/|(^|/)(\.DS_Store|Thumbs\.db|desktop\.ini)$|/$")
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


@dataclass(frozen=True)
class Format:
    name: str
    # The newest version, which is the one that is written.
    version: int
    largest_unpacked: int | None = None

    def require_room_for(self, size: int) -> None:
        if self.largest_unpacked and size > self.largest_unpacked:
            message = _("An archive holds at most %(limit)s MB unpacked.")
            raise Refusal("archive_too_large", message, limit=f"{self.largest_unpacked // 2**20:,}")


def damaged(cause: str) -> Refusal:
    return Refusal("damaged_file", _("The file is damaged, and nothing was changed: %(cause)s"), cause=cause)


def shown(value: object) -> str:
    """Quote a value from a file for a message: cut short, and with its control characters escaped."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:80]}…"


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK), b"")


def can_hold(name: str) -> bool:
    """Whether a zip of ours may hold a file of this name."""
    return not (_UNSAFE_NAME.search(name) or _DESKTOP_FILES.search(name))


class Writer:
    def __init__(self, zipped: ZipFile, kind: Format) -> None:
        self._zip, self._kind, self._size = zipped, kind, 0
        self.digests: dict[str, str] = {}
        self.facts: dict[str, Any] = {}

    def add(self, name: str, chunks: Iterable[bytes], *, compress: bool = True) -> None:
        entry, digest = ZipInfo(name, time.localtime()[:6]), hashlib.sha256()
        entry.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
        with self._zip.open(entry, "w", force_zip64=True) as file:
            for chunk in chunks:
                self._size += len(chunk)
                self._kind.require_room_for(self._size)
                digest.update(chunk)
                file.write(chunk)
        self.digests[name] = digest.hexdigest()

    def finish(self) -> None:
        manifest = {"format": self._kind.name, "version": self._kind.version, "release": release()}
        manifest |= {"made_at": timezone.now().isoformat(), **self.facts, "files": self.digests}
        self.add(MANIFEST, [json.dumps(manifest, ensure_ascii=False, indent=1).encode()])


def release() -> str:
    try:
        return metadata.version("fleet-voyage")
    except metadata.PackageNotFoundError:
        return ""


@contextmanager
def writing(path: Path, kind: Format) -> Iterator[Writer]:
    """Write a zip that only its owner can read. It appears under `path` only if the block ends without an error."""
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".fleet-voyage-", suffix=".part")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w") as zipped:
                writer = Writer(zipped, kind)
                yield writer
                writer.finish()
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Reader:
    """Reads an untrusted zip. It refuses one whose manifest has an unknown version or does not list its files."""

    def __init__(self, zipped: ZipFile, kind: Format) -> None:
        self._zip = zipped
        self._entries = _entries_of(zipped)
        self.size = sum(entry.file_size for entry in self._entries.values())
        self.manifest = self._read_manifest(kind)
        kind.require_room_for(self.size)
        del self._entries[MANIFEST]
        self.names = list(self._entries)
        listed = self.manifest.get("files")
        self.require_exactly(listed if isinstance(listed, dict) else ())

    def require_exactly(self, names: Iterable[str]) -> None:
        expected = set(names)
        if missing := expected - self._entries.keys():
            raise damaged(_("%(name)s is missing.") % {"name": shown(min(missing))})
        if extra := self._entries.keys() - expected:
            raise damaged(_("%(name)s does not belong in it.") % {"name": shown(min(extra))})

    def size_of(self, name: str) -> int:
        return self._entries[name].file_size

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """Open a file in the zip. It never gives more bytes than `size_of` says."""
        try:
            with self._zip.open(self._entries[name]) as file:
                yield file
        except _ZIP_FAULTS as error:
            raise damaged(_("%(name)s cannot be unpacked.") % {"name": shown(name)}) from error

    def check(self, progress: Progress, watch: Callable[[str, bytes], object] = lambda _name, _chunk: None) -> None:
        """Compare every file with its checksum. `watch` is given each file's name and chunks as they are read."""
        progress.stage(_("Checking the file"), self.size)
        for name in self.names:
            digest = hashlib.sha256()
            with self.open(name) as file:
                for chunk in progress.counting(chunks_of(file)):
                    digest.update(chunk)
                    watch(name, chunk)
            if digest.hexdigest() != self.manifest["files"][name]:
                raise damaged(_("%(name)s does not match its checksum.") % {"name": shown(name)})

    def require_disk_space(self, folder: Path) -> None:
        if shutil.disk_usage(folder).free < self.size:
            message = _("Unpacking this needs %(size)s MB, and %(folder)s has less than that free.")
            raise Refusal("disk_full", message, size=f"{self.size // 2**20 + 1:,}", folder=folder)

    def _read_manifest(self, kind: Format) -> dict[str, Any]:
        if MANIFEST not in self._entries:
            raise _of_another_kind(None)
        try:
            with self.open(MANIFEST) as file:
                manifest = json.loads(file.read(_LARGEST_MANIFEST))
        except (ValueError, RecursionError):
            raise damaged(_("%(name)s is not JSON.") % {"name": MANIFEST}) from None
        found = manifest.get("format") if isinstance(manifest, dict) else None
        if found != kind.name:
            raise _of_another_kind(found)
        version = manifest.get("version")
        if type(version) is not int or version < 1:
            raise damaged(_("%(column)s cannot be %(value)s.") % {"column": "version", "value": shown(version)})
        if version > kind.version:
            message = _("The file has format version %(version)s, which this release cannot read. Update Fleet Voyage.")
            raise Refusal("unknown_version", message, version=shown(version))
        return dict(manifest)


def _entries_of(zipped: ZipFile) -> dict[str, ZipInfo]:
    found = [entry for entry in zipped.infolist() if not _DESKTOP_FILES.search(entry.filename)]
    # Packing an unpacked folder again puts that folder around everything.
    manifests = [entry.filename for entry in found if entry.filename.rpartition("/")[2] == MANIFEST]
    folder = min(manifests, key=len, default="").removesuffix(MANIFEST)
    entries = {}
    for entry in found if manifests else ():
        name = entry.filename.removeprefix(folder)
        if name in entries or not can_hold(entry.orig_filename):
            raise damaged(_("%(name)s does not belong in it.") % {"name": shown(entry.orig_filename)})
        # Python unpacks the other methods without a bound on memory.
        is_encrypted = entry.flag_bits & 1
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or is_encrypted or entry.header_offset < 0:
            raise damaged(_("%(name)s cannot be unpacked.") % {"name": shown(name)})
        entries[name] = entry
    return entries


def _of_another_kind(found: object) -> Refusal:
    if found == BACKUP:
        return Refusal("wrong_kind", _("This is a backup of a whole site. Open it with `fleet-voyage restore`."))
    if found == ARCHIVE:
        return Refusal("wrong_kind", _("This is an archive of one campaign. Open it with `fleet-voyage import`."))
    return Refusal("wrong_kind", _("This zip file was not made by `fleet-voyage export` or `fleet-voyage backup`."))


@contextmanager
def reading(path: Path, kind: Format) -> Iterator[Reader]:
    try:
        zipped = ZipFile(path)
    except _ZIP_FAULTS as error:
        raise damaged(_("it is not a zip file, or it was cut short.")) from error
    with zipped:
        yield Reader(zipped, kind)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the database as it was when the block began, and no writer waits for it."""
    if not transaction.get_autocommit():
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SELECT 1")
            yield
    else:
        # `atomic` would begin an IMMEDIATE transaction, which excludes every writer.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                cursor.execute("SELECT count(*) FROM sqlite_master")
                yield
            finally:
                cursor.execute("ROLLBACK")
