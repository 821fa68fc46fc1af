"""A form that does not get through comes back whole, images and all, without JavaScript."""

from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from campaign.models import HeldFile, User
from campaign.tasks import drop_held_files
from forum.models import Attachment
from forum.posts import CommentForm
from rules.voyage.moves import Phase
from tests.forum.writers import board_thread, png
from tests.pages.reading import open_page
from web.forms import Question

WORDS = "入江の写生です。"


def sketch(content=None, name="入江.png"):
    return SimpleUploadedFile(name, content or png())


def illustrated(form, **changes):
    return form.fill({"text": WORDS, "image0": sketch(), "alt0": "入江", **changes})


def signed_in_from(page, username):
    User.objects.update(password=make_password("demo"))
    return page.form("Sign in").fill({"username": username, "password": "demo"}).send()


def alts():
    return list(Attachment.objects.order_by("pk").values_list("alt", flat=True))


@pytest.fixture
def comment(player):
    return open_page(player.client, board_thread(player).get_absolute_url()).form("Post the comment")


@pytest.fixture(params=["comment", "thread", "edit", "formation", "entry"])
def any_form(request, world, player):
    path, button = {
        "comment": lambda: (board_thread(player).get_absolute_url(), "Post the comment"),
        "thread": lambda: (reverse("new_thread", args=[world.campaign_id]), "Start the thread"),
        "edit": lambda: (reverse("edit_post", args=[board_thread(player).posts.get().pk]), "Save the edit"),
        "formation": lambda: (player.open().get_absolute_url(), "Set sail"),
        "entry": lambda: (player.sail().get_absolute_url(), "Post the entry"),
    }[request.param]()
    text = "１【短艇】\n【岬を回る】" if request.param == "formation" else WORDS
    return illustrated(open_page(player.client, path).form(button), title="写生帳", text=text), button


def test_an_image_survives_an_expired_sign_in_and_is_posted_once(any_form):
    form, _button = any_form
    sign_in = form.send(Client())
    assert "no accounts" not in sign_in.html

    resend = signed_in_from(sign_in, "player")
    assert "入江.png" in resend.html
    pages = [resend.form("Send it again").send() for _ in range(2)]

    assert ([page.status for page in pages], alts()) == ([200, 200], ["入江"])


def test_an_image_survives_a_refusal_and_a_preview(any_form):
    form, button = any_form
    refused = form.fill({"alt0": "長" * 301}).send()
    assert "description can have at most" in refused.failure

    previewed = refused.form("Preview").fill({"alt0": "岬"}).send()
    previewed.form(button).send()

    assert alts() == ["岬"]


def test_an_image_survives_a_stale_csrf_token(comment):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = comment.client.cookies
    resend = illustrated(comment, csrfmiddlewaretoken="x").send(strict, Origin="http://testserver")
    resend.form("Send it again").send()
    assert alts() == ["入江"]


def test_a_flag_survives_an_expired_sign_in(player):
    form = open_page(player.client, reverse("dress", args=[player.found().pk])).form("Raise this flag")
    done = signed_in_from(form.fill({"file": sketch()}).send(Client()), "player").form("Send it again").send()
    assert "Go back to the signal flag" in done.html


def test_an_image_survives_a_question_and_going_back_from_it(comment, monkeypatch):
    monkeypatch.setattr(CommentForm, "question", lambda form: Question("Post it?", "Go ahead"))
    back = illustrated(comment).send().form("Go back and change it").send()
    back.form("Post the comment").send().form("Go ahead").send()
    assert alts() == ["入江"]


def test_a_sound_image_is_kept_beside_a_file_that_is_no_image(comment):
    refused = illustrated(comment, image1=sketch(b"words", "memo.txt"), alt1="覚え書き").send()
    assert (refused.status, "memo.txt" in refused.html) == (422, False)
    refused.form("Post the comment").send()
    assert alts() == ["入江"]


def test_a_held_image_is_left_out_once_it_is_unticked(comment):
    again = illustrated(comment, text="").send().form("Post the comment")
    assert (again.fill({"text": WORDS, "held_image0": []}).send().status, alts()) == (200, [])


def test_a_post_does_not_go_without_an_image_that_is_no_longer_held(comment):
    again = illustrated(comment, text="").send().form("Post the comment")
    HeldFile.objects.update(until=timezone.now() - timedelta(seconds=1))
    drop_held_files()

    refused = again.fill({"text": WORDS}).send()

    assert "no longer kept" in refused.failure
    assert WORDS in refused.boxes


def test_a_late_resend_of_what_was_posted_says_so(comment):
    resend = signed_in_from(illustrated(comment).send(Client()), "player").form("Send it again")
    resend.send()
    assert HeldFile.objects.get().until < timezone.now() + timedelta(hours=1)
    HeldFile.objects.all().delete()
    assert ("already sent" in resend.send().failure, alts()) == (True, ["入江"])


def test_no_one_else_can_attach_a_held_image(comment, rival):
    again = illustrated(comment, text="").send().form("Post the comment")
    assert (again.fill({"text": WORDS}).send(rival.client).status, alts()) == (422, [])


def test_nothing_is_held_for_a_stranger_and_the_page_says_so(comment):
    sign_in = illustrated(comment, writer="2-0:guessed").send(Client())
    resend = signed_in_from(sign_in, "player")
    assert not HeldFile.objects.exists()
    assert ("could not be kept" in resend.html, "Everything in it is kept" in resend.html) == (True, False)


def test_one_persons_held_files_are_bounded_and_go_with_the_account(comment, player, settings):
    settings.LARGEST_REQUEST = 20_000
    for number in range(6):
        illustrated(comment, text="", image0=sketch(png() + bytes([number]) * 15_000, f"{number}.png")).send()
    assert sorted(HeldFile.objects.values_list("name", flat=True)) == ["4.png", "5.png"]
    delete_account(player.user)
    assert not HeldFile.objects.exists()


def test_the_next_person_to_sign_in_is_not_handed_the_form(comment):
    landed = signed_in_from(illustrated(comment).send(Client()), "rival")
    assert ("another account" in landed.html, WORDS in landed.html) == (True, False)


def test_a_tab_left_open_is_not_sent_as_whoever_has_signed_in_since(comment, rival):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = rival.client.cookies
    sign_in = illustrated(comment).send(strict, Origin="http://testserver")
    assert "Send it again" not in sign_in.html

    signed_in_from(sign_in, "player").form("Send it again").send()

    assert Attachment.objects.get().post.author.user.username == "player"


def test_a_page_that_hands_a_refused_move_back_shows_things_as_they_are_stored(player, master):
    player.apply()
    page = f"/fleets/{player.fleet.pk}/application/"

    refused = master.client.post(page, {"text": ""})

    assert (refused.status_code, refused.context["fleet"].phase) == (422, Phase.APPROVAL)
    assert 'name="approve"' in refused.text
