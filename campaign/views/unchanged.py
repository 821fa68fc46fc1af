"""A page that is asked for again while nothing has happened in its campaign is not drawn again."""

import re
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from campaign import fragments
from campaign.compiled import compiled
from campaign.context import forget_frame, frame_of
from campaign.models import Event, Member
from campaign.selectors.people import everyone_in
from campaign.writing import new_key

_LONGEST_KEPT = 150_000
_PAGES = LocMemCache("pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 60}})
# Nothing that a person types reaches a page with its `<` unescaped.
_FRESH_EACH_TIME = re.compile(rb'(?<=<input type="hidden" name=")(csrfmiddlewaretoken|key)" value="[^"]*')


def unless_unchanged(
    request: HttpRequest, viewer: Member, rows: list[Model], marks: object, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """Game state changes only with an event. What else a page shows is in the key: people, the frame and `rows`.

    `marks` says how far the viewer has read. A page that moves them is kept under a key that never comes again.
    """
    if request.method != "GET" or not viewer.in_person or _has_something_to_tell(request):
        return draw()
    people = [(*_values(each), each.name, each.is_on_leave) for each in everyone_in(viewer).values()]
    looks = (fragments.reader(), request.get_full_path(), viewer.pk, frame_of(request), people, marks)
    state = _logged_at(viewer.campaign_id, viewer.campaign.event_count), [_values(r) for r in (viewer.campaign, *rows)]
    key = fragments.digest((looks, state))
    if parts := _PAGES.get(key):
        return HttpResponse(_refreshed(parts, get_token(request)))
    if frame_of(request)["news"]:
        # Drawing the page may read some of it.
        forget_frame(request)
    response = draw()
    if response.status_code == 200 and len(response.content) <= _LONGEST_KEPT:
        _PAGES.set(key, _FRESH_EACH_TIME.split(response.content))
    return response


def _has_something_to_tell(request: HttpRequest) -> bool:
    """A flash message, or the strip of a sitting at the desk."""
    return bool(request.session.get("_messages") or request.session.get("desk", {}).get("opened"))


@compiled
def _logged_at(campaign_id: int, number: int) -> QuerySet[Event, Any]:
    """A number alone does not name an event: a database that is put back uses it again."""
    return Event.objects.filter(campaign=campaign_id, number=number).values_list("created_at", flat=True)


def _values(row: Model) -> list[object]:
    return [getattr(row, field.attname) for field in row._meta.fields]


def _refreshed(parts: list[bytes], token: str) -> bytes:
    """Every second part is the name of a field whose value no two pages share."""
    for index in range(1, len(parts), 2):
        parts[index] += f'" value="{new_key() if parts[index] == b"key" else token}'.encode()
    return b"".join(parts)
