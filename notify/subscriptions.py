"""Each person's mail address and choices, the gathering of their notices into mail, and password reset mail."""

import unicodedata
from collections.abc import Collection
from datetime import date, timedelta
from secrets import compare_digest
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt

from accounts.passwords import ConfirmForm, password_field, reset_path
from campaign.kinds import NoticeReason
from campaign.members import memberships
from campaign.models import User
from notify.mail import ADDRESS_CHARACTERS, nudge, queue_mail, require_mail, subscription_of
from notify.models import Delivery, Mail, Notice, Subscription, new_secret
from notify.push_devices import PushChoicesForm, devices_of, push_switch
from rules import Refusal
from rules.text import fold_name
from web.forms import Form, TermChoiceField
from web.pages import page, posted, user_of

CONFIRM_WITHIN = timedelta(days=3)
CONFIRMATIONS_A_DAY = 5
BETWEEN_RESET_MAILS = timedelta(minutes=15)


def _locked_subscription(user: User) -> Subscription:
    return Subscription.objects.select_for_update().get_or_create(user=user)[0]


def _digest_day(subscription: Subscription) -> date:
    """Return the latest day on which the digest's hour has come, in the reader's time zone."""
    now = timezone.localtime(timezone=ZoneInfo(subscription.user.time_zone))
    return now.date() - timedelta(days=now.hour < subscription.digest_hour)


def _digest_is_due(subscription: Subscription) -> bool:
    return (subscription.digested_on or date.min) < _digest_day(subscription)


def _unmailed(subscription: Subscription) -> QuerySet[Notice]:
    unmailed = Notice.objects.filter(member__user=subscription.user, seen_at=None, mail=None)
    return unmailed.filter(created_at__gte=subscription.since).exclude(reason__in=subscription.muted)


@transaction.atomic
def choose_delivery(
    user: User, delivery: Delivery, *, muted: Collection[NoticeReason] = (), digest_hour: int = 8
) -> None:
    if delivery is not Delivery.SITE:
        require_mail()
    if digest_hour not in range(24):
        raise Refusal("bad_amount", _("Give a number from %(least)s to %(most)s."), least=0, most=23)
    subscription = _locked_subscription(user)
    if not subscription.wants_mail:
        subscription.since = timezone.now()
    subscription.delivery, subscription.muted, subscription.digest_hour = delivery, sorted(muted), digest_hour
    subscription.digested_on = max(_digest_day(subscription), subscription.digested_on or date.min)
    subscription.save()


@transaction.atomic
def ask_to_confirm(user: User, address: str) -> None:
    """Mail a confirmation link to a new address. The old address stays in use until the new one is confirmed."""
    subscription, now = _locked_subscription(user), timezone.now()
    if Mail.objects.filter(requested_by=user, created_at__gt=now - timedelta(days=1)).count() >= CONFIRMATIONS_A_DAY:
        message = _("At most %(limit)s confirmation mails are sent in a day. Try again tomorrow.")
        raise Refusal("too_many_confirmations", message, limit=CONFIRMATIONS_A_DAY)
    key = new_secret()
    # It goes to someone who may be a stranger, so it carries nothing that was typed.
    context = {"link": settings.SITE_URL + reverse("confirm_address", args=[key]), "days": CONFIRM_WITHIN.days}
    body = render_to_string("notify/confirm.txt", context)
    queue_mail(address, _("Confirm your address for Fleet Voyage"), body, requested_by=user)
    subscription.unconfirmed_address, subscription.confirmation_key = address, key
    subscription.confirmation_sent_at = now
    subscription.save()


@transaction.atomic
def confirm_address(user: User, key: str) -> None:
    subscription, now = _locked_subscription(user), timezone.now()
    sent_at = subscription.confirmation_sent_at
    if (
        not sent_at
        or now - sent_at > CONFIRM_WITHIN
        or not compare_digest(key.encode(), subscription.confirmation_key.encode())
    ):
        message = _("This link is used, expired or for another account. Ask for a new one.")
        raise Refusal("bad_confirmation", message)
    if not subscription.wants_mail:
        subscription.since = now
    subscription.address, subscription.unsubscribe_key = subscription.unconfirmed_address, new_secret()
    subscription.unconfirmed_address, subscription.confirmation_key, subscription.confirmation_sent_at = "", "", None
    subscription.save()


def forget_address(user: User) -> None:
    Subscription.objects.filter(user=user).update(
        address="", unconfirmed_address="", confirmation_key="", confirmation_sent_at=None, delivery=Delivery.SITE
    )


def gather_mail() -> None:
    """Make one mail for each person who has news and whose time for it has come."""
    if not settings.MAIL_ENABLED:
        return
    unmailed = Notice.objects.filter(
        member__user=OuterRef("user"), seen_at=None, mail=None, created_at__gte=OuterRef("since")
    )
    readers = Subscription.objects.exclude(address="").select_related("user")
    for subscription in readers.filter(Exists(unmailed), delivery=Delivery.AT_ONCE):
        if _unmailed(subscription).exists():
            _gather(subscription.user)
    for subscription in readers.filter(delivery=Delivery.DIGEST):
        if _digest_is_due(subscription):
            _gather(subscription.user)


@transaction.atomic
def _gather(user: User) -> None:
    subscription = _locked_subscription(user)
    if subscription.delivery is Delivery.DIGEST:
        if not _digest_is_due(subscription):
            return
        subscription.digested_on = _digest_day(subscription)
        subscription.save(update_fields=["digested_on"])
    if _unmailed(subscription).exists():
        _unmailed(subscription).update(mail=Mail.objects.create(subscription=subscription))
        transaction.on_commit(nudge)


def can_mail_reset_links() -> bool:
    """Whether mail is on and `SITE_URL` is set. Without it, a link would use the Host header, which can be forged."""
    return bool(settings.MAIL_ENABLED and settings.SITE_URL)


def _reserve_reset_mail(user: User) -> bool:
    """Return whether a link may be mailed now, and note the time. It is one statement, so a race sends one mail."""
    now = timezone.now()
    due = Q(reset_mailed_at=None) | Q(reset_mailed_at__lte=now - BETWEEN_RESET_MAILS)
    return bool(User.objects.filter(due, pk=user.pk, is_active=True).update(reset_mailed_at=now))


@transaction.atomic
def mail_reset_links(name_or_address: str) -> None:
    """Mail a reset link to each matching account's confirmed address. The caller learns nothing of who matched."""
    if not can_mail_reset_links():
        return
    typed = fold_name(name_or_address)
    for subscription in Subscription.objects.exclude(address="").select_related("user"):
        user, address = subscription.user, subscription.address
        if typed in (fold_name(user.username), fold_name(address)) and _reserve_reset_mail(user):
            with translation.override(user.language or translation.get_language()):
                body = _(
                    "To choose a new password for %(username)s, open this link within 24 hours. It works once.\n\n"
                    "%(link)s\n\nIf you did not ask for it, do nothing: your password stays as it is."
                ) % {"username": user.username, "link": settings.SITE_URL + reset_path(user, mailed_to=address)}
                queue_mail(address, _("Choose a new password"), body, requested_by=user)


class DeliveryForm(Form):
    delivery = TermChoiceField(Delivery, widget=forms.RadioSelect)
    digest_hour = forms.TypedChoiceField(
        label=gettext_lazy("Hour of the digest"), coerce=int, choices=[(hour, f"{hour}:00") for hour in range(24)]
    )
    mailed = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, subscription: Subscription) -> None:
        mailed = [reason for reason in NoticeReason if reason not in subscription.muted]
        initial = {"delivery": subscription.delivery, "digest_hour": subscription.digest_hour, "mailed": mailed}
        super().__init__(data, initial=initial)
        self.limit("mailed", [(reason.value, reason.label) for reason in NoticeReason])
        self.fields["digest_hour"].help_text = subscription.user.time_zone

    def submit(self, user: User) -> str:
        data = self.cleaned_data
        muted = [reason for reason in NoticeReason if reason not in data["mailed"]]
        choose_delivery(user, data["delivery"], muted=muted, digest_hour=data["digest_hour"])
        return str(_("Your choices were saved."))


class _AddressField(forms.EmailField):
    def to_python(self, value: Any) -> str | None:
        """Convert full-width characters, which a Japanese keyboard may type."""
        return super().to_python(unicodedata.normalize("NFKC", (value or "")[:1000]))


class AddressForm(ConfirmForm):
    """Asks for the password as well as the new address, because whoever has the address can reset the password."""

    address = _AddressField(label=gettext_lazy("Mail address"), widget=forms.EmailInput({"autocomplete": "email"}))
    password = password_field(gettext_lazy("Your password on this site"), "current-password")
    field_order = ["address"]

    def submit(self, user: User) -> str:
        ask_to_confirm(user, self.cleaned_data["address"])
        return str(_("A mail is on its way. Open the link in it to confirm the address."))


def notifications_page(request: HttpRequest) -> HttpResponse:
    user, asked = user_of(request), request.POST.get("do", "")
    if asked == "forget":
        forget_address(user)
        messages.success(request, _("Your address was removed."))
        return redirect("notifications")
    subscription = subscription_of(user)
    forms: dict[str, DeliveryForm | AddressForm | PushChoicesForm] = {
        "push": PushChoicesForm(request.POST if asked == "push" else None, subscription),
        "delivery": DeliveryForm(request.POST if asked == "delivery" else None, subscription),
        "address": AddressForm(request, is_sent=asked == "address"),
    }
    sent = forms.get(asked)
    if sent is not None and sent.is_valid():
        with sent.catching_refusal():
            messages.success(request, sent.submit(user))
            return redirect("notifications")
    context = {"forms": forms, "subscription": subscription, "sends_mail": settings.MAIL_ENABLED}
    context |= {"push": push_switch(request), "devices": devices_of(user)}
    return page(request, "notify/choices.html", {**context, "members": memberships(user)}, sent)


def confirm_address_page(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "notify/confirm.html", {"subscription": subscription_of(user_of(request))})
    try:
        confirm_address(user_of(request), key)
        messages.success(request, _("Your address is confirmed. Choose below what is mailed, and when."))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("notifications")


@csrf_exempt
@login_not_required
def unsubscribe_page(request: HttpRequest, key: str) -> HttpResponse:
    """Stop a person's mail on a POST, which by RFC 8058 has no cookie and gets no redirect. A GET changes nothing."""
    subscription = get_object_or_404(Subscription, unsubscribe_key=key)
    if request.method == "POST":
        Subscription.objects.filter(pk=subscription.pk).update(delivery=Delivery.SITE)
    return render(request, "notify/unsubscribe.html", {"done": request.method == "POST"})


class ForgottenForm(Form):
    account = forms.CharField(label=gettext_lazy("Username or mail address"), max_length=ADDRESS_CHARACTERS)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request))
    if form.is_valid():
        mail_reset_links(form.cleaned_data["account"])
        return redirect(f"{request.path}?sent=1")
    context = {"can_mail": can_mail_reset_links(), "sent": "sent" in request.GET}
    return page(request, "accounts/forgot_password.html", context, form)
