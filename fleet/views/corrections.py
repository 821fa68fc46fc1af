from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.selectors.visibility import events
from campaign.views.acting import attempt, find, page, posted, query_number
from fleet.forms.corrections import AdjustForm, RulingAnswerForm
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.selectors.rulings import fleets_in, is_flagged, may_void, rulings
from fleet.services.corrections import preview_void
from forum.selectors.extras import with_extras
from forum.selectors.posts import posts_in


def ruling(request: HttpRequest, event_id: int) -> HttpResponse:
    viewer, event = find(request, Event, event_id, rulings)
    form = RulingAnswerForm(posted(request))
    if answered := attempt(request, viewer, form, lambda caller: form.submit(caller, event)):
        return redirect(answered.post)
    about_it = events(viewer).filter(number__gt=event.number, kind__startswith="ruling.", data__ruling_id=event.pk)
    shown = posts_in(viewer, event.post.thread).filter(event__in=[event, *about_it])
    stands = not hasattr(event, "void")
    preview = preview_void(viewer, event) if stands and may_void(viewer, event) else None
    context = {
        "posts": with_extras(viewer, list(shown)),
        "thread": event.post.thread,
        "fleets": fleets_in(event),
        "stands": stands,
        "flagged": is_flagged(event),
        "may_flag": any(fleet.player_id == viewer.pk for fleet in fleets_in(event)),
        "preview": preview,
        "dependents": [each for each in preview.undone if each != event and not each.audience_id] if preview else [],
    }
    return page(request, "corrections/ruling.html", context, form)


def adjust(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = AdjustForm(posted(request), fleet, viewer, query_number(request, "assets"))
    if event := attempt(request, viewer, form, form.submit):
        return redirect(event.post)
    return page(request, "corrections/adjust.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)
