"""The page asks before a typed retreat or pick takes effect."""

import pytest

from rules.voyage.moves import Phase
from rules.voyage.offers import Tier
from tests.cast import TWO_BOATS
from tests.pages.reading import open_page

INSTEAD = "Send it to the Master instead"


def send(person, text, button="Post the entry"):
    page = open_page(person.client, person.voyage.get_absolute_url())
    return page.form(button).fill({"text": [text]}).send()


@pytest.fixture
def offered(player):
    player.sail()
    player.is_offered(Tier(5, "浜"), Tier(6, "森"), Tier(7, "洞窟"))
    return player


def state(person):
    offer = person.voyage.offers.get()
    return offer.state, offer.target, [(action.kind, action.text) for action in person.actions]


def test_a_typed_retreat_waits_for_its_writers_yes(offered):
    asked = send(offered, "【撤退】")
    assert ("5 / 6 / 7" in asked.root.text, state(offered)) == (True, ("open", None, []))
    asked.form("Sound the retreat").send()
    assert offered.voyage.ending == "retreat"


@pytest.mark.parametrize("text", ["撤退", "達成値６を選択", "２番で"])
def test_what_was_not_meant_goes_to_the_master_instead(offered, text):
    send(offered, f"【{text}】").form(INSTEAD).send()
    assert (offered.voyage.phase, state(offered)) == (Phase.PLAY, ("open", None, [("free", text)]))


@pytest.mark.parametrize("text", ["達成値６を選択", "２番で", "真ん中", "２を選択", "森で", "達成値６"])
def test_a_pick_or_an_answer_to_the_one_open_offer_is_proposed_and_made_once(offered, text):
    asked = send(offered, f"【{text}】")
    assert ("Pick target 6?" in asked.html, state(offered)) == (True, ("open", None, []))
    assert "picks no target" not in asked.form("Pick it").send().html
    assert "done only once" in asked.form("Pick it").send().html
    assert state(offered) == ("succeeded", 6, [])


@pytest.mark.parametrize("text", ["【上陸】", "【２番で】\n【薬を使う】"])
def test_any_other_entry_is_posted_at_once(offered, text):
    send(offered, text)
    assert len(offered.actions) == text.count("【")


def test_with_two_open_offers_an_answer_goes_to_the_master(offered):
    offered.is_offered(8, 9)
    send(offered, "【２番で】")
    assert [action.text for action in offered.actions] == ["２番で"]


def test_a_first_entry_asks_too(player):
    player.open()
    send(player, f"{TWO_BOATS}【撤退】", "Set sail").form(INSTEAD).send()
    assert (player.voyage.phase, [action.kind for action in player.actions]) == (Phase.PLAY, ["free"])


def test_the_market_offers_to_take_the_retreat_back(player):
    player.reach_market()
    page = open_page(player.client, player.voyage.get_absolute_url()).form("Take the retreat back").send()
    assert (player.voyage.phase, "play goes on" in page.html) == (Phase.PLAY, True)
