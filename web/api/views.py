"""Turning the declared operations into Django REST framework views, which carry a write out only once."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from itertools import islice
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.urls import URLPattern, path
from django.utils import timezone, translation
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.models import Event, Member, Receipt, Scope, Token, User
from campaign.writing import Caller, keep_answer, new_key
from rules import Refusal
from web.api.access import Access
from web.api.fields import LARGEST_ID, EventSerializer, Input
from web.api.openapi import described
from web.api.operations import OPERATIONS, PARAMETER, SUBJECTS, Operation
from web.api.paging import PagingSerializer, page_of, paged, position_of
from web.api.problems import as_problem, too_many_streams
from web.limits import seconds_to_wait
from web.pages import campaign_of, first_or_404
from web.streams import open_stream

_REPLAYED = {"Idempotent-Replayed": "true"}
_KEY_OR_VALUE = re.compile(rb'"(?>[^"\\]++|\\.)*+"?|[\[{]|[^\s"\[\]{},:]++', re.DOTALL)
# A string of RFC 8941, which is how the header's specification writes a key.
_QUOTED = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\])+)"')


class JsonBody(BaseParser):
    """Parses JSON from the stream. The framework's own parser is held to a form's size, too small for a picture."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read()
        # Count the values before parsing, because one of two bytes can cost a query or a kilobyte of errors.
        if next(islice(_KEY_OR_VALUE.finditer(body), settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, None), None):
            raise TooManyFieldsSent
        return JSONParser().parse(BytesIO(body), media_type, parser_context)


class OperationView(APIView):
    parser_classes = [JsonBody]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """Each operation has one media type, whatever `Accept` says."""
        return JSONRenderer(), JSONRenderer.media_type

    def perform_authentication(self, request: Request) -> None:
        """Authenticate the token, and choose the language and the time zone. Cookies are ignored."""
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
        key = _idempotency_key(request.headers.get("Idempotency-Key", ""), request.auth.user)
        access = Access(request.auth, _acting_for(request), key or new_key())
        carry_out = partial(_carry_out, operation, request, access, ids)
        if not (operation.writes and key) or access.token.scope is Scope.READ:
            return carry_out()
        if operation.returns is EventSerializer:
            return _carry_out_once(carry_out, access, _fingerprint(request))
        answer, is_repeat = keep_answer(access.user, access.key, _fingerprint(request), lambda: carry_out().data)
        return Response(answer, headers=_REPLAYED if is_repeat else {})

    return respond


def _carry_out_once(carry_out: Callable[[], Any], access: Access, fingerprint: str) -> Any:
    if (event := first_event(access, fingerprint)) is None:
        try:
            return carry_out()
        except (Http404, exceptions.ValidationError, Refusal):
            # Ids are looked up before the lock. A duplicate of this request may just have removed what they name.
            if (event := first_event(access, fingerprint)) is None:
                raise
    return Response(EventSerializer(event).data, headers=_REPLAYED)


def _carry_out(operation: Operation, request: Request, access: Access, ids: dict[str, int]) -> Any:
    viewer, rows = _find_rows(operation, access, ids) if ids else (access, [])
    if operation.writes and access.token.scope is Scope.READ:
        raise Refusal("scope_too_narrow", _("This token can only read."))
    who = _caller(request, viewer, access) if operation.writes and isinstance(viewer, Member) else viewer
    context = {"viewer": viewer, "request": request, "subject": rows[0] if rows else None}
    fields = _fields(operation, request, context)
    if operation.is_stream:
        position = position_of(request.headers.get("Last-Event-ID", ""))
        stream = operation.handle(who, *rows, access.token, position, **fields)
        return open_stream(request, stream) or too_many_streams()
    answer = operation.handle(who, *rows, **fields)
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


def _find_rows(operation: Operation, access: Access, ids: dict[str, int]) -> tuple[Member, list[Any]]:
    """Return the rows that the path names, and the viewer in the campaign of the first."""
    if max(ids.values()) > LARGEST_ID:
        raise Http404
    first = operation.parameters[0]
    viewer = access.viewer_in(first_or_404(campaign_of(SUBJECTS[first].model, ids[first])))
    return viewer, [first_or_404(SUBJECTS[name].shown(viewer).filter(pk=ids[name])) for name in operation.parameters]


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
    """Hash the request with its token's scope and campaign, so that a narrow token never gets a wider one's answer."""
    token = request.auth
    assert isinstance(token, Token)
    sent = [request.method, request.path, _acting_for(request), _body(request), token.scope, token.campaign_id]
    return hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()


def _body(request: Request) -> Any:
    """Return the request's body. An empty form counts as no body, not as a form whose boxes are all unticked."""
    return {} if isinstance(request.data, QueryDict) else request.data


def _fields(operation: Operation, request: Request, context: dict[str, Any]) -> dict[str, Any]:
    paging = PagingSerializer().fields if operation.is_paged else {}
    # A plain dict, so that a filter which is left out is not read as an unticked box.
    query = {name: value for name, value in request.query_params.items() if name not in paging}
    sent = query if operation.method == "GET" else _body(request)
    fields = (operation.fields or Input)(data=sent, context=context)
    fields.is_valid(raise_exception=True)
    return dict(fields.validated_data)


def _idempotency_key(header: str, user: User) -> str:
    """Unquote the header, so that `"k"` and `k` are one key. A receipt that 0.2 stored with its quotes still counts."""
    quoted = _QUOTED.fullmatch(header)
    if quoted is None or Receipt.objects.filter(user=user, key=header).exists():
        return header
    return re.sub(r"\\(.)", r"\1", quoted[1])


def first_event(access: Access, fingerprint: str) -> Event | None:
    """Return the event that this same request made earlier, if there is one and the token still reaches it."""
    if not access.key.isprintable():
        return None
    receipts = Receipt.objects.filter(user=access.user, key=access.key, fingerprint=fingerprint)
    receipt = receipts.select_related("event__post").first()
    event = receipt.event if receipt else None
    return event if event and access.members(event.campaign_id) else None
