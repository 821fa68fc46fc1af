"""A site of a test's own, in this process: its own data folder, and its own database in place of the tests'."""

import os
import tarfile
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings
from django.utils.translation import override

from operations import datafolder, environment, site
from operations.datafolder import MEDIA

RELEASED = Path(__file__).parents[1] / "released"
RELEASES = sorted(path.parent for path in RELEASED.glob("*/facts.json"))


@pytest.fixture
def site_in(django_db_blocker, monkeypatch):
    """`with site_in(folder):`, or with the URL of a PostgreSQL database too."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    @contextmanager
    def enter(folder, url=""):
        with mock.patch.dict(os.environ, DATABASE_URL=url):
            config = environment.database(folder)
        # Django keeps one pool for each alias.
        config["OPTIONS"].pop("pool", None)
        places = {"DATA_DIR": folder, "MEDIA_ROOT": folder / MEDIA, "DEMO": datafolder.is_demo(folder)}
        usual, connections["default"] = connections["default"], ConnectionHandler({"default": config})["default"]
        try:
            with (
                django_db_blocker.unblock(),
                mock.patch.dict(settings.DATABASES, default=config),
                override_settings(MIGRATION_MODULES={}, **places),
                override("en"),
            ):
                yield folder
        finally:
            site.release_locks()
            connections["default"].close()
            connections["default"] = usual
            ContentType.objects.clear_cache()

    return enter


def unpacked(release, folder):
    """The data folder of the demo, as that release left it."""
    with tarfile.open(release / "data.tar.xz") as tar:
        for entry in filter(tarfile.TarInfo.isfile, tar):
            (folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / entry.name).write_bytes(tar.extractfile(entry).read())
    return folder


def run(*arguments):
    said = {"stdout": StringIO(), "stderr": StringIO()}
    call_command(*map(str, arguments), **said)
    return SimpleNamespace(**{name: stream.getvalue() for name, stream in said.items()})
