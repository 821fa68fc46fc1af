"""The one path by which game state changes: lock the campaign, check, change, and append to its log."""

import dataclasses
import functools
import hashlib
import json
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.kinds import EventKind, WaitKind
from campaign.members import require_absent, require_in_person, view_as
from campaign.models import Audience, Campaign, Event, Member, Receipt, User, Waiting
from campaign.pictures import removing_files_on_failure
from campaign.waiting import claimed_refusal, claims_to_respect, violated_claim
from rules import Refusal
from rules.dice.fair import NONCE
from rules.text import require_storable
from rules.typed import checked_text

P = ParamSpec("P")
M = TypeVar("M", bound=models.Model)
KEY_CHARACTERS = 255
# Each takes a new event's data. If that names a place for Masters only, such as a thread, it gives its audience.
MASTERS_PLACES: list[Callable[[Mapping[str, Any]], Audience | None]] = []


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Caller:
    """Who asks for a write, with the request's idempotency key and the random value that their client sent."""

    member: Member
    key: str = field(default_factory=new_key)
    nonce: str = ""
    by_bot: bool = False
    # Their token is for playing, so they are no Master in this request.
    plays_only: bool = False
    # A hash of the request as it was sent. Without one, a repeat is recognised by the move's arguments.
    fingerprint: str = ""


@dataclass
class Turn:
    """One write, while it holds its campaign's lock."""

    campaign: Campaign
    # None in a job.
    member: Member | None = None
    nonce: str = ""
    # The move is a Master's. A Master also makes players' moves, for a fleet of their own.
    as_master: bool = False
    # What the next event follows from: the write's first event, or in a job the event that asked for it.
    cause: Event | None = None
    # If this write posts text that an earlier write handed in, the event of that earlier write.
    written_earlier: Event | None = None
    # The move has called `allow_stand_in`, so a Master may make it for an absent player.
    stand_in_allowed: bool = False
    by_bot: bool = False

    @property
    def actor(self) -> Member:
        if self.member is None:
            raise TypeError("A job acts for no one.")
        return self.member

    @property
    def stand_in(self) -> Member | None:
        """The Master who makes this move for an absent player."""
        return self.member.viewed_by if self.member else None

    def allow_stand_in(self, *, parties: Iterable[Member | None] = ()) -> None:
        """Let a Master make this move for an absent player, unless that Master is among `parties`."""
        if self.stand_in and self.stand_in in parties:
            raise Refusal("not_impartial", _("You have a stake in this yourself, so another Master must stand in."))
        self.stand_in_allowed = True

    def require_in_person(self) -> None:
        if self.member:
            require_in_person(self.member)

    def record(
        self, kind: EventKind, /, *, cause: Event | None = None, audience: Audience | None = None, **data: Any
    ) -> Event:
        if not self.stand_in_allowed:
            self.require_in_person()
        self.campaign.event_count += 1
        event = Event.objects.create(
            campaign=self.campaign,
            number=self.campaign.event_count,
            kind=kind.name,
            actor=self.member,
            stand_in=self.stand_in,
            by_bot=self.by_bot,
            cause=cause or self.cause,
            audience=_kept_among_masters(audience, data),
            data=json.loads(json.dumps(data)),
        )
        self.cause = self.cause or event
        return event


def _kept_among_masters(audience: Audience | None, data: Mapping[str, Any]) -> Audience | None:
    """Return the audience of a new event. In a place for Masters only, it admits no one else, whatever was asked."""
    if audience and audience.among_masters:
        return audience
    place = next(filter(None, (find(data) for find in MASTERS_PLACES)), None)
    if place and audience:
        audience.among_masters = True
        audience.save(update_fields=["among_masters"])
    return audience or place


def lock_campaign(campaign_id: int) -> Campaign:
    # SQLite has no row locks, but its IMMEDIATE transaction already excludes every other writer.
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


@contextmanager
def locked(campaign_id: int) -> Iterator[Turn]:
    with removing_files_on_failure(), transaction.atomic():
        campaign = lock_campaign(campaign_id)
        events_before = campaign.event_count
        yield Turn(campaign)
        if campaign.event_count != events_before:
            campaign.save(update_fields=["event_count"])


def key_reused() -> Refusal:
    return Refusal(
        "key_reused", _("This form was already sent with other contents. Check what happened, then send it again.")
    )


def gone() -> Refusal:
    return Refusal("gone", _("That has been removed in the meantime."))


def nothing_changed() -> Refusal:
    return Refusal("nothing_changed", _("Nothing is different, so there is nothing to save."))


def require_key(key: str) -> None:
    if not 1 <= len(key) <= KEY_CHARACTERS:
        raise Refusal("bad_key", _("An idempotency key is 1 to %(limit)s characters."), limit=KEY_CHARACTERS)
    require_storable(key)


def once(user: User, key: str, request: object, carry_out: Callable[[], Event], fingerprint: str = "") -> Event:
    """Call `carry_out`, unless this key was used before: then return the first event. Call it under the lock."""
    require_key(key)
    content = json.dumps([key, request], default=_as_json, ensure_ascii=False, sort_keys=True)
    require_storable(content.replace("\\\\", "").replace("\\u0000", "\x00"))
    fingerprint = fingerprint or hashlib.sha256(content.encode()).hexdigest()
    receipt = Receipt.objects.filter(user=user, key=key).first()
    if receipt is None:
        event = carry_out()
        try:
            Receipt.objects.create(user=user, key=key, fingerprint=fingerprint, event=event)
        except IntegrityError:
            # The same key reached another campaign at the same moment.
            raise key_reused() from None
        return event
    if receipt.event is None or receipt.fingerprint != fingerprint:
        raise key_reused()
    receipt.event.is_repeat = True
    return receipt.event


@transaction.atomic
def keep_answer(user: User, key: str, fingerprint: str, carry_out: Callable[[], Any]) -> tuple[Any, bool]:
    """Carry out once a write that makes no event. Return its answer, and whether the request was a repeat.

    The receipt is stored first, so that a duplicate sent at the same time waits for this one. A refusal rolls it back.
    """
    require_key(key)
    receipt, is_new = Receipt.objects.get_or_create(user=user, key=key, defaults={"fingerprint": fingerprint})
    if is_new:
        receipt.answer = carry_out()
        receipt.save(update_fields=["answer"])
    elif receipt.fingerprint != fingerprint:
        raise key_reused()
    return receipt.answer, not is_new


def spent_keys(user: User, keys: Iterable[str]) -> list[str]:
    """Return those of a page's idempotency keys whose form was carried out."""
    return list(Receipt.objects.filter(user=user, key__in=filter(NONCE.fullmatch, keys)).values_list("key", flat=True))


def write(function: Callable[Concatenate[Turn, P], Event]) -> Callable[Concatenate[Caller, P], Event]:
    """Make `function(turn, ...)` a locked, idempotent write, called as `function(caller, ...)`.

    Rows among its arguments were read before the lock, so they are read again under it.
    """

    @functools.wraps(function)
    def locked_write(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Event:
        if caller.nonce and not NONCE.fullmatch(caller.nonce):
            raise Refusal("bad_nonce", _("A random value for the dice is at most 64 letters, digits, - and _."))
        rows = list(_rows_among([args, kwargs]))
        with _reloading_if_refused(rows), locked(caller.member.campaign_id) as turn:
            turn.member = _reload_member(caller.member, turn.campaign)
            turn.nonce, turn.by_bot = caller.nonce, caller.by_bot
            if caller.plays_only:
                turn.member.is_master = turn.member.is_owner = False

            def carry_out() -> Event:
                if turn.stand_in:
                    require_absent(turn.actor)
                for row in rows:
                    _reload_row(row, turn.campaign)
                    if not turn.actor.is_master and _is_among_masters(row):
                        raise gone()
                claims = claims_to_respect(turn.actor)
                event = function(turn, *args, **kwargs)
                # Claims are checked after the write, so that no move can forget them. The refusal rolls it back.
                if claimed := violated_claim(claims, turn.actor, rows, as_master=turn.as_master):
                    raise claimed_refusal(claimed)
                if turn.actor.dormant_since and turn.actor.in_person:
                    # Any move that a dormant member makes themselves shows that they are back.
                    Member.objects.filter(pk=turn.actor.pk).update(dormant_since=None)
                return event

            request = [turn.campaign, function.__name__, args, kwargs]
            if turn.stand_in:
                request.append(turn.member)
            return once((turn.stand_in or turn.member).user, caller.key, request, carry_out, caller.fingerprint)

    return locked_write


def _reload_member(member: Member, campaign: Campaign) -> Member:
    fresh = Member.objects.filter(pk=member.pk).select_related("user").first()
    if fresh is None or (fresh.left_at and not member.viewed_by):
        raise Refusal("not_a_member", _("You are not a member of this campaign."))
    fresh.campaign = campaign
    return view_as(_reload_member(member.viewed_by, campaign), fresh) if member.viewed_by else fresh


def _rows_among(value: object) -> Iterator[models.Model]:
    if isinstance(value, models.Model):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _rows_among(part)


@contextmanager
def _reloading_if_refused(rows: Iterable[models.Model]) -> Iterator[None]:
    """A refusal rolls the database back, but not the rows in memory, from which the page is drawn next."""
    try:
        yield
    except Refusal:
        for row in rows:
            with suppress(ObjectDoesNotExist):
                row.refresh_from_db()
        raise


def _reload_row(row: Any, campaign: Campaign) -> None:
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise gone() from None
    if row.campaign_id != campaign.pk:
        raise Refusal("other_campaign", _("That belongs to another campaign."))


def _is_among_masters(row: models.Model) -> bool:
    audience = getattr(row, "audience", None)
    return isinstance(audience, Audience) and audience.among_masters


def _as_json(value: object) -> object:
    if isinstance(value, models.Model):
        return [value._meta.label, value.pk]
    if dataclasses.is_dataclass(value):
        return {part.name: getattr(value, part.name) for part in dataclasses.fields(value)}
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    raise TypeError(f"A write cannot take a {type(value).__name__}.")


def require_master(turn: Turn) -> None:
    if not turn.actor.is_master:
        raise Refusal("masters_only", _("Only a Master can do that."))


def require_whole_role(turn: Turn) -> None:
    """Refuse a Master who uses a token for playing. It is for moves that mean more when a Master makes them."""
    if not turn.actor.is_master and Member.objects.filter(pk=turn.actor.pk, is_master=True).exists():
        turn.require_in_person()
        raise Refusal("scope_too_narrow", _("You are a Master here, so this needs a token for mastering."))


def require_owner(turn: Turn) -> None:
    if not turn.actor.is_owner:
        raise Refusal("owner_only", _("Only the campaign's owner can do that."))


def require_unchanged(turn: Turn, seen: int | None, changes: Q) -> None:
    """Refuse an edit that would undo `changes` which its author has not seen.

    `seen` is the campaign's `event_count` when they last read it.
    """
    if seen is not None and Event.objects.filter(changes, campaign=turn.campaign, number__gt=seen).exists():
        raise Refusal("moved_on", _("This was changed after you opened it. Check how it stands, then send it again."))


class Notes(Protocol):
    text: Any
    version: Any

    def save(self) -> None: ...


def revise_notes(notes: Notes, text: str, seen: int | None) -> None:
    """Replace the text of notes, unless they have changed since the version `seen`. New notes have version 0."""
    if seen not in (None, notes.version):
        raise Refusal("moved_on", _("These notes were changed on another page. Compare the two, then save again."))
    notes.text, notes.version = checked_text(text), notes.version + 1
    notes.save()


def masters_audience(
    turn: Turn, *, parties: Collection[Member] = (), readers: Collection[Member] = (), among_masters: bool = False
) -> Audience:
    """Make an audience of `readers` and the Masters, except Masters among `parties`, who have a stake."""
    audience = Audience.objects.create(campaign=turn.campaign, masters=True, among_masters=among_masters)
    audience.parties.add(*parties)
    audience.readers.add(*readers)
    return audience


def private_audience(turn: Turn, readers: Collection[Member], *, among_masters: bool = False) -> Audience:
    audience = Audience.objects.create(campaign=turn.campaign, masters=False, among_masters=among_masters)
    audience.readers.add(*readers)
    return audience


@dataclass(frozen=True)
class Owed:
    kind: WaitKind
    subject_id: int
    # If it is None, the Masters owe the move.
    by: Member | None = None
    summary: str = ""


def set_waiting(
    turn: Turn,
    topic: str,
    owed: Iterable[Owed],
    *,
    claimed_by: Member | None = None,
    title: str = "",
    parties: Collection[Member] = (),
    fleet_ids: Sequence[int] = (),
) -> None:
    """Make a topic's waiting rows say exactly `owed`. A move that was owed already keeps its age and its claim.

    `claimed_by` gets whatever the Masters newly owe.
    """
    rows = {(row.kind, row.subject_id, row.owed_by_id): row for row in Waiting.objects.filter(topic=topic)}
    for move in owed:
        row = rows.pop((move.kind.name, move.subject_id, move.by.pk if move.by else None), None)
        if row is None:
            row = Waiting.objects.create(
                campaign=turn.campaign,
                topic=topic,
                kind=move.kind.name,
                subject_id=move.subject_id,
                owed_by=move.by,
                claimed_by=None if move.by else claimed_by,
                fleet_id=fleet_ids[0] if fleet_ids else None,
                other_fleet_id=fleet_ids[1] if len(fleet_ids) > 1 else None,
                title=title,
                summary=move.summary,
            )
            row.parties.add(*parties)
        elif (row.title, row.summary) != (title, move.summary):
            row.title, row.summary = title, move.summary
            row.save(update_fields=["title", "summary"])
    for row in rows.values():
        row.delete()
