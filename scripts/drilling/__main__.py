import argparse
import json
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from scripts.drilling import faults
from scripts.drilling.crowd import playing
from scripts.drilling.processes import require_programs
from scripts.drilling.record import Record
from scripts.drilling.sites import Embedded, Scaled, Site
from scripts.drilling.verdict import judge
from scripts.drilling.waiting import DrillFailed, wait_until
from scripts.processes import comes_true

WRITES_BETWEEN_FAULTS = 8
# Many times what the sweep needs.
SETTLING_SECONDS = 60
FIGURES = ("faults", "acknowledged", "lost", "duplicated", "changed_rolls", "unfinished_jobs", "rolls", "jobs")
_BEGAN = time.monotonic()


def say(line: str) -> None:
    print(f"{time.monotonic() - _BEGAN:6.1f}  {line}", flush=True)


def launch(site: Site) -> Site:
    site.prepare()
    site.start()
    return site


def strike(site: Site, planned: Sequence[faults.Fault], record: Record) -> None:
    def await_play() -> None:
        site.await_recovery()
        enough = len(record.writes) + WRITES_BETWEEN_FAULTS
        wait_until(lambda: len(record.writes) >= enough or record.failures, "the bots to play on")

    with playing(site, record):
        await_play()
        for number, fault in enumerate(planned, 1):
            if record.failures:
                return
            say(f"{site.name} {number}/{len(planned)}: {fault.__name__}, after {len(record.writes)} writes")
            fault(site, record)
            record.count("faults")
            await_play()


def inspect(site: Site, record: Record) -> None:
    comes_true(lambda: not site.store.pending_jobs(), SETTLING_SECONDS)
    verdict = judge(record, site.store)
    wrong = {
        "lost": len(verdict.lost),
        "duplicated": len(verdict.duplicated),
        "changed_rolls": verdict.changed_rolls,
        "unfinished_jobs": len(site.store.pending_jobs()),
    }
    jobs = site.store.column("SELECT failures FROM campaign_job")
    record.counts.update(wrong, acknowledged=len(record.writes), rolls=len(record.roll_inputs), jobs=len(jobs))
    record.failures += [f"{name}: {count}" for name, count in wrong.items() if count]
    record.failures += [f"lost: {write}" for write in verdict.lost[:5]] + verdict.duplicated[:5]
    if any(jobs):
        record.failures.append("a job raised an error")
    audit = site.shell.run("fleet-voyage", "audit")
    if audit.returncode:
        record.failures.append(f"audit: {audit.stdout}{audit.stderr}")
    for log in site.folder.glob("*.log"):
        text = log.read_text(errors="replace")
        if any(secret in text for secret in site.secrets):
            record.failures.append(f"{log.name} holds a password or a token")
    played = Counter(write.events[0]["kind"].partition(".")[0] for write in record.writes)
    say(f"{site.name}: {audit.stdout.strip()} Writes: {dict(played.most_common())}")


def drill(folder: Path, count: int, sabotage: str, records: list[Record]) -> None:
    require_programs("initdb", "postgres", "pg_isready", "redis-server", "redis-cli")
    with ExitStack() as cleanup:
        sites = [Scaled(folder, sabotage), Embedded(folder, sabotage)]
        for site in sites:
            cleanup.callback(site.stop)
        # The second site gets ready while the first is drilled.
        ready = cleanup.enter_context(ThreadPoolExecutor()).map(launch, sites)
        for site, planned, record in zip(ready, faults.plan(count), records, strict=True):
            try:
                strike(site, planned, record)
            except DrillFailed as failure:
                record.failures.append(str(failure))
            inspect(site, record)
            site.stop()
            if record.failures:
                return


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/drill", description="Break a site of its own while bots play.")
    parser.add_argument("--faults", type=int, default=10, metavar="N", help="10, the default, is one of each kind")
    parser.add_argument("--sabotage", choices=["sweep", "idempotency"], help="switch it off, to see the drill fail")
    arguments = parser.parse_args()
    if not 1 <= arguments.faults <= 100_000:
        parser.error("--faults must be from 1 to 100000")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)

    # Not TMPDIR, which may be closed to the user that PostgreSQL runs as.
    folder = Path(tempfile.mkdtemp(prefix="fleet-voyage-drill.", dir="/tmp"))
    folder.chmod(0o711)
    records, failures = [Record(), Record()], []
    try:
        drill(folder, arguments.faults, arguments.sabotage or "", records)
    except (Exception, KeyboardInterrupt) as error:
        failures.append(str(error) if isinstance(error, DrillFailed) else repr(error))
    failures += [failure for record in records for failure in record.failures]
    for failure in failures[:40]:
        say(f"FAILED: {failure}")
    if failures:
        say(f"The logs and databases are kept in {folder}")
    else:
        shutil.rmtree(folder)
    counts = sum((record.counts for record in records), Counter[str]())
    figures = {name: counts[name] for name in (*FIGURES, "interrupted", "replayed", "unavailable", "unaimed")}
    print(json.dumps({**figures, "seconds": round(time.monotonic() - _BEGAN), "ok": not failures}))
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
