"""Reading server-sent events: from a served site, or in this process with the test as the watcher."""

from functools import partial
from http.client import HTTPConnection

from asgiref.sync import async_to_sync
from django.test import AsyncClient

from tests.support.site import PATIENCE
from web.streams import HANDOVER, Handover, read_news


def next_event(lines):
    """The fields of the next message that has data, or None if the stream ends first."""
    fields = {}
    for line in lines:
        name, _colon, value = line.decode().rstrip("\n").partition(":")
        if name:
            fields[name] = value.removeprefix(" ")
        elif "data" in fields:
            return fields
    return None


def events_in(content):
    lines = iter(content.splitlines())
    return list(iter(lambda: next_event(lines), None))


def new_campaign(wire, name="Streamed"):
    """Its id, and the cursor of its latest event."""
    campaign_id = wire.api("POST", "campaigns", name=name)["campaign_id"]
    return campaign_id, wire.api("GET", f"campaigns/{campaign_id}/events?order=newest&limit=1")["cursor"]


def start_thread(wire, campaign_id):
    return wire.api("POST", f"campaigns/{campaign_id}/threads", kind="talk", title="霧", text="霧が出た。")


def listen(wire, campaign_id, cursor, port=None):
    """The response of a stream, still open."""
    client = HTTPConnection("127.0.0.1", int(port or wire.site.port), timeout=PATIENCE)
    headers = {"Authorization": f"Bearer {wire.token}", "Accept-Language": "en", "Last-Event-ID": cursor}
    client.request("GET", f"/api/v1/campaigns/{campaign_id}/stream", headers=headers)
    return client.getresponse()


def opened(path, client, headers=None, has_room=True):
    """The response under ASGI for this test client's cookies. Its `stream` is what the view left for the watcher."""
    handover = Handover(lambda _stream: has_room)
    served = AsyncClient()
    served.request = partial(served.request, **{HANDOVER: handover})
    served.cookies = client.cookies
    response = async_to_sync(served.get)(path, headers=headers)
    response.stream = handover.stream
    return response


def news_for(*streams):
    """What one look sends to each: bytes, which may be empty, or None if it is cut off."""
    found = read_news(streams)
    return [found.get(stream, b"") for stream in streams]
