"""Threads for Masters only: keeping their events among the Masters, and whom a secret in one may be for.

Every audience in such a thread is `among_masters`, so the visibility filter admits no one else to any row of it.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.audit import AUDITS
from campaign.models import Audience, Campaign, Event, Member, Picture, Roll
from campaign.writing import MASTERS_PLACES
from forum.composing import Composition, Readers
from forum.models import Post, RevisionSecret, Secret, Thread
from rules import Refusal


def _audience_of_thread(data: Mapping[str, Any]) -> Audience | None:
    if "thread_id" not in data:
        return None
    return Audience.objects.filter(pk__in=Thread.objects.filter(pk=data["thread_id"]).values("audience")).first()


MASTERS_PLACES.append(_audience_of_thread)


def reader_not_master(name: str) -> Refusal:
    message = _("This thread is for Masters only, so a secret in it cannot be for %(name)s, who is not a Master.")
    return Refusal("reader_not_master", message, name=name)


def require_masters(readers: Readers) -> None:
    if other := Member.objects.filter(pk__in=readers.member_ids, is_master=False).order_by("pk").first():
        raise reader_not_master(other.name)


def require_secrets_among_masters(words: Composition, readers: Readers | None = None) -> None:
    """Refuse a comment's `readers`, or a new secret part, if they name someone who is not a Master.

    A part that is stored already may name a former Master, who no longer reads it.
    """
    named = readers or Readers()
    for part in words.secrets:
        if part.readers and part.audience is None:
            named |= part.readers
    require_masters(named)


def audit_masters_threads(campaign: Campaign) -> Iterator[str]:
    for thread in Thread.objects.filter(campaign=campaign, audience__isnull=False):
        events = Event.objects.filter(Q(post__thread=thread) | Q(data__thread_id=thread.pk), campaign=campaign)
        contents: list[QuerySet[Any]] = [
            Thread.objects.filter(pk=thread.pk),
            events,
            Post.objects.filter(thread=thread),
            Secret.objects.filter(post__thread=thread),
            RevisionSecret.objects.filter(revision__post__thread=thread),
            Roll.objects.filter(seed__seed_chain=thread.seed_chain_id),
            Picture.objects.filter(event__in=events),
        ]
        if any(rows.exclude(audience__among_masters=True).exists() for rows in contents):
            yield f"thread {thread.pk} is for Masters only, but others can see some of it"


AUDITS.append(audit_masters_threads)
