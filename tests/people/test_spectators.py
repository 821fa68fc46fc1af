from django.test import Client

from administration.campaigns import admit_spectators
from campaign.members import spectator_of
from campaign.writing import Caller
from forum.posts import post_comment
from tests.cast import signed_in
from tests.pages.reading import open_page


def test_a_campaign_is_private_until_its_owner_opens_it_and_after_they_close_it(world, master):
    visitors, seen = [Client(), signed_in(world.outsider)], []
    for button in ("Open it to spectators", "Make it private", None):
        seen.append([visitor.get(world.campaign.get_absolute_url()).status_code for visitor in visitors])
        if button:
            open_page(master.client, f"/campaigns/{world.campaign_id}/spectators/").form(button).send()

    assert seen == [[302, 404], [200, 200], [302, 404]]


def test_no_other_master_can_open_it(master2, refused):
    with refused("owner_only"):
        admit_spectators(master2.call, admitted=True)


def test_a_spectator_can_neither_write_nor_poll(world, master, player, refused):
    admit_spectators(master.call, admitted=True)
    voyage = player.open()

    with refused("not_a_member"):
        post_comment(Caller(spectator_of(world.campaign)), voyage.thread, "こんにちは")
    assert Client().get(voyage.get_absolute_url(), headers={"HX-Request": "true"}).status_code == 403
