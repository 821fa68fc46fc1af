from celery import shared_task

from campaign import jobs
from web import held_files


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def sweep() -> None:
    jobs.sweep()


@shared_task
def drop_held_files() -> None:
    held_files.drop_expired_files()
