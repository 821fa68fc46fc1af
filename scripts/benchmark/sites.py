"""The servers. Ours is `fleet-voyage serve` itself, and the peers get as many threads of the same granian."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from operations.environment import REQUEST_THREADS
from scripts.benchmark.cast import Cast
from scripts.benchmark.client import Tab
from scripts.benchmark.processes import running, wait_until
from scripts.benchmark.prose import last_page
from scripts.benchmark.workshop import MANAGE, Workshop, casts_in
from scripts.processes import Command, free_port, is_listening

# Requests are still counted, but one reader may make more of them than a person could.
NO_RATE_LIMIT = {"REQUESTS_PER_MINUTE": "1000000"}


@dataclass(frozen=True)
class Site:
    port: int
    cast: Cast
    # The texts with which its longest voyage ends.
    latest_posts: list[str] = field(default_factory=last_page)

    def player(self) -> Tab:
        return Tab(self.port, self.cast.players[0].session)

    def master(self) -> Tab:
        return Tab(self.port, self.cast.master_session)


@dataclass(frozen=True)
class Peer:
    port: int
    session: str
    page: str
    reply: str = ""

    def reader(self) -> Tab:
        return Tab(self.port, self.session)


@dataclass(frozen=True)
class Sites:
    large: Site
    small: Site
    machina: Peer
    bare: Peer


class Servers(ExitStack):
    """Processes that start together, and stop when the block ends."""

    def __init__(self, workshop: Workshop) -> None:
        super().__init__()
        self._workshop = workshop
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._ports: dict[str, int] = {}

    def ours(self, name: str, env: dict[str, str]) -> int:
        port = self._ports[name] = free_port()
        self._start(name, [*MANAGE, "serve", "--port", port], env)
        return port

    def worker(self, name: str, env: dict[str, str]) -> None:
        self._start(name, [*MANAGE, "worker"], env)

    def peer(self, name: str) -> int:
        port = self._ports[name] = free_port()
        options = f"--interface wsgi --http 1 --no-ws --blocking-threads {REQUEST_THREADS} --log-level error"
        granian = [str(self._workshop.peer_python), *f"-m granian --host 127.0.0.1 --port {port} {options}".split()]
        env = self._workshop.peer_env(name, f"{name}_run")
        self._start(name, [*granian, "scripts.benchmark.peers.wsgi:application"], env)
        return port

    def wait(self) -> None:
        for name, port in self._ports.items():
            wait_until(lambda: is_listening(port), self.processes[name], self._workshop.folder / f"{name}.log")  # noqa: B023

    def _start(self, name: str, command: Command, env: dict[str, str]) -> None:
        self.processes[name] = self.enter_context(running(command, self._workshop.folder / f"{name}.log", env))


def scaled(workshop: Workshop, name: str, redis_number: int) -> dict[str, str]:
    return workshop.site_env(f"{name}_run") | {"REDIS_URL": workshop.stores.redis_url(redis_number)}


@contextmanager
def side_by_side(workshop: Workshop) -> Iterator[Sites]:
    large, small, machina, bare = workshop.copies_of("large", "small", "machina", "bare")
    large_env, small_env = scaled(workshop, "large", 0) | NO_RATE_LIMIT, scaled(workshop, "small", 1) | NO_RATE_LIMIT
    with Servers(workshop) as servers:
        servers.worker("worker", large_env)
        servers.worker("small-worker", small_env)
        sites = Sites(
            Site(servers.ours("large", large_env), casts_in(large)[0]),
            Site(servers.ours("small", small_env), casts_in(small)[0]),
            Peer(servers.peer("machina"), **json.loads(machina)),
            Peer(servers.peer("bare"), **json.loads(bare)),
        )
        servers.wait()
        yield sites
