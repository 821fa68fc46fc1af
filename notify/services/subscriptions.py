"""Each person's choices, and the gathering of their notices into mail."""

from collections.abc import Collection
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from campaign.models import User
from notify.kinds import Reason
from notify.models import Delivery, Mail, Notice, Subscription, new_secret
from notify.services.mail import nudge, queue_mail, require_mail
from rules import Refusal

CONFIRM_WITHIN = timedelta(days=3)
CONFIRMATIONS_A_DAY = 5


@transaction.atomic
def choose_delivery(user: User, delivery: Delivery, *, muted: Collection[Reason] = (), digest_hour: int = 8) -> None:
    if delivery is not Delivery.SITE:
        require_mail()
    if digest_hour not in range(24):
        raise Refusal("bad_amount", _("Give a number from %(least)s to %(most)s."), least=0, most=23)
    subscription = _held(user)
    if not subscription.wants_mail:
        subscription.since = timezone.now()
    subscription.delivery, subscription.muted, subscription.digest_hour = delivery, sorted(muted), digest_hour
    subscription.digested_on = max(_digest_day(subscription), subscription.digested_on or date.min)
    subscription.save()


@transaction.atomic
def ask_to_confirm(user: User, address: str) -> None:
    """The address that was confirmed before stays in use until this one is."""
    subscription, now = _held(user), timezone.now()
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
    subscription, now = _held(user), timezone.now()
    sent_at = subscription.confirmation_sent_at
    if not sent_at or now - sent_at > CONFIRM_WITHIN or not constant_time_compare(key, subscription.confirmation_key):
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


def unsubscribe(subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(delivery=Delivery.SITE)


def gather_mail() -> None:
    """Make one mail for each person who has news and whose time for it has come."""
    if not settings.MAIL_ENABLED:
        return
    untold = Notice.objects.filter(
        member__user=OuterRef("user"), seen_at=None, mail=None, created_at__gte=OuterRef("since")
    )
    readers = Subscription.objects.exclude(address="").select_related("user")
    for subscription in readers.filter(Exists(untold), delivery=Delivery.AT_ONCE):
        if _untold(subscription).exists():
            _gather(subscription.user)
    for subscription in readers.filter(delivery=Delivery.DIGEST):
        if _digest_is_due(subscription):
            _gather(subscription.user)


@transaction.atomic
def _gather(user: User) -> None:
    subscription = _held(user)
    if subscription.delivery is Delivery.DIGEST:
        if not _digest_is_due(subscription):
            return
        subscription.digested_on = _digest_day(subscription)
        subscription.save(update_fields=["digested_on"])
    if _untold(subscription).exists():
        _untold(subscription).update(mail=Mail.objects.create(subscription=subscription))
        transaction.on_commit(nudge)


def _untold(subscription: Subscription) -> QuerySet[Notice]:
    untold = Notice.objects.filter(member__user=subscription.user, seen_at=None, mail=None)
    return untold.filter(created_at__gte=subscription.since).exclude(reason__in=subscription.muted)


def _digest_is_due(subscription: Subscription) -> bool:
    return (subscription.digested_on or date.min) < _digest_day(subscription)


def _digest_day(subscription: Subscription) -> date:
    """The latest day on which the digest's hour has struck in the reader's zone."""
    now = timezone.localtime(timezone=ZoneInfo(subscription.user.time_zone))
    return now.date() - timedelta(days=now.hour < subscription.digest_hour)


def _held(user: User) -> Subscription:
    return Subscription.objects.select_for_update().get_or_create(user=user)[0]
