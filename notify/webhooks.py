"""What a member does with their webhooks. None of it is game state, so it skips the lock and the log."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.passwords import ON_KEYS_REVOKED, address_mark
from administration.events import RESTORED
from campaign.kinds import EVENTS
from campaign.members import present_members, private_to
from campaign.models import Event, Member, User
from campaign.visibility import visible_to
from campaign.writing import Caller, require_key
from notify.mail import confirmed_address, queue_mail, subscription_of
from notify.models import (
    EVERY_KIND,
    DeliveryState,
    Format,
    Mail,
    Stop,
    Subscription,
    Webhook,
    WebhookDelivery,
    family_of,
)
from notify.outgoing import checked_url
from notify.subscriptions import forget_address
from notify.webhook_messages import DISCORD_HOST, DISCORD_PATH, DISCORD_USER_ID, PING
from rules import Refusal
from rules.text import fold, require_storable
from rules.typed import checked_name

MOST_WEBHOOKS = 10


@dataclass(frozen=True)
class Setup:
    url: str
    format: Format = Format.STANDARD
    name: str = ""
    kinds: Sequence[str] = (EVERY_KIND,)
    turns: bool = True
    with_secrets: bool = False
    discord_user_id: str = ""


def webhooks(viewer: Member) -> QuerySet[Webhook]:
    return Webhook.objects.filter(private_to(viewer, "member"))


def deliveries(viewer: Member) -> QuerySet[WebhookDelivery]:
    """Return the log of the viewer's webhooks, without the deliveries of events that they may no longer see."""
    shown = Exists(Event.objects.filter(visible_to(viewer), pk=OuterRef("event")))
    return WebhookDelivery.objects.filter(private_to(viewer, "webhook__member"), Q(event=None) | Q(shown))


def live_webhooks() -> QuerySet[Webhook]:
    found = Webhook.objects.filter(Q(member=None) | Q(member__left_at=None, member__user__is_active=True), stopped=None)
    return found.select_related("campaign", "member__campaign", "member__user")


def setup_of(webhook: Webhook) -> Setup:
    return Setup(**{field.name: getattr(webhook, field.name) for field in fields(Setup)})


def _lock_owner(caller: Caller, webhook: Webhook | None = None) -> Member:
    """Check that the caller may manage the webhook, and lock their member row so that their requests take turns."""
    own = Member.objects.select_for_update(no_key=True).filter(pk=caller.member.pk, left_at=None).first()
    if own is None or not caller.member.in_person or (webhook and webhook.member_id != own.pk):
        raise Refusal("owner_only", _("Webhooks are private to each member."))
    _require_scope(caller, own, with_secrets=bool(webhook and webhook.with_secrets))
    return own


def _require_scope(caller: Caller, member: Member, *, with_secrets: bool) -> None:
    if with_secrets and caller.plays_only and member.is_master:
        raise Refusal("scope_too_narrow", _("A token for playing cannot send a Master's secrets anywhere."))


def _require_on(webhook: Webhook) -> None:
    if not webhook.enabled:
        raise Refusal("webhook_off", _("This webhook is off. Turn it on first."))


def _checked_setup(setup: Setup, caller: Caller, member: Member) -> Setup:
    url, user_id = checked_url(setup.url), fold(setup.discord_user_id).strip()
    for text in (setup.name, *setup.kinds):
        require_storable(text)
    if DISCORD_HOST.fullmatch(urlsplit(url).hostname or ""):
        if setup.format is not Format.DISCORD:
            raise Refusal("discord_url", _("That URL is Discord's, so choose the Discord format."))
        if not DISCORD_PATH.fullmatch(urlsplit(url).path):
            message = _("That is not the URL of a Discord webhook, which has the form %(form)s.")
            raise Refusal("bad_discord_url", message, form="https://discord.com/api/webhooks/ID/TOKEN")
    if user_id and not DISCORD_USER_ID.fullmatch(user_id):
        raise Refusal("bad_discord_user_id", _("A Discord user ID is a number of 17 to 19 digits, not a name."))
    if unknown := sorted(set(setup.kinds) - {EVERY_KIND, *EVENTS, *map(family_of, EVENTS)}):
        raise Refusal("unknown_kind", _("There is no kind of event called %(kind)s."), kind=unknown[0])
    if not setup.kinds and not setup.turns:
        raise Refusal("nothing_chosen", _("Choose something for this webhook to send."))
    _require_scope(caller, member, with_secrets=setup.with_secrets)
    name = checked_name(setup.name.strip() or ("Discord" if setup.format is Format.DISCORD else "Webhook"))
    return replace(setup, url=url, name=name, kinds=sorted(set(setup.kinds)), discord_user_id=user_id)


@transaction.atomic
def create_webhook(caller: Caller, setup: Setup) -> Webhook:
    member = _lock_owner(caller)
    setup, own = _checked_setup(setup, caller, member), Webhook.objects.filter(member=member)
    require_key(caller.key)
    if earlier := own.filter(key=caller.key).first():
        if setup_of(earlier) != setup:
            raise Refusal("key_reused", _("This request has already made another webhook. Start a new one."))
        earlier.is_repeat = True
        return earlier
    if own.count() >= MOST_WEBHOOKS:
        message = _("You can have %(limit)s webhooks in a campaign. Delete one first.")
        raise Refusal("too_many_webhooks", message, limit=MOST_WEBHOOKS)
    return Webhook.objects.create(campaign_id=member.campaign_id, member=member, key=caller.key, **asdict(setup))


@transaction.atomic
def update_webhook(caller: Caller, webhook: Webhook, setup: Setup) -> None:
    setup = _checked_setup(setup, caller, _lock_owner(caller, webhook))
    fresh_start = {"failing_since": None, "ready_at": timezone.now()} if setup.url != webhook.url else {}
    Webhook.objects.filter(pk=webhook.pk).update(**asdict(setup), **fresh_start)


@transaction.atomic
def switch_webhook(caller: Caller, webhook: Webhook, *, on: bool) -> None:
    _lock_owner(caller, webhook)
    row = Webhook.objects.filter(pk=webhook.pk)
    if on:
        if row.filter(stopped=Stop.RESTORED).exists():
            _tell_of_restore(webhook)
        row.exclude(stopped=None).update(stopped=None, failing_since=None, since=timezone.now())
    else:
        turn_off(row, Stop.BY_HAND)
        # If the site had turned it off, the inbox now stops saying so.
        row.update(stopped=Stop.BY_HAND)


def _tell_of_restore(webhook: Webhook) -> None:
    """Queue the event of the restore that turned this webhook off, since its receiver has not heard of it."""
    if event := webhook.campaign.events.filter(kind=RESTORED.name).order_by("number").last():
        webhook.deliveries.get_or_create(event=event, defaults={"campaign_id": event.campaign_id, "type": event.kind})


@transaction.atomic
def remove_webhook(caller: Caller, webhook: Webhook) -> None:
    _lock_owner(caller, webhook)
    Webhook.objects.filter(pk=webhook.pk).delete()


@transaction.atomic
def ping(caller: Caller, webhook: Webhook) -> WebhookDelivery:
    _lock_owner(caller, webhook)
    _require_on(webhook)
    return queue_test(webhook, caller.key)


def queue_test(webhook: Webhook, key: str) -> WebhookDelivery:
    """Queue a test delivery. Only one waits at a time, so that the button cannot flood anyone."""
    digest = hashlib.sha256(f"{webhook.secret}.{key}".encode(errors="replace")).hexdigest()
    tests, message_id = webhook.deliveries.filter(type=PING), f"msg_{digest[:32]}"
    if earlier := tests.filter(message_id=message_id).first() or tests.exclude(retry_at=None).first():
        earlier.is_repeat = True
        return earlier
    return webhook.deliveries.create(campaign_id=webhook.campaign_id, type=PING, message_id=message_id)


@transaction.atomic
def redeliver(caller: Caller, webhook: Webhook, chosen: QuerySet[WebhookDelivery]) -> None:
    """Queue these deliveries again. Each keeps its message id, and is retried for another three days."""
    _lock_owner(caller, webhook)
    _require_on(webhook)
    again = webhook.deliveries.filter(pk__in=chosen.values("pk"))
    again.update(state=DeliveryState.PENDING, retry_at=timezone.now(), attempts=0, first_tried_at=None)


@transaction.atomic
def turn_off(webhooks: QuerySet[Webhook], why: Stop) -> int:
    """Turn off those that are on, give up what they had queued, and return how many they were."""
    unsent = WebhookDelivery.objects.filter(webhook__in=webhooks).exclude(retry_at=None)
    unsent.update(state=DeliveryState.FAILED, retry_at=None)
    return webhooks.filter(stopped=None).update(stopped=why)


@transaction.atomic
def turn_off_and_tell(webhooks: QuerySet[Webhook], why: Stop) -> None:
    """Turn them off, and mail their owners why. For the group's channel, that is every Master."""
    for webhook in webhooks.select_related("campaign", "member__user"):
        turn_off(Webhook.objects.filter(pk=webhook.pk), why)
        masters = (member for member in present_members(webhook.campaign) if member.is_master)
        for owner in [webhook.member] if webhook.member else masters:
            if address := confirmed_address(owner.user):
                with translation.override(owner.user.language or webhook.campaign.language):
                    _mail_of_stop(address, webhook, why)


def _mail_of_stop(address: str, webhook: Webhook, why: Stop) -> None:
    if webhook.is_group_channel:
        subject = _("The group's Discord channel was turned off")
    else:
        subject = _("A webhook of yours was turned off")
    lines = [webhook.campaign.name, webhook.name, why.label, settings.SITE_URL + webhook.get_absolute_url()]
    queue_mail(address, subject, "\n".join(lines))


def stop_sending(user: User, own_address_mark: str) -> None:
    """Turn off the user's webhooks and mail after their password was replaced.

    The mail address is forgotten too, because it could reset the password again, unless it has just proved to be
    theirs. Whoever had the old password may also have pointed a group's channel at a server of their own.
    """
    connected = Q(set_by__user=user, set_by__is_master=True)
    turn_off(Webhook.objects.filter(Q(member__user=user) | connected), Stop.NEW_PASSWORD)
    Mail.objects.filter(requested_by=user, done_at=None).update(done_at=timezone.now(), body="")
    if address_mark(subscription_of(user).address) == own_address_mark:
        unconfirmed = {"unconfirmed_address": "", "confirmation_key": "", "confirmation_sent_at": None}
        Subscription.objects.filter(user=user).update(**unconfirmed)
    else:
        forget_address(user)


ON_KEYS_REVOKED.append(stop_sending)
