import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.hashing import hashed
from campaign.models import Campaign, User
from campaign.models.tokens import Scope, Token
from campaign.outages import incidental_write
from campaign.selectors.people import memberships
from rules import Refusal
from rules.text import require_storable
from rules.typed import checked_name

PREFIX = "fv_"
LONGEST_DAYS = 3650
# Noting every use would turn each read into a write.
NOTE_USE_EVERY = timedelta(minutes=10)


def create_token(
    user: User, name: str, scope: Scope, *, campaign: Campaign | None = None, days: int | None = None
) -> str:
    """Returns the secret, which is never to be had again."""
    require_storable(name)
    if campaign and not memberships(user).filter(campaign=campaign).exists():
        raise Refusal("not_a_member", _("You are not a member of this campaign."))
    if days is not None and not 1 <= days <= LONGEST_DAYS:
        raise Refusal("bad_expiry", _("A token lasts 1 to %(limit)s days, or for ever."), limit=LONGEST_DAYS)
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(
        user=user,
        name=checked_name(name),
        secret_hash=hashed(secret),
        scope=scope,
        campaign=campaign,
        expires_at=timezone.now() + timedelta(days=days) if days else None,
    )
    return secret


def revoke_token(user: User, token_id: int) -> None:
    Token.objects.filter(user=user, pk=token_id).delete()


def revoke_tokens(user: User) -> None:
    Token.objects.filter(user=user).delete()


def use_token(secret: str) -> Token | None:
    now = timezone.now()
    found = Token.objects.filter(secret_hash=hashed(secret), user__is_active=True).select_related("user")
    token = next((token for token in found if not token.has_expired), None)
    if token and (token.used_at is None or now - token.used_at > NOTE_USE_EVERY):
        with incidental_write():
            Token.objects.filter(pk=token.pk).update(used_at=now)
    return token
