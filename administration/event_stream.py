"""The API's event feed as server-sent events."""

from typing import Any

from django.utils import timezone, translation
from rest_framework.renderers import JSONRenderer

from administration.events import feed
from campaign.models import Campaign, Member, Token
from web.api.fields import EventSerializer
from web.api.operations import streaming
from web.api.paging import cursor_at
from web.streams import Look, Stream, sight_of

EVENTS_AT_ONCE = 100
_RECONNECT_MILLISECONDS = 3000


class EventStream(Stream):
    def __init__(self, viewer: Member, token: Token, position: int | None) -> None:
        super().__init__(viewer, token)
        self.position = position
        self.language, self.zone = translation.get_language(), timezone.get_current_timezone()

    def opening(self) -> bytes:
        return b"retry: %d\n\n" % _RECONNECT_MILLISECONDS + self.news(Look(self.viewer.campaign))

    def news(self, look: Look) -> bytes:
        key = ("events", sight_of(self.viewer), self.position, self.language, self.zone)
        messages, self.position, self.is_behind = look.shared(key, self._next_events)
        return messages

    def _next_events(self) -> tuple[bytes, int | None, bool]:
        """Return the next events as messages, the position of the last, and whether more follow."""
        found = feed(self.viewer, self.position, False, EVENTS_AT_ONCE + 1)
        positions, events = [each[0] for each in found[:EVENTS_AT_ONCE]], [each[1] for each in found[:EVENTS_AT_ONCE]]
        with translation.override(self.language), timezone.override(self.zone):
            rows = EventSerializer.prepare(self.viewer, events)
            shown: Any = EventSerializer(rows, many=True, context={"viewer": self.viewer}).data
            messages = b"".join(
                b"id: %b\ndata: %b\n\n" % (cursor_at(position).encode(), JSONRenderer().render(event))
                for position, event in zip(positions, shown, strict=True)
            )
        return messages, positions[-1] if positions else self.position, len(found) > EVENTS_AT_ONCE


@streaming("campaigns/{campaign_id}/stream")
def stream_events(viewer: Member, campaign: Campaign, token: Token, position: int | None) -> Stream:
    """What happens in a campaign, as it happens

    The events of `list_events`, in the same order, as server-sent events. Each message's `data` is one `Event` as JSON,
    and its `id` is a cursor. Send the last one as `Last-Event-ID` to go on from there. Without it, the stream begins
    with the campaign's first event.

    The stream ends when the site stops, when your role changes, and when the token or its member loses access.
    Connect again: you get what you missed, or a problem that says why not.
    """
    return EventStream(viewer, token, position)
