import argparse
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from scripts.benchmark import pages, writes
from scripts.benchmark.dice import dice
from scripts.benchmark.load import load
from scripts.benchmark.memory import memory
from scripts.benchmark.processes import Failure
from scripts.benchmark.report import Figure, report, say
from scripts.benchmark.simulation import simulation
from scripts.benchmark.sites import scaled, side_by_side
from scripts.benchmark.workshop import Workshop, opened

# `post` comes last, since the others check that the thread ends with entries and replies.
_SIDE_BY_SIDE = {
    "page": pages.cold,
    "changed": pages.first_view,
    "growth": pages.growth,
    "search": pages.search,
    "post": writes.post,
}
_QUICK = [*_SIDE_BY_SIDE, "dice", "simulation"]
_PARTS = [*_QUICK, "load", "memory"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="See docs/performance.md.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"run only these: {', '.join(_PARTS)}")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and neither load nor memory")
    parser.add_argument("--hold", action="store_true", help="measure nothing; keep the sites up, for a profiler")
    # Not TMPDIR, which may be closed to the user that PostgreSQL runs as.
    folder = Path(f"/tmp/fleet-voyage-bench-{os.geteuid()}")
    parser.add_argument("--folder", type=Path, default=folder, help=f"kept between runs (default: {folder})")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in _PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(_PARTS)}")
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    try:
        with opened(options.folder.absolute()) as workshop:
            if options.hold:
                _hold(workshop)
            parts = options.parts or (_QUICK if options.quick else _PARTS)
            figures = _measure(workshop, parts, rounds=30 if options.quick else 100)
    except Failure as failure:
        sys.exit(f"scripts/bench: {failure}\nThe servers' logs are in {options.folder / 'private'}.")
    except KeyboardInterrupt:
        sys.exit(130)
    say("Done")
    print(report(figures))


def _measure(workshop: Workshop, parts: list[str], rounds: int) -> list[Figure]:
    figures = []
    if chosen := [name for name in _SIDE_BY_SIDE if name in parts]:
        with side_by_side(workshop) as sites:
            for name in chosen:
                say(f"Measuring {name}")
                figures += _SIDE_BY_SIDE[name](sites, rounds)
    alone: dict[str, Callable[[Workshop], list[Figure]]] = {
        "dice": dice,
        "simulation": lambda _workshop: simulation(),
        "load": load,
        "memory": memory,
    }
    for name, part in alone.items():
        if name in parts:
            say(f"Measuring {name}")
            figures += part(workshop)
    return figures


def _hold(workshop: Workshop) -> None:
    with side_by_side(workshop) as sites:
        for number, (name, site) in enumerate({"large": sites.large, "small": sites.small}.items()):
            env, player = scaled(workshop, name, number), site.cast.players[0]
            print(f"# {name}: http://127.0.0.1:{site.port}/voyages/{player.voyage_id}/ with sessionid={player.session}")
            print("export", *(f"{key}={env[key]}" for key in ("FLEET_VOYAGE_DATA", "DATABASE_URL", "REDIS_URL")))
        say("Ctrl-C stops them")
        sys.stdout.flush()
        signal.pause()


main()
