from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from campaign.forms.accounts import ClaimForm
from campaign.selectors.people import places_to_offer
from campaign.services import places
from campaign.views import accounts
from campaign.views.accounts import link_closed, sign_in, site_address
from campaign.views.acting import posted, user_of
from rules import Refusal


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    return (claim_place if token.startswith(places.TOKEN_PREFIX) else accounts.join)(request, token)


def claim_place(request: HttpRequest, token: str) -> HttpResponse:
    place = places.place_for(token)
    if place is None:
        return link_closed(request)
    form = None if request.user.is_authenticated else ClaimForm(posted(request), copy(place.user))
    obstacle = None
    try:
        if form is None:
            places.require_no_place(user_of(request), place)
        if request.method == "POST" and (form is None or form.is_valid()):
            user = form.save(commit=False) if form else user_of(request)
            places.claim_place(token, place, user)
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
        form = form and ClaimForm(request.POST, copy(place.user))
    return render(request, "campaign/claim_place.html", {"form": form, "place": place, "obstacle": obstacle})


def vacant_places(request: HttpRequest) -> HttpResponse:
    user, chosen, link = user_of(request), None, ""
    if request.method == "POST":
        asked = request.POST.get("place", "")
        chosen = get_object_or_404(places_to_offer(user), pk=asked if asked.isdecimal() and len(asked) < 19 else 0)
        try:
            link = site_address(request) + places.offer_place(user, chosen)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    context = {"places": places_to_offer(user), "chosen": chosen, "link": link}
    return render(request, "campaign/vacant_places.html", context)
