"""Reading an archive into a new campaign: all of it, or none."""

import secrets
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, OperationalError, transaction
from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Campaign, Member, Picture
from campaign.selectors.people import vacant_places
from campaign.services.places import claim_path
from campaign.writing import locked
from fleetvoyage import bundles
from fleetvoyage.archive import layout
from fleetvoyage.archive.checks import CardCheck, check_row, mismatches_of
from fleetvoyage.archive.completing import Completer, complete_lots, complete_posts, number_namesakes
from fleetvoyage.archive.layout import Table
from fleetvoyage.archive.pictures import read_picture
from fleetvoyage.archive.references import Row, renumber_row
from fleetvoyage.archive.staging import Stage, reserve_ids
from fleetvoyage.archive.values import BadRow, RowReader
from fleetvoyage.bundles import damaged, shown
from fleetvoyage.runtime.progress import Progress
from forum.services.seeds import retire_seeds
from notify.kinds import FOLLOWERS
from notify.models import Cursor
from rules import Refusal
from tables.services.seating import await_empty_tables

MOST_PEOPLE = 10_000


@dataclass(frozen=True)
class Archive:
    """One whose files are all there, and match their checksums."""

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
    """It needs no database."""
    with bundles.reading(path, layout.FORMAT) as bundle:
        lines: Counter[str] = Counter()
        bundle.check(progress, lambda name, chunk: lines.update({name: chunk.count(b"\n")}))
        version = bundle.manifest["version"]
        counts = {table: lines[table.file] for table in layout.tables_of(version)}
        by_name = {table.name: count for table, count in counts.items()}
        if sum(counts.values()) > layout.MOST_ROWS or max(by_name["people"], by_name["fleets"]) > MOST_PEOPLE:
            message = _("An archive holds at most %(rows)s rows and %(people)s people or fleets.")
            raise Refusal("too_many_rows", message, rows=f"{layout.MOST_ROWS:,}", people=f"{MOST_PEOPLE:,}")
        pictures = map(layout.picture_file, range(1, min(by_name["pictures"], len(bundle.names)) + 1))
        bundle.require_exactly([*(table.file for table in counts), *pictures])
        if by_name["campaign"] != 1 or by_name["people"] != by_name["members"]:
            raise damaged(_("it must hold one campaign, and one person for each member."))
        yield Archive(bundle, version, counts)


def import_campaign(archive: Archive, progress: Progress) -> Imported:
    archive.bundle.require_disk_space(settings.DATA_DIR)
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as scratch:
        reading = _Reading(archive, Stage(scratch))
        try:
            progress.stage(_("Reading the campaign"), sum(archive.counts.values()))
            for table in archive.counts:
                reading.read(table, progress)
            return _store(reading.stage, reading.campaign_id, progress)
        except BaseException:
            # An interrupt may come just after the commit.
            if not Campaign.objects.filter(pk=reading.campaign_id).exists():
                reading.discard_pictures()
            raise


class _Reading:
    def __init__(self, archive: Archive, stage: Stage) -> None:
        self.archive, self.stage = archive, stage
        self.ids = {table.name: self._reserve_ids(table, count) for table, count in archive.counts.items() if count}
        self.campaign_id = self.ids["campaign"][0]
        self._check_card, self._complete = CardCheck(), Completer()
        self._folder = f"pictures/{self.campaign_id}"
        self._pictures: list[str] = []

    def read(self, table: Table, progress: Progress) -> None:
        fields = {column: table.field(column) for column in table.columns(self.archive.version)}

        def add(number: int, values: Row, size: int) -> None:
            self._add(table, fields, number, values, size)
            progress.advance()

        self._each_row(table, add)

    def _each_row(self, table: Table, take: Callable[[int, Row, int], None]) -> None:
        read_row = RowReader(table, self.archive.version)
        with self.archive.bundle.open(table.file) as file:
            for number, line in enumerate(iter(lambda: file.readline(layout.LONGEST_LINE), b""), 1):
                try:
                    if len(line) > layout.LONGEST_LINE or not line.endswith(b"\n"):
                        raise BadRow(_("it is too long, or has no end."))
                    take(number, read_row(line, number), len(line))
                except BadRow as fault:
                    where = {"file": table.file, "line": number, "fault": fault}
                    raise damaged(_("%(file)s, line %(line)s: %(fault)s") % where) from None

    def _reserve_ids(self, table: Table, count: int) -> Sequence[int]:
        if table.name != "fleets":
            return reserve_ids(table.model, count)
        signals: list[int] = []
        self._each_row(table, lambda _number, values, _size: signals.append(values["signal"]))
        ids: list[int] = []
        spare: Iterator[int] = iter(())
        for signal in signals:
            while (pk := next((pk for pk in spare if pk % layout.SIGNALS == signal), None)) is None:
                spare = iter(reserve_ids(table.model, layout.SIGNALS))
            ids.append(pk)
        return ids

    def _add(self, table: Table, fields: dict[str, Any], number: int, values: Row, size: int) -> None:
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
        self.stage.add(row, size)
        for column, field in fields.items():
            for target in values[column] if field and field.many_to_many else ():
                pair = {field.m2m_column_name(): row.pk, field.m2m_reverse_name(): target}
                self.stage.add(field.remote_field.through(**pair))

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


def _store(stage: Stage, campaign_id: int, progress: Progress) -> Imported:
    progress.stage(_("Storing the campaign"), sum(stage.counts.values()))
    with transaction.atomic():
        try:
            stage.insert(progress)
        except (IntegrityError, DataError) as error:
            raise _contradiction(str(error).partition("\n")[0]) from error
        complete_lots(campaign_id)
        complete_posts(campaign_id)
        number_namesakes(campaign_id)
        with locked(campaign_id) as turn:
            progress.stage(_("Auditing the campaign"))
            try:
                await_empty_tables(turn)
                mismatch = next(mismatches_of(turn.campaign), None)
                if mismatch is None:
                    retire_seeds(turn, events.IMPORTED)
            except (OperationalError, MemoryError):
                raise
            except Exception as error:
                # The audit trusts rows that the site wrote, and so fails in every way on others.
                raise _contradiction(shown(error)) from error
            if mismatch:
                raise _contradiction(mismatch)
            # Its past is no news.
            for follower in FOLLOWERS:
                Cursor.objects.create(campaign=turn.campaign, follower=follower, number=turn.campaign.event_count)
            places = vacant_places().filter(campaign=turn.campaign, left_at=None)
            return Imported(turn.campaign, {member: claim_path(member) for member in places})


def _contradiction(mismatch: str) -> Refusal:
    return damaged(_("its rows contradict each other (%(mismatch)s).") % {"mismatch": mismatch})
