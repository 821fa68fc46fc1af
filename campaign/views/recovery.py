"""A stale CSRF token or an expired sign-in hands the form back, ready to be sent again."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.contrib.auth.forms import AuthenticationForm
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

_SALT = "unsent form"
_MACHINERY = ("draft", "key", "nonce", "next", "unsent")


@dataclass(frozen=True)
class Unsent:
    """A form that did not get through. It travels in the sign-in page, so the server keeps nothing for strangers."""

    path: str
    fields: list[tuple[str, str]]

    @property
    def texts(self) -> list[str]:
        """What looks typed: ids, numbers and the values of choices are single ASCII words."""
        typed = (value for name, value in self.fields if name not in _MACHINERY)
        return [
            value for value in typed if not (value.isascii() and value.replace("_", "0").isalnum()) and value.strip()
        ]

    @property
    def sealed(self) -> str:
        return signing.dumps([self.path, self.fields], salt=_SALT, compress=True)


def unsent_in(request: HttpRequest) -> Unsent | None:
    try:
        return Unsent(*signing.loads(request.POST.get("unsent", ""), salt=_SALT))
    except signing.BadSignature:
        return None


def offer_to_resend(request: HttpRequest, unsent: Unsent, status: int = 200) -> HttpResponse:
    return render(request, "registration/resend.html", {"unsent": unsent}, status=status)


def sign_in_to_resend(request: HttpRequest) -> HttpResponse:
    context = {"form": AuthenticationForm(label_suffix=""), "unsent": _keep(request)}
    return render(request, "registration/login.html", context, status=403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Offering to resend what another site sent would be a forgery that needs only one click.
    source = request.headers.get("Origin") or request.headers.get("Referer") or ""
    if urlsplit(source).netloc != request.get_host():
        return render(request, "403.html", status=403)
    get_token(request)
    if not request.user.is_authenticated:
        return sign_in_to_resend(request)
    unsent = _keep(request)
    return offer_to_resend(request, unsent, 403) if unsent else render(request, "403.html", status=403)


def _keep(request: HttpRequest) -> Unsent | None:
    if any("password" in name for name in request.POST):
        return unsent_in(request)
    fields = [
        (name, value) for name, values in request.POST.lists() for value in values if name != "csrfmiddlewaretoken"
    ]
    return Unsent(request.get_full_path(), fields)
