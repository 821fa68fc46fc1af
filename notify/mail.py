"""Sending mail. Each message is a row first, so sending holds no lock, and a failure is tried again."""

import logging
import quopri
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from typing import Any
from urllib.parse import urlsplit

from celery import current_app
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.inbox import advise
from campaign.kinds import NoticeReason
from campaign.members import memberships
from campaign.models import Member, User
from notify import inbox
from notify.models import Delivery, Mail, Subscription
from rules import Refusal

logger = logging.getLogger(__name__)

# How long a sender holds a mail. It outlasts any attempt, and lets another take over from one that died.
LEASE = timedelta(minutes=10)
FIRST_BACKOFF = timedelta(minutes=1)
LONGEST_BACKOFF = timedelta(hours=6)
MOST_FAILURES = 16
BATCH = 20
ADDRESS_CHARACTERS = 254
SUBJECT_CHARACTERS = 120


def subscription_of(user: User) -> Subscription:
    """Return the user's subscription, or an unsaved default one if they have chosen nothing yet."""
    return Subscription.objects.filter(user=user).first() or Subscription(user=user)


def confirmed_address(user: User) -> str:
    """Return the user's confirmed address, or "" if there is none or the site sends no mail."""
    return subscription_of(user).address if settings.MAIL_ENABLED else ""


def due_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(done_at=None, retry_at__lte=timezone.now()).order_by("retry_at", "pk")


def queue_mail(to: str, subject: str, body: str, *, requested_by: User | None = None) -> Mail:
    """Send plain text to one address, once the caller's transaction commits."""
    require_mail()
    mail = Mail.objects.create(to=checked_address(to), subject=subject, body=body, requested_by=requested_by)
    transaction.on_commit(nudge)
    return mail


def require_mail() -> None:
    if not settings.MAIL_ENABLED:
        raise Refusal("no_mail", _("This site sends no mail."))


def checked_address(address: str) -> str:
    refusal = Refusal("bad_address", _("That is not a mail address."))
    try:
        validate_email(address)
    except ValidationError:
        raise refusal from None
    # A quoted local part may hold escaped control characters, and an encoded word would be decoded by some relays.
    if len(address) > ADDRESS_CHARACTERS or not address.isprintable() or "=?" in address:
        raise refusal
    return address


def nudge() -> None:
    """Ask a worker to send the due mail now. If the broker is down, the periodic task sends it later."""
    try:
        current_app.send_task("notify.tasks.send_mail")
    except Exception as error:
        logger.warning("Mail waits for the sweep: %s", error)


def send_due_mail() -> None:
    """Send a batch of mail. It stops at a failure, so that a server that hangs costs only one timeout."""
    for mail_id in due_mail().values_list("pk", flat=True)[:BATCH] if settings.MAIL_ENABLED else []:
        claimed = due_mail().filter(pk=mail_id).update(retry_at=timezone.now() + LEASE)
        if claimed and not _send(mail_id):
            return


def _send(mail_id: int) -> bool:
    row = Mail.objects.filter(pk=mail_id)
    mail = row.select_related("subscription__user").get()
    try:
        if message := message_for(mail):
            message.send()
    except Exception as error:
        failures, now = mail.failures + 1, timezone.now()
        backoff = min(FIRST_BACKOFF * 2**mail.failures, LONGEST_BACKOFF)
        row.update(failures=failures, last_error=type(error).__name__, retry_at=now + backoff)
        hopeless = failures >= MOST_FAILURES or _is_refused_for_good(error)
        if hopeless:
            row.update(done_at=now, body="")
        logger.warning("Mail %s failed, and %s: %r", mail_id, "is given up" if hopeless else "will be retried", error)
        return False
    row.update(done_at=timezone.now(), body="", last_error="")
    return True


def _is_refused_for_good(error: Exception) -> bool:
    return isinstance(error, SMTPRecipientsRefused) and all(code >= 500 for code, _text in error.recipients.values())


def message_for(mail: Mail) -> EmailMessage | None:
    """Compose a mail. Return None if there is no longer anything to say, or its reader no longer wants mail."""
    if mail.subscription is None:
        return _message(mail, mail.to, mail.subject, mail.body, {})
    if not mail.subscription.wants_mail:
        return None
    user = mail.subscription.user
    members = list(memberships(user))
    # With no browser to follow, the campaign's language is the best guess.
    language = user.language or (members[0].campaign.language if members else settings.LANGUAGE_CODE)
    with translation.override(language), timezone.override(user.time_zone):
        return _news(mail, mail.subscription, members)


def _news(mail: Mail, subscription: Subscription, members: list[Member]) -> EmailMessage | None:
    told = list(inbox.notices(members).filter(mail=mail, seen_at=None).exclude(reason__in=subscription.muted))
    stories = inbox.stories(members, told, inbox.excerpts(members, told))
    newly_owed = [notice.waiting_id for notice in told if notice.waiting_id]
    is_digest = subscription.delivery is Delivery.DIGEST
    owed = inbox.owed_moves(members)
    moves = advise(members, owed if is_digest else owed.filter(pk__in=newly_owed))
    if not stories and not (newly_owed and moves):
        return None
    if is_digest:
        subject = _("Your digest for %(day)s") % {"day": timezone.localdate().isoformat()}
    elif moves:
        reason = NoticeReason.REMINDER if any(notice.reminder for notice in told) else NoticeReason.YOUR_MOVE
        subject = f"[{moves[0].campaign.name}] {reason.label}{_(': ')}{moves[0].title}"
    else:
        reason = min((line.reason for line in stories[0].lines), key=lambda reason: reason.rank)
        subject = f"[{stories[0].campaign.name}] {reason.label}{_(': ')}{stories[0].title}"
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[subscription.unsubscribe_key])
    context = {"moves": moves, "stories": stories, "site": settings.SITE_URL, "unsubscribe": unsubscribe}
    headers = {"List-Unsubscribe": f"<{unsubscribe}>"}
    if unsubscribe.startswith("https://"):
        # RFC 8058 allows one click only over HTTPS.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return _message(mail, subscription.address, subject, render_to_string("notify/news.txt", context), headers)


class _SevenBitMessage(EmailMessage):
    """A mail in quoted-printable. Django would send 8-bit text without asking the server whether it takes that."""

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        message.set_payload(quopri.encodestring(self.body.encode()).decode())
        message.replace_header("Content-Transfer-Encoding", "quoted-printable")
        return message


def _message(mail: Mail, to: str, subject: str, body: str, headers: dict[str, str]) -> EmailMessage:
    message_id = f"<{mail.key}@{urlsplit(settings.SITE_URL).hostname}>"
    headers = {"Message-ID": message_id, "Auto-Submitted": "auto-generated", **headers}
    return _SevenBitMessage(_header_text(subject), body, to=[to], headers=headers)


def _header_text(text: str) -> str:
    """Make text safe for a header: one line, with nothing that a mail reader would decode into other words."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return truncatechars(line.replace("=?", "= ?"), SUBJECT_CHARACTERS)
