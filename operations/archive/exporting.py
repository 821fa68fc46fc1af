"""Writing an archive from one snapshot, while play goes on."""

import json
import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from html import unescape
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from accounts.deletion import NAME_KEYS
from administration.events import EXPORTED
from campaign.models import Campaign, Picture
from campaign.writing import locked
from forum.rolls import retire_seeds
from operations import bundles
from operations.archive.checks import mismatches_of
from operations.archive.layout import (
    FORMAT,
    LONGEST_LINE,
    SIGNALS,
    TABLES,
    ArchiveRow,
    Table,
    ends_of,
    picture_file,
    renumber_row,
)
from operations.bundles import snapshot
from operations.terminal import Progress
from rules import Refusal

_BATCH = 500
_MENTION = re.compile(r'<b class="mention">@([^<]*)</b>')
_ADDRESS = re.compile(r"[\w.@+-]+@[\w+-]+\.[\w.+-]+")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat).encode


def export_campaign(campaign: Campaign, path: Path, progress: Progress) -> None:
    with bundles.writing(path, FORMAT) as bundle:
        with snapshot():
            campaign.refresh_from_db()
            progress.stage(_("Auditing the campaign"))
            if mismatch := next(mismatches_of(campaign), None):
                message = _("The campaign fails its audit, so no site would import it: %(mismatch)s.")
                raise Refusal("audit_failed", message, mismatch=mismatch)
            numbers = _LineNumbers(campaign.pk)
            progress.stage(_("Writing the campaign"), sum(map(len, numbers.ids.values())))
            # Pictures go first, because a running site deletes the file of a flag that is replaced.
            _add_pictures(bundle, campaign)
            for table in TABLES:
                bundle.add(table.file, _lines(table, campaign.pk, numbers, progress))
        bundle.facts["campaign"] = campaign.name
        # Do this after the snapshot and before the file gets its name, so that no archive holds a seed still in use.
        progress.stage(_("Replacing the seeds"))
        with locked(campaign.pk) as turn:
            retire_seeds(turn, EXPORTED)


class _LineNumbers:
    """Turns a row's id into its line number in the archive. Sorted arrays keep this to eight bytes a row."""

    def __init__(self, campaign_id: int) -> None:
        self.ids = {
            table.name: array("q", table.rows_of(campaign_id).values_list("pk", flat=True).iterator())
            for table in TABLES
        }

    def __call__(self, table: str, pk: int) -> int | None:
        ids = self.ids[table]
        index = bisect_left(ids, pk)
        return index + 1 if index < len(ids) and ids[index] == pk else None


def _add_pictures(bundle: bundles.Writer, campaign: Campaign) -> None:
    names = Picture.objects.filter(campaign=campaign).order_by("pk").values_list("file", flat=True)
    for number, name in enumerate(names.iterator(), 1):
        try:
            with default_storage.open(name) as file:
                bundle.add(picture_file(number), file.chunks(), compress=False)
        except FileNotFoundError:
            message = _("The picture %(file)s is missing. If it was replaced just now, export again.")
            raise Refusal("picture_missing", message, file=default_storage.path(name)) from None


def _lines(table: Table, campaign_id: int, numbers: _LineNumbers, progress: Progress) -> Iterator[bytes]:
    fields = {column: field for column in table.columns() if (field := table.field(column))}
    plain = [column for column, field in fields.items() if not field.many_to_many]
    rendered = ["html"] if table.name == "posts" else []
    stored = table.rows_of(campaign_id).values_list("id", *(fields[column].name for column in plain), *rendered)
    rows = (dict(zip(["id", *plain, *rendered], values, strict=True)) for values in stored.iterator(_BATCH))
    while batch := list(islice(rows, _BATCH)):
        for column in sorted(fields.keys() - plain):
            _add_list(batch, column, fields[column])
        yield b"".join(_line(table, row, numbers) for row in batch)
        progress.advance(len(batch))


def _add_list(batch: list[ArchiveRow], column: str, field: Any) -> None:
    through, owner, target = ends_of(field)
    pairs = through._default_manager.filter(**{f"{owner}__in": [row["id"] for row in batch]})
    lists = defaultdict(list)
    for owner_id, target_id in pairs.order_by("pk").values_list(owner, target):
        lists[owner_id].append(target_id)
    for row in batch:
        row[column] = lists[row["id"]]


def _line(table: Table, row: ArchiveRow, numbers: _LineNumbers) -> bytes:
    if table.name == "fleets":
        row["signal"] = row["id"] % SIGNALS
    row["id"] = numbers(table.name, row["id"])
    renumber_row(table, row, numbers)
    if table.name == "posts":
        # People rename themselves, so only the stored HTML still knows what was a mention.
        row["mentions"] = sorted(set(map(unescape, _MENTION.findall(row.pop("html")))))
    elif table.name == "people":
        _cut_addresses(row, ["username"])
    elif table.name == "events":
        _cut_addresses(row["data"], NAME_KEYS)
    line = _encode(row).encode() + b"\n"
    if len(line) > LONGEST_LINE:
        raise Refusal("row_too_large", _("A row of %(table)s is too large for an archive."), table=table.name)
    return line


def _cut_addresses(values: ArchiveRow, keys: Iterable[str]) -> None:
    """Cut the domain off any name that is a mail address, as it is for people who sign in with theirs."""
    for key in keys:
        if isinstance(name := values.get(key), str) and _ADDRESS.fullmatch(name):
            values[key] = name.rpartition("@")[0]
