"""The site's home page, and a campaign's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.inbox import advise, inbox_rows
from campaign.members import may_create_campaigns, memberships
from fleet.moves import fleets, living_fleet, moves_of
from logbook.state import open_voyage_of, voyages
from rules.voyage.moves import Phase
from tables.state import tables_in_use
from web.pages import user_of, viewer_in

RECENT_VOYAGES = 10
LONGEST_WAITING = 10


def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    members = list(memberships(user))
    owed = advise(members, inbox_rows(members)[:LONGEST_WAITING])
    context = {"members": members, "owed": owed, "may_create": may_create_campaigns(user)}
    return render(request, "site/home.html", context)


def campaign_home(request: HttpRequest, campaign_id: int) -> HttpResponse:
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
