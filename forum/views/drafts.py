from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.views.acting import user_of
from forum.selectors.drafts import drafts_of
from forum.services.drafts import MOST_DRAFTS, discard_drafts, save_draft
from rules import Refusal


def drafts(request: HttpRequest) -> HttpResponse:
    """All of one's drafts, even those whose form has since closed."""
    if request.method == "POST":
        clear_drafts(request)
        return redirect("drafts")
    return render(request, "forum/drafts.html", {"drafts": drafts_of(user_of(request))})


def sync_drafts(request: HttpRequest) -> HttpResponse:
    """For `writing.js`: save one box if it is sent, and answer with the drafts of each `place` named."""
    user, sent = user_of(request), request.POST if request.method == "POST" else request.GET
    if sent.get("writer") != str(user.pk):
        return JsonResponse({"message": _("Someone else has signed in here, so this draft is not saved.")}, status=403)
    if request.method == "POST":
        token, place, text = (sent.get(name, "") for name in ("token", "place", "text"))
        labels = {name: sent.get(name, "") for name in ("choices", "page", "title")}
        try:
            save_draft(user, token, place, text, replaces=sent.getlist("replaces"), **labels)
        except Refusal as refusal:
            return JsonResponse({"message": refusal.message}, status=422)
    places = [place for place in sent.getlist("place")[:MOST_DRAFTS] if place.isprintable()]
    found = drafts_of(user).filter(place__in=places).values("token", "place", "text", "choices")
    # Signing in again changes the CSRF token under a page that stayed open.
    return JsonResponse({"drafts": list(found), "csrf": get_token(request)})


def clear_drafts(request: HttpRequest) -> None:
    """A form names the drafts that its text grew from. A newer one from elsewhere is not among them, and stays."""
    if tokens := request.POST.getlist("draft"):
        discard_drafts(user_of(request), tokens)
