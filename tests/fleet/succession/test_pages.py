import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fleet import succession
from rules.voyage.moves import Phase
from tests.cast import signed_in
from tests.fleet.succession.fates import fresh, guest_of, lose, propose
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow


def path_of(player):
    return f"/fleets/{player.fleet.pk}/succession/"


def test_a_succession_is_previewed_sent_back_and_approved_without_javascript(world, master, player):
    player.found()
    guest = guest_of(master, player)
    lose(player)
    typed = {"leader": "二代目", "wit": "5", "give_up": [player.item("短艇").pk]}
    page = open_page(player.client, path_of(player)).form("preview").fill(typed).send()
    assert "Give up 2 of the 5 items in all; you chose 1." in page.html
    assert (page.status, page.failure, player.fleet.phase) == (200, "", Phase.SUCCESSION)
    page = page.form("propose").send()
    assert ("you chose 1" in page.failure, "二代目" in page.boxes) == (True, True)
    page.form("propose").fill({"give_up": [player.item("短艇").pk, player.item("水兵").pk]}).send()

    ruling = open_page(master.client, path_of(player))
    assert "Step 4 gives up 2 of 5 by count, and 11 of 44 by value." in ruling.html
    ruling.form("Send the succession back").fill({"text": "名前をもう一度。"}).send()
    page = open_page(player.client, path_of(player))
    assert "名前をもう一度。" in page.html
    page.form("propose").fill({"leader": "ナミ"}).send()
    open_page(master.client, path_of(player)).form("Approve the succession").send()
    assert (player.fleet.leader.name, player.fleet.wit, player.fleet.items.count()) == ("ナミ", 5, 5)

    open_page(master.client, guest.get_absolute_url()).form("retain").send()
    assert (fresh(guest).fate_is_open, fresh(guest).host) == (False, player.fleet)


def test_a_verdict_on_a_fleet_that_has_disbanded_keeps_its_words(master, player):
    player.found()
    lose(player)
    propose(player)
    verdict = open_page(master.client, path_of(player)).form("Approve the succession").fill({"text": "幸あれ"})
    open_page(player.client, path_of(player)).form("disband").fill({"confirmed": "on"}).send().agree()
    page = verdict.send()
    assert ("not possible now" in page.failure, page.boxes) == (True, ["幸あれ"])


def test_the_preview_survives_nonsense_and_is_for_members_only(world, player, rival):
    player.found()
    lose(player)
    preview = path_of(player) + "preview/"
    for nonsense in ({"wit": "x"}, {"wit": "9" * 30}, {"give_up": "9" * 30}, {"repair": "x"}, {"leader": "\0"}):
        assert player.client.post(preview, nonsense).status_code == 200
    assert signed_in(world.outsider).post(preview).status_code == 404
    assert 'name="leader"' not in open_page(rival.client, path_of(player)).html


def test_the_pages_cost_the_same_for_one_guest_and_many(world, master, master2, player):
    player.found()
    guest_of(master, player), guest_of(master)
    lose(player)
    paths = [path_of(player), f"/fleets/{player.fleet.pk}/guests/", f"/campaigns/{world.campaign_id}/guests/"]
    client = player.client

    def costs():
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            yield len(queries)

    few = list(costs())
    propose(player)
    succession.approve_succession(master.call, player.fleet)
    for host in (player, None) * 3:
        guest_of(master2, host)
    lose(player)
    assert list(costs()) == few
