from datetime import timedelta
from unittest import mock

from django.db import OperationalError, connection
from django.utils import timezone

from campaign.models import Campaign, Event, Job


def test_anyone_may_ask_whether_the_site_is_well(client, db):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {"database": "ok", "oldest_pending_job_seconds": None}
    assert "no-store" in response["Cache-Control"]


def test_it_tells_how_long_the_oldest_job_has_waited(client, db):
    now = timezone.now()
    campaign = Campaign.objects.create(name="Becalmed")
    cause = Event.objects.create(campaign=campaign, number=1, kind="probe", data={})
    for seconds, done_at in [(900, now), (90, None), (9, None)]:
        created_at = now - timedelta(seconds=seconds)
        Job.objects.create(
            campaign=campaign, subject_id=1, cause=cause, created_at=created_at, retry_at=now, done_at=done_at
        )
    with mock.patch("django.utils.timezone.now", return_value=now):
        assert client.get("/healthz").json()["oldest_pending_job_seconds"] == 90


def test_a_lost_database_is_a_503_that_gives_nothing_away(client, db):
    def lost(*query):
        raise OperationalError("password authentication failed")

    with connection.execute_wrapper(lost):
        response = client.get("/healthz")
    assert (response.status_code, response["Retry-After"]) == (503, "2")
    assert response.json() == {"database": "unavailable", "oldest_pending_job_seconds": None}
