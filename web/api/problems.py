"""Every error is an RFC 9457 problem, whose `code` a program can match."""

from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers

from rules import Refusal

MEDIA_TYPE = "application/problem+json"
# The codes of the refusals that are answered with 403, and then of those with 409. Any other gets 422.
_FORBIDDEN = {
    *("not_your_move", "masters_only", "owner_only", "read_only", "no_lens", "not_a_member", "scope_too_narrow"),
    *("in_person_only", "not_impartial", "may_not_create", "may_not_remove", "not_seated", "thread_locked"),
    *("not_your_claim", "not_your_thread", "not_your_voice", "not_your_character"),
    *("not_your_guest", "not_your_voyage", "own_fleet"),
}
_CONFLICTS = {
    *("move_not_allowed", "moved_on", "key_reused", "claimed", "gone"),
    *("action_settled", "offer_closed", "answer_not_allowed", "lot_taken", "price_changed"),
    *("round_open", "terms_changed", "trade_closed", "stale_edit", "already_compensated"),
}


class CauseSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    pointer = serializers.CharField(required=False, help_text="The field of the request, as a JSON pointer.")
    line = serializers.IntegerField(required=False, help_text="The line of the text.")
    row = serializers.IntegerField(required=False, help_text="The row of the file.")
    column = serializers.CharField(required=False, help_text="The column of the file, or the field of an item.")


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")
    code = serializers.CharField(help_text="For programs. It never changes.")
    problems = CauseSerializer(many=True, help_text="Each cause, where there are several.")


def is_for_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/v1/")


def problem(
    status: int,
    code: str,
    detail: str,
    causes: list[dict[str, Any]] | None = None,
    headers: dict[str, str] | None = None,
) -> JsonResponse:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail, "code": code}
    return JsonResponse({**body, "problems": causes or []}, status=status, content_type=MEDIA_TYPE, headers=headers)


def as_problem(error: Exception) -> JsonResponse | None:
    match error:
        case Refusal():
            status = 403 if error.code in _FORBIDDEN else 409 if error.code in _CONFLICTS else 422
            return problem(status, error.code, error.message, causes_of(error.problems))
        case Http404():
            return problem(404, "not_found", _("There is nothing here, or nothing that this token may see."))
        case TooManyFieldsSent():
            return problem(400, "invalid", too_many_values())
        case RecursionError():
            return problem(400, "parse_error", _("This request is nested too deeply."))
        case exceptions.ValidationError():
            return problem(400, "invalid", _("Please correct the following."), list(_causes(error.detail, "")))
        case exceptions.Throttled():
            wait = vars(error)["wait"]
            return problem(429, "throttled", too_many_for_a_token(wait), headers={"Retry-After": str(wait)})
        case exceptions.APIException():
            headers = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else {}
            return problem(error.status_code, str(error.get_codes()), str(error.detail), headers=headers)
    return None


def too_many_values() -> str:
    return _("One request holds at most %(limit)s values.") % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}


def too_many_for_a_token(wait: int) -> str:
    message = _("One token may make %(limit)s requests in a minute. Wait %(wait)s s.")
    return message % {"limit": settings.REQUESTS_PER_MINUTE, "wait": wait}


def too_many_streams() -> JsonResponse:
    detail = _("Too many streams are open. Close one, or try again later.")
    return problem(429, "too_many_streams", detail, headers={"Retry-After": "30"})


def causes_of(refusals: Iterable[Refusal]) -> list[dict[str, Any]]:
    return [
        {"code": refusal.code, "detail": refusal.message}
        | {place: refusal.details[place] for place in ("line", "row", "column") if refusal.details.get(place)}
        for refusal in refusals
    ]


def _causes(detail: Any, pointer: str) -> Iterator[dict[str, Any]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            step = str(name).replace("~", "~0").replace("/", "~1")
            yield from _causes(inner, pointer if name == "non_field_errors" else f"{pointer}/{step}")
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _causes(inner, pointer if isinstance(inner, str) else f"{pointer}/{index}")
    else:
        yield {"code": getattr(detail, "code", "invalid"), "detail": str(detail), "pointer": pointer}
