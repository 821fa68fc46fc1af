"""Saving by a statement that is written once, for the rows that nearly every write makes."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


class OftenSaved(models.Model):
    """`save` and `create` behave as ever. Only the last step, in which the ORM writes the SQL afresh, is replaced."""

    class Meta:
        abstract = True

    def _do_insert(self, manager: Any, using: str, fields: Any, returning_fields: Any, raw: bool) -> Any:
        values = [field.pre_save(self, True) for field in fields]
        if raw or _has_expression(values) or not connections[using].features.can_return_columns_from_insert:
            return super()._do_insert(manager, using, fields, returning_fields, raw)  # type: ignore[misc]
        return _run(using, _insert(self._meta.db_table, *_columns(fields)), fields, values)

    def _do_update(self, base_qs: Any, using: str, pk_val: Any, values: Any, *options: Any) -> Any:  # type: ignore[override]
        fields, new = [field for field, _model, _value in values], [value for _field, _model, value in values]
        if not values or _has_expression(new) or not connections[using].features.can_return_columns_from_insert:
            return bool(super()._do_update(base_qs, using, pk_val, values, *options))
        sql = _update(self._meta.db_table, *_columns(fields))
        return bool(_run(using, sql, [*fields, self._meta.pk], [*new, pk_val]))


def _has_expression(values: Sequence[object]) -> bool:
    return any(hasattr(value, "resolve_expression") for value in values)


def _columns(fields: Sequence[Any]) -> list[str]:
    return [f'"{field.column}"' for field in fields]


@cache
def _insert(table: str, *columns: str) -> str:
    return f'INSERT INTO "{table}" ({", ".join(columns)}) VALUES ({", ".join(["%s"] * len(columns))}) RETURNING "id"'


@cache
def _update(table: str, *columns: str) -> str:
    return f'UPDATE "{table}" SET {", ".join(f"{column} = %s" for column in columns)} WHERE "id" = %s RETURNING "id"'


def _run(using: str, sql: str, fields: Sequence[Any], values: Sequence[object]) -> list[Any]:
    connection: Any = connections[using]
    parameters = [field.get_db_prep_save(value, connection) for field, value in zip(fields, values, strict=True)]
    with cursor_for_repeats(using) as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def cursor_for_repeats(using: str = DEFAULT_DB_ALIAS) -> Any:
    """For a statement that is run all the time. PostgreSQL keeps its plan."""
    connection = connections[using]
    return getattr(connection, "prepared_cursor", connection.cursor)()
