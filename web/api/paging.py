"""Paging the API's lists. They come in the order of their ids, with a cursor that never expires."""

import base64
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

from web.api.fields import LARGEST_ID, Output

# Pages a list that has an order of its own. It takes the position to start after, whether to go backwards, and a count.
# It returns rows, each with its position.
Pager = Callable[[int | None, bool, int], list[tuple[int, Any]]]

# An id takes 8 bytes of a cursor. A position in the event feed of a site that was restored takes 14.
_POSITION_LIMIT = 2**110


class PagingSerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, allow_blank=True, help_text="The `cursor` of the page before.")
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)
    order = serializers.ChoiceField(["oldest", "newest"], default="oldest")

    def validate_cursor(self, cursor: str) -> int | None:
        return position_of(cursor)


def position_of(cursor: str) -> int | None:
    try:
        position = int.from_bytes(base64.b64decode(f"{cursor}=", b"-_", validate=True)) if cursor else None
    except ValueError:
        position = -1
    if position is not None and not (0 <= position < _POSITION_LIMIT and cursor == cursor_at(position)):
        raise serializers.ValidationError(_not_a_cursor())
    return position


def _not_a_cursor() -> ErrorDetail:
    return ErrorDetail(_("This is not a cursor that the API gave."), "bad_cursor")


def page_of(rows: QuerySet[Any] | Pager, *, limit: int, order: str, cursor: int | None = None) -> dict[str, Any]:
    pager = partial(_by_id, rows) if isinstance(rows, QuerySet) else rows
    found = pager(cursor, order == "newest", limit + 1)
    place = found[:limit][-1][0] if found else cursor
    results = [row for _place, row in found[:limit]]
    return {"results": results, "has_more": len(found) > limit, "cursor": "" if place is None else cursor_at(place)}


def require_id_cursor(position: int | None) -> None:
    """Refuse a cursor that is too large to be a row's id."""
    if position is not None and position > LARGEST_ID:
        raise serializers.ValidationError({"cursor": [_not_a_cursor()]})


def _by_id(rows: QuerySet[Any], beyond: int | None, newest_first: bool, count: int) -> list[tuple[int, Any]]:
    require_id_cursor(beyond)
    if beyond is not None:
        rows = rows.filter(pk__lt=beyond) if newest_first else rows.filter(pk__gt=beyond)
    return [(row.pk, row) for row in rows.order_by("-pk" if newest_first else "pk")[:count]]


@cache
def paged(item: type[Output]) -> type[Output]:
    fields = {
        "results": item(many=True),
        "has_more": serializers.BooleanField(),
        "cursor": serializers.CharField(help_text="Send it to get what follows, now or at any later time."),
    }
    return type(f"{item.__name__.removesuffix('Serializer')}PageSerializer", (Output,), fields)


def cursor_at(position: int) -> str:
    return base64.urlsafe_b64encode(position.to_bytes(8 if position <= LARGEST_ID else 14)).decode().rstrip("=")
