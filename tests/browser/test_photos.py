from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from campaign.images import LARGEST_FILE
from forum.models import Attachment
from tests.browser.pages import press, unfold
from tests.images import BLUE, RED, plain

CHOSEN = "document.querySelector('[name=image0]').files[0]"
QUICKLY = {"speed": 10, "method": 0, "compress_level": 1}


@pytest.fixture
def attach(cast_site, visit, player):
    page = visit(cast_site, "player")
    page.goto(player.found().port_thread.get_absolute_url())
    page.locator("textarea[name=text]").fill("見てください")
    unfold(page, "画像を添付")

    def choose(content, kind):
        page.set_input_files("[name=image0]", {"name": f"写真.{kind}", "mimeType": f"image/{kind}", "buffer": content})
        return page

    return choose


def stored(page):
    press(page, "コメントを投稿")
    expect(page.locator(".attachment img")).to_have_attribute("alt", "画像")
    return Image.open(BytesIO(page.request.get(Attachment.objects.get().picture.get_absolute_url()).body()))


def test_a_photo_too_large_to_send_is_shrunk_upright_in_the_browser_and_needs_no_description(attach):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    page = attach(plain("JPEG", (4000, 3000), exif=exif).ljust(LARGEST_FILE + 1, b"\0"), "jpeg")
    expect(page.locator("[data-detach]").first).to_be_visible()
    page.wait_for_function(f"() => {CHOSEN}.size < 100_000")

    image = stored(page)
    assert (image.size, image.getpixel((9, 9))) == ((1200, 1600), pytest.approx(RED, abs=12))


def test_a_heic_that_the_browser_cannot_read_goes_whole(attach):
    assert stored(attach(plain("HEIF"), "heic")).size == (60, 40)


def test_the_browser_does_not_flatten_an_animation(attach):
    moving = plain("GIF", (1920, 1080), save_all=True, append_images=[Image.new("RGB", (1920, 1080), BLUE)])
    page = attach(moving, "gif")
    page.wait_for_timeout(500)
    assert stored(page).n_frames == 2


@pytest.mark.parametrize(
    ("kind", "named"), [("GIF", "gif"), ("PNG", "png"), ("WEBP", "webp"), ("AVIF", "avif"), ("WEBP", "jpeg")]
)
def test_an_animation_with_large_frames_is_refused_and_not_flattened(attach, kind, named):
    size = (2100, 2100)
    page = attach(plain(kind, size, save_all=True, append_images=[Image.new("RGB", size, BLUE)], **QUICKLY), named)
    page.wait_for_timeout(500)
    press(page, "コメントを投稿")
    expect(page.get_by_text("このアニメーションは大きすぎます").first).to_be_visible()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF"])
def test_a_still_image_of_a_kind_that_can_move_is_shrunk(attach, kind):
    upload = plain(kind, (2100, 2100), xmp=b"<x/>", **QUICKLY)
    page = attach(upload, kind.lower())
    page.wait_for_function(f"() => {CHOSEN}.size !== {len(upload)}")
    assert page.evaluate(f"async () => (await createImageBitmap({CHOSEN})).width") == 1600
