"""Mail is rows. Sending holds no lock and no transaction, and a failure is tried again from the database."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from celery import current_app
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import User
from notify.letters import message_for
from notify.models import Mail
from notify.selectors.mail import due_mail
from rules import Refusal

logger = logging.getLogger(__name__)

# Longer than a send can take. A sender that dies leaves its mail to another after this.
LEASE = timedelta(minutes=10)
FIRST_BACKOFF = timedelta(minutes=1)
LONGEST_BACKOFF = timedelta(hours=6)
MOST_FAILURES = 16
BATCH = 20
ADDRESS_CHARACTERS = 254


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
    try:
        current_app.send_task("notify.tasks.send_mail")
    except Exception as error:
        logger.warning("Mail waits for the sweep: %s", error)


def send_due() -> None:
    """It stops at a failure, so that a server that hangs costs one timeout and not a batch of them."""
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
