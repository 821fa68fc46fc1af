"""The pages on which a call is posted, changed and joined."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Member
from fleet.moves import living_fleet
from forum import markup
from forum.composing import linker, people_of
from logbook import calls
from logbook.models import Call, CallState
from rules import Refusal
from rules.voyage.stage import MASTERS_CHOICE
from rules.voyage.terms import PLACES, place_label
from web.moves import DeclaredMove, MoveForm
from web.pages import chosen_form, find, page, posted, submit, viewer_in

_USUAL_WAIT = timedelta(days=7)


class CallForm(MoveForm):
    makes = calls.post_call

    def prepare(self) -> None:
        last_day = (timezone.localdate() + _USUAL_WAIT).isoformat()
        self.initial = {"seats": calls.MOST_SEATS, "place": 7, "time": 7, "last_day": last_day}
        self.limit("place", [(row, f"{row}：{place_label(row)}") for row in PLACES if row != MASTERS_CHOICE])
        self.fields["location"].help_text = _("If you choose one, its row is used.")
        for name in ("location", "gauge", "foe", "expedition"):
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            assert field.queryset is not None
            rows = [(row.pk, row.outline.title if name == "expedition" else row.name) for row in field.queryset]
            field.widget.choices = [("", _("None")), *rows]

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        names = {
            _("The invitation to sail"): ("title", "opening", "seats", "last_day"),
            _("Where and when they sail"): ("main_action", "place", "location", "time"),
            _("What the fleets share (optional)"): ("expedition", "gauge", "foe"),
        }
        return [(heading, [self[name] for name in each]) for heading, each in names.items()]


def new_call(request: HttpRequest, campaign_id: int) -> HttpResponse:
    form = CallForm(posted(request), viewer_in(request, campaign_id))
    if event := submit(request, form):
        return redirect("call", event.data["call_id"])
    return page(request, "calls/new.html", {}, form)


class ChangeCallForm(MoveForm):
    makes = calls.change_call

    def prepare(self) -> None:
        call = self.subjects["call"]
        last_day = calls.last_day_for(self.viewer, call).isoformat()
        self.initial = {"title": call.title, "opening": call.opening, "seats": call.seats, "last_day": last_day}
        for name in self.initial:
            self.fields[name].required = True


def edit_call(request: HttpRequest, call_id: int) -> HttpResponse:
    viewer, call = find(request, Call, call_id, calls.calls)
    form = ChangeCallForm(posted(request), viewer, call=call)
    if submit(request, form):
        return redirect(call)
    may_change = call.state is CallState.OPEN and calls.may_run(viewer, call)
    return page(request, "calls/edit.html", {"call": call, "may_change": may_change}, form)


def _standing_of(viewer: Member, call: Call) -> dict[str, Any]:
    """Return whether the viewer's fleet has signed up or could, or else why it cannot."""
    fleet = living_fleet(viewer)
    if fleet is None or not call.takes_sign_ups:
        return {}
    if fleet in call.fleets.all():
        return {"may_withdraw": True}
    try:
        calls.require_seat_for(fleet, call)
    except Refusal as refusal:
        return {"obstacle": refusal.message}
    return {"may_sign_up": True}


def call_page(request: HttpRequest, call_id: int) -> HttpResponse:
    viewer, call = find(request, Call, call_id, calls.calls)
    buttons: dict[str, DeclaredMove[...]] = {
        "sign_up": calls.sign_up_for_call,
        "withdraw": calls.withdraw_from_call,
        "start": calls.start_call,
        "call_off": calls.call_off,
    }
    form = chosen_form(request, "do", buttons, viewer, call=call)
    if form and submit(request, form):
        return redirect(call.voyages.first() or call)
    call = calls.calls(viewer).get(pk=call_id)
    context = {
        "call": call,
        "opening": linker(viewer)(markup.render(call.opening, people=people_of(call.campaign_id)).html),
        "first_voyage": call.voyages.first(),
        "may_run": calls.may_run(viewer, call),
    }
    return page(request, "calls/call.html", context | _standing_of(viewer, call), form)
