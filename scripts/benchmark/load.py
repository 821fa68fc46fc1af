"""1,000 polling tabs and 10 writes a second, on two web processes and a worker."""

import random
import resource
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle

from operations.environment import REQUEST_THREADS
from scripts.benchmark.client import Tab
from scripts.benchmark.processes import Failure, require
from scripts.benchmark.report import Figure
from scripts.benchmark.sites import Servers, scaled
from scripts.benchmark.timing import Times, ms
from scripts.benchmark.workshop import Workshop, casts_in
from scripts.benchmark.writes import Voyage

TABS = 1000
POLL_SECONDS = 15
WRITES_PER_SECOND = 10
SECONDS = 60


@dataclass
class Run:
    """Requests keep to a timetable, and a poll's time runs from when it was due: a slow server gets no respite."""

    start: float
    polls: list[float] = field(default_factory=list)
    polls_with_news: list[float] = field(default_factory=list)
    writes: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def every(self, interval: float, offset: float, request: Callable[[float], None]) -> threading.Thread:
        def keep_to_the_timetable() -> None:
            due = self.start + offset
            while due < self.start + SECONDS:
                time.sleep(max(due - time.perf_counter(), 0))
                try:
                    require(time.perf_counter() - due < interval, "A request missed its turn.")
                    request(due)
                except Exception as error:
                    self.errors.append(str(error) if isinstance(error, Failure) else repr(error))
                due += interval

        thread = threading.Thread(target=keep_to_the_timetable, daemon=True)
        thread.start()
        return thread

    def watcher(self, tab: Tab, address: str) -> Callable[[float], None]:
        def poll(due: float) -> None:
            nonlocal address
            answer = tab.poll(address)
            self.polls.append(seconds := answer.started + answer.seconds - due)
            if answer.text:
                answer.require("<article")
                address = answer.poll
                self.polls_with_news.append(seconds)

        return poll

    def writer(self, voyage: Voyage, *, checks_first: bool) -> Callable[[float], None]:
        talk, check = [voyage.write, voyage.reply], [voyage.write, voyage.offer, voyage.pick]
        moves = cycle(check + talk if checks_first else talk + check)
        return lambda _due: self.writes.append(next(moves)().seconds)


def load(workshop: Workshop) -> list[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4 * TABS if hard < 0 else min(4 * TABS, hard), hard))
    casts, env = casts_in(*workshop.copies_of("crowd")), scaled(workshop, "crowd", 2)
    with Servers(workshop) as servers:
        servers.worker("load-worker", env)
        ports = [servers.ours(f"load-web{number}", env) for number in (1, 2)]
        servers.wait()
        seats = [(cast, player) for cast in casts for player in cast.players]
        random.Random(0).shuffle(seats)
        voyages = [Voyage(ports[number % 2], *seat) for number, seat in enumerate(seats)]
        with ThreadPoolExecutor(2 * REQUEST_THREADS) as players:
            addresses = list(players.map(_warmed_up, voyages))

        run, threads = Run(time.perf_counter() + 2), []
        for number, voyage in enumerate(voyages):
            write = run.writer(voyage, checks_first=number % 2 == 0)
            threads.append(run.every(len(voyages) / WRITES_PER_SECOND, number / WRITES_PER_SECOND, write))
        offsets = random.Random(0).sample(range(TABS), TABS)
        for number, offset in enumerate(offsets):
            nth, place = divmod(number, len(seats))
            cast, player = seats[place]
            sessions = [player.session, cast.master_session, *(other.session for other in cast.players)]
            poll = run.watcher(Tab(ports[nth % 2], sessions[nth % len(sessions)]), addresses[place])
            threads.append(run.every(POLL_SECONDS, offset * POLL_SECONDS / TABS, poll))
        for thread in threads:
            thread.join()
        time.sleep(2)
        [(unfinished,)] = workshop.stores.execute(
            "SELECT count(*) FROM campaign_job WHERE done_at IS NULL", "crowd_run"
        )
        run.errors += ["A die was left unrolled."] * unfinished
    for error in run.errors[:5]:
        print(f"  {error}")
    require(run.polls_with_news and run.writes, "The load run saw no write, or no poll brought one.")
    polls, writes = f"{len(run.polls):,} polls, {len(run.polls_with_news):,} with news", f"{len(run.writes)} writes"
    detail = f"{polls}: {_spread(run.polls)}; {writes}: {_spread(run.writes)}"
    print(f"  {len(run.errors)} errors; {detail}", flush=True)
    return [Figure("load_errors", len(run.errors), detail)]


def _warmed_up(voyage: Voyage) -> str:
    """Play one check, so that the minute is not the processes' first. Returns the address that the page polls."""
    for move in (voyage.write, voyage.offer, voyage.pick, voyage.result):
        move()
    return voyage.page().poll


def _spread(seconds: list[float]) -> str:
    times = Times(seconds)
    return f"median {ms(times.median)}, p95 {ms(times.percentile(95))}, p99 {ms(times.percentile(99))}"
