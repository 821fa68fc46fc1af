from celery import shared_task

from world import playtests


@shared_task
def run_playtest(playtest_id: int, done: int) -> None:
    playtests.play_slice(playtest_id, done)
