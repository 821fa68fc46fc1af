from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from forum.models import Attachment, Post, Thread
from forum.threads import start_thread
from tests.forum.writers import png
from tests.pages.reading import open_page

TYPED = {"title": "競り", "text": "**地図**だよ"}


def test_a_thread_starts_in_a_voice_and_with_a_picture(world, master):
    form = open_page(master.client, reverse("new_thread", args=[world.campaign_id])).form("Start the thread")

    page = form.fill(TYPED | {"npc": "店主", "image0": SimpleUploadedFile("map.png", png()), "alt0": "地図"}).send()

    post = Post.objects.get()
    assert (post.voice, post.as_master, Attachment.objects.get().post) == ("店主", True, post)
    assert "地図" in [image["alt"] for image in page.root.all("img")]


def test_its_preview_starts_nothing(world, player):
    page = open_page(player.client, reverse("new_thread", args=[world.campaign_id]))

    assert "<strong>地図</strong>" in page.form("Preview").fill(TYPED).send().html
    assert not Thread.objects.exists()


def test_a_player_cannot_start_one_as_an_npc(player, refused):
    with refused("not_your_voice"):
        start_thread(player.call, "tavern", "競り", "地図だよ", voice="店主")
