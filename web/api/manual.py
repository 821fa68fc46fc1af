"""The API's schema and manual, and the answers to an unknown path and to a server error."""

import sys
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from campaign.outages import disk_full_message, is_from_full_disk, is_outage
from campaign.tracing import request_id
from web.api.problems import is_for_the_api, problem


@cache
def openapi() -> dict[str, Any]:
    with translation.override("en"):
        described: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return described


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi(), json_dumps_params={"ensure_ascii": False})


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@login_not_required
@csrf_exempt
def no_such_path(request: HttpRequest, rest: str) -> HttpResponse:
    return problem(404, "not_found", _("The API has no such path. They are listed at /api/v1/docs."))


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer an unhandled exception, without reading the database. Django calls it while handling the exception."""
    outage, disk_full = is_outage(sys.exception()), is_from_full_disk(sys.exception())
    status, headers = (503, {"Retry-After": "2"}) if outage else (500, {})
    if not is_for_the_api(request):
        page = render_to_string("500.html", {"outage": outage, "disk_full": disk_full, "request_id": request_id()})
        return HttpResponse(page, status=status, headers=headers)
    if disk_full:
        return problem(status, "unavailable", disk_full_message(), headers=headers)
    if outage:
        detail = _("The database is unavailable for the moment. Try again with the same key.")
        return problem(status, "unavailable", detail, headers=headers)
    return problem(status, "server_error", _("Something went wrong on the server. Try again with the same key."))
