"""The parts that only read: the page, growth and search. Every answer is checked, after its clock has stopped."""

from collections.abc import Callable
from itertools import count
from urllib.parse import urlencode

from scripts.benchmark.cast import FLEETS
from scripts.benchmark.client import Answer, Tab
from scripts.benchmark.processes import require
from scripts.benchmark.prose import DECLARATION, LONG_THREAD, POSTS_PER_PAGE, RARE_POSTS, RARE_WORD, last_page
from scripts.benchmark.report import Figure
from scripts.benchmark.sites import Peer, Site, Sites
from scripts.benchmark.timing import interleaved, ms

Visit = Callable[[], float]
_LAST_PAGE = last_page()
_LOTS_PER_PAGE = 20


def page(sites: Sites, rounds: int) -> list[Figure]:
    contenders = {
        "ours": _thread(sites.large, afresh=False),
        "machina": peer_page(sites.machina),
        "bare": peer_page(sites.bare),
    }
    contenders["ours, never drawn before"] = _cold_thread(sites.large)
    ours, machina, bare, cold = (times.median for times in interleaved(contenders, rounds).values())
    return [
        Figure("page_speedup", machina / ours, f"machina {ms(machina)}, ours {ms(ours)}"),
        Figure("page_over_floor", ours / bare, f"ours {ms(ours)}, the bare view {ms(bare)}"),
        Figure("cold_page_over_floor", cold / bare, f"ours {ms(cold)}; machina takes {machina / cold:.1f} times that"),
    ]


def growth(sites: Sites, rounds: int) -> list[Figure]:
    ratios, details = [], []
    for name, visit in PAGES.items():
        contenders = {f"{name}, large": visit(sites.large), f"{name}, small": visit(sites.small)}
        large, small = (times.median for times in interleaved(contenders, rounds).values())
        ratios.append(large / small)
        details.append(f"{name} {large * 1000:.1f} ÷ {ms(small)}")
    return [Figure("growth", max(ratios), ", ".join(details))]


def search(sites: Sites, rounds: int) -> list[Figure]:
    contenders = {"search": rare_word(sites.large), "bare": peer_page(sites.bare)}
    ours, bare = (times.median for times in interleaved(contenders, rounds).values())
    return [Figure("search_over_floor", ours / bare, f"search {ms(ours)}, the bare view {ms(bare)}")]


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


def _thread(site: Site, *, afresh: bool = True) -> Visit:
    def check(answer: Answer) -> None:
        answer.require_posts(_LAST_PAGE)
        _require_count(answer, '<article id="p', POSTS_PER_PAGE)
        answer.require("/moves/write_entry/", "<textarea", 'class="verdict', 'class="rolled"', 'class="chip sea"')

    path = f"/voyages/{site.cast.players[0].voyage_id}/"
    if not afresh:
        return _visit(site.player(), path, check)
    # An address that it has not seen makes the server run the page's queries.
    tab, numbers = site.player(), count()
    return lambda: _visit(tab, f"{path}?visit={next(numbers)}", check)()


def _cold_thread(site: Site) -> Visit:
    """The server keeps the posts that it has drawn, so each visit goes one page further back."""
    tab, starts = site.player(), count(LONG_THREAD - 2 * POSTS_PER_PAGE, -POSTS_PER_PAGE)

    def visit() -> float:
        before = next(starts)
        answer = tab.get(f"/voyages/{site.cast.players[0].voyage_id}/?before={before}")
        _require_count(answer, '<article id="p', POSTS_PER_PAGE)
        answer.require(f'<article id="p{before - 1}"', DECLARATION)
        return answer.seconds

    return visit


def _sheet(site: Site) -> Visit:
    player = site.cast.players[0]
    marks = player.fleet_name, "照準器", 'id="sea-chart"', 'id="trends"', f"/voyages/{player.voyage_id}/"
    return _visit(site.player(), f"/fleets/{player.fleet_id}/", lambda answer: answer.require(*marks))


def _desk(site: Site) -> Visit:
    return _visit(site.master(), "/desk/", lambda answer: _require_count(answer, DECLARATION, FLEETS - 1))


def _inbox(site: Site) -> Visit:
    return _visit(site.player(), "/inbox/", lambda answer: answer.require(_LAST_PAGE[-1][:100]))


def _bazaar(site: Site) -> Visit:
    path = f"/campaigns/{site.cast.campaign_id}/bazaar/"
    return _visit(site.player(), path, lambda answer: _require_count(answer, 'href="/items/', _LOTS_PER_PAGE))


PAGES = {"thread": _thread, "sheet": _sheet, "desk": _desk, "inbox": _inbox, "bazaar": _bazaar}
