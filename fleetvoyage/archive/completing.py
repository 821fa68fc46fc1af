"""What an archive leaves out because it follows from the rest. No markup is carried, so none has to be trusted."""

import secrets
from collections import defaultdict
from itertools import count
from typing import Any

from django.utils import timezone
from django.utils.html import escape

from campaign.models import Job, User
from fleet.models import Item
from forum import markup
from forum.models import Attachment, Post, Secret, Thread
from forum.searching import searchable
from forum.services.indexing import index_posts
from market.models import Lot, search_text_of
from rules.limits import NAME_CHARACTERS
from rules.text import fold_loosely

_STEM_CHARACTERS = 140


class Completer:
    def __init__(self) -> None:
        self._usernames: set[str] = set()

    def __call__(self, row: Any, mentions: list[str]) -> None:
        if isinstance(row, Post) and row.body:
            people = dict.fromkeys(mentions, 0)
            row.html = markup.render(row.body, thread_id=row.thread_id, people=lambda: people).html
        elif isinstance(row, Secret):
            row.folded = searchable(markup.render(row.text).html or escape(row.text))
        elif isinstance(row, Thread):
            row.folded_title = fold_loosely(row.title)
        elif isinstance(row, Job):
            row.retry_at = timezone.now()
        elif isinstance(row, User):
            self._vacate(row)

    def _vacate(self, user: User) -> None:
        user.is_active = False
        user.set_unusable_password()
        if user.deleted_at:
            user.username = f"deleted-{secrets.token_hex(8)}"
        elif not self._is_free(user.username):
            user.display_name = user.name[:NAME_CHARACTERS]
            stem = user.username[:_STEM_CHARACTERS]
            user.username = next(name for number in count(2) if self._is_free(name := f"{stem}-{number}"))
        self._usernames.add(user.username.lower())

    def _is_free(self, username: str) -> bool:
        return username.lower() not in self._usernames and not User.objects.filter(username__iexact=username).exists()


def complete_posts(campaign_id: int) -> None:
    """Once their events and images are stored."""
    index_posts(Post.objects.filter(campaign=campaign_id), Attachment.objects.all())


def complete_lots(campaign_id: int) -> None:
    """Once their items are stored."""
    lots = Lot.objects.filter(campaign=campaign_id)
    for item in Item.objects.filter(pk__in=lots.values("item")).iterator():
        Lot.objects.filter(item=item).update(search_text=search_text_of(item))


def number_namesakes(campaign_id: int) -> None:
    """An archive of version 1 has no numbers for the items that share a name in a fleet."""
    alike: defaultdict[tuple[int | None, str], list[Item]] = defaultdict(list)
    for item in Item.objects.filter(campaign=campaign_id, fleet__isnull=False, number=0).iterator():
        alike[item.fleet_id, item.name].append(item)
    for items in (items for items in alike.values() if len(items) > 1):
        for number, item in enumerate(items, 1):
            item.number = number
        Item.objects.bulk_update(items, ["number"])
