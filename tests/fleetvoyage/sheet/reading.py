"""Ways to read a sheet, and to give a fleet a past."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from fleet import succession
from logbook.game_over import end_game
from rules.voyage.flow import GameOver
from rules.voyage.terms import Stat
from tests.pages.reading import open_page


def sheet_of(player, reader=None, query=""):
    return open_page((reader or player).client, player.fleet.get_absolute_url() + query)


def part(page, name):
    return next(each for each in page.root.all() if each["id"] == name)


def words(element):
    return " ".join(element.text.split())


def links(element):
    return [link["href"] for link in element.all("a")]


def queries_for(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def make_voyage(player, *loot, **result):
    player.reach_market(*loot)
    player.come_home(**result)


def lose(player, how=GameOver.FLAGSHIP_SUNK):
    player.sail(formation="１【短艇】\n")
    end_game(player.master.call, player.voyage, how, "波に呑まれた。")


def succeed(player):
    """For a fleet with the cast's order."""
    lost = [player.item("短艇"), player.item("照準器")]
    succession.propose_succession(player.call, player.fleet, leader="二代目", points={Stat.WIT: 5}, give_up=lost)
    succession.approve_succession(player.master.call, player.fleet)
