"""A row of mail as the message that is sent."""

from email.charset import QP, Charset
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.selectors.inbox import advise
from campaign.selectors.people import memberships
from notify.kinds import Reason
from notify.models import Delivery, Mail, Subscription
from notify.selectors import inbox

SUBJECT_CHARACTERS = 120


def message_for(mail: Mail) -> EmailMessage | None:
    """None when there is no longer anything to say, or anyone who wants to hear it."""
    if mail.subscription is None:
        return _message(mail, mail.to, mail.subject, mail.body, {})
    if not mail.subscription.wants_mail:
        return None
    user = mail.subscription.user
    members = list(memberships(user))
    # With no browser to follow, the campaign's language is the best guess.
    language = user.language or (members[0].campaign.language if members else settings.LANGUAGE_CODE)
    with translation.override(language), timezone.override(user.time_zone):
        return _news(mail, mail.subscription)


def _news(mail: Mail, subscription: Subscription) -> EmailMessage | None:
    members = list(memberships(subscription.user))
    told = list(inbox.notices(members).filter(mail=mail, seen_at=None).exclude(reason__in=subscription.muted))
    stories = inbox.stories(members, told, inbox.excerpts(members, told))
    newly_owed = [notice.waiting_id for notice in told if notice.waiting_id]
    is_digest = subscription.delivery is Delivery.DIGEST
    owed = inbox.moves(members)
    moves = advise(members, owed if is_digest else owed.filter(pk__in=newly_owed))
    if not stories and not (newly_owed and moves):
        return None
    if is_digest:
        subject = _("Your digest for %(day)s") % {"day": timezone.localdate().isoformat()}
    elif moves:
        reason = Reason.REMINDER if any(notice.reminder for notice in told) else Reason.YOUR_MOVE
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


def _message(mail: Mail, to: str, subject: str, body: str, headers: dict[str, str]) -> EmailMessage:
    message_id = f"<{mail.key}@{urlsplit(settings.SITE_URL).hostname}>"
    headers = {"Message-ID": message_id, "Auto-Submitted": "auto-generated", **headers}
    message = EmailMessage(_header_text(subject), body, to=[to], headers=headers)
    # Django would send 8-bit text without asking the server whether it takes that.
    seven_bit = Charset("utf-8")
    seven_bit.body_encoding = QP
    message.encoding = seven_bit
    return message


def _header_text(text: str) -> str:
    """One line, with nothing that a mail reader would decode into other words."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return Truncator(line.replace("=?", "= ?")).chars(SUBJECT_CHARACTERS)
