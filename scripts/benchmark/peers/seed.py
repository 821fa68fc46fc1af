"""Give a peer its long thread, and print its reader's session and its addresses as JSON."""

import json
from typing import Any

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils.html import linebreaks

from scripts.benchmark.prose import LONG_THREAD, POSTS_PER_PAGE, long_thread


def seed_bare(writers: list[Any]) -> dict[str, str]:
    from scripts.benchmark.peers.bare.models import Post

    posts = [Post(author=writers[number % 2], html=linebreaks(text)) for number, text in enumerate(long_thread())]
    Post.objects.bulk_create(posts, batch_size=1000)
    return {"page": "/"}


def seed_machina(writers: list[Any]) -> dict[str, str]:
    from machina.apps.forum.models import Forum
    from machina.apps.forum_conversation.models import Post, Topic

    forum = Forum.objects.create(name="Voyages", type=Forum.FORUM_POST)
    topic = Topic.objects.create(
        forum=forum, poster=writers[0], subject="Log", type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
    )
    posts = [
        Post(topic=topic, poster=writers[number % 2], subject="Log", content=text, _content_rendered=linebreaks(text))
        for number, text in enumerate(long_thread())
    ]
    Post.objects.bulk_create(posts[:-2], batch_size=1000)
    # These go the ordinary way, which makes the writers' profiles and the topic's counts.
    for post in posts[-2:]:
        post.save()
    place = [forum.slug, forum.pk, topic.slug, topic.pk]
    return {
        "page": f"{reverse('forum_conversation:topic', args=place)}?page={LONG_THREAD // POSTS_PER_PAGE}",
        "reply": reverse("forum_conversation:post_create", args=place),
    }


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    # The bare view's one table has no migration.
    call_command("migrate", run_syncdb=True, verbosity=0)
    writers = [get_user_model().objects.create(username=name) for name in ("うみがめ", "かもめ")]
    addresses = seed_machina(writers) if apps.is_installed("machina") else seed_bare(writers)
    client = Client()
    client.force_login(writers[1])
    print(json.dumps({"session": client.cookies["sessionid"].value, **addresses}))


main()
