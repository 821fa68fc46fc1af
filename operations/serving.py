"""Running the site's processes: the web server, the Celery workers and beat.

Granian supervises one child process, which serves pages and, without Redis, also runs the workers and beat.
"""

import asyncio
import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from celery import Celery, current_app, signals
from celery.beat import Service
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from kombu.asynchronous import set_event_loop

from operations import checkpoints
from operations.database import database_name
from operations.environment import JOB_QUEUE, JOB_THREADS, OUTBOUND_QUEUE, OUTBOUND_THREADS
from web.sharing import LISTENER
from web.watcher import WATCHER

# As many as macOS lets a process open. Eight in ten may be connections, and six in ten streams.
_OPEN_FILES = 10_240
_WORKER_OPTIONS = {
    "pool": "threads",
    # No prefetch limit. With one, a polled broker pauses for two seconds at each burst of tasks.
    "prefetch_multiplier": 0,
    "without_gossip": True,
    "without_heartbeat": True,
    "without_mingle": True,
}


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @classmethod
    def resolve(cls, host: str, port: int) -> Self:
        if not 0 <= port <= 65535:
            raise CommandError(_("The port must be from 0 to 65535, not %(port)s.") % {"port": port})
        try:
            found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise CommandError(_("Cannot find the address of %(host)s.") % {"host": host}) from error
        ipv4_first = min(found, key=lambda candidate: candidate[0] != socket.AF_INET)
        return cls(str(ipv4_first[4][0]), port)

    @property
    def is_loopback(self) -> bool:
        return self.ip in ("127.0.0.1", "::1")

    @property
    def local_ip(self) -> str:
        """The address at which this machine reaches the server, which may be listening on every address."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip, self.ip)

    @property
    def url(self) -> str:
        host = f"[{self.local_ip}]" if ":" in self.ip else self.local_ip
        return f"http://{host}:{self.port}"

    def answers(self) -> bool:
        try:
            socket.create_connection((self.local_ip, self.port), timeout=1).close()
        except OSError:
            return False
        return True

    def free(self) -> Self:
        """Check that the port is free, and return the address with port 0 replaced by a real one.

        Granian itself would silently share a port with another site.
        """
        try:
            with socket.socket(socket.AF_INET6 if ":" in self.ip else socket.AF_INET) as probe:
                if os.name == "posix":  # This allows a quick restart. On Windows it would allow taking a busy port.
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.ip, self.port))
                return type(self)(self.ip, probe.getsockname()[1])
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = _("Port %(port)s is already in use. Choose another with --port.")
            else:
                message = _("Cannot listen on %(host)s, port %(port)s: %(reason)s")
            raise CommandError(message % {"host": self.ip, "port": self.port, "reason": error.strerror}) from error


def _beat() -> Service:
    # The plain scheduler keeps no file, so any number of them may share the data folder.
    return Service(current_app, scheduler_cls="celery.beat:Scheduler")


def start_beat() -> None:
    threading.Thread(target=_beat().start, name="beat", daemon=True).start()


def run_beat() -> None:
    """Send the periodic tasks until the process is told to stop."""
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    _beat().start()


def _outbound_worker() -> Any:
    """Make a second worker for mail and webhooks, so that a slow server elsewhere never delays a die.

    Make the job worker first: that imports the tasks, and has database connections closed after each one.
    """
    # The workers of one app share its choice of queues, so this one needs an app of its own.
    app = Celery("outbound", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    # Make it start its own event loop. It would otherwise share the job worker's, which runs on another thread.
    set_event_loop(None)
    return app.WorkController(queues=[OUTBOUND_QUEUE], concurrency=OUTBOUND_THREADS, **_WORKER_OPTIONS)


def start_embedded_worker() -> None:
    """Run both workers and beat on background threads.

    Running jobs finish before the process exits. The others are rows, which the next start sweeps up.
    """
    jobs = current_app.WorkController(queues=[JOB_QUEUE], concurrency=JOB_THREADS, **_WORKER_OPTIONS)
    for worker in (jobs, _outbound_worker()):
        threading.Thread(target=worker.start, name="worker", daemon=True).start()
    start_beat()


def run_worker(*, beat: bool) -> int:
    """Run both workers until the process is told to stop, or one of them fails. Return the exit code."""
    jobs = current_app.Worker(
        queues=[JOB_QUEUE], concurrency=JOB_THREADS, quiet=True, redirect_stdouts=False, **_WORKER_OPTIONS
    )
    outbound, stopping = _outbound_worker(), threading.Event()
    signals.worker_shutting_down.connect(lambda **_details: stopping.set(), weak=False)

    def run_outbound() -> None:
        outbound.start()
        if not stopping.is_set():
            os.kill(os.getpid(), signal.SIGTERM)

    thread = threading.Thread(target=run_outbound, name="outbound", daemon=True)
    thread.start()
    if beat:
        start_beat()
    jobs.start()
    if stopping.is_set():
        # Celery's signal handlers stop every worker in the process.
        thread.join()
    return int(jobs.exitcode or outbound.exitcode or 0)


def serve(address: Address, greeting: str) -> None:
    """Serve until told to stop. The greeting is printed once the port answers."""
    files = _allow_open_files()
    server = Granian(
        "fleetvoyage.asgi:application",
        address=address.ip,
        port=address.port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        backpressure=files * 8 // 10,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if os.name == "posix":
        # Granian takes a hang-up as "reload", and would outlive its terminal. Under nohup it stays ignored.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=partial(_load, address, greeting, files * 6 // 10), wrap_loader=False)


def _allow_open_files() -> int:
    """Raise the limit on open files, which is often 1,024, since each stream takes one. Return how many may be used."""
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files


def _load(address: Address, greeting: str, most_streams: int) -> Callable[..., Any]:
    """Load the application in the child process, and start the threads that run beside it."""
    application = import_string("fleetvoyage.asgi.application")
    LISTENER.ip, LISTENER.port = address.ip, address.port
    WATCHER.most_streams = most_streams
    if not settings.REDIS_URL:
        start_embedded_worker()
    threading.Thread(target=_greet, args=(address, greeting), daemon=True).start()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return partial(_with_lifespan, application)


async def _with_lifespan(application: Callable[..., Any], scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Pass requests on, and checkpoint SQLite from start-up until the last request has been answered."""
    if scope["type"] != "lifespan":
        await application(scope, receive, send)
        return
    await receive()
    for number in (signal.SIGINT, signal.SIGTERM):
        _end_streams_on(number)
    is_sqlite = connection.vendor == "sqlite"
    with checkpoints.checkpointing(Path(database_name())) if is_sqlite else nullcontext():
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await WATCHER.stopped()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on(number: signal.Signals) -> None:
    """End the streams at this signal, which Granian still gets. It announces a shutdown only once they have ended."""
    loop, earlier = asyncio.get_running_loop(), signal.getsignal(number)

    def end_streams(*details: Any) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(WATCHER.stop)
        if callable(earlier):
            earlier(*details)

    signal.signal(number, end_streams)


def _greet(address: Address, greeting: str) -> None:
    while not address.answers():
        time.sleep(0.05)
    with suppress(OSError):  # Nobody may be reading.
        print(greeting, flush=True)


def _stop_with_supervisor() -> None:
    """Stop this process when its supervisor ends. One that is killed outright would leave it holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
