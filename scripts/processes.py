"""Starting other programs and waiting for them, for the benchmark, the drill and the tests."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
Command = Sequence[str | int | Path]
# Debian keeps servers off an ordinary user's PATH, and PostgreSQL's programs off everyone's.
_POSTGRESQL = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: -float(folder.parent.name))
PATH = os.pathsep.join(map(str, [Path(sys.executable).parent, *os.get_exec_path(), "/usr/sbin", *_POSTGRESQL]))
# Below the range from which the system picks, so that nothing takes a port while its server is down.
_PORTS = iter(random.sample(range(20_000, 32_000), 2000))


def start(command: Command, log: Path, **options: Any) -> subprocess.Popen[bytes]:
    """Start a program that adds its output to `log`.

    It gets a session of its own, so that whatever it starts can be found, and Ctrl-C does not reach it out of turn.
    """
    with log.open("ab") as output:
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        return subprocess.Popen(list(map(str, command)), start_new_session=True, **streams | options)


def signal_group(process: subprocess.Popen[bytes], number: signal.Signals) -> None:
    """Signal a program and whatever it started, if any of them is still there."""
    # On macOS, a group that holds only processes which have ended refuses the signal.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, number)


def comes_true(condition: Callable[[], object], seconds: float, pause: float = 0.05) -> Any:
    """Return the condition's first true value, or False if it gives none in time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return value


def free_port() -> int:
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("found no free port")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
