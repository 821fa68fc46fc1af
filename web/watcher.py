"""The watcher, which keeps a process's open streams and sends each its news.

It looks at the event counts of the campaigns that are being read, several times a second. So it notices a write by any
process, and needs nothing of the database or the broker but a query. All of its queries run on one thread. An open
stream costs only its connection and a coroutine.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error, connections

from campaign.outages import is_outage
from web.streams import SignIn, Stream, cut_off, event_counts, read_news

logger = logging.getLogger(__name__)
T = TypeVar("T")

LOOK_SECONDS = 0.1
# Rights are checked before any news is sent. This is how long a quiet stream outlives them.
RIGHTS_SECONDS = 5
# Well within the minute after which nginx gives up. `static/live.js` expects it.
HEARTBEAT_SECONDS = 20
SEND_PATIENCE_SECONDS = 30
STREAMS_FOR_A_PERSON = 50
# Over HTTP/1.1 a browser opens six connections to a site, and its pages need some of them.
STREAMS_FOR_A_BROWSER = 3
# Tells a page that a newer one of the same browser has taken its place.
DISPLACED = b"event: displaced\ndata:\n\n"
# How many streams get a page of old events in one look, so that they do not hold up the others' news.
_CATCHING_UP = 2
_OUTAGE_PAUSE_SECONDS = 1


class Watcher:
    def __init__(self) -> None:
        # `serve` sets it from the number of files that the process may open.
        self.most_streams = 500
        # What waits to be sent to each stream. None ends it.
        self._outboxes: dict[Stream, asyncio.Queue[bytes | None]] = {}
        # By user id, oldest first.
        self._by_person: dict[int, list[Stream]] = defaultdict(list)
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._watching: asyncio.Task[None] | None = None
        self._is_stopping = False

    def has_room_for(self, stream: Stream) -> bool:
        own = self._by_person.get(stream.person.user_id, ())
        return len(own) < STREAMS_FOR_A_PERSON and len(self._outboxes) < self.most_streams

    async def keep(self, stream: Stream, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Send a stream its news until it is cut off, its reader stops reading, or the watcher stops."""
        # Others may have taken the room since the view asked.
        if self._is_stopping or not self.has_room_for(stream):
            return
        outbox = self._add(stream)
        try:
            with suppress(TimeoutError):
                while part := await _next_part(stream, outbox):
                    async with asyncio.timeout(SEND_PATIENCE_SECONDS):
                        await send(part)
        finally:
            self._end(stream)

    def stop(self) -> None:
        """End every stream, and keep no new one."""
        self._is_stopping = True
        for stream in list(self._outboxes):
            self._end(stream)

    async def stopped(self) -> None:
        """Stop, and wait until the watcher has closed its database connection."""
        self.stop()
        if self._watching:
            await self._watching

    def _add(self, stream: Stream) -> asyncio.Queue[bytes | None]:
        outbox = self._outboxes[stream] = asyncio.Queue()
        own = self._by_person[stream.person.user_id]
        own.append(stream)
        if isinstance(sign_in := stream.credential, SignIn):
            same = [each for each in own if isinstance(each.credential, SignIn) and each.credential.key == sign_in.key]
            # The oldest gives way, because it may be the remains of a connection that a phone has lost.
            for older in same[:-STREAMS_FOR_A_BROWSER]:
                self._outboxes[older].put_nowait(DISPLACED)
                self._end(older)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        return outbox

    def _end(self, stream: Stream) -> None:
        if outbox := self._outboxes.pop(stream, None):
            outbox.put_nowait(None)
            self._by_person[stream.person.user_id].remove(stream)

    async def _watch(self) -> None:
        rights_due, was_failing = time.monotonic() + RIGHTS_SECONDS, False
        while self._outboxes:
            try:
                await self._look()
                if time.monotonic() > rights_due:
                    for stream in await self._on_thread(cut_off, list(self._outboxes)):
                        self._end(stream)
                    rights_due = time.monotonic() + RIGHTS_SECONDS
                was_failing = False
            except Exception as error:
                if not was_failing:
                    logger.warning(
                        "News cannot be read, and will be tried again: %s", error, exc_info=not is_outage(error)
                    )
                was_failing = True
            await asyncio.sleep(_OUTAGE_PAUSE_SECONDS if was_failing else LOOK_SECONDS)
            if was_failing or not self._outboxes:
                with suppress(Error):
                    await self._on_thread(connections.close_all)

    async def _look(self) -> None:
        counts = await self._on_thread(event_counts, {stream.campaign_id for stream in self._outboxes})
        # Nothing is read for a slow reader until it has taken what waits, so that its outbox stays small.
        ready = [stream for stream, outbox in self._outboxes.items() if outbox.empty() and stream.campaign_id in counts]
        due = [stream for stream in ready if stream.since != counts[stream.campaign_id] and not stream.is_behind]
        for stream in [stream for stream in ready if stream.is_behind][:_CATCHING_UP]:
            due.append(stream)
            # To the back of the queue.
            self._outboxes[stream] = self._outboxes.pop(stream)
        try:
            found = await self._on_thread(read_news, due) if due else {}
        except Exception:
            # They may have moved past news that was not sent. Their readers come back for it.
            for stream in due:
                self._end(stream)
            raise
        for stream, news in found.items():
            if news is None:
                self._end(stream)
            elif outbox := self._outboxes.get(stream):
                outbox.put_nowait(news)

    async def _on_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


async def _next_part(stream: Stream, outbox: asyncio.Queue[bytes | None]) -> bytes | None:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await outbox.get()
    except TimeoutError:
        return stream.heartbeat


WATCHER = Watcher()
