"""What a restore reads from the site that it is about to replace. That site may be of another release, or damaged."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, transaction
from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from administration.events import JOINED, RETURNED
from administration.members import LEFT, MADE_MASTER, MADE_OWNER, REMOVED, STEPPED_DOWN
from campaign.models import Audience, Campaign, Event, FeedKey, Invitation, Member, OneTimeLink, Picture, Token, User
from campaign.writing import Turn, locked
from forum import markup
from forum.editing import EDITED, keep_revision, keepers_of
from forum.models import Attachment, Draft, Post, Removal, Secret, Thread
from forum.moderation import DELETED, HIDDEN, remove_post
from forum.publishing import index_again
from forum.searching import searchable
from forum.threads import LOCKED
from notify.models import Subscription, Webhook
from operations.backups.databases import last_ids
from operations.models import Restore
from rules.i18n import listed

M = TypeVar("M", bound=Model)
# Each names, as `member_id`, someone whose place or role changed.
ROLE_CHANGES = [
    kind.name
    for kind in (
        *(JOINED, RETURNED, MADE_MASTER, MADE_OWNER),
        *(STEPPED_DOWN, LEFT, REMOVED),
    )
]


@dataclass
class ReplacedSite:
    """With no arguments, an empty site. Its rows are copies in memory, and their relations must not be followed."""

    # A model is missing here if its table could not be read.
    rows: dict[type[Model], list[Any]] = field(default_factory=dict)
    # When each event happened, in seconds. Ids and numbers do not tell one history from another.
    event_times: "array[float]" = field(default_factory=lambda: array("d"))
    last_ids: dict[str, int] = field(default_factory=dict)
    is_damaged: bool = False

    def all(self, model: type[M]) -> list[M]:
        return self.rows.get(model, [])

    def counterparts(self, model: type[M], made_at: str) -> list[tuple[M, M]]:
        """Each row of the database with its copy here. The field `made_at` tells rows that only share an id apart."""
        theirs = {row.pk: row for row in self.all(model)}
        pairs = [(ours, theirs[pk]) for pk, ours in sorted(model._base_manager.in_bulk(theirs).items())]
        return [(ours, copy) for ours, copy in pairs if getattr(ours, made_at) == getattr(copy, made_at)]

    def follows_backup(self, made_at: datetime) -> bool:
        """Whether it is the site that the backup was made of, later on. Call it once the backup is the database.

        It is not if it is another site, or was itself set up from an earlier backup or copy: its passwords would then
        be older than the backup's.
        """
        if not self.counterparts(User, "date_joined"):
            return False
        shared = set(Restore.objects.values_list("restored_at", flat=True))
        since = [each for each in self.all(Restore) if each.restored_at not in shared]
        if since:
            return all(
                each.restored_at > made_at and (each.carried_over or each.backup_made_at >= made_at) for each in since
            )
        latest = Event.objects.aggregate(latest=Max("created_at"))["latest"]
        return latest is None or Event not in self.rows or latest.timestamp() in self.event_times


def read_replaced_site() -> ReplacedSite:
    """Read the database as it is, without migrating it. A table that cannot be read costs only its own rows."""
    site = ReplacedSite()
    try:
        tables = connection.introspection.table_names()
        if User._meta.db_table in tables:
            site.last_ids = last_ids()
    except DatabaseError:
        return ReplacedSite(is_damaged=True)
    for wanted in _wanted() if User._meta.db_table in tables else []:
        try:
            with transaction.atomic():
                if wanted.model is Event:
                    times = Event.objects.values_list("created_at", flat=True)
                    site.event_times.extend(time.timestamp() for time in times.iterator())
                if wanted.model._meta.db_table not in tables:
                    site.rows[wanted.model] = []
                # A draft of another release's shape might come back without its readers.
                elif wanted.model is not Draft or len(_stored_fields(Draft)) == len(Draft._meta.concrete_fields):
                    site.rows[wanted.model] = _copies(wanted)
        except (DatabaseError, ValueError):
            site.is_damaged = True
    return site


def _wanted() -> list[QuerySet[Any]]:
    changed = Post.objects.filter(~Q(removal="") | Q(revision__gt=1))
    parts = Secret.objects.filter(post__in=changed.values("pk"))
    audiences, removals = parts.values("audience"), changed.exclude(removed_by=None)
    whole: list[type[Model]] = [User, Session, Token, FeedKey, OneTimeLink, Subscription, Webhook, Draft]
    whole += [Restore, Campaign, Member, Invitation]
    return [
        *(model._base_manager.all() for model in whole),
        Event.objects.filter(
            Q(kind__in=ROLE_CHANGES)
            | Q(pk__in=removals.values("removed_by"))
            | Q(pk__in=removals.values("removed_by__cause"))
        ),
        Thread.objects.exclude(locked_by=None),
        changed,
        parts,
        Attachment.objects.exclude(detached_by=None),
        Audience.objects.filter(pk__in=audiences),
        Audience.readers.through.objects.filter(audience__in=audiences),
        Audience.parties.through.objects.filter(audience__in=audiences),
    ]


def _copies(rows: QuerySet[M]) -> list[M]:
    """A column that the site's release does not have takes its default."""
    return [rows.model(**values) for values in rows.order_by("pk").values(*_stored_fields(rows.model))]


def _stored_fields(model: type[Model]) -> list[str]:
    with connection.cursor() as cursor:
        described = connection.introspection.get_table_description(cursor, model._meta.db_table)
    columns = {column.name for column in described}
    return [each.attname for each in model._meta.concrete_fields if each.column in columns]


@dataclass
class Section:
    """Under each translated label, either names or a count."""

    names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)

    def name(self, label: str, name: str) -> None:
        self.names[label].append(name)

    def count(self, label: str, number: int = 1) -> None:
        self.counts[label] += number

    def lines(self, heading: str) -> list[str]:
        told = [(label, listed(names)) for label, names in self.names.items()]
        told += [(label, str(number)) for label, number in self.counts.items() if number]
        return [heading, *(f"  {label}{_(': ')}{value}" for label, value in told)] if told else []


@dataclass
class Report:
    # Why what was closed since the backup is not known in full. Blank if it is.
    warning: str = ""
    carried: Section = field(default_factory=Section)
    switched_off: Section = field(default_factory=Section)
    to_check: Section = field(default_factory=Section)
    # Where the site that was replaced is kept.
    kept: Path | None = None

    def lines(self) -> list[str]:
        nothing = [] if self.warning else [_("Nothing had been closed since the backup.")]
        return [
            *filter(None, [self.warning]),
            *(self.carried.lines(_("Carried over from the site that was replaced:")) or nothing),
            *self.switched_off.lines(_("Switched off:")),
            *self.to_check.lines(_("Please check:")),
        ]


class ClosedPosts:
    """`member_ids` are those of the members who are the same in the database and on the replaced site."""

    def __init__(self, replaced: ReplacedSite, member_ids: set[int], report: Report) -> None:
        self.replaced, self.member_ids, self.carried = replaced, member_ids, report.carried
        self.their_events = {event.pk: event for event in replaced.all(Event)}
        self.their_audiences = {audience.pk: audience for audience in replaced.all(Audience)}
        self.their_parts: dict[int, list[Secret]] = defaultdict(list)
        for part in replaced.all(Secret):
            self.their_parts[part.post_id].append(part)
        self.detached = {attachment.pk for attachment in replaced.all(Attachment)}

    def carry(self, *, is_later: bool) -> None:
        for ours, theirs in self.replaced.counterparts(Post, "created_at"):
            with locked(ours.campaign_id) as turn:
                if theirs.removal:
                    self._carry_removal(turn, ours, theirs)
                elif is_later and not ours.removal and not self.replaced.is_damaged:
                    self._carry_edit(turn, ours, theirs)
        for thread, _theirs in self.replaced.counterparts(Thread, "created_at"):
            if thread.locked_by_id is None:
                with locked(thread.campaign_id) as turn:
                    thread.locked_by = turn.record(LOCKED, thread_id=thread.pk, title=thread.title)
                    thread.save(update_fields=["locked_by"])
                self.carried.count(_("Threads locked"))

    def _carry_removal(self, turn: Turn, post: Post, theirs: Post) -> None:
        if post.removal in (theirs.removal, Removal.HIDDEN):
            return
        last = self.their_events.get(theirs.removed_by_id or 0)
        earlier = self.their_events.get(last.cause_id or 0) if last else None
        if earlier and earlier.kind == DELETED.name and not post.removal:
            # Its writer deleted it before it was hidden, so no Master can bring it back.
            turn.member = post.author
            remove_post(turn, post, Removal.DELETED, DELETED)
        turn.member = Member.objects.get(pk=last.actor_id) if last and last.actor_id in self.member_ids else None
        if theirs.removal == Removal.DELETED:
            remove_post(turn, post, Removal.DELETED, DELETED)
        else:
            remove_post(turn, post, Removal.HIDDEN, HIDDEN, reason=last.data.get("reason", "") if last else "")
        self.carried.count(_("Posts deleted or hidden"))

    def _carry_edit(self, turn: Turn, post: Post, theirs: Post) -> None:
        """Only an edit that changed a secret part or took an image off. Any other leaves the old words in view."""
        ours, parts = list(Secret.objects.filter(post=post)), self.their_parts[post.pk]
        dropped = [each for each in Attachment.objects.filter(post=post, detached_by=None) if each.pk in self.detached]
        if not dropped and [(each.text, each.audience_id) for each in ours] == [(p.text, p.audience_id) for p in parts]:
            return
        turn.member, shows = post.author, bool(dropped) or post.body != theirs.body
        keep_revision(post, post.event)
        post.body, post.html, post.typed = theirs.body, theirs.html, theirs.typed
        post.has_extras, post.revision = True, post.revision + 1
        post.edited_at = timezone.now() if shows else post.edited_at
        post.save()
        known = {post.audience_id, *(each.audience_id for each in ours)}
        Secret.objects.filter(post=post).delete()
        for part in parts:
            part.pk, part.folded = None, searchable(markup.render(part.text).html)
            part.audience_id = part.audience_id if part.audience_id in known else self._audience(part.audience_id).pk
            part.save()
        keepers = keepers_of(turn, post)
        about: dict[str, Any] = {"thread_id": post.thread_id, "post_id": post.pk, "number": post.number}
        event = turn.record(EDITED, audience=post.audience if shows else keepers, **about)
        keep_revision(post, event)
        Attachment.objects.filter(pk__in=[each.pk for each in dropped]).update(detached_by=event)
        Picture.objects.filter(pk__in=[each.picture_id for each in dropped]).update(audience=keepers)
        index_again(post)
        self.carried.count(_("Posts whose secrets or images were edited"))

    def _audience(self, their_id: int) -> Audience:
        """A copy of one of their audiences, less those who joined after the backup."""
        theirs = self.their_audiences[their_id]
        audience = Audience.objects.create(campaign_id=theirs.campaign_id, masters=theirs.masters)
        audience.readers.set(self._named(Audience.readers.through, their_id))
        audience.parties.set(self._named(Audience.parties.through, their_id))
        return audience

    def _named(self, pairs: type[Any], audience_id: int) -> set[int]:
        named = {pair.member_id for pair in self.replaced.all(pairs) if pair.audience_id == audience_id}
        return named & self.member_ids
