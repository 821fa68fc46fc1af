"""What is asked of every request's body before anything reads it."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from campaign.api.problems import is_for_the_api, problem, too_many_values

_MEGABYTE = 1024 * 1024


def limit_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def limited(request: HttpRequest) -> HttpResponse:
        # Django would honour a charset such as UTF-7, which can spell a lone surrogate that no page can then show.
        if request.encoding:
            request.encoding = settings.DEFAULT_CHARSET
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_plain_form else settings.LARGEST_REQUEST
        length = str(request.META.get("CONTENT_LENGTH") or "")
        if not length.isdecimal() or (len(length) < 20 and int(length) <= limit):
            return get_response(request)
        return _too_much(request, _at_most(limit))

    return limited


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """How much text a form with files holds, and how many fields any form has, is known only once it is read."""
    if isinstance(exception, RequestDataTooBig):
        return _too_much(request, _at_most(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    if isinstance(exception, TooManyFieldsSent):
        return _too_much(request, too_many_values())
    return defaults.bad_request(request, exception)


def _at_most(size: int) -> str:
    return _("That is too much to send at once. The limit is %(limit)s MB.") % {"limit": size // _MEGABYTE}


def _too_much(request: HttpRequest, message: str) -> HttpResponse:
    if is_for_the_api(request):
        return problem(413, "request_too_large", message)
    if "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"code": "request_too_large", "message": message}, status=413)
    return HttpResponse(render_to_string("413.html", {"message": message}), status=413)
