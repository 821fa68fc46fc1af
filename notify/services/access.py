"""When an account's keys are revoked, so is everything that sends its secrets elsewhere."""

from django.utils import timezone

from campaign.models import User
from campaign.services.passwords import ON_KEYS_REVOKED, address_mark
from notify.models import Mail, Subscription
from notify.selectors.mail import subscription_of
from notify.services.subscriptions import forget_address
from notify.services.webhooks import turn_off
from notify.webhooks.models import Stop, Webhook


def stop_sending(user: User, own_address_mark: str) -> None:
    """A mail address goes too, unless it has just proved to be the person's: it could set the password once more."""
    turn_off(Webhook.objects.filter(member__user=user), Stop.NEW_PASSWORD)
    Mail.objects.filter(requested_by=user, done_at=None).update(done_at=timezone.now(), body="")
    if address_mark(subscription_of(user).address) == own_address_mark:
        unconfirmed = {"unconfirmed_address": "", "confirmation_key": "", "confirmation_sent_at": None}
        Subscription.objects.filter(user=user).update(**unconfirmed)
    else:
        forget_address(user)


ON_KEYS_REVOKED.append(stop_sending)
