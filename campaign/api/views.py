"""Turning the declared operations into Django REST framework views."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.api.access import Access
from campaign.api.fields import LARGEST_ID
from campaign.api.operations import OPERATIONS, PARAMETER, SUBJECTS, Operation
from campaign.api.paging import PagingSerializer, page_of, paged
from campaign.api.problems import as_problem
from campaign.api.schema import described
from campaign.models import Campaign, Member
from campaign.models.tokens import Scope, Token
from campaign.rates import seconds_to_wait
from campaign.writing import Caller, new_key
from rules import Refusal


class OperationView(APIView):
    def check_throttles(self, request: Request) -> None:
        if isinstance(request.auth, Token) and (wait := seconds_to_wait(f"token:{request.auth.pk}")):
            raise exceptions.Throttled(wait)

    def handle_exception(self, exc: Exception) -> Any:
        answer = as_problem(exc)
        if answer is None:
            raise exc
        return answer


def routes() -> list[URLPattern]:
    by_path: dict[str, list[Operation]] = defaultdict(list)
    for operation in OPERATIONS:
        by_path[operation.path].append(operation)
    return [
        path(PARAMETER.sub(r"<int:\1>", route), login_not_required(_view(operations)))
        for route, operations in by_path.items()
    ]


def _view(operations: Sequence[Operation]) -> Callable[..., Any]:
    methods = {operation.method.lower(): described(operation)(_method(operation)) for operation in operations}
    view: type[APIView] = type("View", (OperationView,), {**methods, "metadata_class": None})
    return view.as_view()


def _method(operation: Operation) -> Callable[..., HttpResponseBase]:
    def carry_out(_view: APIView, request: Request, **ids: int) -> HttpResponseBase:
        assert isinstance(request.auth, Token)
        access = Access(request.auth, _acting_for(request))
        viewer = access.viewer_in(_campaign_of(operation.parameters[0], ids)) if ids else access
        rows = [_find(viewer, name, ids[name]) for name in operation.parameters if isinstance(viewer, Member)]
        if operation.writes and access.token.scope is Scope.READ:
            raise Refusal("scope_too_narrow", _("This token can only read."))
        who = _caller(request, viewer, access) if operation.writes and isinstance(viewer, Member) else viewer
        context = {"viewer": viewer, "request": request}
        answer = operation.handle(who, *rows, **_fields(operation, request, context))
        if operation.returns is None:
            assert isinstance(answer, HttpResponseBase)
            return answer
        if not operation.is_paged:
            replayed = {"Idempotent-Replayed": "true"} if getattr(answer, "is_repeat", False) else {}
            shown = operation.returns.prepare(viewer, [answer])[0]
            return Response(operation.returns(shown, context=context).data, headers=replayed)
        paging = PagingSerializer(data=request.query_params)
        paging.is_valid(raise_exception=True)
        page = page_of(answer, **paging.validated_data)
        page["results"] = operation.returns.prepare(viewer, page["results"])
        return Response(paged(operation.returns)(page, context=context).data)

    return carry_out


def _campaign_of(parameter: str, ids: dict[str, int]) -> int:
    model = SUBJECTS[parameter].model
    if max(ids.values()) > LARGEST_ID:
        raise Http404
    campaigns = model._default_manager.values_list("pk" if model is Campaign else "campaign", flat=True)
    campaign_id: Any = get_object_or_404(campaigns, pk=ids[parameter])
    return int(campaign_id)


def _find(viewer: Member, parameter: str, row_id: int) -> Any:
    return get_object_or_404(SUBJECTS[parameter].shown(viewer), pk=row_id)


def _acting_for(request: Request) -> int | None:
    value = request.headers.get("Acting-For", "")
    if value and not (value.isascii() and value.isdecimal() and len(value) < 19):
        raise Refusal("bad_header", _("Acting-For takes the id of a member."))
    return int(value) if value else None


def key_of(request: Request) -> str:
    return request.headers.get("Idempotency-Key") or new_key()


def _caller(request: Request, viewer: Member, access: Access) -> Caller:
    nonce = request.headers.get("Dice-Nonce", "")
    return Caller(viewer, key_of(request), nonce, by_bot=True, plays_only=access.token.scope is Scope.PLAY)


def _fields(operation: Operation, request: Request, context: dict[str, Any]) -> dict[str, Any]:
    if operation.fields is None:
        return {}
    # A plain dict, so that a filter which is left out is not read as an unticked box.
    sent = request.query_params.dict() if operation.method == "GET" else request.data
    fields = operation.fields(data=sent, context=context)
    fields.is_valid(raise_exception=True)
    return dict(fields.validated_data)
