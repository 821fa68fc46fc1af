"""The campaign's chart, and sailing back to a place on it."""

import pytest
from django.urls import reverse

from fleet.rulings import void_ruling
from logbook.game_over import end_game
from logbook.roster import Score, standings
from logbook.stage import cancel_voyage
from overview.chart import chart_for
from rules.voyage.flow import GameOver
from rules.world.atlas import EntryKind
from rules.world.places import Place
from tests.api.client import Api
from tests.pages.reading import open_page
from tests.world.telling import place, prepare, sail_home, tell
from world.preparing import publish_atlas_entry

pytestmark = pytest.mark.usefixtures("english", "audited")


def spot_of(person, entry):
    return next((spot for spot in chart_for(person.viewer).spots if spot.entry == entry), None)


def clear_rows(person):
    return {spot.row for spot in chart_for(person.viewer).spots if spot.is_charted}


def drawn_for(person):
    page = open_page(person.client, reverse("chart", args=[person.member.campaign_id]))
    return next(page.root.all("main"))


def holdings(person):
    return {rank.fleet.name: rank.scores[Score.HOLDINGS] for rank in standings(person.viewer, Score.HOLDINGS)}


def test_the_fog_lifts_for_all_where_a_fleet_has_sailed(player, rival):
    assert clear_rows(rival) == set()
    player.open(place=5)
    assert clear_rows(rival) == {5}
    assert len(list(drawn_for(rival).all("ellipse"))) == 1


def test_a_hidden_place_lies_under_fog_for_its_keeper_and_changes_nothing_for_others(master, master2, player):
    before = [drawn_for(person) for person in (master2, player)]
    isle = prepare(master, EntryKind.PLACE, "鯨骨島", Place(4, 2, spot="C4"))

    assert spot_of(master, isle).is_charted is False
    assert [drawn_for(person) for person in (master2, player)] == before


def test_a_place_that_one_fleet_has_discovered_is_on_its_chart_alone(master, player, rival):
    isle = place(master)
    player.sail()
    tell(player, "＋発見 鯨骨島")

    assert (spot_of(player, isle).is_charted, spot_of(rival, isle)) == (True, None)
    assert clear_rows(player) - clear_rows(rival) == {4}


def test_each_place_gets_a_square_of_its_own_and_the_chart_grows_when_they_run_out(master, player):
    pinned = prepare(master, EntryKind.PLACE, "西の果て", Place(13, 5, spot="A6"), public=True)
    at = spot_of(player, pinned).at
    for number in range(30):
        place(master, f"{number}番島", public=True)
    chart = chart_for(player.viewer)

    assert len({spot.at for spot in chart.spots}) == len(chart.spots) == 31 + 11
    assert spot_of(player, pinned).at == at
    assert chart.top < min(spot.at[1] for spot in chart.spots) < 0


def test_a_fleet_is_drawn_where_its_voyage_is_until_that_closes(world, master, player, rival):
    def whereabouts():
        chart = chart_for(rival.viewer)
        drawn = {fleet.name: spot.entry or spot.row for spot in chart.spots for fleet in spot.fleets}
        return drawn | {fleet.name: "setting out" for fleet in chart.setting_out}

    isle = place(master, row=7)
    rival.open(place=None)
    player.sail()
    assert whereabouts() == {"rival船団": "setting out", "player船団": 7}
    cancel_voyage(rival.call, rival.voyage)
    tell(player, "＋地名 鯨骨島")
    assert whereabouts() == {"player船団": isle}
    sail_home(player)
    assert whereabouts() == {}


def test_a_place_flies_the_flag_of_its_fleet_or_else_of_a_faction_that_the_viewer_knows(master, player, rival):
    guild = prepare(master, EntryKind.FACTION, "灯台組合")
    cape = prepare(master, EntryKind.PLACE, "霧笛岬", Place(10, 3, faction_id=guild.pk), public=True)
    assert (spot_of(master, cape).holder, spot_of(rival, cape).holder) == (guild, None)

    publish_atlas_entry(master.call, guild)
    player.sail()
    tell(player, "＋領有 霧笛岬")
    assert spot_of(rival, cape).holder == player.fleet
    assert "⚑ player船団" in drawn_for(rival).text
    tell(player, "＋失陥 霧笛岬")
    assert spot_of(rival, cape).holder == guild


def test_the_roster_counts_holdings_as_they_change_hands(master, player, rival):
    isle, _cape = place(master), place(master, "霧笛岬")
    for person in (player, rival):
        person.sail()
    tell(player, "＋領有 鯨骨島\n＋領有 霧笛岬")
    ruling = tell(rival, "＋領有 鯨骨島")
    assert holdings(master) == {"player船団": 1, "rival船団": 1}
    assert isle.name in open_page(player.client, rival.fleet.get_absolute_url()).html

    void_ruling(master.call, ruling, "上陸していない")
    assert holdings(master) == {"player船団": 2, "rival船団": 0}
    end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, "沈んだ。")
    assert (holdings(master), spot_of(rival, isle).holder) == ({"rival船団": 0}, None)


def test_a_fleet_sails_back_from_a_places_page_and_finds_who_holds_it(master, player, rival):
    isle = place(master, danger=4)
    rival.sail()
    tell(rival, "＋地名 鯨骨島\n＋領有")
    player.found()

    (link,) = (a for a in open_page(player.client, isle.get_absolute_url()).root.all("a") if a.text == "Sail there")
    page = open_page(player.client, link["href"]).form("Open the voyage").fill({"time": 7}).send()

    assert (player.voyage.location, player.voyage.place, player.voyage.danger) == (isle, 4, 4)
    assert "Held by rival船団" in page.html


def test_sailing_back_to_a_place_that_only_the_fleet_knew_makes_it_known_to_all(master, player, rival):
    isle = place(master)
    player.sail()
    tell(player, "＋発見 鯨骨島")
    sail_home(player)
    player.open(place=None, destination=isle)
    assert spot_of(rival, isle).fleets == [player.fleet]


def test_a_master_cannot_sail_to_what_they_only_prepared(master, refused):
    isle = place(master)
    master.found()
    assert "Sail there" not in open_page(master.client, isle.get_absolute_url()).html
    with refused("unknown_place"):
        master.open(place=None, destination=isle)


def test_where_the_stage_must_be_rolled_no_fleet_sails_back(world, master, player, refused):
    isle = place(master, public=True)
    world.set_rules(choose_stage=False)
    player.found()
    assert "Sail there" not in open_page(player.client, isle.get_absolute_url()).html
    with refused("stage_must_be_rolled"):
        player.open(place=None, time=None, destination=isle)


def test_a_row_leads_to_a_hidden_place_that_is_open_to_the_dice(master, player, rival):
    closed, isle = place(master, "霧笛岬"), place(master, by_dice=True)
    assert player.open(place=4).location == isle
    assert (spot_of(rival, isle).is_charted, spot_of(rival, closed)) == (True, None)


def test_a_fleets_destinations_do_not_tell_another_player_what_it_has_discovered(master, player, rival):
    isle = place(master)
    for person in (player, rival):
        person.sail()
        tell(person, "＋発見 鯨骨島")
    path = f"fleets/{player.fleet.pk}/stage-options"
    told = [Api(person).get(path)["destination_ids"] for person in (player, master, rival)]
    assert told == [[isle.pk], [isle.pk], []]
