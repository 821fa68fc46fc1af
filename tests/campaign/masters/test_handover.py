from administration.house_rules import change_house_rules
from administration.members import quit_campaign
from administration.queue import claim
from campaign.models import Waiting
from campaign.visibility import events
from fleet.guests import introduce_guest, notes_on
from fleet.models import Guest
from logbook import rulings
from logbook.handover import hand_over_all, hand_over_voyage, keep_voyage_notes, voyage_notes
from rules.voyage.offers import Outcome, Tier
from tests.pages.reading import open_page

NOTE = "灯台守が黒幕"


def takes_charge(master, player):
    hand_over_voyage(master.call, player.voyage, master.member)
    keep_voyage_notes(master.call, player.voyage, NOTE)


def holders():
    return list(Waiting.objects.filter(owed_by=None).values_list("claimed_by__user__username", flat=True))


def test_a_voyages_master_has_its_items_claimed_as_they_arise(master, master2, player, refused):
    player.sail()
    takes_charge(master, player)
    player.write("【村長と交渉する】")
    assert holders() == ["master", "master"]
    with refused("claimed"):
        rulings.narrate(master2.call, player.voyage, Outcome("横から。"), actions=player.actions)
    assert "master's move" in open_page(master2.client, player.voyage.get_absolute_url()).root.text
    hand_over_voyage(master.call, player.voyage, None)
    assert holders() == [None, None]


def test_notes_and_open_offers_go_along_with_the_voyage(world, master, master2, player):
    player.sail()
    takes_charge(master, player)
    player.is_offered(Tier(5, success=Outcome("金貨があった。", assets=9)))
    path = player.voyage.get_absolute_url()

    def readers():
        people = (master, master2, player)
        return [[NOTE in open_page(each.client, at).html for at in (path, f"{path}master/")] for each in people]

    assert readers() == [[True, True], [False, False], [False, False]]
    open_page(master.client, f"{path}master/").form("Hand over to master2").send()
    assert readers() == [[False, False], [True, True], [False, False]]
    assert "金貨があった。" in open_page(master2.client, path).html
    assets = player.fleet.assets
    player.pick(5)
    assert player.fleet.assets == assets + 9
    assert NOTE not in str(list(world.campaign.events.values_list("data", flat=True)))
    assert world.mismatches() == []


def test_another_master_takes_a_voyage_only_while_its_master_is_absent(master, master2, player, refused, goes_away):
    player.sail()
    takes_charge(master, player)
    with refused("not_your_voyage"):
        hand_over_voyage(master2.call, player.voyage, master2.member)
    with refused("not_your_voyage"):
        keep_voyage_notes(master2.call, player.voyage, "横から")
    with refused("cannot_run_voyage"):
        hand_over_voyage(master.call, player.voyage, player.member)
    goes_away(master)
    hand_over_voyage(master2.call, player.voyage, master2.member)
    assert voyage_notes(master2.viewer, player.voyage).text == NOTE


def test_notes_edited_on_two_pages_show_both_texts(master, player):
    player.sail()
    takes_charge(master, player)
    form = open_page(master.client, f"{player.voyage.get_absolute_url()}master/").form("Save the notes")
    keep_voyage_notes(master.call, player.voyage, "一枚目")
    clash = form.fill({"notes": "二枚目"}).send()
    assert ("<pre>一枚目</pre>" in clash.html, "二枚目" in clash.boxes) == (True, True)


def test_the_owner_hands_over_all_that_a_master_had_except_what_is_about_the_new_masters_fleet(
    world, master, master2, player, rival, refused
):
    for person in (player, master):
        person.sail()
        takes_charge(master2, person)
    introduce_guest(master2.call, "トウジ", notes=NOTE, host=player.fleet)
    rival.apply()
    claim(master2.call, Waiting.objects.get(kind="new_fleet"))
    with refused("owner_only"):
        hand_over_all(master2.call, master.member, master2.member)

    sent = {"former": master2.member.pk, "master": master.member.pk}
    page = master.client.post(f"/campaigns/{world.campaign_id}/masters/", sent, follow=True, HTTP_ACCEPT_LANGUAGE="en")

    assert "stayed behind" in page.text
    assert (player.voyage.master, master.voyage.master) == (master.member, master2.member)
    assert voyage_notes(master.viewer, player.voyage).text == notes_on(master.viewer, Guest.objects.get()).text == NOTE
    assert holders() == ["master", None, "master"]


def test_no_master_runs_or_reads_either_side_of_their_own_scene(world, master, master2, player, meet, refused):
    meet(master2, player)
    for side in (master2, player):
        takes_charge(master, side)
        with refused("cannot_run_voyage"):
            hand_over_voyage(master.call, side.voyage, master2.member)
        with refused("not_your_move"):
            hand_over_voyage(master2.call, side.voyage, None)
        assert NOTE not in open_page(master2.client, f"{side.voyage.get_absolute_url()}master/").html


def test_ending_solo_play_takes_ones_own_voyage_away(world, master, master2):
    world.set_rules(solo_play=True)
    master2.sail()
    takes_charge(master2, master2)
    world.set_rules(solo_play=False)
    assert voyage_notes(master2.viewer, master2.voyage) is None
    hand_over_voyage(master.call, master2.voyage, master.member)
    assert holders() == ["master"]


def test_a_master_cannot_turn_on_solo_play_to_read_their_own_voyages_secrets(world, master, refused):
    master.sail()
    master.is_offered(Tier(9, success=Outcome(NOTE)))
    with refused("not_impartial"):
        change_house_rules(master.call, solo_play=True)
    assert NOTE not in str(list(events(master.viewer).values_list("data", flat=True)))


def test_whoever_takes_charge_after_a_master_has_left_gets_the_notes(master, master2, player):
    player.sail()
    takes_charge(master2, player)
    quit_campaign(master2.call)
    open_page(master.client, f"{player.voyage.get_absolute_url()}master/").form("Take charge myself").send()
    assert (voyage_notes(master.viewer, player.voyage).text, holders()) == (NOTE, ["master"])
