"""Granian: this process supervises, and its one child serves pages and, without Redis, runs the jobs."""

import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from fleetvoyage.environment import REQUEST_THREADS
from fleetvoyage.runtime import jobs
from fleetvoyage.runtime.address import Address


def serve(address: Address, greeting: str) -> None:
    """Serve until told to stop. The greeting is printed once the port answers."""
    server = Granian(
        "fleetvoyage.wsgi:application",
        address=address.ip,
        port=address.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=REQUEST_THREADS,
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
    # Until Granian sets this child's own handlers, the inherited ones would swallow a request to stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)

    from fleetvoyage.wsgi import application

    if not settings.REDIS_URL:
        jobs.start_embedded_worker()
    threading.Thread(target=_greet, args=(address, greeting), daemon=True).start()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return application


def _greet(address: Address, greeting: str) -> None:
    while True:
        try:
            socket.create_connection((address.local_ip, address.port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            print(greeting, flush=True)
            return


def _stop_with_supervisor() -> None:
    """A supervisor that is killed outright cannot tell its child, which would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
