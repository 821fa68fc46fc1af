import re
import runpy
import ssl

import pytest
from celery.signals import task_success
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from kombu import Connection

from operations import environment, health
from scripts.drilling.compose import read_service
from tests.support.site import ROOT, wait_for


@pytest.fixture
def settings_under(monkeypatch, tmp_path):
    def load(**variables):
        for name, value in {"FLEET_VOYAGE_DATA": str(tmp_path), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(ROOT / "fleetvoyage" / "settings.py")

    return load


@pytest.fixture
def behind_a_proxy(settings, settings_under):
    for name, value in settings_under(SITE_URL="https://voyage.example.org").items():
        if re.match("SECURE_|SECRET_|SILENCED_|ALLOWED_|SESSION_|CSRF_", name):
            setattr(settings, name, value)


def test_the_deployment_checks_leave_the_rest_of_the_domain_to_its_owner_and_find_nothing_else(behind_a_proxy):
    found = checks.run_checks(tags=["security"], include_deployment_checks=True)
    assert sorted((each.id, each.is_silenced()) for each in found) == [("security.W005", True), ("security.W021", True)]


def test_a_page_is_sent_to_https_but_health_checks_and_local_bots_are_answered(behind_a_proxy, client, db):
    host = {"Host": "voyage.example.org"}
    assert client.get("/accounts/login/", headers=host)["Location"] == "https://voyage.example.org/accounts/login/"
    page = client.get("/accounts/login/", headers=host | {"X-Forwarded-Proto": "https"})
    assert (page.status_code, page["Strict-Transport-Security"]) == (200, "max-age=31536000")
    local = [client.get(path, headers={"Host": "127.0.0.1:8000"}) for path in ("/healthz", "/api/v1/campaigns")]
    assert [answer.status_code for answer in local] == [200, 401]


@pytest.mark.parametrize(
    ("query", "required"),
    [("", ssl.CERT_REQUIRED), ("?ssl_ca_certs=/ca.pem", ssl.CERT_REQUIRED), ("?ssl_cert_reqs=none", ssl.CERT_NONE)],
)
def test_the_broker_checks_the_certificate_of_redis_unless_told_not_to(settings_under, query, required):
    broker = settings_under(REDIS_URL=f"rediss://127.0.0.1/0{query}")["CELERY_BROKER_URL"]
    assert Connection(broker).ssl["ssl_cert_reqs"] == required


def test_every_periodic_task_expires_but_not_before_the_next_is_due(settings):
    assert all(entry["options"]["expires"] > entry["schedule"] for entry in settings.CELERY_BEAT_SCHEDULE.values())


def test_an_unknown_log_level_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "debug")
    with pytest.raises(ImproperlyConfigured, match="LOG_LEVEL"):
        environment.log_level()


@pytest.mark.parametrize("service", ["migrate", "web", "worker", "beat", "postgres", "redis"])
def test_no_container_starts_without_a_password_of_the_operators(service):
    with pytest.raises(KeyError, match="_PASSWORD"):
        read_service(service, {}, {})


def test_the_containers_are_given_every_variable_of_the_manual():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8").partition("## Variables")[2].partition("##")[0]
    given = read_service("web", {"POSTGRES_PASSWORD": "a", "REDIS_PASSWORD": "b"}, {}).environment
    assert set(re.findall(r"^\| `(\w+)`", manual, re.MULTILINE)) == {*given, "FLEET_VOYAGE_DATA"}


def test_beat_without_redis_says_what_it_needs():
    with pytest.raises(CommandError, match="REDIS_URL"):
        call_command("beat")


def test_a_pulse_that_cannot_be_written_is_refused_by_name(tmp_path):
    with pytest.raises(CommandError, match="nowhere"):
        health.touch_on(task_success, tmp_path / "nowhere" / "pulse")


def test_beat_has_a_pulse_once_it_sends_and_stops_cleanly(new_site, redis_url):
    site = new_site(REDIS_URL=redis_url)
    beat, file = site.start("beat", "--pulse", "pulse"), site.folder / "pulse"
    wait_for(lambda: file.exists() and file.stat().st_mtime, lambda: beat.output)
    assert beat.stop() == 0
