from datetime import date

import pytest

from administration import absence, campaigns
from campaign.members import is_absent
from campaign.models import Event, Waiting
from forum.posts import post_comment
from notify.models import Notice


def reminded():
    return sorted(Notice.objects.filter(reminder__gt=0).values_list("member__user__username", "reminder"))


def test_whoever_owes_the_move_is_reminded_on_days_3_and_7_and_dormant_on_14(world, player, master, clock):
    player.open()
    before, owed = world.campaign.event_count, list(Waiting.objects.values())
    clock.passes(days=2, hours=23)
    assert reminded() == []
    clock.passes(hours=1)
    clock.passes(days=3, hours=23)
    assert reminded() == [("player", 1)]
    clock.passes(hours=1)
    clock.passes(days=6, hours=23)
    assert (reminded(), is_absent(player.viewer)) == ([("player", 1), ("player", 2)], False)
    clock.passes(hours=1)
    clock.passes(days=100)

    assert (is_absent(player.viewer), is_absent(master.viewer)) == (True, False)
    assert [event.kind for event in Event.objects.filter(number__gt=before)] == ["member.dormant"]
    assert list(Waiting.objects.values()) == owed
    post_comment(player.call, player.fleet.thread, "戻りました")
    clock.passes(days=1)
    assert not is_absent(player.viewer)


@pytest.mark.parametrize(("claimed", "expected"), [(False, [("master", 1), ("master2", 1)]), (True, [("master2", 1)])])
def test_masters_are_reminded_and_of_a_claimed_row_only_its_claimer(player, master2, clock, claimed, expected):
    player.apply(order={})
    Waiting.objects.update(claimed_by=master2.member if claimed else None)
    clock.passes(days=3)
    assert reminded() == expected


def test_the_days_are_house_rules_and_0_is_never(world, master, master2, clock, refused):
    with refused("bad_house_rules"):
        world.set_rules(first_reminder_days=8)
    world.set_rules(first_reminder_days=0, second_reminder_days=1, dormant_days=0)
    master.apply(order={})
    clock.passes(days=1)
    assert reminded() == [("master2", 1)]
    clock.passes(days=400)
    assert not is_absent(master2.viewer)


def test_leave_lasts_to_the_end_of_its_day_and_then_the_clock_starts_afresh(player, clock, refused):
    player.open()
    for day, code in [("2031-03-31", "bad_leave"), ("9999-12-31", "bad_leave")]:
        with refused(code):
            absence.declare_leave(player.call, date.fromisoformat(day))
    absence.declare_leave(player.call, date(2031, 4, 20))
    # It began at noon in Tokyo.
    clock.passes(days=19, hours=11)
    assert (is_absent(player.viewer), reminded()) == (True, [])
    clock.passes(days=2, hours=1)
    assert (is_absent(player.viewer), reminded()) == (False, [])
    clock.passes(days=1)
    assert reminded() == [("player", 1)]


def test_a_pause_stops_the_clocks_and_its_pages_say_so(world, player, master, clock, refused):
    voyage, address = player.open(), f"/campaigns/{world.campaign_id}/absence/"
    with refused("masters_only"):
        campaigns.pause_campaign(player.call)
    clock.passes(days=2)
    master.client.post(address, {"do": "pause", "pause_note": "<i>夏休み"})
    clock.passes(days=30)
    assert "&lt;i&gt;夏休み" in player.client.get(voyage.get_absolute_url()).text
    master.client.post(address, {"do": "resume"})
    clock.passes(hours=23)
    assert (reminded(), is_absent(player.viewer)) == ([], False)
    assert "夏休み" not in player.client.get(voyage.get_absolute_url()).text
    clock.passes(hours=1)
    assert reminded() == [("player", 1)]


def test_the_page_declares_and_ends_a_leave_and_keeps_a_refused_note(world, player):
    client, address = player.client, f"/campaigns/{world.campaign_id}/absence/"
    refusal = client.post(address, {"do": "leave", "last_day": "2001-01-01", "note": "出張です"})
    assert (refusal.status_code, "出張です" in refusal.text) == (422, True)
    client.post(address, {"do": "leave", "last_day": "2031-04-01"})
    assert is_absent(player.viewer)
    client.post(address, {"do": "back"})
    assert not is_absent(player.viewer)
