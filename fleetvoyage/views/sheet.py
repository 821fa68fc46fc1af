"""A fleet's sheet and the pages behind it. With `?voyage=N`, each shows things as they stood after that voyage."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.selectors.waiting import waiting_about
from campaign.views.acting import find, query_number
from fleet.models import BALANCES, Account, Fleet
from fleet.selectors.fleets import fleets, living_fleet, moves_of
from fleet.selectors.guests import guests_of
from fleet.selectors.ledger import behind_check, ledger_page, newest_entries
from fleet.selectors.succession import ending_of
from fleetvoyage.sheet_text import sheet_text
from forum.selectors.posts import posts
from logbook.selectors.sheet import Sheet, closed_voyages
from logbook.selectors.voyages import open_voyage_of
from rules.voyage.moves import Phase
from rules.voyage.terms import Check

RECENT_VOYAGES, VOYAGES_PER_PAGE = 6, 50


def sheet(request: HttpRequest, fleet_id: int) -> HttpResponse:
    shown = _sheet_asked_for(request, fleet_id)
    viewer, fleet = shown.viewer, shown.fleet
    if not fleet.is_founded:
        return redirect("application", fleet_id)
    context = _frame(shown) | {"text": sheet_text(shown), "voyages": list(shown.voyages[:RECENT_VOYAGES])}
    if shown.after:
        context["later"] = closed_voyages(viewer, fleet).filter(number__gt=shown.after.number).first()
    else:
        context["guests"] = guests_of(viewer, fleet)
        context |= _memorial(shown) if fleet.phase is Phase.ENDED else _what_next(shown)
    return render(request, "site/sheet.html", context)


def ledger(request: HttpRequest, fleet_id: int) -> HttpResponse:
    """The entries of one `?account=`, those behind one `?check=`, or all."""
    shown = _sheet_asked_for(request, fleet_id)
    account = next((each for each in Account if each == request.GET.get("account")), None)
    check = next((each for each in Check if each == request.GET.get("check")), None)
    entries = newest_entries(shown.fleet, shown.until)
    context = _frame(shown) | {"accounts": list(Account)}
    if check:
        parts = shown.standing.parts_of(check)
        entries = entries.filter(behind_check(parts))
        context |= {"check": check, "parts": parts, "total": shown.standing.totals[check]}
    elif account:
        entries = entries.filter(account=account)
        context["account"] = account
        if account in BALANCES:
            context["total"] = entries.values_list("balance", flat=True).first() or 0
    context["page"] = ledger_page(shown.viewer, entries, before=query_number(request, "before"))
    return render(request, "sheet/ledger.html", context)


def voyages(request: HttpRequest, fleet_id: int) -> HttpResponse:
    shown = _sheet_asked_for(request, fleet_id)
    before = query_number(request, "before")
    earlier = shown.voyages.filter(number__lt=before) if before else shown.voyages
    return render(request, "sheet/voyages.html", _frame(shown) | {"voyages": list(earlier[:VOYAGES_PER_PAGE])})


def _sheet_asked_for(request: HttpRequest, fleet_id: int) -> Sheet:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    whole_history = request.GET.get("history") == "all"
    if "voyage" not in request.GET:
        return Sheet(viewer, fleet, None, whole_history)
    number = query_number(request, "voyage")
    if number is None:
        raise Http404
    return Sheet(viewer, fleet, get_object_or_404(closed_voyages(viewer, fleet), number=number), whole_history)


def _frame(shown: Sheet) -> dict[str, Any]:
    """`then` ends a link's query, so that the page it leads to keeps the date."""
    then = f"voyage={shown.after.number}" if shown.after else ""
    return {"sheet": shown, "fleet": shown.fleet, "after": shown.after, "then": then}


def _what_next(shown: Sheet) -> dict[str, Any]:
    return {
        "moves": moves_of(shown.viewer, shown.fleet),
        "voyage": open_voyage_of(shown.fleet),
        "waiting": waiting_about(shown.fleet.pk),
    }


def _memorial(shown: Sheet) -> dict[str, Any]:
    ending = ending_of(shown.fleet)
    return {
        "ending": ending,
        "last_words": posts(shown.viewer).filter(event=ending).first(),
        "next_fleet": living_fleet(shown.fleet.player),
    }
