"""A real worker, whose mail server never answers."""

import pytest

HANGING_MAIL = """
import os, threading
from campaign import jobs
from operations import serving as runtime
from notify import mail

hanging, rolled = threading.Semaphore(0), threading.Event()
mail.send_due_mail = lambda: (hanging.release(), threading.Event().wait())
jobs.run = lambda job_id: rolled.set()
runtime.start_beat = lambda: None

def watch():
    for _ in range(12):
        mail.nudge()
    all_busy = hanging.acquire(timeout=40) and hanging.acquire(timeout=40)
    jobs.send(1)
    print(all_busy, rolled.wait(20), flush=True)
    os._exit(0)

threading.Thread(target=watch).start()
"""


def outcome_of(start, site):
    # Celery runs Django's checks, which since Django 6.1 open the database.
    site.data.mkdir()
    return site.python(HANGING_MAIL + start)


@pytest.mark.slow
def test_the_embedded_worker_rolls_while_mail_hangs_on_every_outbound_thread(new_site):
    assert outcome_of("runtime.start_embedded_worker(); threading.Event().wait()", new_site()) == "True True"


@pytest.mark.slow
def test_a_worker_on_redis_does_too(new_site, redis_url):
    assert outcome_of("runtime.run_worker(beat=False)", new_site(REDIS_URL=redis_url)) == "True True"
