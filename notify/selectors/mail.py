from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import User
from notify.models import Mail, Subscription


def subscription_of(user: User) -> Subscription:
    """Unsaved, for someone who has chosen nothing yet."""
    return Subscription.objects.filter(user=user).first() or Subscription(user=user)


def confirmed_address(user: User) -> str:
    """Blank when there is none, or when the site sends no mail."""
    return subscription_of(user).address if settings.MAIL_ENABLED else ""


def due_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(done_at=None, retry_at__lte=timezone.now()).order_by("retry_at", "pk")
