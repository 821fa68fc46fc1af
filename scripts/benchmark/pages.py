"""The parts that time pages. No view is a reload: a page is new to the server, or its campaign has just changed."""

from collections.abc import Callable
from itertools import count

from scripts.benchmark import reads
from scripts.benchmark.report import Figure
from scripts.benchmark.sites import Site, Sites
from scripts.benchmark.timing import interleaved, ms
from scripts.benchmark.writes import Voyage

_ENTRIES_PER_ROLL = 3


def cold(sites: Sites, rounds: int) -> list[Figure]:
    ours, machina, bare = _beside_peers(sites, reads.cold_thread(sites.large), rounds)
    return [
        Figure("cold_page_speedup", machina / ours, f"machina {ms(machina)}, ours {ms(ours)}"),
        Figure("cold_page_over_floor", ours / bare, f"ours {ms(ours)}, the bare view {ms(bare)}"),
    ]


def first_view(sites: Sites, rounds: int) -> list[Figure]:
    ours, machina, bare = _beside_peers(sites, reads.thread(sites.large), rounds, _playing(sites.large))
    return [
        Figure("first_view_speedup", machina / ours, f"machina {ms(machina)}, ours {ms(ours)}"),
        Figure("changed_page_over_floor", ours / bare, f"ours {ms(ours)}, the bare view {ms(bare)}"),
    ]


def growth(sites: Sites, rounds: int) -> list[Figure]:
    visits = reads.PAGES | {"thread": reads.thread, "search": reads.rare_word}
    contenders = {"bare": reads.peer_page(sites.bare)}
    for name, visit in visits.items():
        contenders |= {f"{name}, large": visit(sites.large), f"{name}, small": visit(sites.small)}
    times = interleaved(contenders, rounds, before_each=[_playing(sites.large), _playing(sites.small)])
    large, small = ({name: times[f"{name}, {size}"].median for name in visits} for size in ("large", "small"))
    bare = times["bare"].median
    over_floor = {name: large[name] / bare for name in reads.PAGES}
    grown = {name: large[name] / small[name] for name in visits}
    return [
        Figure("worst_page_over_floor", max(over_floor.values()), f"{_listed(over_floor)}; the bare view {ms(bare)}"),
        Figure("growth", max(grown.values()), _listed(grown)),
    ]


def search(sites: Sites, rounds: int) -> list[Figure]:
    contenders = {"search": reads.rare_word(sites.large), "bare": reads.peer_page(sites.bare)}
    times = interleaved(contenders, rounds, before_each=[_playing(sites.large)])
    ours, bare = (each.median for each in times.values())
    return [Figure("search_over_floor", ours / bare, f"search {ms(ours)}, the bare view {ms(bare)}")]


def _beside_peers(sites: Sites, ours: reads.Visit, rounds: int, *before_each: Callable[[], None]) -> list[float]:
    """Return the medians of our page, machina's and the bare view."""
    contenders = {"ours": ours, "machina": reads.peer_page(sites.machina), "bare": reads.peer_page(sites.bare)}
    return [times.median for times in interleaved(contenders, rounds, before_each).values()]


def _playing(site: Site) -> Callable[[], None]:
    """Return a function that adds an entry and a Master's reply to the longest voyage."""
    voyage, turns = Voyage(site.port, site.cast, site.cast.players[0]), count()

    def play() -> None:
        voyage.write(with_dice=next(turns) % _ENTRIES_PER_ROLL == 0)
        site.latest_posts.append(voyage.text)
        voyage.reply()
        site.latest_posts.append(voyage.text)

    return play


def _listed(ratios: dict[str, float]) -> str:
    return ", ".join(f"{name} {ratio:.2f}" for name, ratio in sorted(ratios.items(), key=lambda each: -each[1]))
