from fleet import guests
from fleet.guests import free_guests, guests_of, history_of, notes_on
from tests.fleet.succession.fates import SECRET, fresh, guest_of
from tests.pages.reading import open_page


def test_a_guest_goes_free_is_taken_in_again_and_dies_only_once(world, master, player, rival, refused):
    player.found(), rival.found()
    guest = guest_of(master, player)
    with refused("guest_hosted"):
        guests.host_guest(master.call, guest, rival.fleet)
    guests.release_guest(master.call, guest)
    assert (list(free_guests(player.viewer)), list(guests_of(player.viewer, player.fleet))) == ([guest], [])
    with refused("guest_not_hosted"):
        guests.release_guest(master.call, guest)

    guests.host_guest(master.call, guest, rival.fleet)
    guests.record_guest_death(master.call, guest)
    assert list(guests_of(player.viewer, rival.fleet)) == [guest]
    for move in (guests.record_guest_death, guests.release_guest):
        with refused("guest_dead"):
            move(master.call, guest)
    kinds = [event.kind for event in history_of(player.viewer, guest)]
    assert kinds == ["guest.arrived", "guest.left", "guest.arrived", "guest.died"]
    assert world.mismatches() == []


def test_only_its_own_master_runs_a_guest_and_never_for_their_own_fleet(master, master2, player, refused):
    player.found(), master.found()
    guest = guest_of(master)
    with refused("not_your_move"):
        guest_of(player)
    with refused("not_your_move"):
        guest_of(master, master)
    with refused("not_your_move"):
        guests.host_guest(master.call, guest, master.fleet)
    with refused("not_your_guest"):
        guests.host_guest(master2.call, guest, player.fleet)
    with refused("not_your_guest"):
        guests.record_guest_death(master2.call, guest)
    with refused("not_your_guest"):
        guests.keep_guest_notes(master2.call, guest, "横から")
    with refused("not_your_guest"):
        guests.hand_over_guest(master2.call, guest, master2.member)
    with refused("cannot_run_guest"):
        guests.hand_over_guest(master.call, guest, player.member)


def test_notes_are_shown_to_their_writer_alone(world, master, master2, player):
    player.found()
    guest = guest_of(master, player)
    guests.keep_guest_notes(master.call, guest, SECRET + "！")
    paths = [guest.get_absolute_url(), f"/fleets/{player.fleet.pk}/guests/", f"/campaigns/{world.campaign_id}/guests/"]
    assert SECRET + "！" in open_page(master.client, paths[0]).boxes
    for reader in (master2, player):
        client = reader.client
        for page in (open_page(client, path) for path in paths):
            assert ("トウジ" in page.html, SECRET in page.html) == (True, False)
    assert SECRET not in str(list(world.campaign.events.values_list("data", flat=True)))


def test_notes_go_along_with_a_guest_but_never_to_its_hosts_own_player(world, master, master2, refused):
    master2.found()
    guest = guest_of(master2)
    guests.hand_over_guest(master2.call, guest, master.member)
    assert (notes_on(master2.viewer, fresh(guest)), notes_on(master.viewer, fresh(guest)).text) == (None, SECRET)

    guests.host_guest(master.call, guest, master2.fleet)
    assert SECRET not in open_page(master2.client, guest.get_absolute_url()).html
    with refused("cannot_run_guest"):
        guests.hand_over_guest(master.call, guest, master2.member)
    guests.release_guest(master.call, guest)
    guests.hand_over_guest(master.call, guest, master2.member)
    assert SECRET in open_page(master2.client, guest.get_absolute_url()).html
    assert world.mismatches() == []


def test_ending_solo_play_hides_the_notes_on_ones_own_guest_and_lets_another_take_over(world, master2, master, refused):
    world.set_rules(solo_play=True)
    master2.found()
    guest = guest_of(master2, master2)
    assert notes_on(master2.viewer, guest).text == SECRET
    world.set_rules(solo_play=False)
    assert notes_on(master2.viewer, guest) is None
    with refused("not_your_guest"):
        guests.keep_guest_notes(master2.call, guest, "上書き")
    guests.hand_over_guest(master.call, guest, master.member)
    assert fresh(guest).master == master.member


def test_notes_edited_on_two_pages_show_both_texts_and_then_save(master):
    guest = guest_of(master)
    form = open_page(master.client, guest.get_absolute_url()).form("notes")
    form.fill({"notes": "一枚目", "key": "first-page-key-00"}).send()
    clash = form.fill({"notes": "二枚目"}).send()
    assert "changed on another page" in clash.failure
    assert ("<pre>一枚目</pre>" in clash.html, "二枚目" in clash.boxes) == (True, True)
    clash.form("notes").send()
    assert notes_on(master.viewer, guest).text == "二枚目"


def test_a_guests_whole_life_is_run_from_the_pages(world, master, master2, player):
    player.found()
    page = open_page(master.client, f"/campaigns/{world.campaign_id}/guests/")
    page = page.form("Introduce").fill({"name": "<b>スズ</b>"}).send()
    page = page.form("host").fill({"text": "桟橋で出会った。"}).send()
    stale = page.form("release").fill({"text": "遅れた別れ", "key": "another-page-key-0"})
    page = page.form("describe").fill({"profile": "見習い"}).send()
    assert "Please correct" in page.form("death").send().failure
    page = page.form("death").fill({"confirmed": "on"}).send()
    refusal = stale.send()
    assert ("is dead" in refusal.failure, "遅れた別れ" in refusal.boxes) == (True, True)
    page = page.form("hand_over").send()
    for words in ("桟橋で出会った。", "見習い", "Deceased", "master2 now runs <b>スズ</b>."):
        assert words in page.root.text
    assert "<b>スズ" not in page.html
    assert world.mismatches() == []
