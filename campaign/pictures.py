"""Storing and discarding the files of pictures."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, transaction

from campaign.images import CleanImage
from campaign.models import Event, Picture
from campaign.outages import is_from_full_disk, is_outage

CONTENT_TYPE = "image/webp"
_new_files: ContextVar[list[str]] = ContextVar("new_picture_files")


def store_picture(event: Event, image: CleanImage) -> Picture:
    """Store a picture for those who see `event`. The file is saved first, so that no row lacks its file."""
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
    """Wrap a transaction, and delete the files of the pictures that it stored if it fails."""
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
    """Delete a picture. Its file is deleted only after the commit, because a rollback would bring the row back."""
    picture.delete()
    transaction.on_commit(lambda: default_storage.delete(picture.file), robust=True)
