from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.services.passwords import reset_path, take_turn_to_mail
from notify.models import Subscription
from notify.services.mail import queue_mail
from rules.text import fold_name


def can_mail_reset_links() -> bool:
    """Without `SITE_URL` a link could only be built from the Host header, which whoever asks can choose."""
    return bool(settings.MAIL_ENABLED and settings.SITE_URL)


@transaction.atomic
def mail_reset_links(name_or_address: str) -> None:
    """To confirmed addresses only. It tells the caller nothing, not even that it held a mail back."""
    typed = fold_name(name_or_address)
    for subscription in Subscription.objects.exclude(address="").select_related("user"):
        user, address = subscription.user, subscription.address
        if (
            typed in (fold_name(user.username), fold_name(address))
            and can_mail_reset_links()
            and take_turn_to_mail(user)
        ):
            with translation.override(user.language or translation.get_language()):
                body = _(
                    "To choose a new password for %(username)s, open this link within 24 hours. It works once.\n\n"
                    "%(link)s\n\nIf you did not ask for it, do nothing: your password stays as it is."
                ) % {"username": user.username, "link": settings.SITE_URL + reset_path(user, mailed_to=address)}
                queue_mail(address, _("Choose a new password"), body, requested_by=user)
