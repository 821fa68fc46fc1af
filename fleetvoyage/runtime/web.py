"""Granian: this process supervises, and its one child serves pages and, without Redis, runs the jobs."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connection
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from fleetvoyage.runtime import checkpoints, jobs
from fleetvoyage.runtime.address import Address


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
        jobs.start_embedded_worker()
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
