"""Running other programs, and always stopping them."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[str | int | Path]


class Failure(Exception):
    """The benchmark cannot go on, or was about to time a wrong answer."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Failure(problem)


def run(command: Command, env: Mapping[str, str] | None = None, **options: Any) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, env=env, capture_output=True, text=True, **{"cwd": ROOT, **options})
    require(done.returncode == 0, f"{' '.join(words)} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return str(done.stdout)


@contextmanager
def running(
    command: Command, log: Path, env: Mapping[str, str] | None = None, *, stop_with: int = 15, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as output:
        words, options = list(map(str, command)), {"cwd": ROOT, **options}
        # In a session of its own, so that Ctrl-C stops things in order: the sites before their database.
        process = subprocess.Popen(
            words, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, 9)


def wait_until(is_ready: Callable[[], bool], process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + 180
    while not is_ready():
        if process.poll() is not None or time.monotonic() > deadline:
            raise Failure(f"{log.stem} did not start:\n{log.read_text()[-3000:]}")
        time.sleep(0.1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
