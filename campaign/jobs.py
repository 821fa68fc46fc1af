"""Background jobs. Each is a row in the database, so the game loses nothing if the broker loses its messages."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from celery import current_app
from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign import tracing
from campaign.kinds import WaitKind
from campaign.models import Event, Job
from campaign.outages import is_outage
from campaign.writing import Owed, Turn, locked, set_waiting

logger = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=5)
LONGEST_BACKOFF = timedelta(minutes=10)
FAILURES_BEFORE_TELLING = 3
SWEEP_BATCH = 500

FAILING_JOB = WaitKind("failing_job", gettext_noop("A roll keeps failing"), "job")


@dataclass(frozen=True)
class JobKind:
    name: str
    handle: Callable[[Turn, Job], None]

    def __post_init__(self) -> None:
        JOBS[self.name] = self


JOBS: dict[str, JobKind] = {}


def enqueue(turn: Turn, kind: JobKind, subject_id: int, cause: Event) -> Job:
    job = Job.objects.create(
        campaign=turn.campaign,
        kind=kind.name,
        subject_id=subject_id,
        cause=cause,
        retry_at=timezone.now() + RESEND_AFTER,
        request_id=tracing.request_id(),
    )
    transaction.on_commit(partial(send, job.pk))
    return job


def send(job_id: int) -> None:
    try:
        current_app.send_task("campaign.tasks.run_job", [job_id])
    except Exception as error:
        # The write is committed, and must not be reported as failed.
        logger.warning("Job %s was not sent, and waits for the sweep: %s", job_id, error)


def run(job_id: int) -> None:
    """Do a job, unless it is done already. Its work and its `done_at` are committed together."""
    job = Job.objects.filter(pk=job_id, done_at=None).first()
    if job is None:
        return
    with tracing.on_behalf_of(job.request_id):
        try:
            with locked(job.campaign_id) as turn:
                settle(turn, job)
        except Exception as error:
            logger.exception("Job %s failed", job_id)
            # An outage is not the job's fault: the next sweep tries again, and no Master is told.
            if not is_outage(error):
                _note_failure(job, error)
        else:
            logger.info("Job %s (%s) is done", job_id, job.kind)


def settle(turn: Turn, job: Job) -> None:
    """Do a job inside the given write, unless it is done already."""
    job.refresh_from_db()
    if job.done_at:
        return
    # A roll that follows from this one, such as damage after a failed check, uses the same client's value.
    nonce = job.rolls.filter(nonce_from_client=True).values_list("nonce", flat=True).first() or ""
    JOBS[job.kind].handle(Turn(turn.campaign, nonce=nonce, cause=job.cause), job)
    job.done_at = timezone.now()
    job.save(update_fields=["done_at"])
    if job.failures:
        set_waiting(turn, f"job:{job.pk}", [])


def run_pending() -> None:
    """Do in this thread all the work that a worker would, jobs made by jobs included."""
    while job := Job.objects.filter(done_at=None).order_by("pk").first():
        with locked(job.campaign_id) as turn:
            settle(turn, job)


def sweep() -> None:
    now = timezone.now()
    overdue = Job.objects.filter(done_at=None, retry_at__lte=now).order_by("retry_at")
    for job_id in overdue.values_list("pk", flat=True)[:SWEEP_BATCH]:
        send(job_id)


def _note_failure(job: Job, error: Exception) -> None:
    with locked(job.campaign_id) as turn:
        job.refresh_from_db()
        if job.done_at:
            return
        job.failures += 1
        job.last_error = type(error).__name__
        job.retry_at = timezone.now() + min(RESEND_AFTER * 2 ** min(job.failures, 10), LONGEST_BACKOFF)
        job.save(update_fields=["failures", "last_error", "retry_at"])
        if job.failures >= FAILURES_BEFORE_TELLING:
            set_waiting(turn, f"job:{job.pk}", [Owed(FAILING_JOB, job.pk)], title=turn.campaign.name)


def oldest_pending_age() -> float | None:
    """Return the age in seconds of the oldest pending job, or None if there is none."""
    oldest = Job.objects.filter(done_at=None).aggregate(oldest=Min("created_at"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else None
