"""A game needs one package in `rules` and one template, and no other change."""

import sys
from copy import deepcopy
from pathlib import Path

import pytest

import rules
from campaign.models import Roll
from rules.table.games import games
from tables import playing
from tables.models import Character, Table
from tests.pages.reading import open_page
from tests.tables.sitting import ANN, PIRATE, Sitting
from tests.tables.test_absence import for_player, go_on_leave

FIFTH = Path(__file__).parent / "fifth"


@pytest.fixture
def sitting(world, monkeypatch, settings):
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(FIFTH)])
    engines = deepcopy(settings.TEMPLATES)
    engines[0]["DIRS"].append(FIFTH / "templates")
    settings.TEMPLATES = engines
    games.cache_clear()
    yield Sitting(world, "highcard")
    games.cache_clear()
    del sys.modules["rules.highcard"]


def test_it_is_offered_and_played_by_form_and_by_bracket_and_its_sheets_are_kept(world, sitting, master, player, rival):
    assert "High card" in open_page(master.client, f"/campaigns/{world.campaign_id}/tables/new/").html
    page = sitting.page(player)
    assert page.html.count("playing-card back") == 4

    page.form("show").fill({"ask_card": sitting.choices(1, "show", "card")[0]}).send()
    sitting.write(rival, f"【{sitting.choices(2, 'show', 'card')[0]}で勝負】")
    sitting.write(master, f"【show {sitting.choices(0, 'show', 'card', PIRATE)[0]}】")

    assert sitting.table.phase == "closed"
    assert sorted(each.sheet.wins for each in Character.objects.all()) == [0, 0, 1]
    assert "playing-card back" not in sitting.page(player).html
    assert world.mismatches() == []


def test_a_stand_in_names_no_card_and_a_secret_shuffle_picks_one(sitting, master, player, refused):
    hand = sitting.table.state.players[ANN].hand
    go_on_leave(player)
    with refused("not_asked"):
        playing.make_table_move(for_player(master, player), sitting.table, "show", {"card": hand[0]})

    playing.make_table_move(for_player(master, player), sitting.table, "show", {})

    shuffle = Roll.objects.get(command="shuffle 2", audience=sitting.table.shuffles)
    assert sitting.table.state.players[ANN].shown == hand[int(shuffle.text[0])]


def test_what_an_earlier_version_stored_is_upgraded_when_read_and_then_stored_anew(sitting, player):
    old = sitting.table.stored_state
    old["seats"] = old.pop("players")
    Table.objects.update(stored_state=old, stored_version=1)
    Character.objects.update(stored_sheet={"cry": "Ahoy!"}, stored_version=1)

    sitting.do(player, "show", card=sitting.choices(1, "show", "card")[0])

    assert (sitting.table.stored_version, "seats" in sitting.table.stored_state) == (2, False)
    assert Character.objects.first().sheet.motto == "Ahoy!"
