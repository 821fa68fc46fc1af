import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaign.images import clean_image
from campaign.models import Audience, Picture
from campaign.pictures import store_picture
from fleet.fleets import delete_flag, set_flag, set_portrait
from fleet.templatetags.game import signal_flag
from tests.cast import signed_in
from tests.images import BLUE, plain
from tests.pages.reading import open_page


@pytest.fixture
def dress(player):
    return reverse("dress", args=[player.found().pk])


def upload(content, name="旗.png"):
    return {"file": SimpleUploadedFile(name, content, "image/png")}


def pictures_on(page):
    return [image["src"] for image in page.root.all("img") if image["src"].startswith("/pictures/")]


def test_a_player_raises_a_flag_and_hangs_a_portrait_for_all_members_to_see(player, rival, dress):
    page = open_page(player.client, dress)
    page.form("Raise this flag").fill(upload(plain("JPEG", (1200, 800)), "../../x.html")).send()
    page.form("Hang this portrait").fill(upload(plain())).send()
    flag, portrait = Picture.objects.order_by("pk")
    assert (flag.width, flag.height, portrait.width) == (600, 400, 60)
    assert "x.html" not in flag.file
    sheet = open_page(rival.client, player.fleet.get_absolute_url())
    assert pictures_on(sheet) == [flag.get_absolute_url(), portrait.get_absolute_url()]
    served = rival.client.get(flag.get_absolute_url())
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert "private" in served["Cache-Control"]
    assert served.content[8:12] == b"WEBP"


def test_a_bad_file_says_why_and_leaves_the_flag_flying(player, dress):
    set_flag(player.call, player.fleet, clean_image(plain()))
    form = open_page(player.client, dress).form("Raise this flag")
    for typed, cause in [
        ({}, "Choose an image file first"),
        (upload(b""), "empty"),
        (upload(b"<html>"), "not a JPEG"),
        (upload(plain().ljust(27_000_000)), "at most 25 MB"),
    ]:
        answer = form.fill(typed).send()
        assert (answer.status, len(pictures_on(answer))) == (422, 1)
        assert cause in answer.failure


def test_a_replaced_or_lowered_flag_leaves_no_file(player, dress, django_capture_on_commit_callbacks, refused):
    files = []
    with django_capture_on_commit_callbacks(execute=True):
        for content in (plain(), plain(colour=BLUE)):
            set_flag(player.call, player.fleet, clean_image(content))
            files.append(Picture.objects.get().file)
        assert all(map(default_storage.exists, files))
        page = open_page(player.client, dress).form("Go back to the signal flag").send()
    assert pictures_on(page) == []
    assert not any(map(default_storage.exists, files))
    with refused("no_picture"):
        delete_flag(player.call, player.fleet)


def test_only_its_player_dresses_a_fleet(player, rival, master, dress, refused):
    for person, service in ((rival, set_flag), (master, set_portrait)):
        with refused("not_your_move"):
            service(person.call, player.fleet, clean_image(plain()))
    assert "multipart" not in open_page(rival.client, dress).html


def test_a_picture_is_served_only_to_those_who_may_see_its_event(world, player, rival, dress):
    event = set_flag(player.call, player.fleet, clean_image(plain()))
    public = Picture.objects.get().get_absolute_url()
    event.audience = Audience.objects.create(campaign=world.campaign, masters=False)
    event.audience.readers.add(player.member)
    secret = store_picture(event, clean_image(plain())).get_absolute_url()
    clients = [player.client, rival.client, signed_in(world.outsider), Client()]
    assert [client.get(public).status_code for client in clients] == [200, 200, 404, 302]
    kept = {"If-None-Match": player.client.get(secret)["ETag"]}
    assert [client.get(secret, headers=kept).status_code for client in clients] == [304, 404, 404, 302]


def test_ninety_nine_fleets_in_a_row_have_different_signal_flags():
    assert len({signal_flag(fleet_id) for fleet_id in range(40, 139)}) == 99
