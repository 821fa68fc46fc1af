from celery import shared_task

from logbook import calls


@shared_task
def watch_open_calls() -> None:
    calls.watch_open_calls()
