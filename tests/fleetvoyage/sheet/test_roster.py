from django.urls import reverse

from campaign.images import clean_image
from fleet.fleets import set_flag
from logbook import stage
from logbook.roster import Score, standings
from tests.cast import ASSETS, PEOPLE
from tests.fleetvoyage.sheet.reading import links, lose, make_voyage, part, queries_for, words
from tests.images import plain
from tests.pages.reading import open_page


def roster(person, query=""):
    return open_page(person.client, reverse("roster", args=[person.world.campaign_id]) + query)


def ranking(page):
    rows = next(page.root.all("tbody")).all("tr")
    return [(next(row.all("td")).text, next(row.all("b")).text) for row in rows]


def test_fleets_are_ranked_by_the_chosen_column_and_ties_share_a_rank(player, rival, master):
    player.found()
    master.found(order={})
    make_voyage(rival, "黒真珠", dsp=2)
    by_dsp = [("1", "rival船団"), ("2", "player船団"), ("2", "master船団")]
    assert ranking(roster(player)) == ranking(roster(player, "?by=player__user__password")) == by_dsp
    assert ranking(roster(player, "?by=assets"))[0] == ("1", "master船団")
    assert list(standings(player.viewer)[0].scores.values()) == [12, ASSETS, PEOPLE, 1, 1, 0, 1, 4, 3, 2, 0]


def test_a_cancelled_voyage_is_not_one_that_was_made(player):
    stage.cancel_voyage(player.call, player.open())
    assert standings(player.viewer)[0].scores[Score.VOYAGES] == 0


def test_fallen_fleets_and_applicants_are_listed_but_not_ranked(player, rival):
    lose(player)
    rival.apply()
    page = roster(player)
    assert "No fleet is in play." in page.html
    assert links(part(page, "fallen")) == [player.fleet.get_absolute_url()]
    assert "The flagship was sunk" in words(part(page, "fallen"))
    assert reverse("application", args=[rival.fleet.pk]) in links(page.root)


def test_the_roster_costs_the_same_with_more_fleets(world, player, rival, master):
    path, client = reverse("roster", args=[world.campaign_id]), player.client
    player.found()
    lose(rival)
    few = queries_for(client, path)
    lose(rival)
    for person in (rival, master):
        set_flag(person.call, person.found(), clean_image(plain()))
    assert queries_for(client, path) == few
