import io
import logging
import re
import secrets
from unittest import mock
from urllib.parse import quote

import pytest
from django.db import IntegrityError, transaction
from django.urls import URLResolver, get_resolver

from accounts.tokens import create_token
from administration import invitations
from campaign import jobs
from campaign.models import Invitation, Job, Scope
from campaign.tracing import request_id
from operations.redaction import WithoutTokens

SECRET = "Zq-9_" + secrets.token_hex(12)
# The parameters of a path that are words and let nobody in.
OPEN_PARAMETERS = {"move", "game", "rest", "route", "format", "guide", "name", "language"}


@pytest.fixture
def log():
    """What the site's own handler writes, at LOG_LEVEL=info."""
    (handler,) = [each for each in logging.root.handlers if isinstance(each.formatter, WithoutTokens)]
    written, ours = io.StringIO(), logging.getLogger("campaign")
    stream, level = handler.setStream(written), ours.level
    ours.setLevel("INFO")
    yield written.getvalue
    handler.setStream(stream)
    ours.setLevel(level)


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_answer_has_an_id_of_its_own_whatever_the_client_sent(client, db):
    paths = ["/healthz", "/static/site.css", "/nowhere", "/api/v1/campaigns"]
    ids = {client.get(path, headers={"X-Request-ID": "forged"})["X-Request-ID"] for path in paths}
    assert [bool(re.fullmatch("[0-9a-f]{16}", each)) for each in ids] == [True] * 4
    assert request_id() == ""


def test_an_error_page_its_header_and_its_log_line_share_an_id_and_the_invitation_stays_out(master, client, log):
    invitations.invite(master.call, as_master=False)
    token = Invitation.objects.latest("pk").token
    client.raise_request_exception = False
    with mock.patch.object(Invitation, "__init__", side_effect=RuntimeError("boom")):
        page = client.get(f"/join/{token}/")

    assert (page.status_code, page["X-Request-ID"] in page.text) == (500, True)
    assert f"ERROR [{page['X-Request-ID']}] django.request: Internal Server Error: /join/…/" in log()
    assert "RuntimeError: boom" in log()
    assert token not in log()


def test_a_response_that_django_logs_last_still_names_its_request(client, db, log):
    with mock.patch("operations.health.oldest_pending_age", side_effect=IntegrityError):
        answer = client.get("/healthz")
    assert f"[{answer['X-Request-ID']}] django.request: Service Unavailable" in log()


def test_a_job_logs_under_the_id_of_its_request_though_it_runs_later(player, log):
    headers = {"Authorization": f"Bearer {create_token(player.user, 'bot', Scope.PLAY)}"}
    path = f"/api/v1/fleets/{player.found().pk}/voyages"
    answer = player.client.post(path, {"main_action": "explore"}, "application/json", headers=headers)
    job = Job.objects.get()
    with mock.patch("logbook.stage.advance", side_effect=RuntimeError):
        jobs.run(job.pk)
    jobs.run(job.pk)

    lines = re.findall(rf"\[{answer['X-Request-ID']}\] \S+ (\w+ \S+ \S+)", log())
    assert lines == [f"POST '{path}' 200", f"Job {job.pk} failed", f"Job {job.pk} ({job.kind})"]


def test_no_route_has_a_secret_in_its_path_that_a_log_would_show(log):
    def filled(parameter):
        return "1" if parameter[1] == "int" or parameter[2] in OPEN_PARAMETERS else SECRET

    paths = [re.sub(r"<(?:(\w+):)?(\w+)>", filled, route) for route in routes(get_resolver().url_patterns)]
    secret_paths = [path for path in paths if SECRET in path]
    for path in secret_paths:
        logging.error("%s from %s", path, quote(path, safe=""))

    assert len(secret_paths) >= 5
    assert [line for line in log().splitlines() if SECRET in line] == []


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("GET /campaigns/1/feed.atom?key={} failed", "GET /campaigns/1/feed.atom?… failed"),
        ("'/accounts/reset/?user=1&token={}'", "'/accounts/reset/?…'"),
        ("token fv_{} is bad", "token fv_… is bad"),
        ("{{'Authorization': 'bearer {}'}}", "{'Authorization': 'bearer …'}"),
        ("signed with whsec_{}+/==", "signed with whsec_…"),
        ("POST https://chat.example/api/webhooks/1/{} 500", "POST https://chat.example/… 500"),
        ("POST https://hook.example?{}", "POST https://hook.example?…"),
        ("postgresql://voyage:{}@db:5432/voyage", "postgresql://voyage:…@db:5432/voyage"),
        ("Cannot connect to redis://:p@ss/{}@redis/0: down", "Cannot connect to redis://:…@redis/0: down"),
        ("smtp+tls://me%40example.org:{}@mail", "smtp+tls://me%40example.org:…@mail"),
        ("host=db password='a {}' user=me", "host=db password=… user=me"),
        ("DETAIL:  Failing row contains (1, {}).", "DETAIL:  Failing row contains …"),
        ('File "/site/confirm/views.py", line 3', 'File "/site/confirm/views.py", line 3'),
    ],
)
def test_a_secret_is_blanked_in_a_message_and_in_a_traceback_and_the_rest_stays(log, line, logged):
    line = line.format(SECRET)
    logging.getLogger("_granian.any").error("%s", line, exc_info=ValueError(line))
    assert [each.partition(": ")[2] for each in log().splitlines()] == [logged, logged]


def test_the_value_that_the_database_refuses_stays_out_of_the_log(master, log):
    invitations.invite(master.call, as_master=False)
    twin = Invitation.objects.latest("pk")
    twin.pk = None
    with pytest.raises(IntegrityError) as refused, transaction.atomic():
        twin.save()
    logging.error("Failed", exc_info=refused.value)
    assert ("IntegrityError" in log(), twin.token in log()) == (True, False)
