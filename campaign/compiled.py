"""Queries whose SQL is written once.

The ORM takes several times longer to write a query than the database takes to answer it. `@compiled` runs a selector
once with stand-ins for its ids, and from then on puts the real ids where the stand-ins ended up.
"""

import functools
from collections.abc import Callable, Hashable, Iterator
from enum import Enum
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

from campaign.models import Campaign, Member

P = ParamSpec("P")
R = TypeVar("R")

# It fits the narrowest integer column that holds ids or counts, and no selector has a constant near it.
_FIRST_SLOT = 2_147_480_000
_LARGEST_VALUE = 2**63 - 1
_MOST_SHAPES = 32
_LONGEST_LIST = 8


class _Rare(Exception):
    """These arguments are not worth a statement of their own."""


def compiled(selector: Callable[P, QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """The selector's rows as a list. Its query must follow from its arguments alone: not from the clock, say.

    They may be whole numbers and strings, which it may only compare with columns; rows, of which it may use only the
    id; viewers, of which it may also use `is_master` and, for a Master, the house rule `solo_play` and no other; short
    lists of these; and None, booleans, enums, ranges and classes, which it may branch on. With any other argument, the
    query is written afresh.
    """

    @functools.lru_cache(_MOST_SHAPES)
    def statement(shapes: tuple[Hashable, ...]) -> _Statement:
        slots = count(_FIRST_SLOT)
        build: Callable[..., QuerySet[Any, R]] = selector
        stand_ins = [_stand_in(shape, slots) for shape in shapes]
        written = _Statement(build(*stand_ins), next(slots))
        written.require_use_of([each for each in stand_ins if type(each) in (int, str)])
        return written

    @functools.wraps(selector)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        values: list[Any] = []
        try:
            shapes = tuple(_shape(argument, values) for argument in args)
        except _Rare:
            return list(selector(*args, **kwargs))
        return list(selector(*args, **kwargs)) if kwargs else statement(shapes).run(values)

    return rows


def _shape(argument: Any, values: list[Any]) -> Hashable:
    """What the SQL may depend on. The rest goes into `values`, in the order of `_stand_in`'s slots."""
    if type(argument) is str or (type(argument) is int and abs(argument) <= _LARGEST_VALUE):
        values.append(argument)
        return (str,) if type(argument) is str else (int,)
    if isinstance(argument, Member):
        if argument.left_at or not argument.in_person:
            raise _Rare
        values += [argument, argument.campaign_id]
        return Member, argument.is_master, argument.is_master and argument.campaign.house_rules.solo_play
    if isinstance(argument, Model) and argument.pk is not None:
        values.append(argument)
        return Model, argument._meta.model
    if isinstance(argument, list | tuple) and 0 < len(argument) <= _LONGEST_LIST:
        return list, *(_shape(each, values) for each in argument)
    if argument is None or isinstance(argument, bool | Enum | range | type):
        return None, argument
    raise _Rare


def _stand_in(shape: Any, slots: Iterator[int]) -> Any:
    kind, *details = shape
    if kind in (int, str):
        return kind(next(slots))
    if kind is Member:
        is_master, solo_play = details
        member = _row(Member, id=next(slots), campaign_id=next(slots), is_master=is_master, left_at=None)
        member.campaign = _row(Campaign, id=member.campaign_id, settings={"solo_play": solo_play})
        return member
    if kind is Model:
        return _row(details[0], id=next(slots))
    return [_stand_in(each, slots) for each in details] if kind is list else details[0]


def _row(model: type[Model], **known: Any) -> Any:
    """Its other fields are deferred, so a selector that reads one fails, for want of such a row."""
    names = [field.attname for field in model._meta.fields if field.attname in known]
    return model.from_db(DEFAULT_DB_ALIAS, names, [known[name] for name in names])


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any], end_of_slots: int) -> None:
        self.queryset: Any = queryset
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, parameters = self.compiler.as_sql()
        self.converters = self.compiler.get_converters([column for column, _sql, _alias in self.compiler.select])
        slots = {str(slot): slot - _FIRST_SLOT for slot in range(_FIRST_SLOT, end_of_slots)}
        # Each is the number of a slot, or None and a constant.
        self.parameters = [(slots.get(str(int(each) if isinstance(each, int) else each)), each) for each in parameters]
        constants = [self.sql, *(repr(each) for slot, each in self.parameters if slot is None)]
        if any(str(_FIRST_SLOT)[:-3] in constant for constant in constants):
            raise TypeError(f"A compiled selector computed with one of its arguments: {self.sql}")
        self.is_prepared = hasattr(self.compiler.connection, "prepared_cursor")
        if self.is_prepared:
            self._write_in_constants()

    def require_use_of(self, stand_ins: list[int | str]) -> None:
        """The selector branched on one that is missing, or the ORM dropped it as beyond the range of a small column."""
        if {int(each) - _FIRST_SLOT for each in stand_ins} - {slot for slot, _constant in self.parameters}:
            raise TypeError(f"A compiled selector left out one of its arguments: {self.sql}")

    def _write_in_constants(self) -> None:
        """A plan that is kept can choose its indexes only by values that it sees."""
        compose = self.compiler.connection.ops.compose_sql
        marks = [compose("%s", [each]).replace("%", "%%") if slot is None else "%s" for slot, each in self.parameters]
        self.sql = self.sql.replace("%%", "%%%%") % tuple(marks)
        self.parameters = [(slot, each) for slot, each in self.parameters if slot is not None]

    def run(self, values: list[Any]) -> list[Any]:
        ids = [value.pk if isinstance(value, Model) else value for value in values]
        connection: Any = connections[DEFAULT_DB_ALIAS]
        with connection.prepared_cursor() if self.is_prepared else connection.cursor() as cursor:
            cursor.execute(self.sql, [constant if slot is None else ids[slot] for slot, constant in self.parameters])
            fetched = cursor.fetchall()
        if not fetched:
            return []
        # The ORM makes the rows into objects, as if it had fetched them.
        compiler = _changed(
            self.compiler,
            connection=connection,
            execute_sql=lambda *_args, **_options: [fetched],
            get_converters=lambda _columns: self.converters,
        )
        query = _changed(self.queryset.query, get_compiler=lambda *_args, **_options: compiler)
        # Rows that are read through `voyage.offers` know their voyage.
        known = {
            field: {ids[slot - _FIRST_SLOT]: values[slot - _FIRST_SLOT] for slot in slots}
            for field, slots in self.queryset._known_related_objects.items()
        }
        return list(_changed(self.queryset, _query=query, _known_related_objects=known))


def _changed(original: Any, **changes: Any) -> Any:
    """A shallow copy. `copy` would evaluate a queryset."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original), **changes)
    return twin
