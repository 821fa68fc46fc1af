"""Repeat a stretch of real play many times over, by copying its rows. It takes PostgreSQL and a superuser."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction
from django.db.models import F, Max

from campaign.models import Event, Receipt, Roll, Seed, Waiting
from fleet.models import LedgerEntry
from forum.models import Post, Thread
from logbook.models import Voyage
from logbook.stage import OPENED
from notify.models import Notice
from operations.backups.databases import set_last_id
from operations.database import quoted
from rules.dice.fair import FairDice

Row = dict[str, Any]
Table = type[models.Model]

# A column that counts on from row to row, and the columns within which it does.
_RUNNING: dict[Table, tuple[str, ...]] = {
    Event: ("number", "campaign_id"),
    Post: ("number", "thread_id"),
    Roll: ("number", "seed_id"),
    Voyage: ("number", "fleet_id"),
    LedgerEntry: ("balance", "fleet_id", "account"),
}


class Stretch:
    """Make one, play, then call `repeat`. The play must end in the state in which it began, but for totals.

    Every table's new ids start from one number, so a reference to a new row is known by its size alone.
    """

    def __init__(self) -> None:
        self.first_id = 1 + max(_last_id(table) for table in _tables())
        self._totals = {table: _totals(table, self.first_id) for table in _tables()}
        with connection.cursor() as cursor:
            for table in _tables():
                restart = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)"
                cursor.execute(restart, [table._meta.db_table, self.first_id])

    @transaction.atomic
    def repeat(self, copies: int, *, over: timedelta = timedelta()) -> None:
        """With `over`, all that exists moves that far into the past, and the copies lead up to now."""
        self._stride = 1 + max(_last_id(table) for table in _tables()) - self.first_id
        self._interval = over / (copies + 1)
        played = list(Voyage.objects.filter(pk__gte=self.first_id).values_list("fleet", flat=True))
        self._voyages_each = max(Counter(played).values(), default=0)
        self._seeds = dict(Seed.objects.filter(revealed_at=None).values_list("pk", "secret"))
        with connection.cursor() as cursor:
            # Checking every foreign key would take longer than all the rest. The import of the full run checks them.
            cursor.execute("SET LOCAL session_replication_role = replica")
            for table in _tables():
                if over:
                    _move_back(table, over)
                self._raise_totals(table, copies)
                if rows := self._new_rows(table):
                    fields: list[Any] = [table._meta.get_field(name) for name in rows[0]]
                    columns = ", ".join(quoted(field.column) for field in fields)
                    with cursor.copy(f"COPY {table._meta.db_table} ({columns}) FROM STDIN") as stream:
                        for row in self._copies(table, rows, copies):
                            stream.write_row(list(row.values()))
        for table in _tables():
            if last := _last_id(table):
                set_last_id(table._meta.db_table, last)

    def _new_rows(self, table: Table) -> list[Row]:
        """Waiting rows say how things stand now, and so happen once."""
        if table in (Waiting, Waiting.parties.through):
            return []
        rows = table._default_manager.filter(pk__gte=self.first_id).order_by("pk").values()
        return [row for row in rows if not row.get("waiting_id")]

    def _raise_totals(self, table: Table, copies: int) -> None:
        for pk, now in _totals(table, self.first_id).items():
            before = self._totals[table][pk]
            raised = {
                name: now[name] + copies * (now[name] - before[name]) for name in now if now[name] != before[name]
            }
            if raised:
                table._default_manager.filter(pk=pk).update(**raised)

    def _copies(self, table: Table, rows: list[Row], copies: int) -> Iterator[Row]:
        column, *scope = _RUNNING.get(table, ("",))
        steps: Counter[tuple[Any, ...]] = Counter()
        for row in rows:
            if column and row[column] is not None and row[scope[0]] < self.first_id:
                steps[tuple(row[name] for name in scope)] += row.get("amount", 1)
        fields = table._meta.get_fields()
        as_json = [field.attname for field in fields if isinstance(field, models.JSONField)]
        for nth in range(1, copies + 1):
            for row in rows:
                copy = self._shifted(row, nth)
                if step := steps[tuple(row[name] for name in scope)]:
                    copy[column] += nth * step
                self._make_its_own(table, copy, row, nth)
                yield copy | {name: json.dumps(copy[name]) for name in as_json if copy[name] is not None}

    def _shifted(self, value: Any, nth: int, name: str = "") -> Any:
        match value:
            case dict():
                return {key: self._shifted(part, nth, key) for key, part in value.items()}
            case list():
                return [self._shifted(part, nth, name) for part in value]
            case int() if value >= self.first_id and (name == "id" or name.endswith(("_id", "_ids"))):
                return value + nth * self._stride
            case datetime():
                return value + nth * self._interval
        return value

    def _make_its_own(self, table: Table, copy: Row, row: Row, nth: int) -> None:
        if table is Receipt:
            copy["key"] += f"-{nth}"
        elif table is Notice:
            # The site forgets a notice after 60 days. Here all are kept, which is the worst case for the inbox.
            copy["created_at"] = row["created_at"]
        elif table is Roll and copy["number"] != row["number"]:
            copy["nonce"] = _nonce_that_gives(copy, self._seeds[copy["seed_id"]])
        elif table is Thread:
            for name in ("title", "folded_title"):
                copy[name] = re.sub(r"(?<=#)\d+", lambda old: str(int(old[0]) + nth * self._voyages_each), copy[name])
        elif table is Event and copy["kind"] == OPENED.name:
            copy["data"]["number"] += nth * self._voyages_each


def _tables() -> list[Table]:
    tables = apps.get_models(include_auto_created=True)
    return [table for table in tables if isinstance(table._meta.pk, models.BigAutoField)]


def _last_id(table: Table) -> int:
    return int(table._default_manager.aggregate(last=Max("pk", default=0))["last"])


def _totals(table: Table, first_id: int) -> dict[int, Row]:
    """The numbers of the older rows. A table with a running column only grows, but for a voyage."""
    fields = table._meta.get_fields()
    names = [each.name for each in fields if isinstance(each, models.IntegerField) and not each.name.endswith("id")]
    if not names or (table in _RUNNING and table is not Voyage):
        return {}
    return {row.pop("pk"): row for row in table._default_manager.filter(pk__lt=first_id).values("pk", *names)}


def _move_back(table: Table, span: timedelta) -> None:
    times = [field.name for field in table._meta.get_fields() if isinstance(field, models.DateTimeField)]
    if times and table is not Notice:
        table._default_manager.update(**{name: F(name) - span for name in times})


def _nonce_that_gives(roll: Row, seed: str) -> str:
    """A copy has a new number, and must still follow from its seed. Whoever knows a seed can choose a face."""
    for attempt in count():
        nonce = f"{attempt:032x}"
        dice = FairDice(seed, roll["number"], nonce, roll["salt"])
        if all(dice.roll(sides) == face for sides, face in roll["dice"]):
            break
    return nonce
