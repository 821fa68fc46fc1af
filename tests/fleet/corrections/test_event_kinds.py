from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from campaign.kinds import EVENTS, EventKind, Undo
from fleet.voids import REVERSALS, Reversal


@pytest.fixture(autouse=True)
def _kinds_are_forgotten_afterwards():
    with patch.dict(EVENTS), patch.dict(REVERSALS):
        yield


def start_up():
    apps.get_app_config("fleetvoyage").ready()


def test_a_kind_of_event_must_say_how_it_is_undone():
    with pytest.raises(TypeError, match="undo"):
        EventKind("fleet.painted", "The hull was painted.")


def test_the_site_does_not_start_until_a_kind_that_is_reversed_has_its_reversal():
    painted = EventKind("fleet.painted", "The hull was painted.", undo=Undo.REVERSED)
    with pytest.raises(ImproperlyConfigured, match=r"fleet\.painted"):
        start_up()

    Reversal(painted)
    start_up()


@pytest.mark.parametrize("undo", [Undo.STANDS, Undo.NOT_NEEDED])
def test_the_site_does_not_start_with_a_reversal_for_a_kind_that_is_not_reversed(undo):
    Reversal(EventKind("fleet.painted", "The hull was painted.", undo=undo))

    with pytest.raises(ImproperlyConfigured, match=r"fleet\.painted"):
        start_up()
