"""The schema, its browsable form, and the answers for what is not an operation."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from campaign.api.problems import is_for_the_api, problem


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
    if is_for_the_api(request):
        return problem(500, "server_error", _("Something went wrong on the server. Try again with the same key."))
    return defaults.server_error(request)
