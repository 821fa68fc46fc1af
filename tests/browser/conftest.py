import pytest
from django.contrib.auth.hashers import make_password

from campaign.models import User
from tests.browser.pages import Visitors


@pytest.fixture
def cast_site(live_server, world):
    """The cast's campaign, served from this process: far quicker than `live_site`, but jobs wait for `world.roll()`.

    Name it before `visit`, so that the browser has closed when the database is emptied.
    """
    User.objects.update(password=make_password("demo"))
    return live_server


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    assert visitors.faults == []
