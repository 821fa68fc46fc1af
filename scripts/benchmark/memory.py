"""Peak memory: of `export` and `import`, and of the embedded server on the campaign that was imported. Linux only."""

import os
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from operations.environment import REQUEST_THREADS
from scripts.benchmark import reads
from scripts.benchmark.cast import SIZES
from scripts.benchmark.processes import require, run
from scripts.benchmark.prose import DECLARATION, POSTS_PER_PAGE
from scripts.benchmark.report import Figure, say
from scripts.benchmark.sites import NO_RATE_LIMIT, Servers, Site
from scripts.benchmark.workshop import MANAGE, Workshop, casts_in, sign_in
from scripts.benchmark.writes import Voyage
from scripts.processes import ROOT

_ROUNDS = 10
_MB = 1_000_000


@dataclass(frozen=True)
class Cost:
    mb: float
    seconds: float


def memory(workshop: Workshop) -> list[Figure]:
    require(Path("/proc/self/smaps_rollup").exists(), "Memory is measured on Linux only.")
    seeded = workshop.copies_of(*SIZES)
    small, large = (
        _move(workshop, name, casts_in(each)[0].campaign_id) for name, each in zip(SIZES, seeded, strict=True)
    )
    details = [
        f"{step} {large[step].mb:.0f} MB in {large[step].seconds:.0f} s (a tenth of it: {small[step].mb:.0f} MB)"
        for step in large
    ]
    growth = Figure("archive_memory_growth", max(large[step].mb / small[step].mb for step in large), ", ".join(details))
    print(f"  {growth.detail}")
    return [growth, _embedded(workshop)]


def _move(workshop: Workshop, name: str, campaign_id: int) -> dict[str, Cost]:
    """From PostgreSQL to a new site on SQLite, which must then pass the audit."""
    say(f"Exporting, importing and auditing {name}")
    archive, env = workshop.folder / "campaign.zip", workshop.site_env(None, "embedded")
    archive.unlink(missing_ok=True)
    shutil.rmtree(env["FLEET_VOYAGE_DATA"], ignore_errors=True)
    exported = _cost_of(workshop, ["export", str(campaign_id), str(archive)], workshop.site_env(f"{name}_run"))
    run([*MANAGE, "migrate"], env)
    imported = _cost_of(workshop, ["import", str(archive)], env)
    require("audited: 1." in run([*MANAGE, "audit"], env), "The import made no campaign.")
    archive.unlink()
    return {"export": exported, "import": imported}


def _cost_of(workshop: Workshop, command: list[str], env: dict[str, str]) -> Cost:
    log, started = workshop.folder / f"{command[0]}.log", time.monotonic()
    with (
        log.open("wb") as output,
        subprocess.Popen([*MANAGE, *command], cwd=ROOT, env=env, stdout=output, stderr=output) as process,
    ):
        # The usage that `wait` reports would count this process's own memory, from before the child's exec.
        peak = 0
        while process.poll() is None:
            peak = max(peak, _peak_of(process.pid))
            time.sleep(0.02)
    require(process.returncode == 0, f"{command[0]} failed:\n{log.read_text()[-3000:]}")
    return Cost(peak / _MB, time.monotonic() - started)


def _embedded(workshop: Workshop) -> Figure:
    say("Serving the large campaign from SQLite")
    env = workshop.site_env(None, "embedded") | NO_RATE_LIMIT
    cast = casts_in(sign_in(env))[0]
    with Servers(workshop) as servers:
        site = Site(servers.ours("embedded", env), cast)
        servers.wait()

        def browse(reader: int) -> None:
            tab, path = site.player(), f"/voyages/{cast.players[0].voyage_id}/"
            visits = [reads.PAGES[name](site) for name in ("sheet", "desk", "bazaar")]
            for number in range(_ROUNDS):
                # Far enough back, between them, to fill the store of drawn posts.
                before = (1 + reader * _ROUNDS + number) * POSTS_PER_PAGE + 1
                tab.get(f"{path}?before={before}").require(DECLARATION)
                tab.get("/inbox/")
                for visit in visits:
                    visit()
            reads.rare_word(site)()

        with ThreadPoolExecutor(REQUEST_THREADS) as readers:
            list(readers.map(browse, range(REQUEST_THREADS)))
        voyage = Voyage(site.port, cast, cast.players[0])
        for move in [voyage.write, voyage.offer, voyage.pick, voyage.result] * _ROUNDS:
            move()
        family = _family_of(servers.processes["embedded"].pid)
        *others, largest = sorted(family, key=_peak_of)
        peaks = " + ".join(f"{_peak_of(pid) / _MB:.0f}" for pid in [*others, largest])
        # The serving process is a fork of its supervisor, so what they share is in its peak already.
        unshared = sum(
            _bytes_in(pid, "smaps_rollup", f"Private_{kind}") for pid in others for kind in ("Clean", "Dirty")
        )
        total = _peak_of(largest) + unshared
    shutil.rmtree(env["FLEET_VOYAGE_DATA"])
    return Figure("embedded_mb", round(total / _MB), f"{peaks} MB if shared pages are counted in each process")


def _peak_of(pid: int) -> int:
    return _bytes_in(pid, "status", "VmHWM")


def _family_of(pid: int) -> list[int]:
    return [int(each.name) for each in Path("/proc").glob("[0-9]*") if _session_of(int(each.name)) == pid]


def _session_of(pid: int) -> int | None:
    try:
        return os.getsid(pid)
    except OSError:
        return None


def _bytes_in(pid: int, file: str, name: str) -> int:
    """0 once the process has ended."""
    found = re.search(rf"^{name}:\s*(\d+) kB", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE)
    return int(found[1]) * 1024 if found else 0
