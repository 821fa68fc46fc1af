"""Holding an upload until its form is sent again. A page cannot fill a file field, so it names the held file."""

import hashlib
import re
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
# A file is kept this long after its form succeeds, so that a double click is still recognised as a repeat.
_AFTER_SENDING = timedelta(minutes=10)
# The prefix of the hidden fields that name held files.
HELD = "held_"
# No form has this many file fields.
_MOST_FILES = 10
_DIGEST = re.compile(r"[0-9a-f]{64}")


def hold_upload(user: User, upload: "UploadedFile[bytes]") -> str:
    """Keep an upload and return its digest. A person's oldest files go once they exceed two of the largest requests."""
    upload.seek(0)
    content = upload.read()
    digest = hashlib.sha256(content).hexdigest()
    renewed = {"name": upload.name or "", "until": timezone.now() + HELD_FOR}
    with transaction.atomic():
        new = {"size": len(content), "content": content, **renewed}
        HeldFile.objects.update_or_create(user=user, digest=digest, defaults=renewed, create_defaults=new)
        room = 2 * settings.LARGEST_REQUEST
        for pk, size in list(HeldFile.objects.filter(user=user).order_by("-until").values_list("pk", "size")):
            if (room := room - size) < 0:
                HeldFile.objects.filter(pk=pk).delete()
    return digest


def fields_to_repeat(request: HttpRequest, owner: User | None) -> list[tuple[str, str]]:
    """Return what was posted, less the CSRF token, as hidden fields. Uploads are held for `owner`, or else lost."""
    fields = dict(request.POST.lists())
    fields.pop("csrfmiddlewaretoken", None)
    for field, upload in list(request.FILES.items())[:_MOST_FILES]:
        if owner and isinstance(upload, UploadedFile) and upload.size:
            fields[HELD + field] = [hold_upload(owner, upload)]
    return [(name, value) for name, values in fields.items() for value in values]


def release_held_files(request: HttpRequest) -> None:
    """Let the held files that this request named expire soon, because their form has been carried out."""
    if (digests := _digests_by_field(request).values()) and isinstance(request.user, User):
        HeldFile.objects.filter(user=request.user, digest__in=digests).update(until=timezone.now() + _AFTER_SENDING)


def _digests_by_field(request: HttpRequest) -> dict[str, str]:
    named = [(name, str(digest)) for name, digest in request.POST.items() if name.startswith(HELD)]
    return {name.removeprefix(HELD): digest for name, digest in named[:_MOST_FILES] if _DIGEST.fullmatch(digest)}


class ExpiredFile(SimpleUploadedFile):
    """An empty stand-in for a file that is no longer held, so that its form is refused and not sent without it."""

    def __init__(self) -> None:
        super().__init__("expired", b"")


class AttachHeldFiles(MiddlewareMixin):
    """Put the held files that a form names back into `request.FILES`."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # A preview shows no image, and the API reads its own body.
        is_a_form = request.method == "POST" and "HX-Request" not in request.headers and not is_for_the_api(request)
        if not is_a_form or not isinstance(request.user, User):
            return
        for field, digest in _digests_by_field(request).items():
            if field in request.FILES:
                continue
            if held := HeldFile.objects.filter(user=request.user, digest=digest).first():
                request.FILES[field] = SimpleUploadedFile(held.name, bytes(held.content))
            elif not spent_keys(request.user, request.POST.getlist("key")):
                # The file has expired. That is no error if the form was carried out already.
                request.FILES[field] = ExpiredFile()
