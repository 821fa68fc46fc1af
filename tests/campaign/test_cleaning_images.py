import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from campaign.pictures import LARGEST_FILE, clean_image
from rules import Refusal
from tests.images import BLUE, RED, plain, png_claiming, saved

SCRIPT = b"<script>alert(1)</script>"


def cleaned(upload, **options):
    return Image.open(BytesIO(clean_image(upload, **options).content))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *[("RGB", kind) for kind in ("PNG", "JPEG", "GIF", "WEBP")],
        ("CMYK", "JPEG"),
        ("P", "PNG"),
        ("RGBA", "PNG"),
    ],
)
def test_every_usual_file_becomes_a_webp_of_the_same_picture(mode, kind):
    image = cleaned(saved(Image.new("RGB", (60, 40), RED).convert(mode), kind))
    assert (image.format, image.size) == ("WEBP", (60, 40))
    assert image.getpixel((30, 20))[:3] == near(RED)


def test_sixteen_bit_grey_stays_grey():
    assert cleaned(saved(Image.new("I;16", (8, 8), 0x8000))).getpixel((4, 4)) == near((128, 128, 128))


def test_transparency_is_kept():
    assert cleaned(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)))).getpixel((4, 4))[3] == 0


def test_a_large_image_is_scaled_down_and_a_small_one_is_not_blown_up():
    assert cleaned(plain("JPEG", (900, 600)), longest_side=300).size == (300, 200)
    assert cleaned(plain(size=(65_535, 1)), longest_side=300).size == (300, 1)
    assert cleaned(plain(size=(9, 6)), longest_side=300).size == (9, 6)


def test_a_phones_photo_is_turned_upright_and_forgets_where_it_was_taken():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    upload = plain("JPEG", exif=exif)
    assert Image.open(BytesIO(upload)).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    image = cleaned(upload)
    assert (image.size, dict(image.getexif())) == ((40, 60), {})


def test_only_the_first_frame_of_an_animation_is_kept():
    image = cleaned(plain("GIF", save_all=True, append_images=[Image.new("RGB", (60, 40), BLUE)]))
    assert (image.n_frames, image.getpixel((1, 1))[:3]) == (1, near(RED))


def test_nothing_hidden_in_or_after_an_image_survives():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SCRIPT.decode())
    for upload in (plain(pnginfo=notes), plain("GIF") + SCRIPT, plain("WEBP", xmp=SCRIPT, icc_profile=SCRIPT)):
        assert SCRIPT in upload
        assert SCRIPT not in clean_image(upload).content


@pytest.mark.parametrize(
    ("upload", "code"),
    [
        pytest.param(b"", "not_an_image", id="empty"),
        pytest.param(b'<svg xmlns="http://www.w3.org/2000/svg">' + SCRIPT + b"</svg>", "not_an_image", id="svg"),
        pytest.param(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not_an_image", id="postscript"),
        pytest.param(plain("TIFF"), "not_an_image", id="tiff"),
        pytest.param(plain()[:-40], "image_damaged", id="cut short"),
        pytest.param(png_claiming(5001, 5000), "image_too_many_pixels", id="just too many pixels"),
        pytest.param(png_claiming(60_000, 60_000), "image_too_many_pixels", id="bomb"),
        pytest.param(png_claiming(25_000_000, 1), "image_too_many_pixels", id="strip"),
    ],
)
def test_what_is_not_a_sound_image_is_refused_with_the_cause(upload, code, refused):
    with refused(code):
        clean_image(upload)


def test_the_size_limit_is_exact(refused):
    upload = plain().ljust(LARGEST_FILE, b"\0")
    assert clean_image(upload).width == 60
    with refused("image_too_large"):
        clean_image(upload + b"\0")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_corrupted_file_is_cleaned_or_refused_and_never_crashes(kind):
    chance, sound, outcomes = random.Random(3), plain(kind), set()
    for _ in range(40):
        upload = bytearray(sound)
        upload[chance.randrange(len(upload))] ^= 1 << chance.randrange(8)
        try:
            outcomes.add(cleaned(bytes(upload), longest_side=40).format)
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert "WEBP" in outcomes
    assert outcomes <= {"WEBP", "not_an_image", "image_damaged", "image_too_many_pixels"}
