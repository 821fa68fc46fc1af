"""The only way by which the site makes an HTTP request.

httpx builds the request and its transport, httpcore, carries it. There is no `httpx.Client`, so nothing here can
follow a redirect, read a proxy from the environment, unpack a compressed answer or log a URL.
"""

import socket
import ssl
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore
import httpx
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules import Refusal
from rules.i18n import Term

TOTAL_SECONDS = 15.0
CONNECT_SECONDS = 5.0
ANSWER_BYTES = 16 * 1024
URL_CHARACTERS = 2000

# What `is_global` lets through, in some versions of Python or in all. The last is Azure's host agent.
_SPECIAL_V4 = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "224.0.0.0/4", "168.63.129.16/32")]
_UNICAST_V6 = ip_network("2000::/3")
# Teredo and other protocols, documentation, and 6to4, whose relays would carry a request to any IPv4 address.
_SPECIAL_V6 = [ip_network(each) for each in ("2001::/23", "2001:db8::/32", "3fff::/20", "2002::/16")]
# Mapped, and translated by NAT64: these stand for the IPv4 address in their last 32 bits.
_CARRYING_V4 = [ip_network(each) for each in ("::ffff:0:0/96", "64:ff9b::/96")]


class Fault(Term):
    """Why a request got no answer."""

    NOT_PUBLIC = "not_public", gettext_noop("That host is not on the public internet.")
    UNKNOWN_HOST = "unknown_host", gettext_noop("The host's name could not be looked up.")
    NO_CONNECTION = "no_connection", gettext_noop("The connection failed.")
    TLS = "tls", gettext_noop("No secure connection could be made. Check the host's certificate.")
    TIMEOUT = "timeout", gettext_noop("No answer came in time.")
    INTERNAL = "internal", gettext_noop("This site failed to make the request.")
    DEMO = "demo", gettext_noop("The demo sends nothing.")


class Unanswered(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


@dataclass(frozen=True)
class HttpAnswer:
    status: int
    headers: httpx.Headers
    # Cut at `ANSWER_BYTES`.
    body: bytes


def is_public(text: str) -> bool:
    """Whether an IP address is on the public internet. It raises `ValueError` for text that is no address."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if not any(address in network for network in _CARRYING_V4):
            return address in _UNICAST_V6 and not any(address in network for network in _SPECIAL_V6)
        address = IPv4Address(address.packed[-4:])
    return address.is_global and not any(address in network for network in _SPECIAL_V4)


def checked_url(text: str) -> str:
    """Return a URL that passes the checks that need no network. Its address is checked again at every connection."""
    text = text.strip()
    malformed = Refusal("bad_url", _("Give a whole URL that begins with https://, with no name or password in it."))
    if len(text) > URL_CHARACTERS or not text.isprintable() or " " in text:
        raise malformed
    try:
        url = httpx.URL(text)
        host = url.raw_host.decode().encode("idna").decode()
        # Punycode is checked only when it is decoded.
        is_whole = url.host and url.scheme in ("https", "http") and 0 < _port(url) < 2**16
    except (httpx.InvalidURL, ValueError):
        raise malformed from None
    if not is_whole or url.userinfo:
        raise malformed
    if _is_named_by_operator(host, _port(url)):
        return str(url)
    with suppress(ValueError):
        if host == "localhost" or not is_public(host):
            message = _("Only public hosts are allowed. Whoever runs this site can allow a private one by name.")
            raise Refusal("private_host", message)
    if url.scheme != "https":
        raise malformed
    return str(url)


def post(url: str | httpx.URL, body: bytes, headers: Mapping[str, str]) -> HttpAnswer:
    """Send a POST and return the answer. With no answer it raises `Unanswered`, which never quotes the URL."""
    if settings.DEMO:
        raise Unanswered(Fault.DEMO)
    request = httpx.Request("POST", url, content=body, headers={**headers, "Accept-Encoding": "identity"})
    to = request.url
    target = httpcore.URL(scheme=to.raw_scheme, host=to.raw_host, port=to.port, target=to.raw_path)
    network = _GuardedNetwork(time.monotonic() + TOTAL_SECONDS)
    try:
        with (
            httpcore.ConnectionPool(_tls() if to.scheme == "https" else None, network_backend=network) as pool,
            pool.stream("POST", target, headers=request.headers.raw, content=body) as response,
        ):
            return HttpAnswer(response.status, httpx.Headers(response.headers), _read_start_of_body(response))
    except httpcore.TimeoutException:
        raise Unanswered(Fault.TIMEOUT) from None
    except (httpcore.NetworkError, httpcore.ProtocolError):
        raise Unanswered(Fault.NO_CONNECTION) from None


def _read_start_of_body(response: httpcore.Response) -> bytes:
    """Read up to `ANSWER_BYTES` of the body. A body that breaks off is no failure, since the status has come."""
    body = b""
    with suppress(httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError):
        for chunk in response.iter_stream():
            body += chunk
            if len(body) >= ANSWER_BYTES:
                break
    return body[:ANSWER_BYTES]


class _GuardedNetwork(httpcore.NetworkBackend):
    """Looks a name up once and connects only to the addresses that it checked, so DNS cannot swap in another."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline

    def connect_tcp(self, host: str, port: int, *_options: Any, **_more: Any) -> httpcore.NetworkStream:
        addresses = _look_up(host, port, _seconds_left(self.deadline))
        if not _is_named_by_operator(host, port) and not all(map(is_public, addresses)):
            raise Unanswered(Fault.NOT_PUBLIC)
        for address in addresses:
            timeout = min(CONNECT_SECONDS, _seconds_left(self.deadline))
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return _DeadlineStream(httpcore.SyncBackend().connect_tcp(address, port, timeout), self.deadline)
        raise Unanswered(Fault.NO_CONNECTION)


class _DeadlineStream(httpcore.NetworkStream):
    """A stream with one deadline for the whole exchange. A timeout per read would let a server drip for ever."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: float) -> None:
        self.stream, self.deadline = stream, deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self.stream.read(max_bytes, _seconds_left(self.deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self.stream.write(buffer, _seconds_left(self.deadline))

    def close(self) -> None:
        self.stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        try:
            self.stream = self.stream.start_tls(ssl_context, server_hostname, _seconds_left(self.deadline))
        except httpcore.ConnectError:
            raise Unanswered(Fault.TLS) from None
        return self


def _look_up(host: str, port: int, seconds: float) -> list[str]:
    """Resolve a name. It runs on a thread of its own, because the system's resolver takes no timeout."""
    found: Future[list[str]] = Future()

    def ask() -> None:
        try:
            found.set_result([str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)])
        except (OSError, UnicodeError):
            found.set_exception(Unanswered(Fault.UNKNOWN_HOST))

    threading.Thread(target=ask, name="resolver", daemon=True).start()
    try:
        return found.result(seconds)
    except TimeoutError:
        raise Unanswered(Fault.TIMEOUT) from None


def _seconds_left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise httpcore.TimeoutException
    return seconds


def _port(url: httpx.URL) -> int:
    return (443 if url.scheme == "https" else 80) if url.port is None else url.port


def _is_named_by_operator(host: str, port: int) -> bool:
    return not {(host, port), (host, None)}.isdisjoint(settings.WEBHOOK_PRIVATE_HOSTS)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
