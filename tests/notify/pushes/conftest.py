import pytest

from notify import notices, tasks
from tests.forum.writers import board_thread
from tests.notify.pushes.service import Phone, running_service


@pytest.fixture
def service(settings):
    with running_service(settings) as running:
        yield running


@pytest.fixture
def phone_of(service):
    def subscribed(person, at=service):
        notices.catch_up()
        phone = Phone(at, person.client)
        assert phone.subscribe().status_code == 200
        return phone

    return subscribed


@pytest.fixture
def thread(player):
    return board_thread(player)


@pytest.fixture
def phone(phone_of, player, thread):
    return phone_of(player)


@pytest.fixture
def later(clock, phone):
    """Let time pass, run the schedule, and return what the player's phone got."""

    def run(**time):
        clock.passes(**time)
        tasks.send_pushes()
        return phone.take()

    return run
