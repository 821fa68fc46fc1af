import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image


def image_at(address):
    return Image.open(BytesIO(Client().get(address).getvalue()))


@pytest.mark.parametrize(("language", "inbox"), [("ja", "受信箱"), ("en", "Inbox")])
def test_the_manifest_is_in_the_readers_language_though_it_is_fetched_without_cookies(player, language, inbox):
    player.user.language = language
    player.user.save()
    (address,) = re.findall(r'rel="manifest" href="(.+?)"', player.client.get("/inbox/").text)

    manifest = Client().get(address).json()

    assert (manifest["lang"], manifest["shortcuts"][0]["name"], manifest["display"]) == (language, inbox, "standalone")


def test_each_icon_has_its_stated_size_and_those_that_get_masked_are_opaque(db):
    icons = Client().get("/manifest.webmanifest?language=nonsense").json()["icons"]
    (apple,) = re.findall(r'rel="apple-touch-icon" href="(.+?)"', Client().get("/accounts/login/").text)

    assert [icon["sizes"] for icon in icons] == ["{}x{}".format(*image_at(icon["src"]).size) for icon in icons]
    (maskable,) = (icon["src"] for icon in icons if icon["purpose"] == "maskable")
    assert (image_at(maskable).mode, image_at(apple).mode, image_at(apple).size) == ("RGB", "RGB", (180, 180))


def test_the_worker_is_the_same_for_everyone_and_is_checked_at_each_use(player):
    address = "/service-worker.js?language=ja"
    response = player.client.get(address)

    assert response.content == Client().get(address).content
    assert "no-cache" in response["Cache-Control"]
    assert Client().get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304
