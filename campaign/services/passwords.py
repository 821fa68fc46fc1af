"""Links that set a new password. Django signs them over the old one, so each works once and none is stored."""

from datetime import timedelta

from axes.utils import reset as forget_sign_in_attempts
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import base36_to_int, int_to_base36

from campaign.models import User

BETWEEN_MAILS = timedelta(minutes=15)


def reset_path(user: User) -> str:
    """The token is in the query, which the site's logs leave out."""
    token = f"{int_to_base36(user.pk)}-{default_token_generator.make_token(user)}"
    return reverse("reset_password", query={"token": token})


def user_to_reset(token: str) -> User | None:
    user_id, _dash, signature = token.partition("-")
    try:
        user = User.objects.filter(pk=base36_to_int(user_id), is_active=True).first()
    except ValueError:
        return None
    return user if default_token_generator.check_token(user, signature) else None


def set_password(user: User, password: str) -> None:
    """It ends every session and every link made for the old one, and lifts a lockout."""
    user.set_password(password)
    user.save(update_fields=["password"])
    forget_sign_in_attempts(username=user.username)


def take_turn_to_mail(user: User) -> bool:
    """Whether a link may be mailed now. It is one statement, so requests that race send one mail."""
    now = timezone.now()
    due = Q(reset_mailed_at=None) | Q(reset_mailed_at__lte=now - BETWEEN_MAILS)
    return bool(User.objects.filter(due, pk=user.pk, is_active=True).update(reset_mailed_at=now))
