from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.forms import Form
from campaign.models import Event, Member
from campaign.views.acting import attempt, find, page, posted, viewer_in
from campaign.writing import Caller
from fleet.forms import guests as forms
from fleet.models import Fleet
from fleet.models.guests import Guest
from fleet.selectors import guests as selectors
from fleet.selectors.fleets import fleets, moves_of
from fleet.services import guests as services
from rules.voyage.moves import Move
from rules.voyage.succession import LEADERLESS

# What each form of a guest's page holds, and the write that it asks for.
_MOVES: dict[str, tuple[type[Form], Callable[[Caller, Guest, dict[str, Any]], Event]]] = {
    "describe": (forms.ProfileForm, lambda caller, guest, data: services.describe_guest(caller, guest, **data)),
    "notes": (
        forms.NotesForm,
        lambda caller, guest, data: services.keep_notes(caller, guest, data["notes"], seen=data["seen"]),
    ),
    "host": (forms.HostForm, lambda caller, guest, data: services.host_guest(caller, guest, **data)),
    "release": (forms.TellingForm, lambda caller, guest, data: services.release_guest(caller, guest, **data)),
    "retain": (forms.TellingForm, lambda caller, guest, data: services.retain_guest(caller, guest, **data)),
    "death": (forms.DeathForm, lambda caller, guest, data: services.record_guest_death(caller, guest, data["text"])),
    "void_death": (forms.VoidDeathForm, lambda caller, guest, data: services.void_guest_death(caller, guest, **data)),
    "hand_over": (forms.HandOverForm, lambda caller, guest, data: services.hand_over_guest(caller, guest, **data)),
}


def fleet_guests(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    context = {
        "fleet": fleet,
        "guests": selectors.guests_of(viewer, fleet),
        "may_introduce": Move.KEEP_GUESTS in moves_of(viewer, fleet),
        "own_free": selectors.free_guests(viewer).filter(master=viewer),
    }
    return _list_page(request, viewer, fleet, "guests/fleet.html", context)


def campaign_guests(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    context = {
        "free": selectors.free_guests(viewer),
        "hosted": selectors.guests(viewer).filter(death=None).exclude(stay=None),
        "dead": selectors.guests(viewer).exclude(death=None),
        "may_introduce": viewer.is_master,
    }
    return _list_page(request, viewer, None, "guests/campaign.html", context)


def guest(request: HttpRequest, guest_id: int) -> HttpResponse:
    viewer, guest = find(request, Guest, guest_id, selectors.guests)
    notes = selectors.notes_on(viewer, guest)
    hosts = selectors.possible_hosts(viewer) if viewer.is_master else []
    masters = selectors.other_masters(viewer, guest) if selectors.may_hand_over(viewer, guest) else []
    initial = {"name": guest.name, "profile": guest.profile, "notes": notes.text if notes else ""}
    sent = request.POST.get("move", "")
    shown = {
        move: form_class(request.POST if move == sent else None, initial=initial, auto_id=f"{move}_%s")
        for move, (form_class, _service) in _MOVES.items()
    }
    for each in shown.values():
        if isinstance(each, forms.HostForm):
            each.offer(viewer, hosts)
        elif isinstance(each, forms.HandOverForm):
            each.offer(viewer, masters)
    if request.method == "POST":
        if sent not in shown:
            raise BadRequest
        form = shown[sent]
        if event := attempt(request, viewer, form, lambda caller: _MOVES[sent][1](caller, guest, form.cleaned_data)):
            messages.success(request, event.sentence)
            return redirect(guest)
        guest = selectors.guests(viewer).get(pk=guest_id)
        notes = selectors.notes_on(viewer, guest)
    open_moves = selectors.open_moves(viewer, guest, can_host=bool(hosts), can_hand_over=bool(masters))
    context = {
        "guest": guest,
        "notes": notes,
        "history": selectors.history_of(viewer, guest),
        "forms": shown,
        "open": open_moves,
        "sent": sent,
        "frozen": guest.host is not None and guest.host.phase in LEADERLESS,
    }
    return page(request, "guests/guest.html", context, shown.get(sent))


def _list_page(
    request: HttpRequest, viewer: Member, host: Fleet | None, template: str, context: dict[str, Any]
) -> HttpResponse:
    form = forms.NewGuestForm(posted(request))
    event = attempt(
        request, viewer, form, lambda caller: services.introduce_guest(caller, host=host, **form.cleaned_data)
    )
    return redirect("guest", event.data["guest_id"]) if event else page(request, template, context, form)
