import json
import socket
import sys

from tests.support.site import ROOT, wait_for

PROBE = (sys.executable, ROOT / "tests" / "support" / "probe.py")
STORE_JOBS = """
from django.utils import timezone
from campaign.models import Campaign, Event, Job
campaign = Campaign.objects.create(name="Probe", event_count=1)
cause = Event.objects.create(campaign=campaign, number=1, kind="probe", data={{}})
retry_at = timezone.now()
for number in range({count}):
    Job.objects.create(campaign=campaign, kind="probe", subject_id=number, cause=cause, retry_at=retry_at)
"""
SIGNATURES = "from campaign.models import Campaign; print(Campaign.objects.get().description)"


def store_jobs(site, count):
    """None of them is sent, so only the sweep can get them done."""
    site.python(STORE_JOBS.format(count=count))


def pending_age(site):
    return json.loads(site.get("/healthz").text)["oldest_pending_job_seconds"]


def signatures_once_done(site):
    wait_for(lambda: pending_age(site) is None)
    return [int(pid) for pid in site.python(SIGNATURES).split()]


def test_the_embedded_worker_sweeps_up_jobs_that_were_never_sent_and_runs_each_once(live_site):
    site = live_site(command=PROBE)
    store_jobs(site, 30)
    assert len(signatures_once_done(site)) == 30
    assert site.output.endswith("(Ctrl-C stops it)\n")
    assert "WARNING" not in site.output


def test_with_a_database_but_no_redis_the_worker_is_still_embedded(live_site, postgres_url):
    site = live_site(command=PROBE, DATABASE_URL=postgres_url)
    # More jobs than the pool has connections: each must give its own back.
    store_jobs(site, 30)
    assert len(signatures_once_done(site)) == 30


def test_one_worker_is_enough_to_recover_what_redis_lost_even_on_sqlite(live_site, redis_url):
    site = live_site(command=PROBE, REDIS_URL=redis_url)
    store_jobs(site, 3)
    assert pending_age(site) is not None
    worker = site.start("worker")
    assert signatures_once_done(site) == [worker.popen.pid] * 3
    assert worker.stop() == 0


def test_a_worker_without_redis_says_what_it_needs(new_site):
    site = new_site()
    result = site.run("worker")
    assert result.returncode == 1
    assert "needs REDIS_URL" in result.stderr
    assert not site.data.exists()


def test_sending_to_a_dead_redis_fails_without_waiting_to_retry(new_site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site = new_site(REDIS_URL=f"redis://127.0.0.1:{deaf.getsockname()[1]}/0")
        pauses = site.python("""
from unittest import mock
from kombu.exceptions import OperationalError
from campaign.tasks import run_job
with mock.patch("kombu.utils.functional.sleep") as sleep:
    try:
        run_job.delay(1)
    except OperationalError:
        print(sleep.call_count)
""")
    assert pauses == "0"
