from celery import shared_task

from campaign.services import held_files, jobs


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def sweep() -> None:
    jobs.sweep()


@shared_task
def drop_held_files() -> None:
    held_files.drop_expired_files()
