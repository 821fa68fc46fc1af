from celery import shared_task
from django.utils import timezone

from campaign import jobs
from campaign.models import HeldFile


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def sweep() -> None:
    jobs.sweep()


@shared_task
def drop_held_files() -> None:
    HeldFile.objects.filter(until__lt=timezone.now()).delete()
