"""Short ways to use the board as one of the cast."""

import re

from django.urls import reverse

from forum.models import Thread
from forum.posts import post_comment
from forum.threads import start_thread


def start(person, title="雑談", text="こんにちは", kind="talk"):
    return Thread.objects.get(pk=start_thread(person.call, kind, title, text).data["thread_id"])


def say(person, thread, text="ひとこと", to=None):
    return post_comment(person.call, thread, text, readers=[to.member] if to else []).post


def board_of(person, **query):
    return person.client.get(reverse("board", args=[person.member.campaign_id]), query)


def rows_for(person, **query):
    """Each row's title, the number of its last post, and its unread count."""
    rows = board_of(person, **query).context["rows"]
    return [(row.thread.title, row.last_post.number, row.unread.count) for row in rows]


def read(person, thread, **query):
    return person.client.get(thread.get_absolute_url(), query)


def layout(response):
    """The numbers of the posts on a page, with "unread" where the divider stands."""
    return [int(number) if number else word for number, word in re.findall(r'id="(?:p(\d+)|(unread))"', response.text)]
