"""Accounts are not game state: they skip the lock and the log."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.hashing import hashed
from campaign.models import OneTimeLink, User
from rules import Refusal

OWNER_SETUP = "owner_setup"


def closed_link() -> Refusal:
    return Refusal("link_closed", _("This link has been used, revoked or has expired."))


def owner_setup_path() -> str | None:
    """A fresh link that makes the owner's account, for as long as the site has no owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    OneTimeLink.objects.create(purpose=OWNER_SETUP, token_hash=hashed(token))
    return reverse("setup", args=[token])


def setup_link_is_open(token: str) -> bool:
    return OneTimeLink.objects.filter(purpose=OWNER_SETUP, token_hash=hashed(token)).exists()


@transaction.atomic
def make_owner(token: str, user: User) -> None:
    links = OneTimeLink.objects.filter(purpose=OWNER_SETUP)
    if hashed(token) not in [link.token_hash for link in links.select_for_update().order_by("pk")]:
        raise closed_link()
    links.delete()
    user.is_superuser = True
    user.save()


def set_preferences(user: User, *, display_name: str, language: str, time_zone: str) -> None:
    User.objects.filter(pk=user.pk).update(display_name=display_name, language=language, time_zone=time_zone)


def set_language(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])


@transaction.atomic
def hand_over_site(owner: User, heir: User) -> None:
    stepped_down = User.objects.filter(pk=owner.pk, is_superuser=True).update(is_superuser=False)
    if not stepped_down or not User.objects.filter(pk=heir.pk, is_active=True).update(is_superuser=True):
        raise Refusal("moved_on", _("The site cannot be handed to that account."))
