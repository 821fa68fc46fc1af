import pytest

from tests.browser.pages import Visitors


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    assert visitors.faults == []
