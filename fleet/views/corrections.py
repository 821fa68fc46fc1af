from dataclasses import asdict

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.views.acting import attempt, find, page, posted
from fleet.events.corrections import VOID_STOPPED
from fleet.forms.corrections import AdjustForm, RestateForm, RulingAnswerForm
from fleet.models import Fleet, Item
from fleet.selectors.fleets import fleets, moves_of
from fleet.selectors.items import items
from fleet.selectors.rulings import first_twin, fleets_in, is_flagged, may_void, rulings
from fleet.selectors.stops import recorded_stops, stopped_voids
from fleet.services.corrections import preview_void, restate_item
from forum.selectors.extras import with_extras
from forum.selectors.posts import posts, posts_in


def ruling(request: HttpRequest, event_id: int) -> HttpResponse:
    viewer, event = find(request, Event, event_id, rulings)
    event = first_twin(event)
    form = RulingAnswerForm(posted(request))
    if answered := attempt(request, viewer, form, lambda caller: form.submit(caller, event)):
        return redirect(answered.post)
    stands = not hasattr(event, "void")
    preview = preview_void(viewer, event) if stands and may_void(viewer, event) else None
    about_it = Q(event=event) | Q(event__kind__startswith="ruling.", event__data__ruling_id=event.pk)
    if not stands:
        void = event.void.by
        about_it |= Q(event__void__by=void) | Q(event=void) | Q(event__cause=void, event__kind=VOID_STOPPED.name)
    shown = posts_in(viewer, event.post.thread).filter(about_it)
    undone = [each for each in preview.undone if each != event] if preview else []
    dependents = posts(viewer).filter(event__in=undone, audience=None)
    context = {
        "posts": with_extras(viewer, list(shown)),
        "thread": event.post.thread,
        "fleets": fleets_in(event),
        "stands": stands,
        "flagged": is_flagged(event),
        "may_flag": viewer.in_person and any(fleet.player_id == viewer.pk for fleet in fleets_in(event)),
        "preview": preview,
        "dependents": dependents.select_related("event", "thread").order_by("pk"),
    }
    return page(request, "corrections/ruling.html", context, form)


def adjust(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = AdjustForm(posted(request), fleet, viewer)
    if event := attempt(request, viewer, form, form.submit):
        return redirect(event.post)
    return page(request, "corrections/adjust.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)


def compensate(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    """An adjustment that makes good one stop of a void."""
    viewer, stopped = find(request, Event, event_id, stopped_voids)
    recorded = next((each for each in recorded_stops(stopped) if each.number == number), None)
    if recorded is None:
        raise Http404
    fleet = fleets(viewer).get(pk=recorded.stop.fleet_id)
    form = AdjustForm(posted(request), fleet, viewer, recorded)
    if event := attempt(request, viewer, form, form.submit):
        return redirect(event.post)
    context = {"fleet": fleet, "moves": moves_of(viewer, fleet), "recorded": recorded}
    return page(request, "corrections/adjust.html", context, form)


def restate(request: HttpRequest, item_id: int) -> HttpResponse:
    viewer, item = find(request, Item, item_id, items)
    form = RestateForm(posted(request), initial=asdict(item.spec))
    if event := attempt(
        request, viewer, form, lambda call: restate_item(call, item, form.spec, form.cleaned_data["reason"])
    ):
        return redirect(event.post)
    return page(request, "corrections/restate.html", {"item": item}, form)
