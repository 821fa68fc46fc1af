"""Turning the declared operations into Django REST framework views."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.urls import URLPattern, path
from django.utils import timezone, translation
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.api.access import Access
from campaign.api.bodies import JsonBody
from campaign.api.fields import LARGEST_ID, Input
from campaign.api.operations import OPERATIONS, PARAMETER, SUBJECTS, Operation
from campaign.api.paging import PagingSerializer, page_of, paged
from campaign.api.problems import as_problem
from campaign.api.repeats import answer_once, first_event, key_in
from campaign.api.schema import described
from campaign.api.shapes import EventSerializer
from campaign.models import Member, User
from campaign.models.tokens import Scope, Token
from campaign.rates import seconds_to_wait
from campaign.selectors.finding import campaign_of
from campaign.views.acting import only
from campaign.writing import Caller, new_key
from rules import Refusal

_REPLAYED = {"Idempotent-Replayed": "true"}


class OperationView(APIView):
    parser_classes = [JsonBody]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """Each operation has one media type, whatever `Accept` says."""
        return JSONRenderer(), JSONRenderer.media_type

    def perform_authentication(self, request: Request) -> None:
        """A cookie that came along decides nothing here, not even the language."""
        user = request.user
        asked = get_language_from_request(_without_cookies(request))
        chosen = user.language if isinstance(user, User) and "Accept-Language" not in request.headers else ""
        translation.activate(chosen or asked)
        # `reader_preferences` puts the zone back.
        timezone.activate(user.time_zone if isinstance(user, User) else settings.TIME_ZONE)

    def check_throttles(self, request: Request) -> None:
        if isinstance(request.auth, Token) and (wait := seconds_to_wait(f"token:{request.auth.pk}")):
            raise exceptions.Throttled(wait)

    def handle_exception(self, exc: Exception) -> Any:
        answer = as_problem(exc)
        if answer is None:
            raise exc
        return answer


def _without_cookies(request: Request) -> HttpRequest:
    bare = HttpRequest()
    bare.META = request.META
    return bare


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
    def respond(_view: APIView, request: Request, **ids: int) -> Any:
        assert isinstance(request.auth, Token)
        key = key_in(request.headers.get("Idempotency-Key", ""), request.auth.user)
        access = Access(request.auth, _acting_for(request), key or new_key())
        carry_out = partial(_carry_out, operation, request, access, ids)
        if not (operation.writes and key) or access.token.scope is Scope.READ:
            return carry_out()
        if operation.returns is EventSerializer:
            return _carry_out_once(carry_out, access, _fingerprint(request))
        answer, is_repeat = answer_once(access, _fingerprint(request), lambda: carry_out().data)
        return Response(answer, headers=_REPLAYED if is_repeat else {})

    return respond


def _carry_out_once(carry_out: Callable[[], Any], access: Access, fingerprint: str) -> Any:
    if (event := first_event(access, fingerprint)) is None:
        try:
            return carry_out()
        except (Http404, exceptions.ValidationError, Refusal):
            # Ids are looked up before the lock. A twin of this request may just have removed what they name.
            if (event := first_event(access, fingerprint)) is None:
                raise
    return Response(EventSerializer(event).data, headers=_REPLAYED)


def _carry_out(operation: Operation, request: Request, access: Access, ids: dict[str, int]) -> Any:
    viewer = access.viewer_in(_campaign_of(operation.parameters[0], ids)) if ids else access
    rows = [_find(viewer, name, ids[name]) for name in operation.parameters if isinstance(viewer, Member)]
    if operation.writes and access.token.scope is Scope.READ:
        raise Refusal("scope_too_narrow", _("This token can only read."))
    who = _caller(request, viewer, access) if operation.writes and isinstance(viewer, Member) else viewer
    context = {"viewer": viewer, "request": request}
    answer = operation.handle(who, *rows, **_fields(operation, request, context))
    if operation.returns is None:
        return answer
    if not operation.is_paged:
        replayed = _REPLAYED if getattr(answer, "is_repeat", False) else {}
        shown = operation.returns.prepare(viewer, [answer])[0]
        return Response(operation.returns(shown, context=context).data, headers=replayed)
    paging = PagingSerializer(data=request.query_params)
    paging.is_valid(raise_exception=True)
    page = page_of(answer, **paging.validated_data)
    page["results"] = operation.returns.prepare(viewer, page["results"])
    return Response(paged(operation.returns)(page, context=context).data)


def _campaign_of(parameter: str, ids: dict[str, int]) -> int:
    model = SUBJECTS[parameter].model
    if max(ids.values()) > LARGEST_ID:
        raise Http404
    return only(campaign_of(model, ids[parameter]))


def _find(viewer: Member, parameter: str, row_id: int) -> Any:
    return only(SUBJECTS[parameter].shown(viewer).filter(pk=row_id))


def _acting_for(request: Request) -> int | None:
    value = request.headers.get("Acting-For", "")
    if value and not (value.isascii() and value.isdecimal() and len(value) < 19):
        raise Refusal("bad_header", _("Acting-For takes the id of a member."))
    return int(value) if value else None


def _caller(request: Request, viewer: Member, access: Access) -> Caller:
    nonce = request.headers.get("Dice-Nonce", "")
    plays_only = access.token.scope is Scope.PLAY
    return Caller(viewer, access.key, nonce, by_bot=True, plays_only=plays_only, fingerprint=_fingerprint(request))


def _fingerprint(request: Request) -> str:
    """The token's reach is part of it, so that a narrow token is never given a wider one's answer."""
    token = request.auth
    assert isinstance(token, Token)
    sent = [request.method, request.path, _acting_for(request), _body(request), token.scope, token.campaign_id]
    return hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()


def _body(request: Request) -> Any:
    """An empty form is no body, not a form whose boxes are all unticked."""
    return {} if isinstance(request.data, QueryDict) else request.data


def _fields(operation: Operation, request: Request, context: dict[str, Any]) -> dict[str, Any]:
    paging = PagingSerializer().fields if operation.is_paged else {}
    # A plain dict, so that a filter which is left out is not read as an unticked box.
    query = {name: value for name, value in request.query_params.items() if name not in paging}
    sent = query if operation.method == "GET" else _body(request)
    fields = (operation.fields or Input)(data=sent, context=context)
    fields.is_valid(raise_exception=True)
    return dict(fields.validated_data)
