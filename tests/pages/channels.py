"""What leaves the site unasked. Each reader yields who got it, by which channel, and what it said."""

from datetime import UTC, datetime
from unittest import mock

from django.core import mail
from django.db import transaction
from django.db.models import Q
from django.test import override_settings

from forum.models import Secret
from notify import inbox, push_messages
from notify.deliveries import queue_turns
from notify.group_story import next_instalment
from notify.mail import send_due_mail
from notify.models import Delivery, Subscription, Webhook
from notify.subscriptions import gather_mail
from notify.webhook_messages import message_for


def letters(planted):
    """Notices also reach the inbox, which is a route."""
    for channel, delivery in (("mail", Delivery.AT_ONCE), ("digest", Delivery.DIGEST)):
        with (
            transaction.atomic(),
            override_settings(MAIL_ENABLED=True, SITE_URL="https://voyage.example.org"),
            # A letter quotes only a few posts of a thread, and a leak could be among the rest.
            mock.patch.object(inbox, "LINES_PER_STORY", 1000),
        ):
            Subscription.objects.all().delete()
            for role, person in planted.people.items():
                since = datetime(2000, 1, 1, tzinfo=UTC)
                Subscription.objects.create(
                    user=person.user, address=f"{role}@example.org", delivery=delivery, since=since
                )
            gather_mail()
            send_due_mail()
            transaction.set_rollback(True)
        assert len(mail.outbox) == len(planted.people)
        while mail.outbox:
            letter = mail.outbox.pop()
            yield letter.to[0].split("@")[0], channel, f"{letter.subject}{letter.body}{letter.extra_headers}".encode()


def pushes(planted):
    """A locked screen shows a push to anyone. Each notice that touches a secret is composed as if it were alone."""
    with_parts = Q(event__post__in=Secret.objects.values("post"))
    at_risk = with_parts | Q(event__audience__isnull=False) | Q(waiting__isnull=False)
    for person in planted.people.values():
        members = [person.viewer]
        for notice in inbox.notices(members).filter(at_risk, seen_at=None):
            with mock.patch.object(push_messages, "MOST_NOTICES", 1):
                composed = push_messages.pushes_for(members, [notice.pk], muted=())
            yield from (("spectator", "push", repr(each.push).encode()) for each in composed)


def letters_and_pushes(planted):
    return [*letters(planted), *pushes(planted)]


def webhook_messages(planted):
    """Both formats are made from the message. A webhook without secrets may be a shared channel, read by anyone."""
    queue_turns()
    for role, webhook in planted.webhooks:
        for delivery in webhook.deliveries.all():
            message = repr(message_for(webhook, delivery)).encode()
            yield role if webhook.with_secrets else "spectator", "webhook", message
    channel = Webhook.objects.get(member=None)
    assert channel.deliveries.exclude(event=None).exists()
    for delivery in channel.deliveries.all():
        yield "spectator", "group's channel", next_instalment(channel, delivery)[0].encode()


# By the name of the follower of the log that feeds them.
CHANNELS = {"notices": letters_and_pushes, "webhooks": webhook_messages}
