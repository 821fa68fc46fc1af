"""Uploads outlive a refusal, a question and an expired sign-in.

The page that hands a form back holds each upload, and carries `held_<field>=<digest>` in its place. When that page is
sent, `AttachHeldFiles` puts the file back in `request.FILES`, so that no form or view sees a difference.
"""

import re
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaign.api.problems import is_for_the_api
from campaign.models import HeldFile, User
from campaign.selectors.receipts import spent_keys
from campaign.services.held_files import hold_file, release_files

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
