import gc
import shutil
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.test import override_settings
from django.utils import translation

from campaign.models import Event
from operations.archive.layout import TABLES, renumber_row
from rules import Refusal
from tests.cast import World
from tests.support.migrated import migrated_database
from tests.support.snapshots import remembered

new_world = remembered(lambda: World())
_EVENTS = next(table for table in TABLES if table.model is Event)


def pytest_configure():
    # At Python's usual threshold, looking for garbage takes a tenth of a run.
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Start the longest tests first, so that no worker stands idle at the end while another finishes one."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite, put a migrated file in the place of the tests' database, and have Django use it as it is."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def _settings_put_back():
    """Overrides that end in another order than they began would leave one of them in force for later tests."""
    with override_settings():
        yield


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its reader's language active in the thread."""
    yield
    translation.deactivate()


@receiver(pre_save, sender=Event)
def _an_archive_could_renumber_it(instance, **_others):
    """History only grows, so one event with an id that the archive cannot place would stop every later export."""
    renumber_row(_EVENTS, {"data": instance.data}, lambda _table, row_id: row_id)


@pytest.fixture
def world(db):
    return new_world()


@pytest.fixture
def master(world):
    return world.master


@pytest.fixture
def master2(world):
    return world.master2


@pytest.fixture
def player(world):
    return world.player


@pytest.fixture
def rival(world):
    return world.rival


@pytest.fixture
def refused():
    """`with refused("code"):` passes only if the block raises a refusal with that code."""

    @contextmanager
    def expect(code):
        with pytest.raises(Refusal) as caught:
            yield caught
        assert caught.value.code == code

    return expect
