"""An imported member has a vacant account, which no one can sign in to, until someone claims it by a one-time link."""

import secrets

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events
from campaign.hashing import hashed
from campaign.models import Member, OneTimeLink, User
from campaign.selectors.people import places_to_offer, vacant_places
from campaign.services.accounts import closed_link
from campaign.services.invitations import LIFETIME
from campaign.writing import locked
from rules import Refusal

# It tells such a link from an invitation, whose address it shares.
TOKEN_PREFIX = "place-"
_PURPOSE = "place:"


def claim_path(member: Member) -> str:
    """A fresh link to a vacant place, which closes the one before it."""
    _links_to(member).delete()
    token = TOKEN_PREFIX + secrets.token_urlsafe(24)
    OneTimeLink.objects.create(purpose=f"{_PURPOSE}{member.pk}", token_hash=hashed(token))
    return reverse("join", args=[token])


def offer_place(user: User, member: Member) -> str:
    """The link opens that member's secrets, so the whole campaign is told that it was made."""
    with locked(member.campaign_id) as turn:
        if not places_to_offer(user).filter(pk=member.pk).exists():
            raise Refusal("place_not_vacant", _("That place has been claimed, or is not yours to offer."))
        turn.member = Member.objects.filter(campaign=turn.campaign, user=user, left_at=None).first()
        turn.record(events.PLACE_OFFERED, member_id=member.pk, member=member.name)
        return claim_path(member)


def place_for(token: str) -> Member | None:
    fresh = OneTimeLink.objects.filter(purpose__startswith=_PURPOSE, created_at__gt=timezone.now() - LIFETIME)
    link = fresh.filter(token_hash=hashed(token)).first()
    return vacant_places().filter(pk=link.purpose.removeprefix(_PURPOSE)).first() if link else None


def claim_place(token: str, member: Member, user: User) -> None:
    """`user` is an account of this site, or the place's own vacant one with its new name and password."""
    with locked(member.campaign_id) as turn:
        turn.member = place = place_for(token)
        if place is None or place != member:
            raise closed_link()
        vacant = place.user
        if user == vacant:
            user.is_active = True
            user.save()
        else:
            require_no_place(user, place)
            place.user = user
            place.save(update_fields=["user"])
            vacant.delete()
        _links_to(place).delete()
        turn.record(events.PLACE_CLAIMED, member_id=place.pk, member=user.name)


def require_no_place(user: User, place: Member) -> None:
    if Member.objects.filter(campaign=place.campaign_id, user=user).exists():
        message = _("Your account already has a place in this campaign. Sign out to claim this one with another.")
        raise Refusal("has_a_place", message)


def _links_to(member: Member) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(purpose=f"{_PURPOSE}{member.pk}")
