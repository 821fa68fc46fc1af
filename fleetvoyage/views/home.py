from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.selectors.inbox import advise, inbox_rows
from campaign.selectors.people import may_create_campaigns, memberships
from campaign.views.acting import user_of, viewer_in
from fleet.selectors.fleets import fleets, living_fleet, moves_of
from logbook.selectors.voyages import open_voyage_of, voyages
from rules.voyage.moves import Phase
from tables.selectors.tables import tables_in_use

RECENT_VOYAGES = 10
LONGEST_WAITING = 10


def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    members = list(memberships(user))
    owed = advise(members, inbox_rows(members)[:LONGEST_WAITING])
    context = {"members": members, "owed": owed, "may_create": may_create_campaigns(user)}
    return render(request, "site/home.html", context)


def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    fleet = living_fleet(viewer)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet) if fleet else (),
        "voyage": open_voyage_of(fleet) if fleet else None,
        "owed": advise([viewer], inbox_rows([viewer])[:LONGEST_WAITING]),
        "fleets": fleets(viewer).exclude(phase=Phase.ENDED),
        "at_sea": voyages(viewer).exclude(phase=Phase.CLOSED),
        "tables": tables_in_use(viewer),
        "closed": voyages(viewer).filter(phase=Phase.CLOSED).order_by("-pk")[:RECENT_VOYAGES],
    }
    return render(request, "site/campaign.html", context)
