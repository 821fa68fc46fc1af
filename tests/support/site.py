"""A real installation driven from outside, as its operator would: by its command and over HTTP."""

import os
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

from scripts.processes import ROOT, comes_true, signal_group, start

PATIENCE = 120
_NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "SITE_URL", "EMAIL_", "FLEET_VOYAGE_", "DJANGO_", "PYTHONPATH", "LC_")


def wait_for(condition, explain=lambda: "the condition never held"):
    result = comes_true(condition, PATIENCE)
    assert result, explain()
    return result


class Process:
    """A command in a process group of its own, so that whatever it starts can be found and ended."""

    def __init__(self, command, log, **options):
        self.log = log
        self.popen = start(command, log, **options)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for_output(self, pattern):
        def found():
            ended = self.popen.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, self.output
            return match

        return wait_for(found, lambda: self.output)

    def stop(self, signal_number=signal.SIGTERM):
        self.popen.send_signal(signal_number)
        return self.popen.wait(PATIENCE)

    def kill_group(self):
        signal_group(self.popen, signal.SIGKILL)
        self.popen.wait()


class Site:
    """SQLite with the embedded worker, unless DATABASE_URL or REDIS_URL is passed. A variable set to None is unset."""

    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **variables):
        self.folder = folder
        self.data = folder / "data"
        self.command = list(command)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
        chosen = {**inherited, "LANG": "C.UTF-8", "FLEET_VOYAGE_DATA": self.data, **variables}
        self.environment = {name: str(value) for name, value in chosen.items() if value is not None}
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill_group()
            print(process.output)  # pytest shows it when the test has failed.

    def run(self, *arguments):
        """Run a command to its end; the result has `returncode`, `stdout` and `stderr`."""
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def python(self, code):
        """What the code prints when run against this site's database."""
        result = self.run("shell", "--no-imports", "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def start(self, *arguments):
        log = self.folder / f"{len(self.processes)}.log"
        self.processes.append(Process([*self.command, *arguments], log, cwd=self.folder, env=self.environment))
        return self.processes[-1]

    def serve(self, demo=False):
        self.server = self.start("serve", "--port", "0", *(["--demo"] if demo else []))
        self.url, self.port = self.server.wait_for_output(r"(http://127\.0\.0\.1:(\d+))/ .*Ctrl-C").groups()
        return self

    @property
    def output(self):
        return self.server.output

    @property
    def setup_link(self):
        link = re.search(r"^  (http\S+)$", self.output, re.MULTILINE)
        return link and link[1]

    def get(self, path, headers=None):
        """The response's `status`, `headers` and `text`. An error status raises HTTPError."""
        request = Request(self.url + path, headers=headers or {})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            response.text = response.read().decode()
        return response
