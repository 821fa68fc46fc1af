"""Storing the form in which posts are searched. It names no model, so that a migration can pass its own."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from forum.searching import searchable, words_beside

_BATCH = 500


def index_posts(posts: QuerySet[Any], attachments: QuerySet[Any]) -> None:
    """Bring `folded` up to date with each post's text, its event, and the images that it shows."""
    done = 0
    columns = ("pk", "html", "voice", "event__data", "folded")
    while batch := list(posts.filter(pk__gt=done).order_by("pk").values_list(*columns)[:_BATCH]):
        shown = attachments.filter(post__in=[row[0] for row in batch], post__removal="", detached_by=None)
        descriptions = defaultdict(list)
        for post_id, description in shown.order_by("pk").values_list("post", "alt"):
            descriptions[post_id].append(description)
        changed = []
        for pk, html, voice, data, before in batch:
            folded = searchable(html, words_beside(voice, data, descriptions[pk]))
            if folded != before:
                changed.append(posts.model(pk=pk, folded=folded))
        posts.bulk_update(changed, ["folded"])
        done = batch[-1][0]
