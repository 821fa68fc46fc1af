"""Each request has an id, which its response, its log lines and its jobs carry."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

HEADER = "X-Request-ID"
_current = ContextVar("request_id", default="")


def request_id() -> str:
    """Return the id of the current request, or of the request that caused the running job, or else ""."""
    return _current.get()


@contextmanager
def on_behalf_of(request: str) -> Iterator[None]:
    previous = _current.set(request)
    try:
        yield
    finally:
        _current.reset(previous)


def identify_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def identified(request: HttpRequest) -> HttpResponse:
        # An id sent by the client is ignored, because it could imitate another request's.
        own_id = secrets.token_hex(8)
        request.id = own_id  # type: ignore[attr-defined]
        began = time.monotonic()
        with on_behalf_of(own_id):
            response = get_response(request)
            milliseconds = (time.monotonic() - began) * 1000
            logger.info("%s %r %s %.0f ms", request.method, request.path, response.status_code, milliseconds)
        response[HEADER] = own_id
        return response

    return identified


class RequestIds(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        # Django logs some responses after the last middleware, and then names their request.
        record.request_id = request_id() or getattr(getattr(record, "request", None), "id", "") or "-"
        return True
