"""What the OpenAPI schema says of an operation."""

import inspect
from collections.abc import Callable
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema

from campaign.writing import KEY_CHARACTERS
from rules.dice.fair import NONCE
from web.api.fields import EventSerializer
from web.api.operations import Operation
from web.api.paging import PagingSerializer, paged
from web.api.problems import MEDIA_TYPE, ProblemSerializer

# The manual lists a feature's operations under the name of its file, or under the heading that is given here.
_HEADINGS = {
    "administration.house_rules": "campaigns",
    "administration.invitations": "members",
    "administration.absence": "members",
    "administration.event_stream": "events",
    "accounts.tokens": "index",
    "notify.group_channel": "webhooks",
    "notify.webhook_pages": "webhooks",
    "forum.editing": "posts",
    "forum.moderation": "posts",
    "tables.playing": "tables",
    "tables.seating": "tables",
    "fleet.catalog_import": "catalog",
    "fleet.guest_pages": "guests",
    "fleet.ledger": "ledgers",
    "fleet.opening_balances": "founding",
    "fleet.rulings": "corrections",
    "fleet.saved_formations": "formations",
    "market.bazaar": "market",
    "market.shop": "market",
    "market.trade_pages": "trades",
    "logbook.game_over": "rulings",
    "world.atlas_pages": "atlas",
    "world.preparing": "atlas",
    "logbook.happenings": "rulings",
    "logbook.moving_on": "calls",
    "logbook.offer_previews": "rulings",
    "overview.chart": "atlas",
    "logbook.reshaping": "rulings",
    "logbook.retreats": "entries",
    "logbook.roster": "sheets",
    "logbook.stage_options": "stage",
}

_ACTING_FOR = OpenApiParameter(
    "Acting-For", int, "header", description="For a Master: the member to view as, or to stand in for while absent."
)
_LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID", str, "header", description="The `id` of the last message that you got, or a `cursor` of the feed."
)
# OpenAPI 3.0 cannot describe a sequence of messages, so a stream's schema is that of one.
_MESSAGE = {
    "type": "object",
    "description": "Each message of the stream.",
    "properties": {
        "id": {"type": "string", "description": "A cursor, to send as `Last-Event-ID`."},
        "data": {"type": "string", "description": "An `Event`, as JSON."},
    },
    "required": ["id", "data"],
}
_WRITE_HEADERS = [
    OpenApiParameter(
        "Idempotency-Key",
        {"type": "string", "maxLength": KEY_CHARACTERS},
        "header",
        description="Send the same key again, and the request is answered without being carried out twice.",
    ),
    OpenApiParameter(
        "Dice-Nonce",
        str,
        "header",
        pattern=f"^{NONCE.pattern}$",
        description="Your own random value, mixed into any die that this request rolls.",
    ),
]
_PROBLEMS = {
    400: "The request is malformed.",
    401: "The token is missing, revoked or expired.",
    403: "That is not for this person or this token.",
    404: "There is no such thing, or the token may not see it.",
    422: "The rules refuse it.",
    429: "Too many requests. `Retry-After` gives the seconds to wait.",
}
_PROBLEMS_OF_A_BODY = {409: "The game has moved on, or the key was used.", 413: "Too large.", 415: "Send JSON."}
_RESPONSE_NAMES = {
    **{400: "Malformed", 401: "Unauthorized", 403: "Forbidden", 404: "NotFound", 409: "Conflict"},
    **{413: "TooLarge", 415: "NotJson", 422: "Refused", 429: "Throttled"},
}
_RETRY_AFTER = {"Retry-After": {"schema": {"type": "integer"}, "description": "In seconds."}}
_REPLAYED = {"Idempotent-Replayed": {"schema": {"type": "string"}, "description": "`true` in the answer to a repeat."}}
_AN_EVENT = OpenApiExample(
    "An event",
    {
        **{"id": 815, "campaign_id": 1, "number": 212, "kind": "post.commented", "sentence": "A comment was posted."},
        **{"data": {"thread_id": 9}, "actor_id": 3, "stand_in_id": None, "by_bot": True, "cause_id": None},
        **{"secret": False, "void_event_id": None, "post_id": 120, "thread_id": 9},
        "created_at": "2027-01-09T21:30:00+09:00",
    },
    response_only=True,
)


def described(operation: Operation) -> Callable[[Any], Any]:
    summary, _break, description = inspect.cleandoc(operation.handle.__doc__ or "").partition("\n\n")
    is_read = operation.method == "GET"
    returns = paged(operation.returns) if operation.returns and operation.is_paged else operation.returns
    problems = _PROBLEMS | ({} if is_read else _PROBLEMS_OF_A_BODY)
    parameters: list[Any] = [_ACTING_FOR] * bool(operation.parameters) + _WRITE_HEADERS * operation.writes
    parameters += [PagingSerializer] * operation.is_paged + [operation.fields] * bool(is_read and operation.fields)
    parameters += [_LAST_EVENT_ID] * operation.is_stream
    example = [OpenApiExample("Example", dict(operation.example), request_only=True)] * bool(operation.example)
    example += [_AN_EVENT] * (operation.writes and returns is EventSerializer)
    module = operation.handle.__module__
    extensions = {"x-moves": [str(move) for move in operation.moves], "x-asks-first": operation.asks_first}
    return extend_schema(
        operation_id=operation.handle.__name__,
        summary=summary,
        description=description or summary,
        tags=[_HEADINGS.get(module, module.rpartition(".")[2])],
        parameters=parameters,
        request=None if is_read else operation.fields,
        responses={
            (200, operation.media_type): returns or (_MESSAGE if operation.is_stream else OpenApiTypes.BINARY),
            **{(status, MEDIA_TYPE): OpenApiResponse(ProblemSerializer, why) for status, why in problems.items()},
        },
        examples=example,
        extensions={name: value for name, value in extensions.items() if value},
    )


def share_components(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """Move what operations have in common under `components`. It is a postprocessing hook of drf-spectacular."""
    components = result["components"]

    def shared(section: str, name: str, definition: dict[str, Any]) -> dict[str, Any]:
        if components.setdefault(section, {}).setdefault(name, definition) != definition:
            raise ValueError(f"Two of the schema's {section} are called {name}.")
        return {"$ref": f"#/components/{section}/{name}"}

    common = {_ACTING_FOR.name, *(header.name for header in _WRITE_HEADERS), *PagingSerializer().fields}
    for operation in (each for path in result["paths"].values() for each in path.values()):
        if operation["description"] == operation["summary"]:
            del operation["description"]
        parameters, responses = operation.get("parameters", []), operation["responses"]
        for index, parameter in enumerate(parameters):
            if parameter["in"] == "path" or parameter["name"] in common:
                parameters[index] = shared("parameters", parameter["name"], parameter)
        for status, response in responses.items():
            if status != "200":
                waits = {"headers": _RETRY_AFTER} if status == "429" else {}
                responses[status] = shared("responses", _RESPONSE_NAMES[int(status)], response | waits)
            elif "examples" in response["content"].get("application/json", {}):
                made = {"description": "The event that the write made.", "headers": _REPLAYED}
                responses[status] = shared("responses", "Event", response | made)
    _drop_enum_hashes(result)
    return result


def _drop_enum_hashes(part: Any) -> None:
    if isinstance(part, dict):
        part.pop("x-spec-enum-id", None)
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _drop_enum_hashes(inner)
