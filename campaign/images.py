"""Cleaning an uploaded image. Only its pixels are kept: whatever else the file held is never stored or served."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO

import pillow_heif
import pyvips
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, JpegImagePlugin, UnidentifiedImageError

from campaign import large_avif
from rules import Refusal

MEGABYTES, MEGAPIXELS = 25, 50
LARGEST_FILE = MEGABYTES * 2**20
# Shrinking stops at whichever of these sides is reached first, so a long screenshot stays readable.
LONG_SIDE, SHORT_SIDE = 1600, 1024
# What is stored is no larger than this. The side is the most that WebP allows.
MOST_STORED_PIXELS, LONGEST_STORED_SIDE = 12_000_000, 16_383
# The most that a JPEG can have.
_LONGEST_UPLOADED_SIDE = 65_535
_FORMATS = ["JPEG", "PNG", "GIF", "AVIF", "HEIF", "WEBP"]
# Lower limits for two kinds of image whose decoder holds many bytes for each pixel.
_PROGRESSIVE_MEGAPIXELS, _RARE_AVIF_MEGAPIXELS = 30, 16
# A JPEG or a HEIC may hold several images too, but those are previews and depth maps.
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
ANIMATION_MEGAPIXELS, _MOST_FRAMES = 4, 1000
# Over all of an animation's frames: those that are read take time, and those that are stored take memory.
_MOST_PIXELS_READ, _MOST_PIXELS_OF_FRAMES = 300_000_000, 30_000_000
_BAND_PIXELS = 2_000_000
# The largest image takes 280 MB to decode, from a file of a few kilobytes.
_ONE_AT_A_TIME = threading.Lock()

pillow_heif.register_heif_opener()
# No upload is read twice, so a cache would only hold memory.
pyvips.cache_set_max(0)

Size = tuple[int, int]


@dataclass(frozen=True)
class CleanImage:
    """What `clean_image` made of an upload. Writes take this, so that no decoding happens under the lock."""

    content: bytes = field(repr=False)
    width: int
    height: int


def clean_image(upload: bytes, *, longest_side: int = LONGEST_STORED_SIDE) -> CleanImage:
    """Judge a file by its content, scale it down, turn it upright and encode it afresh, as WebP."""
    if len(upload) > LARGEST_FILE:
        raise too_large()
    try:
        with _ONE_AT_A_TIME:
            frames = _read_frames(upload, longest_side)
            return _encode(frames)
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("not_an_image", _("This file is not a JPEG, HEIC, AVIF, PNG, GIF or WebP image.")) from None
    except Exception as error:  # Decoders report damage with many kinds of exception.
        raise Refusal("image_damaged", _("This image is damaged or cut short. Save it again, and retry.")) from error


def too_large() -> Refusal:
    return Refusal("image_too_large", _("An image can be at most %(limit)s MB."), limit=MEGABYTES)


def _too_many_pixels(limit: int) -> Refusal:
    message = _("An image of this kind can have at most %(limit)s megapixels, and %(side)s pixels on a side.")
    return Refusal("image_too_many_pixels", message, limit=limit, side=_LONGEST_UPLOADED_SIDE)


def _read_frames(upload: bytes, longest_side: int) -> list[Image.Image]:
    """The frames at the size at which they are stored. A still image has one."""
    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        count = getattr(opened, "n_frames", 1) if opened.format in _ANIMATED_FORMATS else 1
        is_large_avif = count == 1 and large_avif.can_shrink(opened, upload)
        _require_within_limits(opened, count, MEGAPIXELS if is_large_avif else _megapixels_for_pillow(opened))
        size = _stored_size(opened.size, longest_side, min(MOST_STORED_PIXELS, _MOST_PIXELS_OF_FRAMES // count))
        if opened.format == "HEIF":
            return [_in_srgb(_shrink_heif(upload, size), opened.info.get("icc_profile"))]
        # A JPEG can be decoded straight to a fraction of its size.
        opened.draft(None, size)
        if count > 1:
            frames = [_shrink_frame(frame, size) for frame in ImageSequence.Iterator(opened)]
        elif opened.format == "WEBP":
            frames = [_in_srgb(_shrink_webp(upload, size), opened.info.get("icc_profile"))]
        elif is_large_avif:
            frames = [_in_srgb(large_avif.shrink(upload, size), opened.info.get("icc_profile"))]
        else:
            frames = [_shrink_frame(opened, size)]
        orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
        opened.close()
    for frame in frames:
        frame.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(frame, in_place=True)
    return frames


def _megapixels_for_pillow(opened: Image.Image) -> int:
    """Return how many megapixels of this kind Pillow decodes in under 300 MB."""
    if opened.format == "AVIF":
        return _RARE_AVIF_MEGAPIXELS
    # A progressive JPEG is held whole while it is decoded, which only the usual 4:2:0 sampling makes small.
    is_held_large = opened.info.get("progressive") and JpegImagePlugin.get_sampling(opened) != 2
    return _PROGRESSIVE_MEGAPIXELS if is_held_large else MEGAPIXELS


def _require_within_limits(opened: Image.Image, frames: int, limit: int) -> None:
    pixels = opened.width * opened.height
    if frames > 1 and pixels > ANIMATION_MEGAPIXELS * 2**20:
        message = _("This animation is too large. A frame can have at most %(limit)s megapixels.")
        raise Refusal("image_too_many_pixels", message, limit=ANIMATION_MEGAPIXELS)
    # A phone's "50 megapixels" may be 8192 by 6144.
    if pixels > limit * 2**20 or max(opened.size) > _LONGEST_UPLOADED_SIDE:
        raise _too_many_pixels(limit)
    if frames > (most := min(_MOST_FRAMES, _MOST_PIXELS_READ // pixels)):
        raise Refusal(
            "animation_too_long", _("An animation of this size can have at most %(limit)s frames."), limit=most
        )


def _stored_size(size: Size, longest_side: int, most_pixels: int) -> Size:
    readable = max(LONG_SIDE / max(size), SHORT_SIDE / min(size))
    scale = min(1, readable, longest_side / max(size), math.sqrt(most_pixels / math.prod(size)))
    # Rounding down keeps to the limits. The small term stops 1600 from coming out as 1599.
    width, height = (max(1, int(side * scale + 1e-6)) for side in size)
    return width, height


def _shrink_frame(frame: Image.Image, size: Size) -> Image.Image:
    shrunk = _shrink(lambda top, bottom: frame.crop((0, top, frame.width, bottom)), frame.size, size)
    # Browsers show a frame of 10 ms or less for 100. A GIF that does not say how often it plays does so once.
    duration = frame.info.get("duration", 0)
    loop = frame.info.get("loop", 1 if frame.format == "GIF" else 0)
    shrunk.info = {"duration": round(duration) if duration > 10 else 100, "loop": loop}
    return _in_srgb(shrunk, frame.info.get("icc_profile"))


def _shrink_heif(upload: bytes, size: Size) -> Image.Image:
    """Shrink a HEIF from its decoder's rows, which are upright already. A copy in Pillow would take 200 MB more."""
    heif = pillow_heif.open_heif(BytesIO(upload))
    data, stride = heif.data, heif.stride

    def rows(top: int, bottom: int) -> Image.Image:
        band = bytes(data[top * stride : bottom * stride])
        return Image.frombytes(heif.mode, (heif.size[0], bottom - top), band, "raw", heif.mode, stride)

    return _shrink(rows, heif.size, size)


def _shrink_webp(upload: bytes, size: Size) -> Image.Image:
    """Shrink a still WebP while it is decoded. Pillow would hold four copies of it at full size."""
    shrunk = pyvips.Image.thumbnail_buffer(upload, size[0], height=size[1], size="force", no_rotate=True)
    return Image.frombytes("RGBA" if shrunk.hasalpha() else "RGB", size, shrunk.write_to_memory())


def _shrink(rows: Callable[[int, int], Image.Image], whole: Size, size: Size) -> Image.Image:
    """Resize a band at a time, since converting or resizing all of a large image makes copies of all of it."""
    shrunk = Image.new(_in_colour(rows(0, 1)).mode, size)
    scale = whole[1] / size[1]
    step = max(1, int(_BAND_PIXELS / whole[0] / scale))
    # As far as the filter reaches, so that no seam shows.
    margin = math.ceil(3 * scale)
    for start in range(0, size[1], step):
        end = min(start + step, size[1])
        top, bottom = max(0, int(start * scale) - margin), min(whole[1], int(end * scale) + margin)
        box = (0, start * scale - top, whole[0], min(end * scale, bottom) - top)
        band = _in_colour(rows(top, bottom)).resize((size[0], end - start), Image.Resampling.LANCZOS, box)
        shrunk.paste(band, (0, start))
    return shrunk


def _in_colour(image: Image.Image) -> Image.Image:
    # Converting 16-bit grey would clip it to white.
    image = image.point(lambda level: level / 257) if image.mode.startswith("I") else image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in a wider range of colours, which look dull once their profile is dropped."""
    if profile:
        # A profile for grey or for print no longer fits these pixels.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return image


def _encode(frames: list[Image.Image]) -> CleanImage:
    first, *rest = frames
    encoded = BytesIO()
    timing = {"duration": [frame.info["duration"] for frame in frames], "loop": first.info["loop"]} if rest else {}
    first.save(encoded, "WEBP", quality=88, save_all=bool(rest), append_images=rest, **timing)
    if encoded.tell() > LARGEST_FILE:
        raise too_large()
    return CleanImage(encoded.getvalue(), first.width, first.height)
