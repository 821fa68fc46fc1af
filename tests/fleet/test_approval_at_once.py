from administration.campaigns import start_campaign
from campaign.models import Campaign, Waiting
from campaign.writing import new_key
from rules.stored import restore
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase
from tests.cast import ASSETS, PEOPLE


def test_where_fleets_need_no_approval_an_application_puts_the_fleet_in_port(world, player):
    world.set_rules(approve_fleets=False)
    player.apply()
    fleet = player.fleet
    assert (fleet.phase, fleet.assets, fleet.people, fleet.flagship.name) == (Phase.PORT, ASSETS, PEOPLE, "あけぼの")
    approval = fleet.port_thread.posts.get(event__kind="fleet.approved")
    assert (approval.author, approval.as_master) == (None, False)
    assert not Waiting.objects.exists()
    assert player.sail().phase is Phase.PLAY
    assert world.mismatches() == []


def test_an_application_that_breaks_the_rules_is_refused_all_the_same(world, player, refused):
    world.set_rules(approve_fleets=False)
    with refused("not_enough_assets"):
        player.apply(order={"砲艇": 100})


def test_a_campaign_can_begin_without_approvals_and_one_stored_without_the_setting_keeps_them(master):
    created = start_campaign(master.user, new_key(), name="自由港", approve_fleets=False)
    assert not Campaign.objects.get(pk=created.campaign_id).house_rules.approve_fleets
    assert restore(HouseRules, {"solo_play": True}).approve_fleets
