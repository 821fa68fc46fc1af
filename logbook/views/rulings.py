from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models import Member
from campaign.views.acting import attempt, find, page, posted
from forum.selectors.posts import page_before
from logbook.forms.ruling import RulingForm
from logbook.models import Action, ActionState, Voyage
from logbook.selectors.reading import idle_item_notes
from logbook.selectors.voyages import actions, moves_in, voyages
from rules.voyage import checks
from rules.voyage.formation import headcount
from rules.voyage.moves import Move

POSTS_OF_CONTEXT = 4


def rule_on_action(request: HttpRequest, action_id: int) -> HttpResponse:
    viewer, action = find(request, Action, action_id, actions)
    if request.method != "POST" and action.state is not ActionState.WAITING:
        return redirect(action.post)
    return _rule(request, viewer, action.voyage, action)


def rule_unprompted(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    return _rule(request, viewer, voyage, None)


def _rule(request: HttpRequest, viewer: Member, voyage: Voyage, action: Action | None) -> HttpResponse:
    if request.method != "POST" and Move.OFFER not in moves_in(viewer, voyage):
        return redirect(voyage)
    form = RulingForm(posted(request), voyage, viewer, action)
    if "HX-Request" in request.headers:
        return render(request, "logbook/ruling_odds.html", {"preview": form.preview()})
    editing = "preview" in request.POST or "add_tier" in request.POST
    if not editing and attempt(request, viewer, form, form.submit):
        return redirect(f"{voyage.get_absolute_url()}#latest")
    entry = [action.post] if action else []
    context = {
        "form": form,
        "voyage": voyage,
        "fleet": voyage.fleet,
        "action": action,
        "entry": entry,
        "posts": [post for post in page_before(viewer, voyage.thread).posts if post not in entry][-POSTS_OF_CONTEXT:],
        "idle_items": idle_item_notes(voyage, [(action.text, 0)] if action else []),
        "slots": form.force.slots,
        "headcount": headcount(form.force.slots),
        "totals": checks.totals(form.force),
        "preview": form.preview(),
    }
    return page(request, "logbook/ruling.html", context, None if editing else form)
