import random
import struct
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageSequence, ImageStat, PngImagePlugin

from campaign import large_avif
from campaign.images import LARGEST_FILE, clean_image
from operations.archive.checks import is_as_stored
from rules import Refusal
from tests.images import BLUE, RED, plain, png_claiming, saved

KINDS = ["PNG", "JPEG", "GIF", "WEBP", "HEIF", "AVIF"]
SCRIPT = b"<script>alert(1)</script>"


def cleaned(upload, **options):
    return Image.open(BytesIO(clean_image(upload, **options).content))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *[("RGB", kind) for kind in KINDS],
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


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_transparency_is_kept(kind):
    assert cleaned(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), kind)).getpixel((4, 4))[3] == 0


def test_a_large_image_is_scaled_down_and_a_small_one_is_not_blown_up():
    assert cleaned(plain("JPEG", (900, 600)), longest_side=300).size == (300, 200)
    assert cleaned(plain(size=(65_535, 1)), longest_side=300).size == (300, 1)
    assert cleaned(plain(size=(9, 6)), longest_side=300).size == (9, 6)


@pytest.mark.parametrize(
    ("size", "stored"), [((901, 601), (300, 200)), ((16_383, 1), (300, 1)), ((3, 9000), (1, 300)), ((1, 1), (1, 1))]
)
def test_a_webp_of_any_shape_is_scaled_down(size, stored):
    image = cleaned(plain("WEBP", size), longest_side=300)
    assert (image.size, image.getpixel((0, 0))) == (stored, near(RED))


@pytest.mark.parametrize(
    ("size", "stored"),
    [
        ((4032, 3024), (1600, 1200)),
        ((1170, 2532), (1024, 2216)),
        ((750, 9000), (750, 9000)),
        ((500, 20_000), (409, 16_383)),
        ((5000, 1200), (4266, 1024)),
    ],
)
def test_a_long_screenshot_stays_wide_enough_to_read(size, stored):
    image = clean_image(saved(Image.new("L", size), "JPEG"))
    assert (image.width, image.height) == stored
    assert is_as_stored(image.content, stored)


def test_shrinking_in_bands_leaves_no_seam():
    stripes = Image.frombytes("L", (1, 3001), random.Random(1).randbytes(3001)).resize((3001, 3001))
    expected = stripes.resize((1600, 1600), Image.Resampling.LANCZOS)
    assert ImageChops.difference(cleaned(saved(stripes)).convert("L"), expected).getextrema()[1] < 16


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_FOR_BLUE = SRGB.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_colours_are_converted_from_the_photos_own_profile(kind):
    assert cleaned(plain(kind, icc_profile=RED_FOR_BLUE)).getpixel((1, 1)) == near(BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "AVIF", "WEBP", "PNG"])
def test_a_phones_photo_is_turned_upright_and_forgets_where_it_was_taken(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    upload = plain(kind, exif=exif.tobytes())
    assert Image.open(BytesIO(upload)).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    image = cleaned(upload)
    assert (image.size, dict(image.getexif())) == ((40, 60), {})


def animation(kind, size=(60, 40), **options):
    return plain(kind, size, save_all=True, append_images=[Image.new("RGB", size, BLUE)], **options)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frames_and_their_timing_also_in_an_archive(kind):
    image = clean_image(animation(kind, duration=[200, 500], loop=0), longest_side=30)
    frames = ImageSequence.Iterator(Image.open(BytesIO(image.content)))
    seen = [(frame.getpixel((1, 1))[:3], frame.info["duration"], frame.info["loop"]) for frame in frames]
    assert seen == [(near(RED), 200, 0), (near(BLUE), 500, 0)]
    assert is_as_stored(image.content, (30, 20))


def test_a_gif_that_plays_once_and_names_no_pace_is_shown_as_a_browser_shows_it():
    image = cleaned(animation("GIF"))
    image.load()
    assert (image.info["loop"], image.info["duration"]) == (1, 100)


@pytest.mark.parametrize("kind", ["MPO", "HEIF"])
def test_a_photos_extra_images_make_no_animation(kind):
    image = cleaned(animation(kind))
    assert (image.n_frames, image.getpixel((1, 1))[:3]) == (1, near(RED))


def test_an_animation_that_is_too_large_or_too_long_is_refused(refused):
    with refused("image_too_many_pixels"):
        clean_image(animation("GIF", (2100, 2100)))
    with refused("animation_too_long"):
        clean_image(
            plain(
                "GIF",
                (2, 2),
                save_all=True,
                append_images=[Image.new("RGB", (2, 2), each) for each in [BLUE, RED] * 500],
            )
        )


def gradients(mode="RGB"):
    down, round_ = Image.linear_gradient("L"), Image.radial_gradient("L")
    return Image.merge(mode, [down, round_, down.rotate(90), down][: len(mode)]).resize((150, 90))


def turned(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


@pytest.mark.parametrize(
    "options",
    [
        *({"subsampling": each} for each in ("4:0:0", "4:2:0", "4:2:2", "4:4:4")),
        *({"exif": turned(each)} for each in range(2, 9)),
        {"range": "limited"},
        {"icc_profile": RED_FOR_BLUE},
    ],
)
def test_a_large_avif_comes_out_as_a_small_one_does(options, monkeypatch):
    upload = saved(gradients(), "AVIF", speed=10, **options)
    small = cleaned(upload, longest_side=101)
    monkeypatch.setattr(large_avif, "SMALL_PIXELS", 0)
    assert large_avif.can_shrink(Image.open(BytesIO(upload)), upload)
    large = cleaned(upload, longest_side=101)
    assert large.size == small.size
    assert max(ImageStat.Stat(ImageChops.difference(large, small)).mean) < 3


def test_a_large_avif_that_ffmpeg_would_get_wrong_is_left_to_pillow(monkeypatch):
    ycgco = plain("AVIF").replace(b"nclx\0\1\0\x0d\0\6", b"nclx\0\1\0\x0d\0\x08")
    grid = Path(__file__).with_name("grid.avif").read_bytes()
    uploads = [saved(gradients("RGBA"), "AVIF", speed=10), animation("AVIF"), grid, ycgco]
    as_small = list(map(clean_image, uploads))
    monkeypatch.setattr(large_avif, "SMALL_PIXELS", 0)
    assert list(map(clean_image, uploads)) == as_small


def test_only_an_avif_that_ffmpeg_shrinks_has_the_higher_limit(monkeypatch, refused):
    monkeypatch.setattr(large_avif, "SMALL_PIXELS", 0)
    monkeypatch.setattr("campaign.images._RARE_AVIF_MEGAPIXELS", 0)
    assert clean_image(plain("AVIF")).width == 60
    with refused("image_too_many_pixels"):
        clean_image(saved(gradients("RGBA"), "AVIF", speed=10))


def test_a_large_avif_that_is_larger_than_it_states_is_refused(monkeypatch, refused):
    monkeypatch.setattr(large_avif, "SMALL_PIXELS", 0)
    stated, false = (b"ispe" + struct.pack(">III", 0, side, side) for side in (256, 16))
    with refused("image_damaged"):
        clean_image(plain("AVIF", (256, 256)).replace(stated, false))


MEASURE = """
import sys, django
django.setup()
from campaign import large_avif
from campaign.images import clean_image
peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024
upload, before = sys.stdin.buffer.read(), peak()
print(clean_image(upload).width, peak() - before)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("RGB", "WEBP"), ("RGB", "AVIF")])
def test_fifty_megapixels_take_under_300_megabytes(mode, kind):
    upload = saved(Image.new(mode, (8192, 6144)), kind, compress_level=1, method=0, speed=10)
    measured = subprocess.run([sys.executable, "-c", MEASURE], input=upload, capture_output=True, check=True)
    width, megabytes = map(int, measured.stdout.split())
    assert (width, megabytes < 300) == (1600, True)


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
        pytest.param(plain("WEBP")[:-20], "image_damaged", id="webp cut short"),
        pytest.param(plain("WEBP")[:20] + b"\xff" * 3 + plain("WEBP")[23:], "image_damaged", id="webp garbled"),
        pytest.param(png_claiming(8192, 6401), "image_too_many_pixels", id="just too many pixels"),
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


@pytest.mark.parametrize("kind", KINDS)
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
