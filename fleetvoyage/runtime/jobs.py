"""Celery on threads: the same pool and the same schedule, whichever broker is behind them."""

import signal
import sys
import threading
from typing import Any

from celery.beat import Service
from celery.concurrency.thread import TaskPool

from fleetvoyage.celery import app
from fleetvoyage.environment import JOB_THREADS, OUTBOUND_QUEUE, OUTBOUND_THREADS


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
