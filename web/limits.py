"""Limits on requests: how many in a minute, and how large. It also answers a body that did not arrive whole."""

import time
from enum import Enum, auto

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from redis import RedisError

from campaign.outages import disk_full_message
from web.api.problems import is_for_the_api, problem, too_many_values
from web.middleware import Handler

MINUTE = 60
_MEGABYTE = 1024 * 1024
# The key of the ASGI scope under which `fleetvoyage.asgi` says why it has withheld a body.
BODY_FAULT = "fleetvoyage.body_fault"


class BodyFault(Enum):
    TOO_LARGE = auto()
    STALLED = auto()
    CUT_SHORT = auto()
    CROWDED_OUT = auto()
    DISK_FULL = auto()


def seconds_to_wait(who: str) -> int:
    """Count one request by `who`, and return how long they must wait. 0 means that it may go ahead."""
    if not settings.REQUESTS_PER_MINUTE:
        return 0
    minute, second = divmod(int(time.time()), MINUTE)
    key = f"requests:{who}:{minute}"
    try:
        count = 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)
    except (ValueError, RedisError):
        # The count has just been dropped from the cache, or Redis is down. The game goes on.
        return 0
    return MINUTE - second if count > settings.REQUESTS_PER_MINUTE else 0


def limit_rates(get_response: Handler) -> Handler:
    """Limit each signed-in person's requests for pages. The API counts per token instead."""

    def limited(request: HttpRequest) -> HttpResponse:
        is_counted = not is_for_the_api(request) and request.user.is_authenticated
        if wait := is_counted and seconds_to_wait(f"user:{request.user.pk}"):
            context = {"wait": wait, "limit": settings.REQUESTS_PER_MINUTE}
            return HttpResponse(render_to_string("429.html", context), status=429, headers={"Retry-After": wait})
        return get_response(request)

    return limited


def limit_requests(get_response: Handler) -> Handler:
    def limited(request: HttpRequest) -> HttpResponse:
        # Django would honour a charset such as UTF-7, which can spell a lone surrogate that no page can then show.
        if request.encoding:
            request.encoding = settings.DEFAULT_CHARSET
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_plain_form else settings.LARGEST_REQUEST
        if fault := getattr(request, "scope", {}).get(BODY_FAULT):
            response = _answer_to(fault, request, limit)
            # The rest of the body may still be on its way.
            response["Connection"] = "close"
            return response
        length = str(request.META.get("CONTENT_LENGTH") or "")
        if not length.isdecimal() or (len(length) < 20 and int(length) <= limit):
            return get_response(request)
        return _too_large(request, _size_limit_message(limit))

    return limited


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a 400. A form with too much text or too many fields is found out only when it is read, and gets 413."""
    if isinstance(exception, RequestDataTooBig):
        return _too_large(request, _size_limit_message(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    if isinstance(exception, TooManyFieldsSent):
        return _too_large(request, too_many_values())
    if isinstance(exception, DisallowedHost):
        return HttpResponse(render_to_string("wrong_address.html"), status=400)
    return defaults.bad_request(request, exception)


def _answer_to(fault: BodyFault, request: HttpRequest, limit: int) -> HttpResponse:
    match fault:
        case BodyFault.TOO_LARGE:
            return _too_large(request, _size_limit_message(limit))
        case BodyFault.STALLED:
            return _refused(request, 408, "request_timeout", _("The connection stalled before everything was sent."))
        case BodyFault.CUT_SHORT:
            return _refused(request, 400, "request_incomplete", _("The connection ended before everything was sent."))
        case BodyFault.CROWDED_OUT:
            return _refused(request, 503, "unavailable", _("Too many uploads are under way. Wait a little."))
        case BodyFault.DISK_FULL:
            return _refused(request, 503, "unavailable", disk_full_message())


def _size_limit_message(size: int) -> str:
    return _("That is too much to send at once. The limit is %(limit)s MB.") % {"limit": size // _MEGABYTE}


def _too_large(request: HttpRequest, message: str) -> HttpResponse:
    return _refused(request, 413, "request_too_large", message, "413.html")


def _refused(request: HttpRequest, status: int, code: str, message: str, page: str = "unreceived.html") -> HttpResponse:
    headers = {"Retry-After": "2"} if status == 503 else {}
    if is_for_the_api(request):
        return problem(status, code, message, headers=headers)
    if "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"code": code, "message": message}, status=status, headers=headers)
    return HttpResponse(render_to_string(page, {"message": message}), status=status, headers=headers)
