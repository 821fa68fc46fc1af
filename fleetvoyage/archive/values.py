"""From a line of an archive to the values of its columns. SQLite would store anything, so all is checked here."""

import json
import math
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils.translation import gettext as _

from campaign.models import TermField
from fleetvoyage.archive.layout import SIGNALS, Table
from fleetvoyage.archive.references import Row
from fleetvoyage.bundles import shown
from rules import Refusal
from rules.text import require_storable

_DEEPEST_JSON = 32
# Far from the ends of the calendar, where a time zone or a deadline would overflow.
_YEARS = range(1970, 9000)


class BadRow(Exception):
    """Its one argument says what is wrong, in the operator's language."""


def bad_value(column: str, value: object) -> BadRow:
    return BadRow(_("%(column)s cannot be %(value)s.") % {"column": column, "value": shown(value)})


class RowReader:
    def __init__(self, table: Table, version: int) -> None:
        self._readers = {column: _reader_for(table, column) for column in table.columns(version)}

    def __call__(self, line: bytes, number: int) -> Row:
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BadRow(_("it is not a JSON object."))
        if repr(found := row.pop("id", None)) != repr(number):
            raise bad_value("id", found)
        if row.keys() != self._readers.keys():
            odd = min(row.keys() ^ self._readers.keys())
            message = _("%(name)s does not belong in it.") if odd in row else _("%(name)s is missing.")
            raise BadRow(message % {"name": shown(odd)})
        for column, read in self._readers.items():
            try:
                row[column] = read(row[column])
            except (ValueError, Refusal):
                raise bad_value(column, row[column]) from None
        return row


def _reader_for(table: Table, column: str) -> Callable[[Any], Any]:
    field = table.field(column)
    if field is None:
        return partial(_integer, 0, SIGNALS - 1) if column == "signal" else partial(_list_of, _text)
    read = _present_reader_for(field)
    if field.null:
        return lambda value: None if value is None else read(value)
    return read


def _present_reader_for(field: Any) -> Callable[[Any], Any]:
    if field.many_to_many:
        return partial(_list_of, partial(_of_type, int))
    if field.is_relation:
        return partial(_of_type, int)
    if isinstance(field, TermField):
        return lambda value: field.terms(_text(value))
    if isinstance(field, models.CharField | models.TextField):
        return partial(_text, longest=field.max_length)
    if isinstance(field, models.IntegerField):
        return partial(_integer, *BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()])
    readers: dict[type, Callable[[Any], Any]] = {
        models.BooleanField: partial(_of_type, bool),
        models.DateTimeField: _moment,
        models.JSONField: _document,
    }
    return readers[type(field)]


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _of_type(kind: type, value: Any) -> Any:
    _require(type(value) is kind)
    return value


def _list_of(read: Callable[[Any], Any], value: Any) -> list[Any]:
    values = [read(each) for each in _of_type(list, value)]
    _require(len(set(values)) == len(values))
    return values


def _text(value: Any, longest: int | None = None) -> str:
    require_storable(_of_type(str, value))
    _require(longest is None or len(value) <= longest)
    return str(value)


def _integer(least: int, most: int, value: Any) -> int:
    _require(least <= _of_type(int, value) <= most)
    return int(value)


def _moment(value: Any) -> datetime:
    moment = datetime.fromisoformat(_of_type(str, value))
    _require(moment.tzinfo and moment.year in _YEARS)
    return moment.astimezone(UTC)


def _document(value: Any) -> Any:
    _require(isinstance(value, dict | list))
    _check_json(value, _DEEPEST_JSON)
    return value


def _check_json(value: Any, room: int) -> None:
    if isinstance(value, str):
        require_storable(value)
    elif isinstance(value, dict | list):
        _require(room)
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_json(each, room - 1)
    elif isinstance(value, float):
        _require(math.isfinite(value))
