import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.kinds import EventKind, Reversal, kind_names


def test_a_kind_of_event_must_say_how_it_is_undone():
    with pytest.raises(TypeError, match="undo"):
        EventKind("fleet.painted", "The hull was painted.")


def test_spending_is_undone_by_its_ledger_entries_and_nothing_else():
    with pytest.raises(ImproperlyConfigured):
        Reversal(lambda voiding, event: None, is_spending=True)


def test_a_misspelt_name_of_a_kind_is_an_error_and_not_an_empty_query():
    with pytest.raises(KeyError):
        kind_names("fleet.gameover")
