"""Reading an archive into a new campaign: all of it, or none."""

import pickle
import secrets
import tempfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext as _

from accounts.joining import claim_path
from administration.events import IMPORTED
from campaign.members import vacant_places
from campaign.models import Campaign, Job, Member, Picture, User
from campaign.writing import locked
from fleet.models import CatalogEntry, Item
from forum import markup
from forum.models import Attachment, Post, Secret, Thread
from forum.rolls import retire_seeds
from forum.searching import index_posts, index_secrets, searchable
from market.models import Lot, search_text_of
from notify.kinds import FOLLOWERS
from notify.models import Cursor
from operations import bundles
from operations.archive import layout
from operations.archive.checks import BadRow, CardCheck, RowReader, check_row, mismatches_of, read_picture
from operations.archive.layout import FORMAT, LONGEST_LINE, MOST_ROWS, SIGNALS, ArchiveRow, Table, ends_of, renumber_row
from operations.backups.databases import last_id, set_last_id
from operations.bundles import damaged, shown
from operations.database import quoted
from operations.terminal import Progress
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.text import fold_loosely
from tables.seating import await_empty_tables
from world.guests_and_pages import add_missing_entries
from world.models import AtlasEntry

MOST_PEOPLE = 10_000
_BATCH_ROWS = 1000
_BATCH_BYTES = 4 * 1024 * 1024
_ROWS_THAT_CHANGE_PLANS = 5000
# How much of a taken username is kept, which leaves room for a number.
_STEM_CHARACTERS = 140


@dataclass(frozen=True)
class Archive:
    """An archive whose files are all there, and match their checksums."""

    bundle: bundles.Reader
    version: int
    counts: dict[Table, int]


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    # The path of a one-time link, for each member who has not left.
    links: dict[Member, str]


@contextmanager
def opened(path: Path, progress: Progress) -> Iterator[Archive]:
    """Open an archive and check its files and its size. This needs no database."""
    with bundles.reading(path, FORMAT) as bundle:
        lines: Counter[str] = Counter()
        bundle.check(progress, lambda name, chunk: lines.update({name: chunk.count(b"\n")}))
        version = bundle.manifest["version"]
        counts = {table: lines[table.file] for table in layout.tables_of(version)}
        by_name = {table.name: count for table, count in counts.items()}
        if sum(counts.values()) > MOST_ROWS or max(by_name["people"], by_name["fleets"]) > MOST_PEOPLE:
            message = _("An archive holds at most %(rows)s rows and %(people)s people or fleets.")
            raise Refusal("too_many_rows", message, rows=f"{MOST_ROWS:,}", people=f"{MOST_PEOPLE:,}")
        pictures = map(layout.picture_file, range(1, min(by_name["pictures"], len(bundle.names)) + 1))
        bundle.require_exactly([*(table.file for table in counts), *pictures])
        if by_name["campaign"] != 1 or by_name["people"] != by_name["members"]:
            raise damaged(_("it must hold one campaign, and one person for each member."))
        yield Archive(bundle, version, counts)


def import_campaign(archive: Archive, progress: Progress) -> Imported:
    archive.bundle.require_disk_space(settings.DATA_DIR)
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as scratch:
        importer = _Importer(archive, _StagedRows(scratch))
        try:
            progress.stage(_("Reading the campaign"), sum(archive.counts.values()))
            for table in archive.counts:
                importer.read(table, progress)
            return _store(importer.staged, importer.campaign_id, progress)
        except BaseException:
            # An interrupt may come just after the commit.
            if not Campaign.objects.filter(pk=importer.campaign_id).exists():
                importer.discard_pictures()
            raise


def _reserve_new_ids(model: type[Model], count: int) -> Sequence[int]:
    """Return ascending ids that no other row will be given, even on a running site."""
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        ids = array("q")
        with connection.cursor() as cursor:
            while len(ids) < count:
                query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1"
                cursor.execute(query, [quoted(table), min(count - len(ids), 50_000)])
                ids.extend(pk for (pk,) in cursor.fetchall())
        return ids
    with transaction.atomic():
        last = last_id(table) or 0
        set_last_id(table, last + count)
    return range(last + 1, last + count + 1)


def _fields_of(model: type[Model]) -> list[Any]:
    """List the fields to insert. Nothing refers to the rows of a many-to-many table, so the database numbers those."""
    is_many_to_many = model not in apps.get_models()
    return [field for field in model._meta.concrete_fields if not (field.primary_key and is_many_to_many)]


class _StagedRows:
    """Rows that wait in a scratch file, so that the database is locked only while they are inserted.

    The file is this process's own and has no name, so nothing is unpickled but what was pickled here.
    """

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._batches, self._bytes, self._rows = scratch, 0, 0, 0
        self._pending: dict[str, list[list[Any]]] = defaultdict(list)
        self.counts: dict[str, int] = defaultdict(int)

    def add(self, row: Model, size: int = 0) -> None:
        label = row._meta.label
        values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in _fields_of(type(row))]
        self._pending[label].append(values)
        self.counts[label] += 1
        self._bytes, self._rows = self._bytes + size, self._rows + 1
        if self._rows >= _BATCH_ROWS or self._bytes >= _BATCH_BYTES:
            self._flush()

    def _flush(self) -> None:
        for batch in self._pending.items():
            pickle.dump(batch, self._scratch)
            self._batches += 1
        self._pending.clear()
        self._bytes = self._rows = 0

    def insert(self, progress: Progress) -> None:
        """Insert every row. Call it in a transaction, at whose end foreign keys are checked: they form circles."""
        self._flush()
        self._scratch.seek(0)
        with connection.cursor() as cursor:
            for _batch in range(self._batches):
                label, rows = pickle.load(self._scratch)
                model = apps.get_model(label)
                columns = [quoted(field.column) for field in _fields_of(model)]
                table, blanks = quoted(model._meta.db_table), ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", rows)
                progress.advance(len(rows))
            if connection.vendor == "postgresql" and max(self.counts.values()) >= _ROWS_THAT_CHANGE_PLANS:
                # Otherwise the audit's queries would be planned for the tables as they were before.
                tables = (quoted(apps.get_model(label)._meta.db_table) for label in self.counts)
                cursor.execute(f"ANALYZE {', '.join(tables)}")


class _Importer:
    """Checks each row of an archive, gives it a new id, and stages it."""

    def __init__(self, archive: Archive, staged: _StagedRows) -> None:
        self.archive, self.staged = archive, staged
        self.ids = {table.name: self._reserve_ids(table, count) for table, count in archive.counts.items() if count}
        self.campaign_id = self.ids["campaign"][0]
        self._check_card = CardCheck()
        self._usernames: set[str] = set()
        self._folder = f"pictures/{self.campaign_id}"
        self._pictures: list[str] = []

    def read(self, table: Table, progress: Progress) -> None:
        fields = {column: table.field(column) for column in table.columns(self.archive.version)}

        def add(number: int, values: ArchiveRow, size: int) -> None:
            self._add(table, fields, number, values, size)
            progress.advance()

        self._each_row(table, add)

    def _each_row(self, table: Table, take: Callable[[int, ArchiveRow, int], None]) -> None:
        read_row = RowReader(table, self.archive.version)
        with self.archive.bundle.open(table.file) as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
                try:
                    if len(line) > LONGEST_LINE or not line.endswith(b"\n"):
                        raise BadRow(_("it is too long, or has no end."))
                    take(number, read_row(line, number), len(line))
                except BadRow as fault:
                    where = {"file": table.file, "line": number, "fault": fault}
                    raise damaged(_("%(file)s, line %(line)s: %(fault)s") % where) from None

    def _reserve_ids(self, table: Table, count: int) -> Sequence[int]:
        """Reserve an id for each row. A fleet's id is chosen so that the fleet keeps its signal flag."""
        if table.name != "fleets":
            return _reserve_new_ids(table.model, count)
        signals: list[int] = []
        self._each_row(table, lambda _number, values, _size: signals.append(values["signal"]))
        ids: list[int] = []
        spare: Iterator[int] = iter(())
        for signal in signals:
            while (pk := next((pk for pk in spare if pk % SIGNALS == signal), None)) is None:
                spare = iter(_reserve_new_ids(table.model, SIGNALS))
            ids.append(pk)
        return ids

    def _add(self, table: Table, fields: dict[str, Any], number: int, values: ArchiveRow, size: int) -> None:
        try:
            renumber_row(table, values, self._id_of)
        except (ValueError, TypeError) as error:
            raise BadRow(_("it names a row in an unknown way (%(how)s).") % {"how": shown(str(error))}) from None
        stored = {field.attname: values[column] for column, field in fields.items() if field and not field.many_to_many}
        if table.owner == "campaign":
            stored["campaign_id"] = self.campaign_id
        row = table.model(id=self.ids[table.name][number - 1], **stored)
        check_row(table, row)
        self._check_card(row)
        self._complete(row, values.get("mentions", []))
        if isinstance(row, Picture):
            content = read_picture(self.archive.bundle, layout.picture_file(number), (row.width, row.height))
            self._pictures.append(f"{self._folder}/{secrets.token_hex(16)}.webp")
            row.file = default_storage.save(self._pictures[-1], ContentFile(content))
        self.staged.add(row, size)
        for column, field in fields.items():
            for target in values[column] if field and field.many_to_many else ():
                through, own, other = ends_of(field)
                self.staged.add(through(**{own: row.pk, other: target}))

    def _complete(self, row: Any, mentions: list[str]) -> None:
        """Fill in the fields that an archive does not carry."""
        if isinstance(row, Post) and row.body:
            people = dict.fromkeys(mentions, 0)
            row.html = markup.render(row.body, thread_id=row.thread_id, people=lambda: people).html
        elif isinstance(row, Secret):
            row.folded = searchable(markup.render(row.text).html or escape(row.text))
        elif isinstance(row, Thread):
            row.folded_title = fold_loosely(row.title)
        elif isinstance(row, AtlasEntry | CatalogEntry):
            row.index()
        elif isinstance(row, Job):
            row.retry_at = timezone.now()
        elif isinstance(row, User):
            self._vacate(row)

    def _vacate(self, user: User) -> None:
        """Make this an account that no one can sign in to until it is claimed, with a username that is free."""
        user.is_active = False
        user.set_unusable_password()
        if user.deleted_at:
            user.username = f"deleted-{secrets.token_hex(8)}"
        elif not self._is_free(user.username):
            user.display_name = user.name[:NAME_CHARACTERS]
            stem = user.username[:_STEM_CHARACTERS]
            user.username = next(name for number in count(2) if self._is_free(name := f"{stem}-{number}"))
        self._usernames.add(user.username.lower())

    def _is_free(self, username: str) -> bool:
        return username.lower() not in self._usernames and not User.objects.filter(username__iexact=username).exists()

    def _id_of(self, table: str, number: Any) -> int:
        ids = self.ids.get(table, ())
        if type(number) is not int or not 1 <= number <= len(ids):
            raise BadRow(_("%(table)s has no row %(number)s.") % {"table": table, "number": shown(number)})
        return ids[number - 1]

    def discard_pictures(self) -> None:
        for name in self._pictures:
            default_storage.delete(name)
        with suppress(OSError):
            default_storage.delete(self._folder)


def _store(staged: _StagedRows, campaign_id: int, progress: Progress) -> Imported:
    """Insert the staged rows, audit them and replace the seeds, all in one transaction."""
    progress.stage(_("Storing the campaign"), sum(staged.counts.values()))
    with transaction.atomic():
        try:
            staged.insert(progress)
        except (IntegrityError, DataError) as error:
            raise _contradiction(str(error).partition("\n")[0]) from error
        # The text that is searched comes from related rows, so it can be made only now.
        for item in Item.objects.filter(pk__in=Lot.objects.filter(campaign=campaign_id).values("item")).iterator():
            Lot.objects.filter(item=item).update(search_text=search_text_of(item))
        index_secrets(Post.objects.filter(campaign=campaign_id), Secret.objects.all())
        index_posts(Post.objects.filter(campaign=campaign_id), Attachment.objects.all())
        _number_namesakes(campaign_id)
        add_missing_entries(campaign_id)
        with locked(campaign_id) as turn:
            progress.stage(_("Auditing the campaign"))
            try:
                await_empty_tables(turn)
                mismatch = next(mismatches_of(turn.campaign), None)
                if mismatch is None:
                    retire_seeds(turn, IMPORTED)
            except (OperationalError, MemoryError):
                raise
            except Exception as error:
                # The audit trusts rows that the site wrote, and so fails in every way on others.
                raise _contradiction(shown(error)) from error
            if mismatch:
                raise _contradiction(mismatch)
            # No one is notified of the events that came with the archive.
            for follower in FOLLOWERS:
                Cursor.objects.create(campaign=turn.campaign, follower=follower, number=turn.campaign.event_count)
            places = vacant_places().filter(campaign=turn.campaign, left_at=None)
            return Imported(turn.campaign, {member: claim_path(member) for member in places})


def _contradiction(mismatch: str) -> Refusal:
    return damaged(_("its rows contradict each other (%(mismatch)s).") % {"mismatch": mismatch})


def _number_namesakes(campaign_id: int) -> None:
    """Number the items that share a name in a fleet. An archive of version 1 has no such numbers."""
    alike: defaultdict[tuple[int | None, str], list[Item]] = defaultdict(list)
    for item in Item.objects.filter(campaign=campaign_id, fleet__isnull=False, number=0).iterator():
        alike[item.fleet_id, item.name].append(item)
    for items in (items for items in alike.values() if len(items) > 1):
        for number, item in enumerate(items, 1):
            item.number = number
        Item.objects.bulk_update(items, ["number"])
