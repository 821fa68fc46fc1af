"""The site's home page, and a campaign's."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.inbox import advise, inbox_rows
from campaign.kinds import EVENTS
from campaign.members import may_create_campaigns
from campaign.models import Event, Member, Void
from campaign.visibility import events
from fleet.moves import fleets, moves_of
from forum.reading import threads
from logbook.state import bare_voyages
from overview.chart import chart_for
from rules.voyage.moves import Phase
from tables.state import tables_in_use
from web.pages import memberships_of, user_of, viewer_in

LATEST_NEWS = 8
NEXT_MOVES = 3
LONGEST_WAITING = 10


def home(request: HttpRequest) -> HttpResponse:
    user, members = user_of(request), memberships_of(request)
    owed = advise(members, inbox_rows(members)[:LONGEST_WAITING])
    context = {"members": members, "owed": owed, "may_create": may_create_campaigns(user)}
    return render(request, "site/home.html", context)


def _news(viewer: Member) -> QuerySet[Event]:
    kinds = [kind.name for kind in EVENTS.values() if kind.is_news]
    standing = events(viewer).filter(~Exists(Void.objects.filter(event=OuterRef("pk"))), kind__in=kinds)
    return standing.select_related("post__thread").order_by("-number")[:LATEST_NEWS]


def campaign_home(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    living = list(fleets(viewer).exclude(phase=Phase.ENDED))
    at_sea = list(bare_voyages(viewer).exclude(phase=Phase.CLOSED).select_related("fleet", "opened", "location"))
    fleet = next((each for each in living if each.player_id == viewer.pk), None)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet) if fleet else (),
        "voyage": next((each for each in at_sea if each.fleet == fleet), None),
        "owed": advise([viewer], inbox_rows([viewer])[: NEXT_MOVES + 1]),
        "next_moves": NEXT_MOVES,
        "chart": chart_for(viewer, at_sea),
        "pinned": threads(viewer).exclude(pinned_by=None).order_by("-pinned_by"),
        "news": _news(viewer),
        "fleets": living,
        "at_sea": at_sea,
        "tables": tables_in_use(viewer),
    }
    return render(request, "site/campaign.html", context)
