import pytest

from tests.api.client import Api


@pytest.fixture
def api(db):
    """`api(person, scope)` is a client with a new token."""
    return Api


@pytest.fixture
def as_master(api, master):
    return api(master)


@pytest.fixture
def as_player(api, player):
    return api(player, "play")


@pytest.fixture
def as_rival(api, rival):
    return api(rival, "play")
