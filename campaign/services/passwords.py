"""Links that set a new password. Django signs them over the old one, so each works once and none is stored."""

from collections.abc import Callable
from datetime import timedelta

from axes.utils import reset as forget_sign_in_attempts
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import base36_to_int, int_to_base36

from campaign.hashing import hashed
from campaign.models import FeedKey, Invitation, User
from campaign.services.tokens import revoke_tokens
from rules.text import fold_name

BETWEEN_MAILS = timedelta(minutes=15)
# Each stops what a later app sends for an account. It is also given the mark of the one address that may stay, or "".
ON_KEYS_REVOKED: list[Callable[[User, str], None]] = []


def address_mark(address: str) -> str:
    """Stands for an address in a link that is mailed there. Using the link shows that the address is the person's."""
    return hashed(address)[:16]


def reset_path(user: User, *, mailed_to: str = "") -> str:
    """The token is in the query, which the site's logs leave out."""
    token = f"{int_to_base36(user.pk)}-{default_token_generator.make_token(user)}"
    return reverse("reset_password", query={"token": token} | ({"to": address_mark(mailed_to)} if mailed_to else {}))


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
    lift_lockout(user)


def lift_lockout(user: User) -> None:
    forget_sign_in_attempts(username=fold_name(user.username))


@transaction.atomic
def revoke_keys(user: User, *, own_address_mark: str = "") -> None:
    """End every way in, and stop everything sent out, that whoever knew the old password could have set up."""
    revoke_tokens(user)
    FeedKey.objects.filter(member__user=user).delete()
    Invitation.objects.filter(created_by__user=user).update(closed=True)
    for stop_sending in ON_KEYS_REVOKED:
        stop_sending(user, own_address_mark)


@transaction.atomic
def replace_password(user: User, password: str, *, own_address_mark: str = "") -> None:
    """For a password that someone else may have known."""
    set_password(user, password)
    revoke_keys(user, own_address_mark=own_address_mark)


def take_turn_to_mail(user: User) -> bool:
    """Whether a link may be mailed now. It is one statement, so requests that race send one mail."""
    now = timezone.now()
    due = Q(reset_mailed_at=None) | Q(reset_mailed_at__lte=now - BETWEEN_MAILS)
    return bool(User.objects.filter(due, pk=user.pk, is_active=True).update(reset_mailed_at=now))
