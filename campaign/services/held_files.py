"""Holding an upload until its form is sent again. A page cannot fill a file field, so it names the held file."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaign.models import HeldFile, User

HELD_FOR = timedelta(days=3)
# A second click on the send button still finds the file, and so is known as a repeat.
_AFTER_SENDING = timedelta(minutes=10)


def hold_file(user: User, name: str, content: bytes) -> str:
    """Keep a file and return its digest. A person has room for two of the largest requests; older files give way."""
    digest = hashlib.sha256(content).hexdigest()
    renewed = {"name": name, "until": timezone.now() + HELD_FOR}
    with transaction.atomic():
        new = {"size": len(content), "content": content, **renewed}
        HeldFile.objects.update_or_create(user=user, digest=digest, defaults=renewed, create_defaults=new)
        room = 2 * settings.LARGEST_REQUEST
        for pk, size in list(HeldFile.objects.filter(user=user).order_by("-until").values_list("pk", "size")):
            if (room := room - size) < 0:
                HeldFile.objects.filter(pk=pk).delete()
    return digest


def release_files(user: User, digests: Iterable[str]) -> None:
    """Their form has been carried out."""
    HeldFile.objects.filter(user=user, digest__in=digests).update(until=timezone.now() + _AFTER_SENDING)


def drop_expired_files() -> None:
    HeldFile.objects.filter(until__lt=timezone.now()).delete()
