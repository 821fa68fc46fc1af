"""Visits to pages. Each returns the seconds that it took, and checks its answer after the clock has stopped."""

from collections.abc import Callable
from itertools import count
from urllib.parse import urlencode

from scripts.benchmark.cast import FLEETS
from scripts.benchmark.client import Answer, Tab
from scripts.benchmark.processes import require
from scripts.benchmark.prose import DECLARATION, HIDDEN, LONG_THREAD, POSTS_PER_PAGE, RARE_POSTS, RARE_WORD, last_page
from scripts.benchmark.sites import Peer, Site

Visit = Callable[[], float]
_LAST_PAGE = last_page()
_LOTS_PER_PAGE = 20
_QUOTED_CHARACTERS = 100


def rare_word(site: Site) -> Visit:
    path = f"/campaigns/{site.cast.campaign_id}/search/?{urlencode({'q': RARE_WORD})}"
    return _visit(site.player(), path, lambda answer: _require_count(answer, f"<mark>{RARE_WORD}</mark>", RARE_POSTS))


def _visit(tab: Tab, path: str, check: Callable[[Answer], None]) -> Visit:
    def visit() -> float:
        answer = tab.get(path)
        check(answer)
        return answer.seconds

    return visit


def _require_count(answer: Answer, mark: str, wanted: int) -> None:
    found = answer.text.count(mark)
    require(found == wanted, f"{answer.path} has {mark} {found} times, not {wanted}.")


def peer_page(peer: Peer) -> Visit:
    return _visit(peer.reader(), peer.page, lambda answer: answer.require_posts(_LAST_PAGE))


def thread(site: Site) -> Visit:
    def check(answer: Answer) -> None:
        answer.require_posts(site.latest_posts[-POSTS_PER_PAGE:])
        _require_count(answer, '<article id="p', POSTS_PER_PAGE)
        answer.require("/moves/write_entry/", "<textarea", 'class="rolled"', 'class="chip sea"')

    return _visit(site.player(), f"/voyages/{site.cast.players[0].voyage_id}/", check)


def cold_thread(site: Site) -> Visit:
    """Each visit goes one page further back, to posts that the server has never drawn."""
    tab, starts = site.player(), count(LONG_THREAD - 2 * POSTS_PER_PAGE, -POSTS_PER_PAGE)

    def visit() -> float:
        before = next(starts)
        answer = tab.get(f"/voyages/{site.cast.players[0].voyage_id}/?before={before}")
        _require_count(answer, '<article id="p', POSTS_PER_PAGE)
        answer.require(f'<article id="p{before - 1}"', DECLARATION, 'class="verdict')
        return answer.seconds

    return visit


def _home(site: Site) -> Visit:
    marks = [f'href="/voyages/{player.voyage_id}/' for player in site.cast.players]
    return _with_chart(site, f"/campaigns/{site.cast.campaign_id}/", marks)


def _chart(site: Site) -> Visit:
    marks = [player.fleet_name for player in site.cast.players]
    return _with_chart(site, f"/campaigns/{site.cast.campaign_id}/chart/", marks)


def _with_chart(site: Site, path: str, marks: list[str]) -> Visit:
    """The page must show each place that the player knows, and none of those that only the Master does."""
    spots = Tab(site.port, token=site.cast.master_token).api(f"campaigns/{site.cast.campaign_id}/chart")["spots"]
    known = [spot["name"] for spot in spots if spot["entry_id"] and HIDDEN not in spot["name"]]
    require(known, "The campaign has no known place.")

    def check(answer: Answer) -> None:
        answer.require(*marks, *known)
        _require_count(answer, HIDDEN, 0)

    return _visit(site.player(), path, check)


def _sheet(site: Site) -> Visit:
    player = site.cast.players[0]
    marks = player.fleet_name, "照準器", 'id="sea-chart"', 'id="trends"', f"/voyages/{player.voyage_id}/"
    return _visit(site.player(), f"/fleets/{player.fleet_id}/", lambda answer: answer.require(*marks))


def _desk(site: Site) -> Visit:
    return _visit(site.master(), "/desk/", lambda answer: _require_count(answer, DECLARATION, FLEETS - 1))


def _ruling(site: Site) -> Visit:
    player = site.cast.players[1]
    waiting = Tab(site.port, token=site.cast.master_token).api(f"voyages/{player.voyage_id}/actions?state=waiting")
    marks = player.fleet_name, DECLARATION, "<textarea", "照準器"
    return _visit(site.master(), f"/actions/{waiting['results'][0]['id']}/", lambda answer: answer.require(*marks))


def _inbox(site: Site) -> Visit:
    def check(answer: Answer) -> None:
        # A notice comes a few seconds after its post, so the latest may not be there yet.
        is_quoted = any(post[:_QUOTED_CHARACTERS] in answer.text for post in site.latest_posts)
        require(is_quoted, "The inbox quotes none of the latest posts.")

    return _visit(site.player(), "/inbox/", check)


def _bazaar(site: Site) -> Visit:
    path = f"/campaigns/{site.cast.campaign_id}/bazaar/"
    return _visit(site.player(), path, lambda answer: _require_count(answer, 'href="/items/', _LOTS_PER_PAGE))


PAGES = {
    "home": _home,
    "sheet": _sheet,
    "desk": _desk,
    "ruling": _ruling,
    "inbox": _inbox,
    "bazaar": _bazaar,
    "chart": _chart,
}
