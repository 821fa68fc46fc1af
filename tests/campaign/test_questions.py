import pytest

from logbook.entries import EntryForm
from tests.pages.reading import open_page
from web.forms import Question

TEXT = "霧が晴れた。\n<b>【浜を探索する】</b>"


@pytest.fixture
def price(monkeypatch):
    """Makes every entry ask first, naming this price."""
    price = {"now": 60}
    monkeypatch.setattr(EntryForm, "question", lambda _form: Question("Sure?", "Do it", total=("Total", price["now"])))
    return price


@pytest.fixture
def asked(player, price):
    player.sail()
    page = open_page(player.client, player.voyage.get_absolute_url())
    return page.form("Post the entry").fill({"text": [TEXT]}).send()


def posted(player):
    return player.voyage.actions.filter(text="浜を探索する").count()


def test_nothing_happens_until_the_question_is_answered_and_then_it_happens_once(asked, player):
    assert ("Sure?" in asked.html, posted(player)) == (True, 0)
    asked.form("Do it").send()
    assert "done only once" in asked.form("Do it").send().html
    assert posted(player) == 1


def test_going_back_hands_the_form_back_as_it_was_sent(asked, player):
    page = asked.form("back").send()
    assert (TEXT in page.boxes, page.failure, posted(player)) == (True, "", 0)


def test_a_total_that_changed_in_the_meantime_is_asked_about_again(asked, player, price):
    price["now"] = 75
    again = asked.form("Do it").send()
    assert ("changed while you were deciding" in again.html, "75" in again.root.text, posted(player)) == (True, True, 0)
    again.form("Do it").send()
    assert posted(player) == 1
