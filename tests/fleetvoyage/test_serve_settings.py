from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from accounts.sign_in import client_address
from operations import datafolder, environment


def test_starts_that_race_for_the_secret_key_all_get_the_same_one(tmp_path):
    together = Barrier(8)

    def start(_):
        together.wait()
        return datafolder.secret_key(tmp_path / "data")

    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(start, range(8)))
    assert len(key) >= 50
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["secret-key"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Voyage.Example.org:443/", "https://voyage.example.org"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("https://例え.test", "https://xn--r8jz45g.test"),
        ("https://example.テスト:8443", "https://example.xn--zckzah:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        (" ", ""),
    ],
)
def test_site_url_is_read_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SITE_URL", typed)
    assert environment.site_url() == origin


@pytest.mark.parametrize("typed", ["example.org", "https://", "https://a.test/game", "http://a.test:x", "http://a..b"])
def test_a_malformed_site_url_is_refused_by_name(monkeypatch, typed):
    monkeypatch.setenv("SITE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="SITE_URL"):
        environment.site_url()


def test_a_forwarded_address_counts_only_behind_a_proxy_and_only_its_last_hop(rf, settings):
    request = rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})
    assert client_address(request) == "127.0.0.1"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert client_address(request) == "192.0.2.2"
    assert client_address(rf.get("/")) == "127.0.0.1"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")
def test_sqlite_keeps_a_write_ahead_log_and_syncs_every_commit(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


def test_five_failed_sign_ins_lock_out_that_name_at_that_address_only(client, django_user_model):
    for name in ("captain", "mate"):
        django_user_model.objects.create_user(name, password="right")

    def sign_in(name, password, address="192.0.2.1"):
        form = {"username": name, "password": password}
        status = client.post("/accounts/login/", form, REMOTE_ADDR=address).status_code
        client.cookies.clear()
        return status

    assert [sign_in("captain", "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in("captain", "right") == 429
    assert sign_in("mate", "right") == 302
    assert sign_in("captain", "right", address="192.0.2.2") == 302
