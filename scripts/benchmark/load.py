"""1,000 open tabs and 10 writes a second, on two web processes and a worker. Then 5,000 idle streams on one process."""

import os
import random
import re
import resource
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from operations.environment import REQUEST_THREADS
from scripts.benchmark.cast import Cast, Player
from scripts.benchmark.client import Answer
from scripts.benchmark.listening import StoredPost, Stream, WatchingTab, delays, require_shown, stream_of
from scripts.benchmark.processes import Failure, require
from scripts.benchmark.report import Figure, say
from scripts.benchmark.sites import Servers, scaled
from scripts.benchmark.timing import Times, ms
from scripts.benchmark.workshop import Workshop, casts_in
from scripts.benchmark.writes import Voyage
from scripts.processes import comes_true

TABS = 1000
WRITES_PER_SECOND = 10
SECONDS = 60
# Each makes its five kinds of write while no tab is open.
QUIET_VOYAGES = 20
IDLE_STREAMS = 5000
# Long enough for two heartbeats.
IDLE_SECONDS = 45
_DATABASE = "crowd_run"
_CATCHING_UP_SECONDS = 60
_MB = 1_000_000


@dataclass(frozen=True)
class Write:
    # On the clock of `time.time`.
    sent_at: float
    seconds: float


class Seat:
    """One voyage, with those who write in it and the tabs that watch it."""

    def __init__(self, number: int, port: int, cast: Cast, player: Player) -> None:
        self.cast, self.player, self.voyage = cast, player, Voyage(port, cast, player)
        talk, check = [self.voyage.write, self.voyage.reply], [self.voyage.write, self.voyage.offer, self.voyage.pick]
        self.moves = talk + check if number % 2 else check + talk
        self._next = cycle(self.moves)
        self._last: Callable[[], Answer] | None = None
        self.writes: list[Write] = []
        self.tabs: list[WatchingTab] = []

    def warm_up(self) -> None:
        """Play one check, so that what is timed is not the processes' first."""
        for move in (self.voyage.write, self.voyage.offer, self.voyage.pick, self.voyage.result):
            move()

    def quiet_writes(self) -> Iterator[float]:
        for move in self.moves:
            time.sleep(1 / WRITES_PER_SECOND)
            yield move().seconds
            if move == self.voyage.pick:
                self.voyage.result()

    def write(self) -> None:
        # The page has no box for an entry while a die is rolling.
        if self._last == self.voyage.pick:
            self.voyage.result()
        self._last = next(self._next)
        answer = self._last()
        self.writes.append(Write(time.time() - (time.perf_counter() - answer.started), answer.seconds))

    def reader(self, nth: int) -> str:
        """Return the session of its nth tab: the player, the Master, and then each player of the campaign."""
        sessions = [self.player.session, self.cast.master_session, *(other.session for other in self.cast.players)]
        return sessions[nth % len(sessions)]


def load(workshop: Workshop) -> list[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 4 * TABS + IDLE_STREAMS
    resource.setrlimit(resource.RLIMIT_NOFILE, (files if hard < 0 else min(files, hard), hard))
    casts = casts_in(*workshop.copies_of("crowd"))
    return [*_busy(workshop, casts), *_idle(workshop, casts)]


def _busy(workshop: Workshop, casts: list[Cast]) -> list[Figure]:
    env, errors = scaled(workshop, "crowd", 2), list[str]()
    with Servers(workshop) as servers, ExitStack() as open_tabs:
        servers.worker("load-worker", env)
        ports = [servers.ours(f"load-web{number}", env) for number in (1, 2)]
        servers.wait()
        places = [(cast, player) for cast in casts for player in cast.players]
        random.Random(0).shuffle(places)
        seats = [Seat(number, ports[number % 2], *place) for number, place in enumerate(places)]
        with ThreadPoolExecutor(2 * REQUEST_THREADS) as players:
            list(players.map(Seat.warm_up, seats))
        say("Writing on a quiet site")
        # The notices of the warm-up are made within three seconds.
        time.sleep(5)
        quiet = Times([seconds for seat in seats[:QUIET_VOYAGES] for seconds in seat.quiet_writes()])

        say(f"Opening {TABS:,} tabs")
        pages = [seat.voyage.page() for seat in seats]
        watched = [divmod(number, len(seats)) for number in range(TABS)]
        sessions = _new_browsers(workshop, [seats[place].reader(nth) for nth, place in watched])
        for (nth, place), session in zip(watched, sessions, strict=True):
            is_master = seats[place].reader(nth) == seats[place].cast.master_session
            tab = WatchingTab(ports[nth % 2], session, pages[place], is_master=is_master, errors=errors)
            seats[place].tabs.append(open_tabs.enter_context(closing(tab)))

        say(f"Writing for {SECONDS} seconds")
        began = time.time()
        _keep_to_the_timetable([seat.write for seat in seats], errors)
        unrolled = "SELECT count(*) FROM campaign_job WHERE done_at IS NULL"
        if not comes_true(lambda: workshop.stores.execute(unrolled, _DATABASE) == [(0,)], _CATCHING_UP_SECONDS):
            errors.append("A die was left unrolled.")
        posts = {seat: _posts_since(workshop, seat.player, began) for seat in seats}
        comes_true(lambda: all(_has_caught_up(seat, posts[seat]) for seat in seats), _CATCHING_UP_SECONDS)

    news = Times([])
    for seat in seats:
        for tab in seat.tabs:
            with _noting(errors):
                require_shown(tab.arrivals, posts[seat], is_master=tab.is_master)
                news.seconds.extend(delays(tab.arrivals, posts[seat], [write.sent_at for write in seat.writes]))
    for error in errors[:5]:
        print(f"  {error}")
    writes = Times([write.seconds for seat in seats for write in seat.writes])
    require(news.seconds and writes.seconds, "The load run saw no write, or no tab was shown one.")
    fetches = Times([seconds for seat in seats for tab in seat.tabs for seconds in tab.fetches])
    slow = quiet.percentile(95)
    return [
        Figure(
            "load_write_over_idle",
            writes.percentile(95) / slow,
            f"{_spread(writes, 'writes')}; {_spread(quiet, 'quiet')}",
        ),
        Figure("load_news_over_idle", news.percentile(95) / slow, _spread(news, "showings")),
        Figure("load_errors", len(errors), f"{TABS:,} tabs; {_spread(fetches, 'fetches')}"),
    ]


def _keep_to_the_timetable(writers: list[Callable[[], None]], errors: list[str]) -> None:
    """Call the writers in turn, each on a thread of its own, so that a slow server gets no respite."""
    start, interval = time.perf_counter() + 2, len(writers) / WRITES_PER_SECOND

    def keep_writing(write: Callable[[], None], due: float) -> None:
        while due < start + SECONDS:
            time.sleep(max(due - time.perf_counter(), 0))
            with _noting(errors):
                require(time.perf_counter() - due < interval, "A write missed its turn.")
                write()
            due += interval

    threads = [
        threading.Thread(target=keep_writing, args=(write, start + number / WRITES_PER_SECOND), daemon=True)
        for number, write in enumerate(writers)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


@contextmanager
def _noting(errors: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        errors.append(str(error) if isinstance(error, Failure) else repr(error))


def _new_browsers(workshop: Workshop, sessions: list[str]) -> list[str]:
    """Return a new session for each of these, as if its person had signed in on another device."""
    keys = [secrets.token_hex(16) for _each in sessions]
    pairs = ", ".join(f"('{key}', '{session}')" for key, session in zip(keys, sessions, strict=True))
    workshop.stores.execute(
        "INSERT INTO django_session (session_key, session_data, expire_date) SELECT copy, session_data, expire_date"
        f" FROM (VALUES {pairs}) AS pairs (copy, original) JOIN django_session ON session_key = original",
        _DATABASE,
    )
    return keys


def _posts_since(workshop: Workshop, player: Player, moment: float) -> list[StoredPost]:
    rows = workshop.stores.execute(
        "SELECT p.number, extract(epoch FROM p.created_at)::float, p.body,"
        " a.id IS NOT NULL AND a.revealed_by_id IS NULL"
        " FROM forum_post p JOIN logbook_voyage v ON v.thread_id = p.thread_id"
        " LEFT JOIN campaign_audience a ON a.id = p.audience_id"
        f" WHERE v.id = {player.voyage_id} AND p.created_at > to_timestamp({moment}) ORDER BY p.number",
        _DATABASE,
    )
    return [StoredPost(*row) for row in rows]


def _has_caught_up(seat: Seat, posts: list[StoredPost]) -> bool:
    return all(len(tab.arrivals) >= sum(tab.is_master or not post.is_secret for post in posts) for tab in seat.tabs)


def _spread(times: Times, noun: str) -> str:
    marks = f"median {ms(times.median)}, p95 {ms(times.percentile(95))}, p99 {ms(times.percentile(99))}"
    return f"{len(times.seconds):,} {noun}: {marks}"


def _idle(workshop: Workshop, casts: list[Cast]) -> list[Figure]:
    """Hold the streams on one `serve` with its worker embedded. Each must get its heartbeats, and then news."""
    require(Path("/proc/self/smaps_rollup").exists(), "Idle streams are measured on Linux only.")
    with Servers(workshop) as servers, ExitStack() as open_streams:
        port = servers.ours("idle", workshop.site_env(_DATABASE))
        servers.wait()
        seats = [Seat(0, port, cast, player) for cast in casts for player in cast.players]
        pages = [seat.voyage.page() for seat in seats]
        supervisor = servers.processes["idle"].pid
        pids = [supervisor, *map(int, Path(f"/proc/{supervisor}/task/{supervisor}/children").read_text().split())]
        time.sleep(5)
        cpu_before, memory_before = _cpu_percent(pids, IDLE_SECONDS / 3), _megabytes(pids)

        say(f"Holding {IDLE_STREAMS:,} idle streams")
        places = [number % len(seats) for number in range(IDLE_STREAMS)]
        sessions = _new_browsers(workshop, [seats[place].player.session for place in places])
        streams = [
            open_streams.enter_context(closing(Stream(port, session, stream_of(pages[place]))))
            for place, session in zip(places, sessions, strict=True)
        ]
        cpu, memory = _cpu_percent(pids, IDLE_SECONDS), _megabytes(pids)
        for seat in seats:
            seat.voyage.reply()
        require(all(stream.wait_for_news() >= 2 for stream in streams), "An idle stream missed a heartbeat.")
    each = (memory - memory_before) * 1000 / IDLE_STREAMS
    return [
        Figure(
            "idle_streams_mb", memory, f"{IDLE_STREAMS:,} streams, {each:.0f} kB each; {memory_before:.0f} MB with none"
        ),
        Figure("idle_streams_cpu_percent", cpu, f"of one core; {cpu_before:.1f} with none"),
    ]


def _cpu_percent(pids: list[int], seconds: float) -> float:
    def used() -> float:
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
        return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return 100 * (used() - before) / seconds


def _megabytes(pids: list[int]) -> float:
    """Return their proportional set size, in which a page that processes share is divided among them."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(r"^Pss:\s*(\d+) kB", rollups, re.MULTILINE))) * 1024 / _MB
