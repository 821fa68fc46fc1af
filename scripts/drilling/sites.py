"""The two ways to run a site, as plain processes in one folder."""

import json
import os
import secrets
import signal
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psycopg

from scripts.drilling.compose import Service, read_service
from scripts.drilling.processes import Process
from scripts.drilling.store import Store
from scripts.drilling.waiting import wait_until
from scripts.processes import free_port, is_listening

_TAMPERED = [sys.executable, "-m", "scripts.drilling.tampered"]
WEB_PROCESSES = 2


class Site:
    name: str
    store: Store
    webs: list[Process]
    # Runs one-off commands.
    shell: Process

    def __init__(self, folder: Path, sabotage: str) -> None:
        self.folder, self.sabotage = folder / self.name, sabotage
        self.folder.mkdir()
        self.processes: list[Process] = []
        # Requests are counted, in Redis where there is one, but bots are faster than people.
        self.variables = {"REQUESTS_PER_MINUTE": "1000000", "LOG_LEVEL": "info"}
        self.secrets: list[str] = []
        self.campaigns: list[Any] = []

    def _add(self, name: str, service: Service, *options: str, port: int = 0, tampered: bool = False) -> Process:
        command = service.command
        if command[0] == "fleet-voyage" and (tampered or self.sabotage):
            command = [*_TAMPERED, *command[1:]]
        own = {"FLEET_VOYAGE_DATA": str(self.folder / "data"), "DRILL_SABOTAGE": self.sabotage}
        process = Process(
            self.folder / name,
            [*command, *options],
            service.environment | own | ({"PGPORT": str(port), "PGDATA": "data"} if name == "postgres" else {}),
            service.health_check,
            port=port,
            shuns_root=name == "postgres",
        )
        self.processes.append(process)
        return process

    def _add_web(self, name: str, service: Service, port: int, *, tampered: bool = False) -> Process:
        # The last --host counts.
        return self._add(name, service, "--host", "127.0.0.1", "--port", str(port), port=port, tampered=tampered)

    def prepare(self) -> None:
        self.shell.output_of(*self.shell.command)
        self.campaigns = json.loads(self.shell.output_of(sys.executable, "-m", "scripts.drilling.cast"))
        self.secrets += [token for campaign in self.campaigns for token in [campaign["master"], *campaign["players"]]]

    def start(self) -> None:
        raise NotImplementedError

    def await_recovery(self) -> None:
        for web in self.webs:
            web.await_health()

    def stop(self) -> None:
        for process in reversed(self.processes):
            # PostgreSQL must be let to remove its shared memory.
            process.stop(signal.SIGQUIT if process.name == "postgres" else signal.SIGKILL)


class Embedded(Site):
    """One process on SQLite."""

    name = "embedded"

    def __init__(self, folder: Path, sabotage: str) -> None:
        super().__init__(folder, sabotage)
        port = free_port()
        unused = {"POSTGRES_PASSWORD": "", "REDIS_PASSWORD": ""}
        health_check = read_service("web", unused, {":8000": f":{port}"}).health_check
        serve = Service(["fleet-voyage", "serve"], self.variables, health_check, 1)
        # Its broker is in its memory, where only a patch can repeat a message.
        self.webs = [self._add_web("server", serve, port, tampered=True)]
        self.shell = self._add("migrate", Service(["fleet-voyage", "migrate"], {}, [], 1))
        # Read-only and never kept open, so that it is the server that recovers the log after a crash.
        address = f"{(self.folder / 'data' / 'site.sqlite3').as_uri()}?mode=ro"
        self.store = Store(partial(sqlite3.connect, address, uri=True, timeout=30), keeps_connection=False)

    def start(self) -> None:
        self.webs[0].start()


class Scaled(Site):
    """What docker-compose.yml describes, with a second web process."""

    name = "scaled"

    def __init__(self, folder: Path, sabotage: str) -> None:
        super().__init__(folder, sabotage)
        # Other users of this machine can reach loopback too.
        passwords = {"POSTGRES_PASSWORD": secrets.token_hex(16), "REDIS_PASSWORD": secrets.token_hex(16)}
        self.secrets += passwords.values()
        postgres_port, redis_port = free_port(), free_port()
        moved = {
            "@postgres:5432": f"@127.0.0.1:{postgres_port}",
            "@redis:6379": f"@127.0.0.1:{redis_port}",
            "-p 6379": f"-p {redis_port}",
        }

        def service(name: str, web_port: int = 0) -> Service:
            return read_service(name, self.variables | passwords, moved | {":8000": f":{web_port}"})

        self._account = service("postgres").environment
        self.postgres = self._add("postgres", service("postgres"), "-h", "127.0.0.1", "-k", "", port=postgres_port)
        on_loopback = ("--bind", "127.0.0.1", "--port", str(redis_port))
        self.redis = self._add("redis", service("redis"), *on_loopback, port=redis_port)
        migrate, worker = service("migrate"), service("worker")
        self.shell = self._add("migrate", migrate)
        ports = [free_port() for _each in range(WEB_PROCESSES)]
        self.webs = [self._add_web(f"web{n}", service("web", port), port) for n, port in enumerate(ports, 1)]
        self.workers = [self._add(f"worker{n + 1}", worker) for n in range(worker.replicas)]
        self.beat = self._add("beat", service("beat"))
        self.redis_url, self._database_url = migrate.environment["REDIS_URL"], migrate.environment["DATABASE_URL"]
        self.store = Store(partial(psycopg.connect, self._database_url, autocommit=True), keeps_connection=True)

    def prepare(self) -> None:
        """The first half is what PostgreSQL's image does with a new volume."""
        user, password, database = (self._account[f"POSTGRES_{part}"] for part in ("USER", "PASSWORD", "DB"))
        initdb = "initdb --pwfile password --auth scram-sha-256 --encoding UTF8 --locale C --no-sync --username"
        self.postgres.output_of("sh", "-c", "umask 077; cat >password", given=password)
        self.postgres.output_of(*initdb.split(), user)
        self.redis.start()
        self.start_postgres()
        with psycopg.connect(self._database_url, dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {database}")
        self.redis.await_health()
        super().prepare()

    def start_postgres(self) -> None:
        def is_up() -> bool:
            # It refuses to start while a child of the crashed server lingers.
            if self.postgres.has_exited:
                self.postgres.start()
            return is_listening(self.postgres.port) and not self.postgres.run(*self.postgres.health_check).returncode

        wait_until(is_up, "PostgreSQL to start")

    def crash_postgres(self) -> None:
        # Each child of the server leads a group of its own.
        children = self.store.column("SELECT pid FROM pg_stat_activity")
        self.postgres.send(signal.SIGKILL)
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        self.postgres.kill()

    def start(self) -> None:
        for process in [*self.webs, *self.workers, self.beat]:
            process.start()

    def await_recovery(self) -> None:
        """Every process must work again, lest one worker hide that the other never came back."""
        since = time.time()
        super().await_recovery()
        _await_pulses([*self.workers, self.beat], since)


def _await_pulses(processes: Sequence[Process], since: float) -> None:
    def has_beaten(process: Process) -> bool:
        process.require_running()
        pulse = process.folder / "pulse"
        return pulse.exists() and pulse.stat().st_mtime > since

    for process in processes:
        wait_until(partial(has_beaten, process), f"{process.name} to work again")
        process.await_health()
