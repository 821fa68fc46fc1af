"""Uploaded images. Only their pixels are kept: whatever else a file held is never stored or served."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import BytesIO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from campaign.disk import is_from_full_disk
from campaign.models import Event, Picture
from campaign.outages import is_outage
from rules import Refusal

MEGABYTES, MEGAPIXELS = 5, 25
LARGEST_FILE = MEGABYTES * 1024 * 1024
CONTENT_TYPE = "image/webp"
# The most that a JPEG can have. Scaling down a strip of millions of pixels would take gigabytes.
_LONGEST_UPLOADED_SIDE = 65_535
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
# The largest image takes 400 MB to decode, from a file of a few kilobytes.
_ONE_AT_A_TIME = threading.Lock()
_new_files: ContextVar[list[str]] = ContextVar("new_picture_files")


@dataclass(frozen=True)
class CleanImage:
    """What `clean_image` made of an upload. Writes take this, so that no decoding happens under the lock."""

    content: bytes = field(repr=False)
    width: int
    height: int


def clean_image(upload: bytes, *, longest_side: int = 1600) -> CleanImage:
    """Judge a file by its content, turn it upright, scale it down and encode it afresh."""
    if len(upload) > LARGEST_FILE:
        raise Refusal("image_too_large", _("An image can be at most %(limit)s MB."), limit=MEGABYTES)
    try:
        with _ONE_AT_A_TIME, Image.open(BytesIO(upload), formats=_FORMATS) as opened:
            if opened.width * opened.height > MEGAPIXELS * 1_000_000 or max(opened.size) > _LONGEST_UPLOADED_SIDE:
                raise Image.DecompressionBombError
            image = _pixels_of(opened, longest_side)
            opened.close()
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = _("An image can have at most %(limit)s megapixels, and %(side)s pixels on a side.")
        raise Refusal("image_too_many_pixels", message, limit=MEGAPIXELS, side=_LONGEST_UPLOADED_SIDE) from None
    except UnidentifiedImageError:
        raise Refusal("not_an_image", _("This file is not a PNG, JPEG, GIF or WebP image.")) from None
    except Exception as error:  # Pillow's decoders report damage with many kinds of exception.
        raise Refusal("image_damaged", _("This image is damaged or cut short. Save it again, and retry.")) from error
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=88)
    return CleanImage(encoded.getvalue(), image.width, image.height)


def store_picture(event: Event, image: CleanImage) -> Picture:
    """It is seen by whoever sees `event`. The file comes first, so no row is ever without one."""
    name = f"pictures/{event.campaign_id}/{secrets.token_hex(16)}.webp"
    _new_files.get([]).append(name)
    return Picture.objects.create(
        campaign_id=event.campaign_id,
        audience_id=event.audience_id,
        event=event,
        file=default_storage.save(name, ContentFile(image.content)),
        width=image.width,
        height=image.height,
    )


@contextmanager
def removing_files_on_failure() -> Iterator[None]:
    """Around a transaction: if it fails, the files that it stored, whole or in part, go with their rows."""
    names: list[str] = []
    previous = _new_files.set(names)
    try:
        yield
    except Exception as error:
        # After another kind of outage, the commit may yet turn out to have been made.
        if names and (is_from_full_disk(error) or not is_outage(error)):
            with suppress(DatabaseError, OSError):
                for name in set(names).difference(
                    Picture.objects.filter(file__in=names).values_list("file", flat=True)
                ):
                    default_storage.delete(name)
        raise
    finally:
        _new_files.reset(previous)


def discard_picture(picture: Picture) -> None:
    """The file goes only after the commit: a rollback brings the row back."""
    picture.delete()
    transaction.on_commit(lambda: default_storage.delete(picture.file), robust=True)


def _pixels_of(opened: Image.Image, longest_side: int) -> Image.Image:
    # A JPEG can be decoded straight to a fraction of its size.
    opened.draft(None, (longest_side * 2, longest_side * 2))
    ImageOps.exif_transpose(opened, in_place=True)
    # Converting 16-bit grey would clip it to white.
    image = opened.point(lambda level: level / 257) if opened.mode.startswith("I") else opened
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return Image.frombytes(image.mode, image.size, image.tobytes())
