"""What a restore reads from the site that it is about to replace. That site may be of another release, or damaged."""

from array import array
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import Max, Model, Q, QuerySet

from administration.events import JOINED, RETURNED
from administration.members import LEFT, MADE_MASTER, MADE_OWNER, REMOVED, STEPPED_DOWN
from campaign.kinds import kind_names
from campaign.models import Audience, Campaign, Event, FeedKey, Invitation, Member, OneTimeLink, Token, User
from forum.models import Attachment, Draft, Post, Secret, Thread
from notify.models import PushDevice, Subscription, Webhook
from operations.backups.databases import last_ids
from operations.database import column_names, table_names
from operations.models import Restore

M = TypeVar("M", bound=Model)
# The events that change someone's membership or role. Each has their `member_id` in its data.
ROLE_CHANGES = kind_names(JOINED, RETURNED, MADE_MASTER, MADE_OWNER, STEPPED_DOWN, LEFT, REMOVED)


@dataclass
class ReplacedSite:
    """Copies in memory of the old site's rows. Do not follow their relations, which would query the new database."""

    # A model is missing here if its table could not be read.
    rows: dict[type[Model], list[Any]] = field(default_factory=dict)
    # The timestamp of each event. Ids and numbers would not tell one history from another.
    event_times: "array[float]" = field(default_factory=lambda: array("d"))
    last_ids: dict[str, int] = field(default_factory=dict)
    is_damaged: bool = False

    def all(self, model: type[M]) -> list[M]:
        return self.rows.get(model, [])

    def counterparts(self, model: type[M], made_at: str) -> list[tuple[M, M]]:
        """Pair each row of the database with its copy here, if they have the same id and the same `made_at` field."""
        theirs = {row.pk: row for row in self.all(model)}
        pairs = [(ours, theirs[pk]) for pk, ours in sorted(model._base_manager.in_bulk(theirs).items())]
        return [(ours, copy) for ours, copy in pairs if getattr(ours, made_at) == getattr(copy, made_at)]

    def follows_backup(self, made_at: datetime) -> bool:
        """Whether this is a later state of the site that was backed up. Call it once the backup is the database.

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
    try:
        tables = table_names()
        if User._meta.db_table not in tables:
            return ReplacedSite()
        site = ReplacedSite(last_ids=last_ids())
    except DatabaseError:
        return ReplacedSite(is_damaged=True)
    for wanted in _rows_to_read():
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


def _rows_to_read() -> list[QuerySet[Any]]:
    changed = Post.objects.filter(~Q(removal="") | Q(revision__gt=1))
    parts = Secret.objects.filter(post__in=changed.values("pk"))
    audiences, removals = parts.values("audience"), changed.exclude(removed_by=None)
    whole: list[type[Model]] = [User, Session, Token, FeedKey, OneTimeLink, Subscription, Webhook, Draft]
    whole += [PushDevice, Restore, Campaign, Member, Invitation]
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
    """Read rows into memory. A column that the site's release does not have takes its default."""
    return [rows.model(**values) for values in rows.order_by("pk").values(*_stored_fields(rows.model))]


def _stored_fields(model: type[Model]) -> list[str]:
    columns = column_names(model._meta.db_table)
    return [each.attname for each in model._meta.concrete_fields if each.column in columns]
