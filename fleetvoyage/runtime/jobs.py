"""Celery on threads: the same pool and the same schedule, whichever broker is behind them."""

import threading

from celery.beat import Service

from fleetvoyage.celery import app
from fleetvoyage.environment import JOB_THREADS

_OPTIONS = {
    "pool": "threads",
    "concurrency": JOB_THREADS,
    "without_gossip": True,
    "without_heartbeat": True,
    "without_mingle": True,
}


def start_beat() -> None:
    # The plain scheduler keeps no file, so any number of them may share the data folder.
    beat = Service(app, scheduler_cls="celery.beat:Scheduler")
    threading.Thread(target=beat.start, name="beat", daemon=True).start()


def start_embedded_worker() -> None:
    """Jobs that are running finish before the process exits; the rest are rows, and the next start sweeps them up."""
    # With a prefetch limit, a polled broker pauses for two seconds each time a burst reaches it.
    worker = app.WorkController(prefetch_multiplier=0, **_OPTIONS)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    start_beat()


def run_worker(*, beat: bool) -> int:
    """Work until told to stop, and return the exit code."""
    worker = app.Worker(quiet=True, redirect_stdouts=False, **_OPTIONS)
    if beat:
        start_beat()
    worker.start()
    return int(worker.exitcode or 0)
