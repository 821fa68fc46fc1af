"""The one page on which a Master narrates, refuses or offers targets."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.models import Member
from campaign.waiting import waiting_in
from campaign.writing import gone
from forum.reading import posts_in, with_extras
from logbook.declarations import idle_item_notes
from logbook.models import Action, ActionState, SavedOffer, Voyage
from logbook.reshaping import ReshapeForm
from logbook.ruling_form import RulingForm
from logbook.saved_offers import discard_offer, keep_offer, saved_offers
from logbook.state import actions, moves_in, voyages
from rules import Refusal
from rules.voyage import checks
from rules.voyage.declarations import ORDINARY_KINDS
from rules.voyage.formation import headcount
from rules.voyage.moves import Move
from rules.voyage.terms import MainAction
from web.forms import BACK, Form, Question
from web.pages import attempt, find, page, posted, require_answer
from world.atlas import holders, places

POSTS_OF_CONTEXT = 4


class DeleteOfferForm(Form):
    def __init__(self, data: QueryDict, saved: SavedOffer) -> None:
        super().__init__(data)
        self.saved = saved

    def question(self) -> Question:
        title = _("Delete “%(name)s”?") % {"name": self.saved.name}
        lines = [(tier.hint or _("Target"), tier.target) for tier in self.saved.pattern.tiers]
        return Question(title, _("Delete"), lines, warning=_("This cannot be undone."))


def _actions_with_their_stage(viewer: Member) -> QuerySet[Action]:
    return actions(viewer).select_related("voyage__thread", "voyage__formation")


def rule_on_action(request: HttpRequest, action_id: int) -> HttpResponse:
    viewer, action = find(request, Action, action_id, _actions_with_their_stage)
    if request.method != "POST" and action.state is not ActionState.WAITING:
        return redirect(action.post)
    return _ruling_page(request, viewer, action.voyage, action)


def rule_unprompted(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    return _ruling_page(request, viewer, voyage, None)


def _ruling_page(request: HttpRequest, viewer: Member, voyage: Voyage, action: Action | None) -> HttpResponse:
    if request.method != "POST" and Move.OFFER not in moves_in(viewer, voyage):
        return redirect(voyage)
    form = RulingForm(posted(request), voyage, viewer, action)
    if "HX-Request" in request.headers:
        return render(request, "logbook/ruling_live.html", {"form": form, "preview": form.preview()})
    if action and "reshape" in request.POST:
        return _reshape(request, viewer, form, action)
    if "apply_offer" in request.POST or "delete_offer" in request.POST or "save_offer" in request.POST:
        return _use_saved_offers(request, viewer, form)
    if "preview" in request.POST or "add_tier" in request.POST:
        return _render_page(request, viewer, RulingForm(form.following_the_check(), voyage, viewer, action))
    if attempt(request, viewer, form, form.submit):
        return redirect(f"{voyage.get_absolute_url()}#latest")
    if form.is_bound:
        voyage.refresh_from_db()
    return _render_page(request, viewer, form, sent=form)


def _reshape(request: HttpRequest, viewer: Member, form: RulingForm, action: Action) -> HttpResponse:
    tool = ReshapeForm(request.POST, action)
    event = attempt(request, viewer, tool, tool.submit)
    action.refresh_from_db()
    if event is None:
        return _render_page(request, viewer, form, sent=tool)
    messages.success(request, event.sentence)
    return _render_page(request, viewer, RulingForm(form.for_action_as_it_is(), form.voyage, viewer, action))


def _use_saved_offers(request: HttpRequest, viewer: Member, form: RulingForm) -> HttpResponse:
    saved = {str(offer.pk): offer for offer in saved_offers(viewer)}
    try:
        if "save_offer" in request.POST:
            if not form.is_valid():
                return _render_page(request, viewer, form, sent=form)
            kept = keep_offer(viewer, form.cleaned_data["save_as"], form.pattern())
            messages.success(request, _("Saved as “%(name)s”. Nothing has been sent yet.") % {"name": kept.name})
        elif offer := saved.get(request.POST.get("apply_offer", "")):
            form = RulingForm(form.filled_from(offer.pattern), form.voyage, viewer, form.action)
        elif offer := saved.get(request.POST.get("delete_offer", "")):
            if form.question_answer != BACK:
                require_answer(request, DeleteOfferForm(request.POST, offer))
                discard_offer(viewer, offer.pk)
                messages.success(request, _("Deleted “%(name)s”.") % {"name": offer.name})
        else:
            raise gone()
    except Refusal as refusal:
        form.refusal = refusal
        return _render_page(request, viewer, form, sent=form)
    return _render_page(request, viewer, form)


def _render_page(request: HttpRequest, viewer: Member, form: RulingForm, *, sent: Form | None = None) -> HttpResponse:
    voyage, action = form.voyage, form.action
    shown = posts_in(viewer, voyage.thread)
    entry = list(shown.filter(pk=action.post_id)) if action else []
    others = list(shown.exclude(pk__in=[post.pk for post in entry]).order_by("-number")[:POSTS_OF_CONTEXT])[::-1]
    with_extras(viewer, [*entry, *others])
    context: dict[str, Any] = {
        "form": form,
        "voyage": voyage,
        "fleet": voyage.fleet,
        "action": action,
        "entry": entry[0] if entry else None,
        "posts": others,
        "last_words": next((post for post in reversed(others) if post.as_master and post.body), None),
        "idle_items": idle_item_notes(voyage, [action] if action else []),
        "slots": form.force.slots,
        "units": [slot.spec.name for slot in form.force.slots if slot.is_unit and not slot.disabled],
        "headcount": headcount(form.force.slots),
        "totals": checks.totals(form.force),
        "preview": form.preview(),
        "saved_offers": saved_offers(viewer),
        "board": form.board,
    }
    if place := places(viewer).filter(pk=voyage.location_id).first() if voyage.location_id else None:
        context |= {"place": place, "place_holder": holders(viewer, [place]).get(place.pk)}
    if voyage.main_action is MainAction.TRADE:
        context["proposal"] = with_extras(viewer, list(shown.filter(event=voyage.opened_id)))
    if action:
        context["waiting"] = row = waiting_in(viewer, voyage.topic).filter(subject_id=action.pk, owed_by=None).first()
        if row and row.claimed_by and row.is_held and row.claimed_by != viewer:
            context["holder"] = row.claimed_by
        if action.kind in ORDINARY_KINDS:
            context["tool"] = sent if isinstance(sent, ReshapeForm) else ReshapeForm(None, action)
    return page(request, "logbook/ruling.html", context, sent)
