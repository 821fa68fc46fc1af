"""Server-sent events: what a stream is, how a view opens one, and how news is read for many at once.

A view checks its reader as any view does, and answers with the stream's opening. `web.watcher` then keeps the
connection and sends the rest. Everything in this file is synchronous.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.models import Campaign, Member, Scope, Token
from web.pages import viewing_as_key

T = TypeVar("T")
# The key of the ASGI scope under which `fleetvoyage.asgi` offers a `Handover`.
HANDOVER = "fleetvoyage.handover"


@dataclass(frozen=True)
class SignIn:
    """The session that opened a stream, as it was then."""

    key: str
    # The hash of the person's password. A new password ends their sessions, but leaves the rows.
    password: str
    viewing_as: int | None


class Look:
    """One reading of a campaign's news, in which streams share their work."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known: dict[Hashable, Any] = {}

    def shared(self, key: Hashable, work: Callable[[], T]) -> T:
        """Return the result of `work`, which is called only for the first stream that asks with this key."""
        if key not in self._known:
            self._known[key] = work()
        known: T = self._known[key]
        return known


class Stream(ABC):
    """One reader's news of one campaign. Its viewer is fixed, so it ends when their rights change."""

    # What is sent when nothing else has been for a while, so that proxies keep the connection.
    heartbeat = b":\n\n"

    def __init__(self, viewer: Member, credential: Token | SignIn) -> None:
        self.viewer, self.credential = viewer, credential
        # The one who is really reading, if a Master views as a player.
        self.person = viewer.viewed_by or viewer
        self.campaign_id, self.restored_at = viewer.campaign_id, viewer.campaign.restored_at
        # The campaign's `event_count` when it last read all that there was. It is never sent, as it counts secrets.
        self.since = viewer.campaign.event_count
        # It has read only part of what there was.
        self.is_behind = False

    @abstractmethod
    def opening(self) -> bytes:
        """Return what the view itself sends."""

    @abstractmethod
    def news(self, look: Look) -> bytes:
        """Return what has come into the reader's view since the last call, which may be nothing."""


def sight_of(viewer: Member) -> Hashable:
    """Return a key that is the same for viewers whom the visibility filter treats alike."""
    return viewer.pk, viewer.is_master, viewer.viewed_by and viewer.viewed_by.pk


@dataclass
class Handover:
    """Where a view leaves its stream for the server to keep open."""

    has_room_for: Callable[[Stream], bool]
    stream: Stream | None = None


def handover_of(request: HttpRequest) -> Handover | None:
    """Return None if the response cannot be kept open, as under WSGI."""
    handover: Handover | None = getattr(request, "scope", {}).get(HANDOVER)
    return handover if request.method == "GET" else None


def open_stream(request: HttpRequest, stream: Stream) -> HttpResponse | None:
    """Answer with the stream's opening, and have it kept open where it can be. Return None if there is no room."""
    handover = handover_of(request)
    if handover and not handover.has_room_for(stream):
        return None
    # These ask proxies, and nginx by name, to pass each part on as it comes.
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    response = HttpResponse(stream.opening(), "text/event-stream; charset=utf-8", headers=headers)
    if handover:
        handover.stream = stream
    return response


def event_counts(campaign_ids: Collection[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "event_count"))


def read_news(streams: Collection[Stream]) -> dict[Stream, bytes | None]:
    """Return what to send to those streams that have news. None is for a stream that must end instead."""
    campaigns = Campaign.objects.filter(pk__in={stream.campaign_id for stream in streams})
    looks = {campaign.pk: Look(campaign) for campaign in campaigns}
    found: dict[Stream, bytes | None] = {}
    for stream in streams:
        look = looks.get(stream.campaign_id)
        if look is None or look.campaign.restored_at != stream.restored_at:
            found[stream] = None
            continue
        # The filter reads the house rules.
        stream.viewer.campaign = stream.person.campaign = look.campaign
        if news := stream.news(look):
            found[stream] = news
        stream.since = look.campaign.event_count
    # Rights are checked after the reading, so that nothing written after their loss is sent.
    return found | dict.fromkeys(cut_off(found))


def cut_off(streams: Collection[Stream]) -> list[Stream]:
    """Return the streams whose token, sign-in, membership or role is no longer what it was when they opened."""
    credentials = {stream.credential for stream in streams}
    tokens = Token.objects.filter(pk__in=[each.pk for each in credentials if isinstance(each, Token)])
    good_tokens = {token for token in tokens if not token.has_expired}
    keys = [each.key for each in credentials if isinstance(each, SignIn)]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    contents = {session.pk: session.get_decoded() for session in sessions}
    present = Member.objects.filter(pk__in={each.person.pk for each in streams}, left_at=None, user__is_active=True)
    people = {pk: rest for pk, *rest in present.values_list("pk", "is_master", "user__password")}

    def stands(stream: Stream) -> bool:
        if stream.person.pk not in people:
            return False
        (is_master, password), credential = people[stream.person.pk], stream.credential
        if isinstance(credential, Token):
            as_master = is_master and credential.scope is not Scope.PLAY
            return credential in good_tokens and as_master == stream.person.is_master
        if credential.key not in contents or is_master != stream.person.is_master:
            return False
        viewing_as = contents[credential.key].get(viewing_as_key(stream.campaign_id))
        return (password, viewing_as) == (credential.password, credential.viewing_as)

    return [stream for stream in streams if not stands(stream)]
