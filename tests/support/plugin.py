"""Fixtures for tests that need a real server, a real service or a real browser. Loaded from pyproject.toml."""

import os
import shutil
import uuid
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from django.db import connections
from hypothesis import is_hypothesis_test

from tests.support.migrated import copy_migrated_database
from tests.support.shares import runs_on_postgres
from tests.support.site import Site

# The headless shell is the same engine without the browser around it, and much lighter.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NEEDS = {"postgres": "DATABASE_URL", "redis": "REDIS_URL"}
MARKS_OF_FIXTURES = {"postgres_url": "postgres", "redis_url": "redis", "new_site": "slow", "browser": "slow"}


def pytest_addoption(parser):
    parser.addoption("--postgres-share", action="store_true", help="only the tests that CI repeats on PostgreSQL")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture, mark in MARKS_OF_FIXTURES.items():
            if fixture in getattr(item, "fixturenames", ()):
                item.add_marker(mark)
        if is_hypothesis_test(item.obj):
            item.add_marker("slow")
        for mark, variable in NEEDS.items():
            if item.get_closest_marker(mark) and not os.environ.get(variable):
                item.add_marker(pytest.mark.skip(reason=f"needs {variable}: run `scripts/services scripts/test --all`"))
    if config.getoption("postgres_share"):
        config.hook.pytest_deselected(items=[item for item in items if not runs_on_postgres(item)])
        items[:] = [item for item in items if runs_on_postgres(item)]


@pytest.fixture
def new_site(tmp_path_factory):
    """Make sites that are not yet started, each with its own data folder. Keywords are environment variables."""
    with ExitStack() as sites:
        yield lambda **options: sites.enter_context(Site(tmp_path_factory.mktemp("site"), **options))


@pytest.fixture
def live_site(new_site):
    """`live_site()` or `live_site(demo=True)`: the real `fleet-voyage serve`, answering on a free loopback port.

    Its SQLite file has its tables already. `new_site().serve()` starts from nothing.
    """

    def serve(demo=False, **options):
        site = new_site(**options)
        copy_migrated_database(site.data)
        return site.serve(demo=demo)

    return serve


@pytest.fixture
def postgres_url():
    """An empty database of this test's own."""
    import psycopg

    server, name = os.environ["DATABASE_URL"], f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    """A Redis database that no test running in parallel is using."""
    number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 15 + 1
    return urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{number}").geturl()


@pytest.fixture
def browser(monkeypatch):
    """Playwright on the Chromium found on PATH.

    Playwright keeps an event loop running in this thread, under which Django refuses queries. So the browser
    lasts for one test, and only that test is allowed to query beside the loop.
    """
    from playwright.sync_api import sync_playwright

    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    connection = connections["default"]
    with sync_playwright() as playwright:
        # Under a loop Django would open a second connection, outside the test's transaction.
        connections["default"] = connection
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield launched
        launched.close()
