from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services.staleness import gone
from campaign.views.acting import attempt, page, posted, query_number, viewer_in
from campaign.writing import Caller
from fleet.forms.catalog import EntryForm, RemovalForm, SearchForm
from fleet.selectors import fleets
from fleet.selectors.catalog import catalog_history, is_voidable, search_catalog
from fleet.services import catalog as services
from rules.voyage.terms import Kind

ENTRIES_PER_PAGE = 200
RECENT_CHANGES = 20


def catalog(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = RemovalForm(posted(request))
    if event := attempt(
        request, viewer, form, lambda caller: services.remove_entry(caller, form.cleaned_data["remove"])
    ):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    search = SearchForm(request.GET)
    search.is_valid()
    asked = search.cleaned_data
    entries = search_catalog(viewer, asked.get("q", ""), kind=asked.get("kind"), purchasable=asked.get("source"))
    context = {
        "search": search,
        "entries": Paginator(entries, ENTRIES_PER_PAGE).get_page(query_number(request, "page")),
        "history": [(event, is_voidable(event)) for event in catalog_history(viewer)[:RECENT_CHANGES]],
    }
    return page(request, "fleet/catalog.html", context, form)


def new_entry(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    initial: dict[str, Any] = {"kind": Kind.SHIP}
    if copied := query_number(request, "copy"):
        original = fleets.catalog(viewer).filter(pk=copied).first()
        if original:
            initial = asdict(original.spec) | {"name": _("%(name)s (copy)") % {"name": original.name}}
    form = EntryForm(posted(request), initial=initial)
    if event := attempt(request, viewer, form, lambda caller: services.add_entry(caller, form.spec)):
        return _show_saved(request, event)
    return page(request, "house/entry.html", {}, form)


def edit_entry(request: HttpRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    found = fleets.catalog(viewer).filter(pk=entry_id)
    # What was typed for an entry that has since been removed comes back, ready to be saved as a new one.
    entry = found.first() if request.method == "POST" else get_object_or_404(found)
    form = EntryForm(posted(request), initial=asdict(entry.spec) if entry else None)

    def save(caller: Caller) -> Event:
        if entry is None:
            raise gone()
        return services.change_entry(caller, entry, form.spec, seen=form.cleaned_data["seen"])

    if event := attempt(request, viewer, form, save):
        return _show_saved(request, event)
    return page(request, "house/entry.html", {"entry": entry}, form)


def _show_saved(request: HttpRequest, event: Event) -> HttpResponse:
    messages.success(request, event.sentence)
    return redirect(f"{reverse('catalog', args=[event.campaign_id])}?{urlencode({'q': event.data['name']})}")
