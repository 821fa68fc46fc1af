"""Rows wait in a scratch file until all are read, so that the site's writers wait only for the inserts."""

import json
import pickle
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import IO, Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models import DateTimeField, JSONField, Model

from fleetvoyage.runtime.progress import Progress

_BATCH_ROWS = 1000
_BATCH_BYTES = 4 * 1024 * 1024
_ROWS_THAT_CHANGE_PLANS = 5000


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """Ascending ids that no other row will be given, even on a running site."""
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        ids = array("q")
        with connection.cursor() as cursor:
            while len(ids) < count:
                query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1"
                cursor.execute(query, [connection.ops.quote_name(table), min(count - len(ids), 50_000)])
                ids.extend(pk for (pk,) in cursor.fetchall())
        return ids
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + count])
    return range(last + 1, last + count + 1)


class Stage:
    """`scratch` is this process's own unnamed file, so what is unpickled is only what was pickled here."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._batches, self._bytes, self._rows = scratch, 0, 0, 0
        self._pending: dict[str, list[list[Any]]] = defaultdict(list)
        self.counts: dict[str, int] = defaultdict(int)
        self._columns_of = cache(_columns_of)

    def add(self, row: Model, size: int = 0) -> None:
        label = row._meta.label
        values = [prepare(getattr(row, name)) for _column, name, prepare in self._columns_of(type(row))]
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
        """Call it in a transaction: rows name each other in circles, and foreign keys are checked at its end."""
        self._flush()
        self._scratch.seek(0)
        models = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
        quote = connection.ops.quote_name
        with connection.cursor() as cursor:
            for _batch in range(self._batches):
                label, rows = pickle.load(self._scratch)
                columns = [quote(column) for column, _name, _prepare in self._columns_of(models[label])]
                table, blanks = quote(models[label]._meta.db_table), ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", rows)
                progress.advance(len(rows))
            if connection.vendor == "postgresql" and max(self.counts.values()) >= _ROWS_THAT_CHANGE_PLANS:
                # Or the audit would be planned for the tables as they were before.
                cursor.execute(f"ANALYZE {', '.join(quote(models[label]._meta.db_table) for label in self.counts)}")


def _columns_of(model: type[Model]) -> list[tuple[str, str, Callable[[Any], Any]]]:
    """The rows of a many-to-many field are named by no one, so the database numbers them."""
    fields: list[Any] = [f for f in model._meta.fields if not (f.primary_key and model._meta.auto_created)]
    return [(field.column, field.attname, _preparer_for(field)) for field in fields]


def _preparer_for(field: Any) -> Callable[[Any], Any]:
    if isinstance(field, JSONField):
        return lambda value: None if value is None else json.dumps(value)
    if isinstance(field, DateTimeField):
        return connection.ops.adapt_datetimefield_value
    # `str` makes plain text of an enum's member.
    return lambda value: str(value) if isinstance(value, str) else value
