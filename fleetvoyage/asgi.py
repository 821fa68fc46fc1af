"""The ASGI application: Django, behind a wrapper that does all the waiting for clients.

A request takes one of a few threads only when its whole body is in, and gives it back before its answer is sent. So a
slow client holds neither a thread nor a database connection, and a view never sees part of a body. A stream of
news is opened by a view like any other, and is then kept open here, with no thread.
"""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.core.asgi import get_asgi_application

from operations.environment import REQUEST_THREADS
from web.limits import BODY_FAULT, BodyFault

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fleetvoyage.settings")
_django: Callable[..., Awaitable[None]] = get_asgi_application()

# These import models, so Django has to be set up first.
from web.streams import HANDOVER, Handover, Stream  # noqa: E402
from web.watcher import WATCHER  # noqa: E402

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# A body up to this size, as any post without images is, stays in memory.
_IN_MEMORY = 256 * 1024
# How much memory all such bodies together may take.
_ALL_IN_MEMORY = 1024 * _IN_MEMORY
_SLOWEST_BYTES_A_SECOND = 500
# How much disk all bodies together may take, as a multiple of LARGEST_REQUEST.
_ON_DISK = 16
# How much of a refused body is read and thrown away, likewise. The nginx of docs/hosting.md passes on no more.
DISCARDED = 3
_DISCARD_PATIENCE_SECONDS = 2

# Left to itself, Django would start a thread, and with it a database connection, for every request at once.
# The queue is last in, first out, so that a quiet site keeps using one thread.
_threads: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
for _each in range(REQUEST_THREADS):
    _threads.put_nowait(ThreadPoolExecutor(1, "request"))
# Writes wait for locks and for their turn to decode an image, so two threads are kept for readers.
_writers = asyncio.Semaphore(REQUEST_THREADS - 2)


class _Body:
    """A request's body as it arrives. If it has a `fault`, none of it reaches Django."""

    # Bytes that all bodies hold in temporary files, and in memory.
    on_disk = in_memory = 0

    def __init__(self, file: SpooledTemporaryFile[bytes]) -> None:
        self.file, self.size, self.own_on_disk, self.own_in_memory = file, 0, 0, 0
        self.fault: BodyFault | None = None

    async def take_in(self, headers: dict[bytes, bytes], receive: Receive) -> None:
        """Receive the whole body, or set `fault`.

        A refused body is still read to its end, because browsers and proxies look for no answer until they have sent it
        all.
        """
        declared, most = int(headers.get(b"content-length", 0)), DISCARDED * settings.LARGEST_REQUEST
        if declared > settings.LARGEST_REQUEST:
            self.fault = BodyFault.TOO_LARGE
            if declared > most or b"expect" in headers:
                return
        now, deadline = asyncio.get_running_loop().time, float("inf")
        while self.size <= most:
            patience = _DISCARD_PATIENCE_SECONDS if self.fault else settings.BODY_PATIENCE_SECONDS
            deadline = min(deadline, now() + patience)
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                self.fault = self.fault or BodyFault.STALLED
                return
            if message["type"] == "http.disconnect":
                self.fault = self.fault or BodyFault.CUT_SHORT
                return
            chunk = message.get("body", b"")
            # Each byte extends the deadline a little, so that a very slow client cannot keep a connection for ever.
            deadline += len(chunk) / _SLOWEST_BYTES_A_SECOND
            self.size += len(chunk)
            self.fault = self.fault or self._keep(chunk)
            if not message.get("more_body"):
                return

    def _keep(self, chunk: bytes) -> BodyFault | None:
        if self.size > settings.LARGEST_REQUEST:
            return BodyFault.TOO_LARGE
        if self.size > _IN_MEMORY:
            if _Body.on_disk > _ON_DISK * settings.LARGEST_REQUEST:
                return BodyFault.CROWDED_OUT
            _Body.on_disk += self.size - self.own_on_disk
            self.own_on_disk = self.size
        elif chunk:
            if _Body.in_memory > _ALL_IN_MEMORY:
                return BodyFault.CROWDED_OUT
            _Body.in_memory += len(chunk)
            self.own_in_memory += len(chunk)
        try:
            self.file.write(chunk)
            self.file.flush()
        except OSError:
            return BodyFault.DISK_FULL
        return None

    def messages(self) -> Iterator[Message]:
        if not self.fault:
            self.file.seek(0)
            while chunk := self.file.read(_IN_MEMORY):
                yield {"type": "http.request", "body": chunk, "more_body": True}
        yield {"type": "http.request"}


@contextmanager
def _new_body() -> Iterator[_Body]:
    body = _Body(SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
    try:
        yield body
    finally:
        _Body.on_disk -= body.own_on_disk
        _Body.in_memory -= body.own_in_memory
        with suppress(OSError):  # Closing tries again to write what did not fit.
            body.file.close()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    handover = Handover(WATCHER.has_room_for)
    scope = {**scope, HANDOVER: handover}
    with _new_body() as body:
        await body.take_in(dict(scope["headers"]), receive)
        try:
            answer = await _answer(scope, body)
        except OSError:
            # Django copies a large body to disk before its own error handling begins, and that copy has failed.
            body.fault = BodyFault.DISK_FULL
            answer = await _answer(scope, body)
    if handover.stream and answer[0]["status"] == 200:
        await _keep_open(handover.stream, answer, receive, send)
        return
    for message in answer:
        await send(message)


async def _keep_open(stream: Stream, answer: list[Message], receive: Receive, send: Send) -> None:
    """Send a view's response without ending it, and then the stream's news until either side has had enough."""

    async def send_part(part: bytes) -> None:
        await send({"type": "http.response.body", "body": part, "more_body": True})

    async def send_all() -> None:
        headers = [each for each in answer[0]["headers"] if each[0].lower() != b"content-length"]
        await send({**answer[0], "headers": headers})
        await send_part(b"".join(message["body"] for message in answer[1:]))
        answer.clear()
        await WATCHER.keep(stream, send_part)
        await send({"type": "http.response.body"})

    # The body has been read, so all that can still be received is that the client has gone.
    leaving, sending = asyncio.ensure_future(receive()), asyncio.create_task(send_all())
    try:
        await asyncio.wait([leaving, sending], return_when=asyncio.FIRST_COMPLETED)
        if not leaving.done():
            sending.result()
    finally:
        leaving.cancel()
        sending.cancel()


async def _answer(scope: Scope, body: _Body) -> list[Message]:
    """Run Django on one of the request threads, and return the messages of its response."""

    # Django's forms and the REST framework both take a body of no stated length for an empty one.
    headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    headers.append((b"content-length", b"%d" % (0 if body.fault else body.size)))
    messages, answer = body.messages(), list[Message]()

    async def receive() -> Message:
        # Never tell Django that the client has gone: it would return with the view still running on the thread.
        return next(messages, None) or await asyncio.Future[Message]()

    async def send(message: Message) -> None:
        answer.append(message)

    async with nullcontext() if scope["method"] in ("GET", "HEAD") else _writers:
        thread = await _threads.get()
        try:
            async with ThreadSensitiveContext(executor=thread):
                await _django({**scope, "headers": headers, BODY_FAULT: body.fault}, receive, send)
        finally:
            _threads.put_nowait(thread)
    return answer
