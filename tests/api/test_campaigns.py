from datetime import date, timedelta

import pytest

from campaign.models import Campaign
from notify.notices import catch_up

pytestmark = pytest.mark.slow


def test_a_master_starts_a_campaign_once_however_often_it_is_sent(as_master, as_player):
    sent = [as_master.send("POST", "campaigns", {"name": "新海域"}, {"Idempotency-Key": "k"}).json() for _ in range(2)]
    assert (sent[0], Campaign.objects.count()) == (sent[1], 2)
    assert as_player.refusal("POST", "campaigns", name="私の海") == (403, "scope_too_narrow")
    assert as_master.refusal("POST", "campaigns", name="二\n行") == (422, "bad_name")


def test_a_change_leaves_alone_what_it_does_not_name(world, as_master):
    path = f"campaigns/{world.campaign_id}"
    before = as_master.get(f"{path}/house-rules")
    as_master.send("PATCH", path, {"description": "霧の海"})
    as_master.send("PATCH", f"{path}/house-rules", {"solo_play": True})

    assert (world.campaign.name, world.campaign.description) == ("試験海域", "霧の海")
    assert as_master.get(f"{path}/house-rules") == before | {"solo_play": True}


def test_an_invitations_link_is_kept_from_a_token_that_only_reads(world, master, as_master, api):
    path = f"invitations/{as_master.post(f'campaigns/{world.campaign_id}/invitations')['data']['invitation_id']}"
    assert "/join/" in as_master.get(path)["url"]
    assert api(master, "read").get(path)["url"] is None

    as_master.delete(path)
    assert as_master.get(path)["open"] is False


def test_a_token_for_playing_cannot_walk_its_owner_out_of_the_campaign(world, master, api, as_player):
    path = f"campaigns/{world.campaign_id}/quit"
    assert api(master, "play").refusal("POST", path) == (403, "scope_too_narrow")
    assert as_player.post(path)["kind"] == "member.left"


def test_leave_makes_a_member_absent_until_they_come_back(world, player, as_player):
    path, member = f"campaigns/{world.campaign_id}/absence", f"members/{player.member.pk}"
    as_player.put(path, last_day=str(date.today() + timedelta(days=5)))
    assert as_player.get(member)["absent"] is True
    as_player.delete(path)
    assert as_player.get(member)["absent"] is False


def test_a_claim_takes_an_item_out_of_the_other_masters_inbox(player, master2, as_master, as_player, api):
    player.apply()
    second = api(master2)
    (item,) = as_master.all("queue", fleet_id=player.fleet.pk)
    assert (item["subject"], item["subject_id"], as_player.all("queue")) == ("fleet", player.fleet.pk, [])

    as_master.post(f"waiting/{item['id']}/claim")
    assert (len(as_master.all("inbox")), second.all("inbox")) == (1, [])
    assert second.refusal("POST", f"waiting/{item['id']}/claim") == (409, "claimed")

    as_master.post(f"waiting/{item['id']}/release")
    assert len(second.all("inbox")) == 1


def test_a_notification_stays_new_until_it_is_marked(world, as_master, as_player):
    as_master.post(f"campaigns/{world.campaign_id}/threads", kind="announcement", title="告知", text="出航は明日")
    catch_up()
    (notice,) = as_player.all("notifications", seen="false")
    assert (notice["reason"], notice["event"]["kind"]) == ("announcement", "thread.announced")

    as_player.post("notifications/seen", up_to_id=notice["id"])
    assert (as_player.all("notifications", seen="false"), len(as_player.all("notifications"))) == ([], 1)


def test_health_is_for_the_masters(world, player, as_master, as_player):
    player.sail()
    player.is_told()
    path = f"campaigns/{world.campaign_id}/health"
    assert [(pace["name"], pace["count"]) for pace in as_master.get(path)["pace_by_master"]] == [("master", 1)]
    assert as_player.refusal("GET", path) == (403, "masters_only")
