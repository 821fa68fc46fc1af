"""Processes of the drill's own. Each has a group, a folder and a log to itself."""

import os
import pwd
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from scripts.drilling.waiting import DrillFailed, wait_until
from scripts.processes import PATH, ROOT, is_listening, signal_group, start


def require_programs(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program, path=PATH)]:
        raise DrillFailed(f"{', '.join(missing)} not found. On Debian: apt-get install postgresql redis-server")


class Process:
    def __init__(
        self,
        folder: Path,
        command: Sequence[str],
        environment: Mapping[str, str],
        health_check: Sequence[str] = (),
        *,
        port: int = 0,
        shuns_root: bool = False,
    ) -> None:
        self.name, self.folder, self.log = folder.name, folder, folder.with_suffix(".log")
        self.command, self.health_check, self.port = command, health_check, port
        # Nothing else is inherited, so the drill cannot reach a site that the caller's variables name.
        variables = {"PATH": PATH, "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT), **environment}
        self._options: dict[str, Any] = {"cwd": folder, "env": variables, "stdin": subprocess.DEVNULL}
        self._running: subprocess.Popen[bytes] | None = None
        folder.mkdir()
        if shuns_root and os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def start(self) -> None:
        self._running = start(self.command, self.log, **self._options)

    def run(self, *command: str, given: str | None = None) -> subprocess.CompletedProcess[str]:
        """Another command, to its end, as this process would run it."""
        options: dict[str, Any] = self._options | ({"stdin": None, "input": given} if given else {})
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)

    def output_of(self, *command: str, given: str | None = None) -> str:
        result = self.run(*command, given=given)
        if result.returncode:
            raise DrillFailed(f"`{' '.join(command)}` failed: {result.stdout}{result.stderr}")
        return result.stdout

    @property
    def has_exited(self) -> bool:
        return self._running is None or self._running.poll() is not None

    def require_running(self) -> None:
        if self.has_exited:
            raise DrillFailed(f"{self.name} exited by itself: {self.log.read_text(errors='replace')[-2000:]}")

    def is_healthy(self) -> bool:
        self.require_running()
        return (not self.port or is_listening(self.port)) and self.run(*self.health_check).returncode == 0

    def await_health(self) -> None:
        wait_until(self.is_healthy, f"{self.name} to pass its health check")

    def send(self, number: signal.Signals) -> None:
        if self._running:
            signal_group(self._running, number)

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def stop(self, number: signal.Signals) -> None:
        if self._running:
            self.send(number)
            self._running.wait()
            self._running = None
            wait_until(lambda: not (self.port and is_listening(self.port)), f"{self.name} to let go of its port")
