from io import BytesIO

from django.urls import reverse
from PIL import Image

from campaign.models import User
from forum.models import Post, Thread
from forum.threads import start_thread


def board_thread(person, kind="talk", text="最初の投稿"):
    return Thread.objects.get(pk=start_thread(person.call, kind, "雑談", text).data["thread_id"])


def png():
    encoded = BytesIO()
    Image.new("RGB", (4, 4)).save(encoded, "PNG")
    return encoded.getvalue()


def reads(person, route, row, **query):
    return person.client.get(reverse(route, args=[row.pk]), query, follow=True).text


def again(post):
    return Post.objects.get(pk=post.pk)


def readers_of(words, thread, *people):
    return [person.user.username for person in people if words in reads(person, "thread", thread)]


def call_them(person, name):
    User.objects.filter(pk=person.user.pk).update(display_name=name)
