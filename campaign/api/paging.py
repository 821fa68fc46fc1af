"""Every list is paged alike: in the order of its ids, by a cursor that is good for ever."""

import base64
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.api.fields import LARGEST_ID, Output


class PagingSerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, allow_blank=True, help_text="The `cursor` of the page before.")
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)
    order = serializers.ChoiceField(["oldest", "newest"], default="oldest")

    def validate_cursor(self, cursor: str) -> int | None:
        try:
            position = int.from_bytes(base64.b64decode(f"{cursor}=", b"-_", validate=True)) if cursor else None
        except ValueError:
            position = -1
        if position is not None and not (0 <= position <= LARGEST_ID and cursor == _cursor(position)):
            raise serializers.ValidationError(_("This is not a cursor that the API gave."), "bad_cursor")
        return position


def page_of(rows: QuerySet[Any], *, limit: int, order: str, cursor: int | None = None) -> dict[str, Any]:
    ordering, beyond = ("pk", "pk__gt") if order == "oldest" else ("-pk", "pk__lt")
    found = list((rows if cursor is None else rows.filter(**{beyond: cursor})).order_by(ordering)[: limit + 1])
    shown = found[:limit]
    position = shown[-1].pk if shown else cursor
    return {"results": shown, "has_more": len(found) > limit, "cursor": "" if position is None else _cursor(position)}


@cache
def paged(item: type[Output]) -> type[Output]:
    fields = {
        "results": item(many=True),
        "has_more": serializers.BooleanField(),
        "cursor": serializers.CharField(help_text="Send it to get what follows, now or at any later time."),
    }
    return type(f"{item.__name__.removesuffix('Serializer')}PageSerializer", (Output,), fields)


def _cursor(position: int) -> str:
    return base64.urlsafe_b64encode(position.to_bytes(8)).decode().rstrip("=")
