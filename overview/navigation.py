"""The five places of a campaign's bar, the sections of each, and the page that lists the rest."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop

from campaign.models import Member
from fleet.models import Fleet
from fleet.moves import living_fleet
from logbook.state import open_voyage_of
from web.pages import SPECTATOR_ROUTES, memberships_to_show, viewer_in


@dataclass(frozen=True)
class Section:
    route: str
    message: str
    # The topics of the pages that belong to it. See `_topic_of`.
    topics: str
    for_masters: bool = False

    def is_open_to(self, viewer: Member) -> bool:
        return self.route in SPECTATOR_ROUTES if viewer.is_spectator else viewer.is_master or not self.for_masters


@dataclass(frozen=True)
class Place:
    route: str
    message: str
    # An SVG path, on a square of 24.
    icon: str
    sections: tuple[Section, ...] = ()


_MY_FLEET = Section("my_fleet", gettext_noop("My fleet"), "")
_ALL_FLEETS = Section(
    "roster", gettext_noop("All fleets"), "roster fleets voyages scenes trades actions rulings voids port-offers"
)
_HOME = Place("campaign", gettext_noop("Home"), "M9 21l1-12h4l1 12zM10 9V5l2-2 2 2v4M6 21h12M7 6 3 5m14 1 4-1M9.5 15h5")
_MORE = Place("more", gettext_noop("More"), "M4 7h16M4 12h16M4 17h16")
PLACES = (
    _HOME,
    Place(
        "my_voyage",
        gettext_noop("Voyage"),
        "M3 17h18l-3 4H6zM11 14V3C7 6 5 10 5 14zM14 14V6c3 2 5 5 5 8z",
        (_MY_FLEET, _ALL_FLEETS, Section("bazaar", gettext_noop("Bazaar"), "bazaar price-dice items")),
    ),
    Place(
        "chart",
        gettext_noop("World"),
        "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14",
        (
            Section("chart", gettext_noop("The chart"), "chart"),
            Section("atlas", gettext_noop("Atlas"), "atlas guests"),
            Section("chronicle", gettext_noop("Chronicle"), "chronicle"),
            Section("expeditions", gettext_noop("Expeditions"), "expeditions packs", for_masters=True),
        ),
    ),
    Place(
        "board",
        gettext_noop("Lounge"),
        "M4 4h16v12H11l-5 4v-4H4zM8 8.5h8M8 12h5",
        (
            Section("board", gettext_noop("Board"), "board threads posts"),
            Section("tables", gettext_noop("Side tables"), "tables characters"),
            Section("search", gettext_noop("Search posts"), "search"),
        ),
    ),
    _MORE,
)


def _topic_of(path: str) -> str:
    """Return what an address is about: `fleets` for `/fleets/3/ledger/`, and `atlas` for `/campaigns/1/atlas/`."""
    parts = path.split("/")
    if parts[-2] == "replay":
        return "chronicle"
    return parts[3] if parts[1] == "campaigns" and len(parts) > 3 else parts[1]


def navigation_at(request: HttpRequest, viewer: Member | None, fleet: Fleet | None) -> dict[str, Any]:
    """Return the context of the bar on this page. `fleet` is the fleet that the page is about, if any."""
    if viewer is None:
        # Someone who is in one campaign only keeps its bar in the inbox, on the desk and in the guides.
        members = memberships_to_show(request)
        return {"viewer": members[0], "places": PLACES} if len(members) == 1 else {}
    topic = _topic_of(request.path)
    found = ((place, section) for place in PLACES for section in place.sections if topic in section.topics.split())
    place, section = next(found, (_HOME if topic in ("", "calls") else _MORE, None))
    is_mine = section is _ALL_FLEETS and topic != "roster" and fleet and fleet.player_id == viewer.pk
    return {
        "viewer": viewer,
        "places": PLACES,
        "place": place,
        "sections": [each for each in place.sections if each.is_open_to(viewer)],
        "section": _MY_FLEET if is_mine else section,
    }


def my_voyage(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Go to the viewer's voyage, or their fleet while it is in port. Someone with no fleet gets everyone else's."""
    viewer = viewer_in(request, campaign_id)
    fleet = None if viewer.is_spectator else living_fleet(viewer)
    if fleet is None:
        return redirect("roster", campaign_id)
    voyage = open_voyage_of(fleet)
    return redirect(f"{voyage.get_absolute_url()}#latest" if voyage else fleet)


def my_fleet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    fleet = living_fleet(viewer_in(request, campaign_id))
    return redirect(fleet) if fleet else redirect("found_fleet", campaign_id)


def more_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer_in(request, campaign_id)
    return render(request, "site/more.html")
