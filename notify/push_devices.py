"""The devices that get a person's pushes, and their choices about them. A device lasts as long as its sign-in."""

from collections.abc import Collection
from typing import Any

import httpx
from django import forms
from django.contrib import messages
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.passwords import ON_KEYS_REVOKED, ON_SESSION_RENEWED
from campaign.kinds import NoticeReason
from campaign.models import User
from notify import web_push
from notify.models import PUSH_KEY_CHARACTERS, PushDevice, Subscription
from notify.outgoing import URL_CHARACTERS, checked_url
from rules import Refusal
from web.forms import Form
from web.pages import posted_id, user_of

MOST_DEVICES = 10
_OFFER_DISMISSED = "push_offer_dismissed"
# Marks in a User-Agent header, and the names that they stand for. The first match counts.
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows")} | {
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet"} | {
    name: name for name in ("Firefox", "Chrome", "Safari")
}


def is_signed_in(device: PushDevice) -> bool:
    """Whether the sign-in under which the device subscribed still stands. A new password ends it too."""
    session = Session.objects.filter(pk=device.session_key, expire_date__gt=timezone.now())
    return device.user.is_active and device.password_mark == device.user.get_session_auth_hash() and session.exists()


def devices_of(user: User) -> list[PushDevice]:
    return list(filter(is_signed_in, PushDevice.objects.filter(user=user).select_related("user")))


def forget_signed_out(devices: QuerySet[PushDevice]) -> None:
    for device in devices.select_related("user"):
        if not is_signed_in(device):
            PushDevice.objects.filter(pk=device.pk, session_key=device.session_key).delete()


def _this_device(request: HttpRequest) -> QuerySet[PushDevice]:
    return PushDevice.objects.filter(session_key=request.session.session_key or "")


@receiver(user_logged_out)
def _forget_on_sign_out(request: HttpRequest, **_others: Any) -> None:
    _this_device(request).delete()


def _forget_all(user: User, _own_address_mark: str) -> None:
    PushDevice.objects.filter(user=user).delete()


def _follow_session(request: HttpRequest, old_key: str) -> None:
    """Keep the device on which the password was changed, if it was not revoked. The others are signed out."""
    user = user_of(request)
    renewed = {"session_key": request.session.session_key, "password_mark": user.get_session_auth_hash()}
    PushDevice.objects.filter(session_key=old_key).update(**renewed)
    forget_signed_out(PushDevice.objects.filter(user=user))
    request.session.pop(_OFFER_DISMISSED, None)


ON_KEYS_REVOKED.append(_forget_all)
ON_SESSION_RENEWED.append(_follow_session)


def _device_name(user_agent: str) -> str:
    names = (next((name for mark, name in known.items() if mark in user_agent), "") for known in (_SYSTEMS, _BROWSERS))
    return " · ".join(filter(None, names))


def _checked_endpoint(endpoint: str) -> str:
    try:
        endpoint = checked_url(endpoint)
    except Refusal:
        raise web_push.bad_subscription() from None
    # A token cannot be signed for a bare IPv6 address.
    if ":" in httpx.URL(endpoint).host:
        raise web_push.bad_subscription()
    return endpoint


@transaction.atomic
def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> None:
    """Push to the browser that sent this request, in place of any subscription that it had."""
    if not web_push.is_available():
        raise Refusal("no_push", _("Browsers take notices only from a site with HTTPS, and this site has none."))
    endpoint = _checked_endpoint(endpoint)
    web_push.require_sound_keys(p256dh, auth)
    # The lock makes one person's requests take turns, so that two cannot both take the last place.
    user = User.objects.select_for_update(no_key=True).get(pk=user_of(request).pk)
    session_key = request.session.session_key
    forget_signed_out(PushDevice.objects.filter(user=user))
    others = PushDevice.objects.exclude(session_key=session_key or "")
    others.filter(endpoint=endpoint).delete()
    if others.filter(user=user).count() >= MOST_DEVICES:
        message = _("Notices go to at most %(limit)s devices. Remove one under Notification settings first.")
        raise Refusal("too_many_devices", message, limit=MOST_DEVICES)
    subscription = {"endpoint": endpoint, "service": web_push.origin_of(endpoint), "p256dh": p256dh, "auth": auth}
    owner = {"user": user, "password_mark": user_of(request).get_session_auth_hash()}
    browser = {"name": _device_name(request.headers.get("User-Agent", "")), "language": translation.get_language()}
    afresh = {"failures": 0, "retry_at": timezone.now(), "tried_at": None, "status": None, "fault": None}
    PushDevice.objects.update_or_create(
        session_key=session_key, defaults={**subscription, **owner, **browser, **afresh}
    )


def choose_pushes(user: User, *, muted: Collection[NoticeReason] = (), quiet: tuple[int, int] | None = None) -> None:
    """Set what is not pushed, and the hours from and until which pushes wait."""
    quiet_from, quiet_until = quiet or (None, None)
    choices = {"push_muted": sorted(muted), "quiet_from": quiet_from, "quiet_until": quiet_until}
    Subscription.objects.update_or_create(user=user, defaults=choices)


def _hour_field(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[(hour, f"{hour}:00") for hour in range(24)])


class PushChoicesForm(Form):
    pushed = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    has_quiet_hours = forms.BooleanField(label=gettext_lazy("Hold notices back during quiet hours"), required=False)
    quiet_from = _hour_field(gettext_lazy("Quiet from"))
    quiet_until = _hour_field(gettext_lazy("Quiet until"))

    def __init__(self, data: QueryDict | None, subscription: Subscription) -> None:
        is_set = subscription.quiet_from is not None
        initial = {
            "pushed": [reason for reason in NoticeReason if reason not in subscription.not_pushed],
            "has_quiet_hours": is_set,
            "quiet_from": subscription.quiet_from if is_set else 23,
            "quiet_until": subscription.quiet_until if is_set else 7,
        }
        super().__init__(data, initial=initial)
        self.limit("pushed", [(reason.value, reason.label) for reason in NoticeReason])

    def clean_quiet_until(self) -> int:
        data = self.cleaned_data
        if data["has_quiet_hours"] and data["quiet_until"] == data.get("quiet_from"):
            raise forms.ValidationError(_("Quiet hours must end at another hour than they begin."))
        return int(data["quiet_until"])

    def submit(self, user: User) -> str:
        data = self.cleaned_data
        quiet = (data["quiet_from"], data["quiet_until"]) if data["has_quiet_hours"] else None
        choose_pushes(user, muted=[reason for reason in NoticeReason if reason not in data["pushed"]], quiet=quiet)
        return str(_("Your choices were saved."))


class _SubscriptionForm(Form):
    endpoint = forms.CharField(max_length=URL_CHARACTERS)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]+=*\Z", max_length=PUSH_KEY_CHARACTERS)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]+=*\Z", max_length=PUSH_KEY_CHARACTERS)


def push_switch(request: HttpRequest) -> dict[str, Any]:
    """Return what `notify/push_switch.html` needs to show the button, or to say why there is none."""
    if not web_push.is_available():
        return {"is_available": False}
    device = _this_device(request).first()
    return {"is_available": True, "key": web_push.public_key(), "device": device}


def push_offer(request: HttpRequest) -> dict[str, Any] | None:
    """Return the switch for the inbox, until it is dismissed. Without HTTPS only the site's owner gets it."""
    if request.session.get(_OFFER_DISMISSED) or not (web_push.is_available() or user_of(request).is_superuser):
        return None
    return push_switch(request)


def push_subscription(request: HttpRequest) -> HttpResponse:
    """Take a browser's subscription. A GET gives the service worker what it needs to renew one."""
    if request.method != "POST":
        return JsonResponse(
            {"is_on": _this_device(request).exists(), "key": web_push.public_key(), "csrf": get_token(request)}
        )
    form = _SubscriptionForm(request.POST)
    try:
        if not form.is_valid():
            raise web_push.bad_subscription()
        subscribe(request, **form.cleaned_data)
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=422)
    return JsonResponse({"is_on": True})


def push_buttons(request: HttpRequest) -> HttpResponse:
    """Test a device, remove one, or dismiss the inbox's offer."""
    if "dismiss" in request.POST:
        request.session[_OFFER_DISMISSED] = True
        return redirect("inbox")
    own = PushDevice.objects.filter(user=user_of(request))
    if "test" in request.POST:
        if own.filter(pk=posted_id(request, "test")).update(wants_test=True, retry_at=timezone.now()):
            messages.success(request, _("A test is on its way. It should arrive within a few seconds."))
        else:
            messages.error(request, _("That device no longer gets notices."))
    elif "remove" in request.POST:
        removed = own.filter(pk=posted_id(request, "remove"))
        if removed.filter(session_key=request.session.session_key or "").exists():
            request.session[_OFFER_DISMISSED] = True
        removed.delete()
        messages.success(request, _("That device no longer gets notices."))
    return redirect("notifications")
