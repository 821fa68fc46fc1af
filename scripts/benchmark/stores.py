"""The benchmark's own PostgreSQL and Redis, on loopback. Unlike those of `scripts/services`, this PostgreSQL keeps its
data between runs, and has the default settings, `fsync` among them."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from scripts.benchmark.processes import Failure, run, running, wait_until
from scripts.processes import PATH, Command, free_port, is_listening


@dataclass(frozen=True)
class Stores:
    password: str
    postgres_port: int
    redis_port: int

    def database_url(self, name: str) -> str:
        return f"postgresql://bench:{self.password}@127.0.0.1:{self.postgres_port}/{name}"

    def redis_url(self, number: int) -> str:
        return f"redis://default:{self.password}@127.0.0.1:{self.redis_port}/{number}"

    def execute(self, statement: str, database: str = "postgres") -> list[tuple[Any, ...]]:
        with psycopg.connect(self.database_url(database), autocommit=True) as connection:
            cursor = connection.execute(statement.encode())
            return cursor.fetchall() if cursor.description else []

    def create(self, name: str, like: str = "template1") -> None:
        self.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        # A checkpoint now, rather than the writing of a whole copy while something is being timed.
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        self.execute("CHECKPOINT")

    def answers(self) -> bool:
        try:
            return bool(self.execute("SELECT 1"))
        except psycopg.OperationalError:
            return False


@contextmanager
def started(folder: Path, password: str) -> Iterator[Stores]:
    stores, home = Stores(password, free_port(), free_port()), folder / "postgres"
    # PostgreSQL refuses to run as root.
    as_owner: dict[str, Any] = {"cwd": home} | ({"user": "nobody"} if os.geteuid() == 0 else {})
    if not (home / "data" / "PG_VERSION").exists():
        home.mkdir(mode=0o700, exist_ok=True)
        (home / "password").write_text(password)
        if "user" in as_owner:
            shutil.chown(home, "nobody")
        options = "-D data -U bench --pwfile password --auth scram-sha-256 --encoding UTF8 --locale C"
        run([_program("initdb"), *options.split()], **as_owner)
    postgres: Command = [_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", stores.postgres_port, "-k", ""]
    settings = folder / "private" / "redis.conf"
    settings.write_text(f'bind 127.0.0.1\nport {stores.redis_port}\nrequirepass {password}\nsave ""\n')
    postgres_log, redis_log = folder / "private" / "postgres.log", folder / "private" / "redis.log"
    with (
        running(postgres, postgres_log, stop_with=signal.SIGINT, **as_owner) as database,
        running([_program("redis-server"), settings], redis_log, cwd=settings.parent) as broker,
    ):
        wait_until(stores.answers, database, postgres_log)
        wait_until(lambda: is_listening(stores.redis_port), broker, redis_log)
        yield stores


def _program(name: str) -> str:
    if found := shutil.which(name, path=PATH):
        return found
    raise Failure(f"{name} is missing. On Debian: apt-get install postgresql redis-server")
