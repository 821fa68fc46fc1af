"""Joining a campaign: through an invitation, or by claiming the vacant place of an imported member."""

import secrets
from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.sign_in import SignUpForm, closed_link, sign_in
from administration.events import JOINED, RETURNED
from administration.invitations import LIFETIME
from administration.members import MADE_MASTER
from campaign.kinds import EventKind, Undo
from campaign.members import memberships, places_to_offer, vacant_places
from campaign.models import Invitation, Member, OneTimeLink, User, hashed
from campaign.writing import locked
from rules import Refusal
from web.pages import link_closed, posted, posted_id, user_of
from web.sharing import shared_address

# Links to vacant places share their route with invitations, and this prefix tells them apart.
PLACE_TOKEN_PREFIX = "place-"
_PURPOSE = "place:"

PLACE_OFFERED = EventKind(
    "member.place_offered", gettext_noop("A new link to the place of %(member)s was made."), undo=Undo.NOT_NEEDED
)
PLACE_CLAIMED = EventKind(
    "member.place_claimed", gettext_noop("%(member)s claimed their place on this site."), undo=Undo.NOT_NEEDED
)


def admits(invitation: Invitation, user: User) -> bool:
    """Whether this user may use the invitation. Someone who was removed needs one that invites them back by name."""
    if invitation.returning:
        return invitation.returning.user_id == user.pk
    return not Member.objects.filter(campaign=invitation.campaign_id, user_id=user.pk, was_removed=True).exists()


def join(invitation: Invitation, user: User) -> Member:
    """Give the user the invitation's place, saving the account if it is new. Joining twice changes nothing."""
    with locked(invitation.campaign_id) as turn:
        invitation.refresh_from_db()
        member = Member.objects.filter(campaign=turn.campaign, user_id=user.pk).first()
        if member and not member.left_at and (member.is_master or not invitation.as_master):
            return member
        if not invitation.is_open or not admits(invitation, user):
            raise closed_link()
        if user.pk is None:
            user.save()
        place = {"is_master": invitation.as_master, "left_at": None, "was_removed": False}
        turn.member, is_new = Member.objects.update_or_create(campaign=turn.campaign, user=user, defaults=place)
        invitation.closed = invitation.as_master
        invitation.save(update_fields=["closed"])
        if member and member.left_at:
            Invitation.objects.filter(returning=member).update(closed=True)
            turn.record(RETURNED, member_id=member.pk, member=user.name)
        else:
            turn.record(JOINED if is_new else MADE_MASTER, member_id=turn.member.pk)
        return turn.member


def _links_to(member: Member) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(purpose=f"{_PURPOSE}{member.pk}")


def claim_path(member: Member) -> str:
    """Make a link to a vacant place and return its path. Any earlier link to that place stops working."""
    _links_to(member).delete()
    token = PLACE_TOKEN_PREFIX + secrets.token_urlsafe(24)
    OneTimeLink.objects.create(purpose=f"{_PURPOSE}{member.pk}", token_hash=hashed(token))
    return reverse("join", args=[token])


def offer_place(user: User, member: Member) -> str:
    """Make a link to a vacant place, and log that for all to see, because the link opens that member's secrets."""
    with locked(member.campaign_id) as turn:
        if not places_to_offer(user).filter(pk=member.pk).exists():
            raise Refusal("place_not_vacant", _("That place has been claimed, or is not yours to offer."))
        turn.member = Member.objects.filter(campaign=turn.campaign, user=user, left_at=None).first()
        turn.record(PLACE_OFFERED, member_id=member.pk, member=member.name)
        return claim_path(member)


def vacant_place_for(token: str) -> Member | None:
    fresh = OneTimeLink.objects.filter(purpose__startswith=_PURPOSE, created_at__gt=timezone.now() - LIFETIME)
    link = fresh.filter(token_hash=hashed(token)).first()
    return vacant_places().filter(pk=link.purpose.removeprefix(_PURPOSE)).first() if link else None


def require_no_place(user: User, place: Member) -> None:
    if Member.objects.filter(campaign=place.campaign_id, user=user).exists():
        message = _("Your account already has a place in this campaign. Sign out to claim this one with another.")
        raise Refusal("has_a_place", message)


def claim_place(token: str, member: Member, user: User) -> None:
    """Give a vacant place to `user`: an existing account, or the place's own with a new name and password."""
    with locked(member.campaign_id) as turn:
        turn.member = place = vacant_place_for(token)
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
        turn.record(PLACE_CLAIMED, member_id=place.pk, member=user.name)


@login_not_required
def join_page(request: HttpRequest, token: str) -> HttpResponse:
    return (claim_place_page if token.startswith(PLACE_TOKEN_PREFIX) else invitation_page)(request, token)


def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.select_related("campaign"), token=token)
    signed_in = request.user.is_authenticated
    member = memberships(user_of(request)).filter(campaign=invitation.campaign).first() if signed_in else None
    if member and (member.is_master or not invitation.as_master):
        return redirect(invitation.campaign)
    if not invitation.is_open or (signed_in and not admits(invitation, user_of(request))):
        return link_closed(request)
    if invitation.returning_id and not signed_in:
        return redirect_to_login(request.path)
    form = None if signed_in else SignUpForm(posted(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        user = form.save(commit=False) if form else user_of(request)
        try:
            join(invitation, user)
        except Refusal:
            return link_closed(request)
        except IntegrityError:
            # A double click made the account a moment ago; the form now says that the name is taken.
            form = SignUpForm(request.POST)
        else:
            if form:
                sign_in(request, user)
            return redirect(invitation.campaign)
    return render(request, "campaign/join.html", {"form": form, "invitation": invitation})


def claim_place_page(request: HttpRequest, token: str) -> HttpResponse:
    place = vacant_place_for(token)
    if place is None:
        return link_closed(request)
    form = None if request.user.is_authenticated else SignUpForm(posted(request), copy(place.user))
    obstacle = None
    try:
        if form is None:
            require_no_place(user_of(request), place)
        if request.method == "POST" and (form is None or form.is_valid()):
            user = form.save(commit=False) if form else user_of(request)
            claim_place(token, place, user)
            if form:
                sign_in(request, user)
            if place.left_at:
                messages.info(request, _("The place is yours. You had left, so ask a Master to invite you back."))
            return redirect("home" if place.left_at else place.campaign)
    except Refusal as refusal:
        if refusal.code == "link_closed":
            return link_closed(request)
        obstacle = refusal
    except IntegrityError:
        # Someone took the name a moment ago, and the form now says so.
        form = form and SignUpForm(request.POST, copy(place.user))
    return render(request, "campaign/claim_place.html", {"form": form, "place": place, "obstacle": obstacle})


def vacant_places_page(request: HttpRequest) -> HttpResponse:
    user, site, chosen, link = user_of(request), shared_address(request), None, ""
    if request.method == "POST":
        chosen = get_object_or_404(places_to_offer(user), pk=posted_id(request, "place"))
        try:
            link = site.url + offer_place(user, chosen)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    context = {"places": places_to_offer(user), "chosen": chosen, "site": site, "link": link}
    return render(request, "campaign/vacant_places.html", context)
