"""Each fault waits for the moment at which it hurts most, strikes, and restarts what it killed."""

import random
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery
from redis import Redis

from scripts.drilling.processes import Process
from scripts.drilling.record import Record
from scripts.drilling.sites import Embedded, Scaled, Site
from scripts.drilling.waiting import wait_until
from scripts.processes import comes_true

# Longer than the sweep takes, for which every bot may be waiting. After that the fault strikes anyway.
AIMING_SECONDS = 15


def _aim(record: Record, moment: Callable[[], object]) -> None:
    if not comes_true(moment, AIMING_SECONDS, pause=0.005):
        record.count("unaimed")


def _aim_at_a_write(record: Record, *webs: Process) -> None:
    _aim(record, lambda: any(record.in_flight[web.port] for web in webs))
    # Sometimes before its commit, and sometimes after.
    time.sleep(random.uniform(0, 0.03))


def _await_a_new_job(site: Site, record: Record) -> list[int]:
    before = site.store.last_job()
    _aim(record, lambda: site.store.last_job() > before)
    return [job_id for job_id in site.store.pending_jobs() if job_id > before]


def _restart(process: Process) -> None:
    process.kill()
    process.start()


@contextmanager
def _workers_frozen(site: Scaled) -> Iterator[None]:
    """So that messages pile up."""
    for worker in site.workers:
        worker.send(signal.SIGSTOP)
    try:
        yield
    finally:
        for worker in site.workers:
            worker.send(signal.SIGCONT)


def kill_web(site: Site, record: Record) -> None:
    web = random.choice(site.webs)
    _aim_at_a_write(record, web)
    _restart(web)


def kill_worker(site: Scaled, record: Record) -> None:
    _aim(record, site.store.pending_jobs)
    for worker in random.sample(site.workers, random.randint(1, len(site.workers))):
        _restart(worker)


def kill_beat(site: Scaled, record: Record) -> None:
    _restart(site.beat)


def flush_redis(site: Scaled, record: Record) -> None:
    redis: Any = Redis.from_url(site.redis_url)
    with redis, _workers_frozen(site):
        _aim(record, lambda: any(b"run_job" in message for message in redis.lrange("celery", 0, -1)))
        redis.flushall()


def restart_redis(site: Scaled, record: Record) -> None:
    """It stays down until a write has made a job that nobody could be told of."""
    site.redis.kill()
    if new := _await_a_new_job(site, record):
        complaint = f"Job {new[0]} was not sent".encode()
        comes_true(lambda: any(complaint in each.log.read_bytes() for each in site.webs + site.workers), AIMING_SECONDS)
    site.redis.start()
    site.redis.await_health()


def crash_postgres(site: Scaled, record: Record) -> None:
    _aim_at_a_write(record, *site.webs)
    site.crash_postgres()
    site.start_postgres()


def deliver_twice(site: Scaled, record: Record) -> None:
    """Both workers wake to the same new jobs, and to some that are done. An older job is left to the sweep."""
    with Celery(broker=site.redis_url, set_as_current=False) as celery, _workers_frozen(site):
        for job_id in _await_a_new_job(site, record) * 3 + site.store.finished_jobs(10):
            with celery.connection_for_write(site.redis_url) as connection:
                celery.send_task("campaign.tasks.run_job", [job_id], connection=connection, ignore_result=True)


def kill_during_a_job(site: Embedded, record: Record) -> None:
    _aim(record, site.store.pending_jobs)
    _restart(site.webs[0])


def deliver_twice_within(site: Embedded, record: Record) -> None:
    echo = site.webs[0].folder / "echo"
    echo.touch()
    wait_until(lambda: echo.stat().st_size, "a job to be sent twice")
    echo.unlink()


Fault = Callable[[Any, Record], None]
# Those that lose jobs come first, so that a short run does not end by waiting for the sweep.
SCALED: list[Fault] = [restart_redis, kill_worker, flush_redis, crash_postgres, deliver_twice, kill_web, kill_beat]
EMBEDDED: list[Fault] = [kill_during_a_job, deliver_twice_within, kill_web]


def plan(count: int) -> tuple[list[Fault], list[Fault]]:
    """For the scaled site and for the embedded one. Every ten faults are one of each kind."""
    kinds = [(0, fault) for fault in SCALED] + [(1, fault) for fault in EMBEDDED]
    chosen = list(kinds)
    while len(chosen) < count:
        chosen += random.sample(kinds, len(kinds))
    scaled, embedded = ([fault for where, fault in chosen[:count] if where == site] for site in (0, 1))
    return scaled, embedded
