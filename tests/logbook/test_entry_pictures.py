import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Picture
from forum.models import Attachment
from tests import images
from tests.cast import TWO_BOATS
from tests.pages.reading import open_page


@pytest.fixture(autouse=True)
def _own_media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def send(person, button, text, file=None, alt="入江の写生"):
    form = open_page(person.client, person.voyage.get_absolute_url()).form(button)
    upload = SimpleUploadedFile("cove.png", file or images.plain())
    return form.fill({"text": text, "image0": upload, "alt0": alt}).send()


def test_the_first_entry_and_later_ones_take_pictures(player):
    player.open()

    send(player, "Set sail", TWO_BOATS + "【島を探索する】", alt="島影")
    page = send(player, "Post the entry", "【入江を探索する】")

    assert [image["alt"] for image in page.root.all("img") if image["alt"]] == ["島影", "入江の写生"]
    assert [each.post for each in Attachment.objects.order_by("pk")] == [action.post for action in player.actions]


@pytest.mark.parametrize(
    ("wrong", "cause"), [({"file": b"not a picture"}, "PNG"), ({"alt": "長" * 301}, "at most 300")]
)
def test_a_bad_picture_stops_the_entry_and_keeps_its_text(player, wrong, cause):
    player.sail()

    page = send(player, "Post the entry", "【入江を探索する】", **wrong)

    assert cause in page.root.text
    assert "【入江を探索する】" in page.boxes
    assert (len(player.actions), Picture.objects.count()) == (1, 0)
