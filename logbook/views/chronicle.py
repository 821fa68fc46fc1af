from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header, urlencode

from campaign.models import Member
from campaign.selectors.people import spectator_of
from campaign.views.acting import find, query_number, viewer_in
from logbook.models import Voyage
from logbook.replay.standalone import replay_html
from logbook.replay.text import replay_text
from logbook.selectors import chronicle as selectors
from logbook.selectors.voyages import voyages

PAGE_SIZE = 50


def chronicle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    shown = selectors.chronicle(viewer_in(request, campaign_id))
    if before := query_number(request, "before"):
        shown = shown.filter(pk__lt=before)
    found = list(shown[: PAGE_SIZE + 1])
    context = {"voyages": found[:PAGE_SIZE], "older": found[-2].pk if len(found) > PAGE_SIZE else None}
    return render(request, "chronicle/chronicle.html", context)


def replay(request: HttpRequest, voyage_id: int) -> HttpResponse:
    _reader, shown = _asked_for(request, voyage_id)
    options = {name: request.GET.get(name) == "1" for name in ("no_comments", "secrets")}
    query = urlencode({name: 1 for name, is_on in options.items() if is_on})
    return render(
        request, "chronicle/replay.html", {"replay": shown, "voyage": shown.voyage, "query": query, **options}
    )


def download_html(request: HttpRequest, voyage_id: int) -> HttpResponse:
    return _download(replay_html(*_asked_for(request, voyage_id)), "text/html", f"voyage-{voyage_id}.html")


def download_text(request: HttpRequest, voyage_id: int) -> HttpResponse:
    _reader, shown = _asked_for(request, voyage_id)
    return _download(replay_text(shown), "text/plain", f"voyage-{voyage_id}.txt")


def _asked_for(request: HttpRequest, voyage_id: int) -> tuple[Member, selectors.Replay]:
    """A replay gets passed around, so it is read as a spectator unless the viewer asks for their `?secrets=1`."""
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    reader = viewer if request.GET.get("secrets") == "1" else spectator_of(viewer.campaign)
    return reader, selectors.replay_of(reader, voyage, comments=request.GET.get("no_comments") != "1")


def _download(content: str, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)
