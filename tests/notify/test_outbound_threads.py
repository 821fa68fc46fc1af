"""A real site, whose mail server is slow."""

import threading

import pytest

from tests.fleetvoyage.test_worker import PROBE, pending_age, store_jobs
from tests.support.site import wait_for

QUEUE_MAIL = """
from notify.services.mail import queue_mail
for number in range(12):
    queue_mail("a@example.org", str(number), "body")
"""


@pytest.mark.slow
def test_a_worker_does_its_jobs_while_mail_hangs_on_every_outbound_thread(live_site, redis_url, postbox, settings):
    answer = threading.Event()
    postbox.while_receiving = lambda: answer.wait(120)
    mail = {"EMAIL_URL": f"smtp://127.0.0.1:{settings.EMAIL_PORT}", "SITE_URL": "http://localhost"}
    site = live_site(command=PROBE, REDIS_URL=redis_url, **mail)
    site.python(QUEUE_MAIL)
    worker = site.start("worker")
    worker.wait_for_output("Ctrl-C")
    store_jobs(site, 3, sent=True)
    try:
        wait_for(lambda: pending_age(site) is None)
        # Had the jobs waited for a thread, a send would have timed out first.
        assert (postbox.received, "failed" in worker.output) == ([], False)
    finally:
        answer.set()
    wait_for(lambda: len(postbox.received) >= 12, lambda: worker.output)
    assert sorted(int(message["Subject"]) for message in postbox.received) == list(range(12))
