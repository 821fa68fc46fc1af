"""Declaring API operations, with `read`, `listing`, `streaming`, `preview` and `act`.

An operation is a function that takes the viewer, the rows that its path names, and its fields. A path names a row as
`{voyage_id}`, and `subject` says how that row is found. The first row decides the campaign. If the path names none, the
function takes an `Access` in place of a viewer. Its name is the operation's id, and its docstring the manual.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.serializers import Serializer

from campaign.models import Member
from rules.voyage.moves import Move
from web.api.fields import EventSerializer, Output

F = TypeVar("F", bound=Callable[..., Any])
Fields = type[Serializer[Any]] | None
PARAMETER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Subject:
    model: type[Model]
    shown: Callable[[Member], QuerySet[Any]]


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    handle: Callable[..., Any]
    # If it is None, the function returns a file, as a response of the type `media_type`.
    returns: type[Output] | None
    # The query of a GET, and the body of any other.
    fields: Fields = None
    writes: bool = False
    is_paged: bool = False
    is_stream: bool = False
    moves: Sequence[Move] = ()
    example: Mapping[str, Any] = field(default_factory=dict)
    media_type: str = "application/json"
    # A page asks for confirmation before it makes this write.
    asks_first: bool = False

    @property
    def parameters(self) -> list[str]:
        return PARAMETER.findall(self.path)


SUBJECTS: dict[str, Subject] = {}
OPERATIONS: list[Operation] = []


def subject(parameter: str, model: type[Model], shown: Callable[[Member], QuerySet[Any]]) -> None:
    SUBJECTS[parameter] = Subject(model, shown)


def _declaring(method: str, path: str, returns: type[Output] | None, **details: Any) -> Callable[[F], F]:
    def declare(handle: F) -> F:
        OPERATIONS.append(Operation(method, path, handle, returns, **details))
        return handle

    return declare


def read(
    path: str, returns: type[Output] | None, query: Fields = None, media_type: str = "application/json"
) -> Callable[[F], F]:
    return _declaring("GET", path, returns, fields=query, media_type=media_type)


def listing(path: str, item: type[Output], query: Fields = None) -> Callable[[F], F]:
    """Declare a paged GET. The function returns a queryset, or a `Pager`."""
    return _declaring("GET", path, item, fields=query, is_paged=True)


def streaming(path: str) -> Callable[[F], F]:
    """Declare a GET of server-sent events.

    The function also takes the token and the position that `Last-Event-ID` names, and returns a `Stream`.
    """
    return _declaring("GET", path, None, is_stream=True, media_type="text/event-stream")


def preview(path: str, body: Fields, returns: type[Output], *, example: Mapping[str, Any]) -> Callable[[F], F]:
    """Declare a POST that changes nothing."""
    return _declaring("POST", path, returns, fields=body, example=example)


def act(
    path: str,
    body: Fields = None,
    *moves: Move,
    example: Mapping[str, Any] | None = None,
    method: str = "POST",
    returns: type[Output] = EventSerializer,
    asks_first: bool = False,
) -> Callable[[F], F]:
    """Declare a write that is not one move, such as saving a webhook. The function takes a `Caller`, not a viewer."""
    return _declaring(
        method, path, returns, fields=body, writes=True, moves=moves, example=example or {}, asks_first=asks_first
    )
