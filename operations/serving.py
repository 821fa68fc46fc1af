"""Running the site. Granian supervises one child, which serves pages and, without Redis, also runs Celery."""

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
from typing import Any, Self

from celery.beat import Service
from celery.concurrency.thread import TaskPool
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from fleetvoyage.celery import app
from operations import checkpoints
from operations.environment import JOB_THREADS, OUTBOUND_QUEUE, OUTBOUND_THREADS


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
        """Where this machine reaches the server, which may be listening on every address."""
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
        """This address, with port 0 made a real one. Granian itself would silently share a port with another site."""
        try:
            with socket.socket(socket.AF_INET6 if ":" in self.ip else socket.AF_INET) as probe:
                if os.name == "posix":  # Allows a quick restart; on Windows it would allow taking a busy port.
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.ip, self.port))
                return type(self)(self.ip, probe.getsockname()[1])
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = _("Port %(port)s is already in use. Choose another with --port.")
            else:
                message = _("Cannot listen on %(host)s, port %(port)s: %(reason)s")
            raise CommandError(message % {"host": self.ip, "port": self.port, "reason": error.strerror}) from error


class _Lanes(TaskPool):  # type: ignore[misc]
    """The outbound queue has threads of its own, so that a slow server elsewhere never delays a die."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.outbound = TaskPool(OUTBOUND_THREADS, app=self.app)

    def on_apply(self, target: Any, args: Any, *more: Any, **options: Any) -> Any:
        _task, _id, request, *_body = args
        is_outbound = request["delivery_info"]["routing_key"] == OUTBOUND_QUEUE
        return TaskPool.on_apply(self.outbound if is_outbound else self, target, args, *more, **options)

    def on_stop(self) -> None:
        self.outbound.executor.shutdown(cancel_futures=True)
        super().on_stop()


_OPTIONS = {
    "pool_cls": _Lanes,
    # With a prefetch limit, waiting mail would use it up, and a polled broker pauses for two seconds at each burst.
    "prefetch_multiplier": 0,
    "concurrency": JOB_THREADS,
    "without_gossip": True,
    "without_heartbeat": True,
    "without_mingle": True,
}


def _beat() -> Service:
    # The plain scheduler keeps no file, so any number of them may share the data folder.
    return Service(app, scheduler_cls="celery.beat:Scheduler")


def start_beat() -> None:
    threading.Thread(target=_beat().start, name="beat", daemon=True).start()


def run_beat() -> None:
    """Keep the schedule until told to stop."""
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    _beat().start()


def start_embedded_worker() -> None:
    """Jobs that are running finish before the process exits; the rest are rows, and the next start sweeps them up."""
    worker = app.WorkController(**_OPTIONS)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    start_beat()


def run_worker(*, beat: bool) -> int:
    """Work until told to stop, and return the exit code."""
    worker = app.Worker(quiet=True, redirect_stdouts=False, **_OPTIONS)
    if beat:
        start_beat()
    worker.start()
    return int(worker.exitcode or 0)


def serve(address: Address, greeting: str) -> None:
    """Serve until told to stop. The greeting is printed once the port answers."""
    server = Granian(
        "fleetvoyage.asgi:application",
        address=address.ip,
        port=address.port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if os.name == "posix":
        # Granian takes a hang-up as "reload", and would outlive its terminal. Under nohup it stays ignored.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=partial(_load, address, greeting), wrap_loader=False)


def _load(address: Address, greeting: str) -> Callable[..., Any]:
    from fleetvoyage.asgi import application

    if not settings.REDIS_URL:
        start_embedded_worker()
    threading.Thread(target=_greet, args=(address, greeting), daemon=True).start()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return partial(_with_lifespan, application)


async def _with_lifespan(application: Callable[..., Any], scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Granian ends the lifespan once the requests under way have been answered."""
    if scope["type"] != "lifespan":
        await application(scope, receive, send)
        return
    await receive()
    is_sqlite = connection.vendor == "sqlite"
    with checkpoints.checkpointing(connection.settings_dict["NAME"]) if is_sqlite else nullcontext():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _greet(address: Address, greeting: str) -> None:
    while not address.answers():
        time.sleep(0.05)
    with suppress(OSError):  # Nobody may be reading.
        print(greeting, flush=True)


def _stop_with_supervisor() -> None:
    """A supervisor that is killed outright cannot tell its child, which would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
