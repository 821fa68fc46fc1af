"""Making requests meet. A test that uses this needs `@pytest.mark.postgres` and a transactional database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

from django.db import connection

from campaign import writing
from campaign.models import Campaign
from rules import Refusal

PATIENCE = 60


def race(first, second):
    """Run each in a thread, and return what each returned, or its `Refusal`.

    A request stops before its first event, when it has made its checks, until the other has either come as far or
    is waiting for a lock. So the outcome does not depend on how the threads are scheduled.
    """
    requests = (first, second)
    start, all_in = threading.Barrier(len(requests)), threading.Event()
    arrived, record = set(), writing.Turn.record

    def record_once_all_are_in(turn, *args, **kwargs):
        arrived.add(threading.get_ident())
        for _poll in range(PATIENCE * 100):
            if all_in.wait(0.01) or len(arrived) + _blocked_sessions() >= len(requests):
                all_in.set()
                return record(turn, *args, **kwargs)
        raise TimeoutError("The requests never met.")

    def run(request):
        try:
            start.wait(PATIENCE)
            return request()
        except Refusal as refusal:
            return refusal
        finally:
            arrived.add(threading.get_ident())
            connection.close()

    with mock.patch.object(writing.Turn, "record", record_once_all_are_in), ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))


@contextmanager
def checks_outside_the_lock():
    """For a control: a write takes the lock only to number its events, after it has made its checks."""
    lock, record = writing.lock_campaign, writing.Turn.record

    def record_under_the_lock(turn, *args, **kwargs):
        turn.campaign.event_count = max(turn.campaign.event_count, lock(turn.campaign.pk).event_count)
        return record(turn, *args, **kwargs)

    with (
        mock.patch.object(writing, "lock_campaign", lambda campaign_id: Campaign.objects.get(pk=campaign_id)),
        mock.patch.object(writing.Turn, "record", record_under_the_lock),
    ):
        yield


def _blocked_sessions():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()[0]
