from contextlib import contextmanager

import pytest
from django.utils import translation

from rules import Refusal
from tests.cast import World
from tests.support.snapshots import remembered

new_world = remembered(lambda: World())


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its reader's language active in the thread."""
    yield
    translation.deactivate()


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
