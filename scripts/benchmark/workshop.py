"""The folder that outlives a run: the peers' environment, and the seeded databases, of which a run uses copies."""

import fcntl
import hashlib
import json
import os
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from operations.environment import REQUEST_THREADS
from scripts.benchmark import stores
from scripts.benchmark.cast import Cast, Player
from scripts.benchmark.processes import require, run
from scripts.benchmark.report import say
from scripts.processes import ROOT

HERE = Path(__file__).parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PEERS = ("machina", "bare")
_SEEDING = [sys.executable, "-m", "scripts.benchmark.seeding"]
_PINS = [HERE / "peers" / "requirements.txt", ROOT / "requirements.txt"]
_INHERITED = ("PATH", "HOME", "TMPDIR", "LANG", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Workshop:
    folder: Path
    stores: stores.Stores

    @property
    def peer_python(self) -> Path:
        return self.folder / "peers" / "bin" / "python"

    def site_env(self, database: str | None, data: str = "data") -> dict[str, str]:
        """None is SQLite. Nothing is inherited that could name somebody's real site or mail server."""
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        env["FLEET_VOYAGE_DATA"] = str(self.folder / data)
        return env | ({"DATABASE_URL": self.stores.database_url(database)} if database else {})

    def peer_env(self, peer: str, database: str) -> dict[str, str]:
        connection = {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": database,
            "USER": "bench",
            "PASSWORD": self.stores.password,
            "HOST": "127.0.0.1",
            "PORT": self.stores.postgres_port,
            # Like ours: pooled, and checked whenever one is taken.
            "OPTIONS": {"pool": {"min_size": 1, "max_size": REQUEST_THREADS}},
            "CONN_HEALTH_CHECKS": True,
        }
        return self.site_env(None) | {
            "DJANGO_SETTINGS_MODULE": "scripts.benchmark.peers.settings",
            "PEER": peer,
            "PEER_DATABASE": json.dumps(connection),
            "PEER_SECRET_KEY": self.stores.password,
        }

    def install_peers(self) -> None:
        def install() -> str:
            say("Installing django-machina and d20")
            run([sys.executable, "-m", "venv", self.folder / "peers"])
            return run([self.peer_python, "-m", "pip", "install", "--quiet", "-r", _PINS[0], "-c", _PINS[1]])

        self._kept("peers", _digest(_PINS), install)

    def copies_of(self, *names: str) -> list[str]:
        """Seed what is missing, and make `NAME_run` of each. Returns what each one's seeding printed."""
        if not set(PEERS).isdisjoint(names):
            self.install_peers()
        with ThreadPoolExecutor(2) as pool:
            seeded = list(pool.map(self._seeded, names))
        for name in names:
            self.stores.create(f"{name}_run", like=name)
        return seeded

    def _seeded(self, name: str) -> str:
        # Seeded anew each day, before the site begins to send reminders.
        sources = [
            HERE / "prose.py",
            HERE / "cast.py",
            *HERE.glob("peers/**/*.py" if name in PEERS else "seeding/*.py"),
        ]
        printed = self._kept(name, _digest(sources, str(date.today())), lambda: self._seed(name))
        if name not in PEERS:
            self._kept(f"{name}-schema", _digest(ROOT.glob("*/migrations/*.py")), lambda: self._migrate(name))
        return printed

    def _seed(self, name: str) -> str:
        if name == "crowd":
            self._seeded("large")
        say(f"Seeding {name}")
        self.stores.create(name, like="large" if name == "crowd" else "template1")
        if name in PEERS:
            printed = run([self.peer_python, "-m", "scripts.benchmark.peers.seed"], self.peer_env(name, name))
        else:
            run([*MANAGE, "migrate"], self.site_env(name))
            run([*_SEEDING, name], self.site_env(name) | {"PGOPTIONS": "-c synchronous_commit=off"})
            printed = sign_in(self.site_env(name))
        # As autovacuum would have, long ago.
        self.stores.execute("VACUUM ANALYZE", name)
        return printed

    def _migrate(self, name: str) -> str:
        printed = run([*MANAGE, "migrate"], self.site_env(name))
        self.stores.execute("VACUUM ANALYZE", name)
        return printed

    def _kept(self, name: str, stamp: str, make: Callable[[], str]) -> str:
        note = self.folder / f"{name}.json"
        if not note.exists() or json.loads(note.read_text())["stamp"] != stamp:
            note.unlink(missing_ok=True)
            note.write_text(json.dumps({"stamp": stamp, "printed": make()}))
        return str(json.loads(note.read_text())["printed"])


def sign_in(env: dict[str, str]) -> str:
    return run([*_SEEDING, "sign-in"], env)


def casts_in(printed: str) -> list[Cast]:
    return [
        Cast(**cast | {"players": tuple(Player(**each) for each in cast["players"])}) for cast in json.loads(printed)
    ]


@contextmanager
def opened(folder: Path) -> Iterator[Workshop]:
    # Others may pass through it, because root runs PostgreSQL as another user.
    folder.mkdir(mode=0o711, parents=True, exist_ok=True)
    status = folder.lstat()
    require(
        status.st_uid == os.geteuid() and not status.st_mode & 0o022, f"{folder} is not yours alone. Give --folder."
    )
    private = folder / "private"
    private.mkdir(mode=0o700, exist_ok=True)
    with (private / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for the other run in {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        if not (password := private / "password").exists():
            password.write_text(secrets.token_hex(32))
        with stores.started(folder, password.read_text()) as started:
            yield Workshop(private, started)


def _digest(files: Iterable[Path], more: str = "") -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files)) + more.encode()).hexdigest()
