"""Keeping streams open: the watcher by itself, and then a served site."""

import asyncio
import json
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from tests.support.site import wait_for
from tests.support.streams import listen, new_campaign, next_event, start_thread
from tests.support.wire import Wire
from web import watcher
from web.streams import SignIn
from web.watcher import DISPLACED, STREAMS_FOR_A_PERSON, Watcher


class Reader:
    """A stream that has news at every look, with its connection."""

    heartbeat, campaign_id, since, is_behind = b"heartbeat", 1, 0, False

    def __init__(self, kept_by, user_id=1, session=None, is_stalled=False):
        self.person, self.credential = SimpleNamespace(user_id=user_id), session and SignIn(session, "", None)
        self.got, self.is_stalled = [], is_stalled
        self.kept = asyncio.create_task(kept_by.keep(self, self.take))

    async def take(self, part):
        self.got.append(part)
        if self.is_stalled:
            await asyncio.Future()


@pytest.fixture
def looks(monkeypatch):
    """Stands in for the database, and counts how often each stream was read."""
    read = Counter()

    def read_news(streams):
        read.update(streams)
        return dict.fromkeys(streams, b"news")

    monkeypatch.setattr(watcher, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(watcher, "event_counts", lambda ids: dict.fromkeys(ids, 1))
    monkeypatch.setattr(watcher, "read_news", read_news)
    monkeypatch.setattr(watcher, "cut_off", lambda streams: [])
    return read


def watching(scene):
    async def play():
        own = Watcher()
        async with asyncio.timeout(30):
            await scene(own)
            await own.stopped()

    asyncio.run(play())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


def test_a_stalled_reader_holds_up_no_one_gathers_no_backlog_and_is_dropped(looks, monkeypatch):
    monkeypatch.setattr(watcher, "SEND_PATIENCE_SECONDS", 0.3)

    async def scene(own):
        stalled, other = Reader(own, is_stalled=True), Reader(own)
        await stalled.kept
        await until(lambda: len(other.got) > 5)
        assert (looks[stalled] <= 2, other.kept.done()) == (True, False)

    watching(scene)


def test_a_quiet_stream_gets_heartbeats_until_its_rights_end(looks, monkeypatch):
    monkeypatch.setattr(watcher, "event_counts", lambda ids: dict.fromkeys(ids, 0))
    monkeypatch.setattr(watcher, "HEARTBEAT_SECONDS", 0.005)
    monkeypatch.setattr(watcher, "RIGHTS_SECONDS", 0.005)
    monkeypatch.setattr(watcher, "cut_off", lambda streams: [each for each in streams if len(each.got) > 1])

    async def scene(own):
        reader = Reader(own)
        await reader.kept
        assert (set(reader.got), looks) == ({b"heartbeat"}, {})

    watching(scene)


def test_a_browsers_oldest_stream_gives_way_and_a_person_and_a_process_have_limits(looks):
    async def scene(own):
        own.most_streams = STREAMS_FOR_A_PERSON + 4
        tabs = [Reader(own, 2, "one browser") for _each in range(4)]
        bots = [Reader(own) for _each in range(STREAMS_FOR_A_PERSON + 1)]
        others = [Reader(own, 2, "another browser"), Reader(own, 3)]
        await until(lambda: others[0].got)
        assert [each for each in tabs + bots + others if each.kept.done()] == [tabs[0], bots[-1], others[-1]]
        assert (tabs[0].got, own.has_room_for(bots[-1])) == ([DISPLACED], False)
        bots[0].kept.cancel()
        await until(lambda: own.has_room_for(bots[-1]))

    watching(scene)


def test_streams_that_are_catching_up_take_turns(looks, monkeypatch):
    monkeypatch.setattr(Reader, "is_behind", True)

    async def scene(own):
        readers = [Reader(own) for _each in range(7)]
        await until(lambda: all(len(reader.got) > 2 for reader in readers))
        assert max(looks.values()) - min(looks.values()) <= 1

    watching(scene)


@pytest.mark.parametrize(("failing", "ends"), [("event_counts", False), ("read_news", True)])
def test_an_outage_is_logged_once_and_ends_only_streams_that_may_have_lost_news(
    looks, monkeypatch, caplog, failing, ends
):
    working, failures = getattr(watcher, failing), iter([OperationalError("away")] * (1 if ends else 3))

    def unsteady(streams):
        if failure := next(failures, None):
            raise failure
        return working(streams)

    monkeypatch.setattr(watcher, failing, unsteady)
    monkeypatch.setattr(watcher, "_OUTAGE_PAUSE_SECONDS", 0.001)

    async def scene(own):
        first = Reader(own)
        await until(lambda: first.got or first.kept.done())
        later = Reader(own)
        await until(lambda: later.got)
        assert (first.kept.done(), caplog.text.count("News cannot be read")) == (ends, 1)

    watching(scene)


def test_a_served_site_streams_to_more_readers_than_it_has_threads_and_stops_at_once(live_site):
    site = live_site()
    wire = Wire(site)
    campaign_id, cursor = new_campaign(wire)
    streams = [listen(wire, campaign_id, cursor) for _each in range(STREAMS_FOR_A_PERSON)]
    assert {(each.status, each.headers["Content-Length"]) for each in streams} == {(200, None)}
    written = start_thread(wire, campaign_id)
    assert [json.loads(next_event(each)["data"]) for each in streams] == [written] * len(streams)

    assert listen(wire, campaign_id, cursor).status == 429
    streams.pop().close()
    wait_for(lambda: listen(wire, campaign_id, cursor).status == 200)

    # A connection that never sends takes a place, as a stream does. Granian's own limit is 1,024.
    silent = [wire.connect() for _each in range(1100 if can_open(2000) else 0)]
    began = time.monotonic()
    assert (wire.campaigns(), time.monotonic() - began < 20) == (["Streamed"], True)
    for connection in silent:
        connection.close()

    began = time.monotonic()
    assert site.server.stop() == 0
    # After 10 seconds the server would have been killed, and have left the write-ahead log behind.
    assert (time.monotonic() - began < 9, list(site.data.glob("*-wal"))) == (True, [])
    assert [next_event(each) for each in streams] == [None] * len(streams)
    assert "ERROR" not in site.output


def can_open(files):
    resource = pytest.importorskip("resource")
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= files


def test_small_bodies_together_take_only_so_much_memory(monkeypatch):
    from fleetvoyage import asgi

    async def fault_of(body, size):
        async def receive():
            return {"type": "http.request", "body": bytes(size)}

        await body.take_in({}, receive)
        return body.fault and body.fault.name

    async def scene():
        with asgi._new_body() as first, asgi._new_body() as second, asgi._new_body() as empty:
            faults = [await fault_of(*each) for each in ((first, 101), (second, 1), (empty, 0))]
        with asgi._new_body() as later:
            return [*faults, await fault_of(later, 1)]

    monkeypatch.setattr(asgi, "_ALL_IN_MEMORY", 100)
    assert asyncio.run(scene()) == [None, "CROWDED_OUT", None, None]
