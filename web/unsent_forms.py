"""Keeping a form that met a stale CSRF token or an expired sign-in, so that its writer can send it again."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.models import User
from web.held_files import HELD, fields_to_repeat

_SALT = "unsent form"
_UNTYPED_FIELDS = ("draft", "draft_place", "key", "nonce", "next", "unsent", "writer")


def writer_of(user: User) -> str:
    """Return the signed name of an account, which its forms carry. It can be trusted after the sign-in has expired.

    The date tells apart two people who had the same id, before and after a restore.
    """
    return signing.Signer(salt="writer").sign(f"{user.pk}-{user.date_joined.timestamp():.0f}")


def _user_named(writer: str) -> User | None:
    try:
        pk, _dash, _joined = signing.Signer(salt="writer").unsign(writer).partition("-")
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=pk, is_active=True).first()
    return user if user and writer_of(user) == writer else None


def is_deleted_writer(writer: str) -> bool:
    """Whether this is the signed name of an account that has been deleted."""
    try:
        pk, _dash, _joined = signing.Signer(salt="writer").unsign(writer).partition("-")
    except signing.BadSignature:
        return False
    return User.objects.filter(pk=pk, deleted_at__isnull=False).exists()


@dataclass(frozen=True)
class Unsent:
    """A form that did not get through. The sign-in page carries it, so the server stores nothing for strangers."""

    path: str
    fields: list[tuple[str, str]]
    # The names of its uploads: those that are held, and those that could not be.
    held: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        """The values that seem typed. Ids, numbers and choices are single ASCII words, and are left out."""
        typed = (value for name, value in self.fields if name not in _UNTYPED_FIELDS)
        return [
            value for value in typed if not (value.isascii() and value.replace("_", "0").isalnum()) and value.strip()
        ]

    @property
    def sealed(self) -> str:
        return signing.dumps([self.path, self.fields, self.held, self.lost], salt=_SALT, compress=True)

    def is_from_other_account(self, request: HttpRequest) -> bool:
        """Whether it was written under an account other than the one that is signed in."""
        return _user_named(dict(self.fields).get("writer", "")) not in (None, request.user)


def unsent_in(request: HttpRequest) -> Unsent | None:
    try:
        return Unsent(*signing.loads(request.POST.get("unsent", ""), salt=_SALT))
    except signing.BadSignature:
        return None


def offer_to_resend(request: HttpRequest, unsent: Unsent, status: int = 200) -> HttpResponse:
    if unsent.is_from_other_account(request):
        messages.warning(request, _("That form was written under another account, so it was not sent."))
        return redirect("home")
    return render(request, "registration/resend.html", {"unsent": unsent}, status=status)


def sign_in_to_resend(request: HttpRequest) -> HttpResponse:
    return _sign_in_page(request, _capture_form(request))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if origin := _origin_hidden_by_proxy(request):
        return render(request, "wrong_address.html", {"origin": origin, "unsent": _capture_form(request)}, status=403)
    # Offering to resend what another site sent would be a forgery that needs only one click.
    source = request.headers.get("Origin") or request.headers.get("Referer") or ""
    if urlsplit(source).netloc not in {request.get_host(), urlsplit(settings.SITE_URL).netloc} - {""}:
        return render(request, "403.html", status=403)
    get_token(request)
    unsent = _capture_form(request)
    if not request.user.is_authenticated or (unsent and unsent.is_from_other_account(request)):
        return _sign_in_page(request, unsent)
    return offer_to_resend(request, unsent, 403) if unsent else render(request, "403.html", status=403)


def _origin_hidden_by_proxy(request: HttpRequest) -> str:
    """Return the origin of a form from our own page that a misconfigured proxy made look foreign, or else ""."""
    origin, host = request.headers.get("Origin", ""), request.get_host()
    is_own = origin == f"https://{host}" or request.headers.get("Sec-Fetch-Site") == "same-origin"
    return origin if is_own and origin not in (f"{request.scheme}://{host}", settings.SITE_URL, "null") else ""


def _sign_in_page(request: HttpRequest, unsent: Unsent | None) -> HttpResponse:
    context = {"form": AuthenticationForm(label_suffix=""), "unsent": unsent, "has_people": User.objects.exists}
    return render(request, "registration/login.html", context, status=403)


def _capture_form(request: HttpRequest) -> Unsent | None:
    if any("password" in name for name in request.POST):
        return unsent_in(request)
    signed_in = request.user if isinstance(request.user, User) else None
    fields = fields_to_repeat(request, _user_named(request.POST.get("writer", "")) or signed_in)
    unsent = Unsent(request.get_full_path(), fields)
    for name, uploads in request.FILES.lists():
        (unsent.held if HELD + name in dict(fields) else unsent.lost).append(uploads[-1].name or name)
    return unsent
