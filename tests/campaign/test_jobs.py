from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from campaign import jobs
from campaign.models import Event, Job, Roll
from campaign.waiting import review_queue
from rules.voyage.moves import Phase


@pytest.fixture
def job(player):
    player.open(place=None, time=None)
    return Job.objects.get()


@pytest.fixture
def broker():
    with mock.patch.object(jobs, "current_app") as app:
        yield app.send_task


@contextmanager
def crash_after_rolling(faces_seen):
    def crash(*_arguments):
        faces_seen.append(list(Roll.objects.values_list("dice", flat=True)))
        raise RuntimeError("a secret")

    with mock.patch("logbook.stage.advance", crash):
        yield


def test_a_job_is_sent_only_after_the_commit(player, broker, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        player.open(place=None)
        broker.assert_not_called()
    broker.assert_any_call("campaign.tasks.run_job", [Job.objects.get().pk])


def test_a_job_that_runs_twice_acts_once(player, job):
    jobs.run(job.pk)
    events = Event.objects.count()
    jobs.run(job.pk)
    assert (player.voyage.phase, Event.objects.count()) == (Phase.FORMATION, events)


def test_the_sweep_sends_again_what_a_dead_broker_lost_once_it_is_overdue(job, broker):
    broker.side_effect = ConnectionError
    jobs.send(job.pk)
    broker.reset_mock(side_effect=True)
    for retry_in, done_at, sent in [(60, None, 0), (-1, timezone.now(), 0), (-1, None, 1)]:
        Job.objects.update(retry_at=timezone.now() + timedelta(seconds=retry_in), done_at=done_at)
        jobs.sweep()
        assert broker.call_count == sent


def test_a_failing_job_backs_off_tells_the_masters_and_at_last_gives_the_same_faces(world, master, player, job):
    faces_seen, told, retries = [], [], []
    with crash_after_rolling(faces_seen):
        for _try in range(3):
            jobs.run(job.pk)
            job.refresh_from_db()
            told.append(review_queue([master.viewer]).count())
            retries.append(job.retry_at - timezone.now())
    assert (told, job.last_error, player.voyage.phase) == ([0, 0, 1], "RuntimeError", Phase.STAGE_DICE)
    assert retries[0] < retries[1] < retries[2]

    jobs.run(job.pk)
    assert faces_seen == [list(Roll.objects.values_list("dice", flat=True))] * 3
    assert (player.voyage.phase, review_queue([master.viewer]).count()) == (Phase.FORMATION, 0)
    assert world.mismatches() == []
