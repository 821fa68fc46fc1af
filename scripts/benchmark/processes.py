"""Running other programs, and always stopping them."""

import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scripts.processes import ROOT, Command, comes_true, signal_group, start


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
    log.unlink(missing_ok=True)
    process = start(command, log, env=env, **{"cwd": ROOT, **options})
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            signal_group(process, signal.SIGKILL)


def wait_until(is_ready: Callable[[], bool], process: subprocess.Popen[bytes], log: Path) -> None:
    if not comes_true(lambda: process.poll() is not None or is_ready(), 180) or process.poll() is not None:
        raise Failure(f"{log.stem} did not start:\n{log.read_text()[-3000:]}")
