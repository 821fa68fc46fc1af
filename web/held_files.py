"""Holding an upload until its form is sent again. A page cannot fill a file field, so it names the held file."""

import hashlib
import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from campaign.models import HeldFile, User
from campaign.writing import spent_keys
from web.api.problems import is_for_the_api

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


HELD = "held_"
# More than any form has.
_MOST_FILES = 10
_DIGEST = re.compile(r"[0-9a-f]{64}")


class ExpiredFile(SimpleUploadedFile):
    """Stands for a file that is no longer held. It is empty, so its form is refused rather than sent without it."""

    def __init__(self) -> None:
        super().__init__("expired", b"")


class AttachHeldFiles(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # A preview shows no image, and the API reads its own body.
        is_a_form = request.method == "POST" and "HX-Request" not in request.headers and not is_for_the_api(request)
        if not is_a_form or not isinstance(request.user, User):
            return
        for field, digest in _named_in(request).items():
            if field in request.FILES:
                continue
            if held := HeldFile.objects.filter(user=request.user, digest=digest).first():
                request.FILES[field] = SimpleUploadedFile(held.name, bytes(held.content))
            elif not spent_keys(request.user, request.POST.getlist("key")):
                # A form that was carried out hears that instead.
                request.FILES[field] = ExpiredFile()


def hold_upload(user: User, upload: "UploadedFile[bytes]") -> str:
    upload.seek(0)
    return hold_file(user, upload.name or "", upload.read())


def fields_to_repeat(request: HttpRequest, owner: User | None) -> list[tuple[str, str]]:
    """All that was sent but the CSRF token, as hidden fields. Uploads are held for `owner`, or else lost."""
    fields = dict(request.POST.lists())
    fields.pop("csrfmiddlewaretoken", None)
    for field, upload in list(request.FILES.items())[:_MOST_FILES]:
        if owner and isinstance(upload, UploadedFile) and upload.size:
            fields[HELD + field] = [hold_upload(owner, upload)]
    return [(name, value) for name, values in fields.items() for value in values]


def release_held_files(request: HttpRequest) -> None:
    if (digests := _named_in(request).values()) and isinstance(request.user, User):
        release_files(request.user, digests)


def _named_in(request: HttpRequest) -> dict[str, str]:
    named = [(name, str(digest)) for name, digest in request.POST.items() if name.startswith(HELD)]
    return {name.removeprefix(HELD): digest for name, digest in named[:_MOST_FILES] if _DIGEST.fullmatch(digest)}
