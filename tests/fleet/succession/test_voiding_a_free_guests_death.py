from fleet import guests
from fleet.guests import moves_for_guest
from fleet.models import Guest
from tests.pages.reading import open_page


def test_a_free_guests_master_voids_its_death_and_it_can_be_hosted(world, master, master2, player, refused):
    guests.introduce_guest(master.call, "水先案内人")
    guest = Guest.objects.get()
    with refused("cannot_void"):
        guests.void_guest_death(master.call, guest, "誤り")
    death = guests.record_guest_death(master.call, guest)
    assert "void_death" in moves_for_guest(master.viewer, Guest.objects.get(), can_host=True, can_hand_over=True)
    for code, person, reason in (("not_your_guest", master2, "誤り"), ("reason_needed", master, " ")):
        with refused(code):
            guests.void_guest_death(person.call, guest, reason)

    void = guests.void_guest_death(master.call, guest, "人違いだった")

    assert (death.void.by, void.data["text"], Guest.objects.get().death) == (void, "人違いだった", None)
    guests.host_guest(master.call, guest, player.found())
    assert world.mismatches() == []


def test_a_hosted_guests_death_is_left_to_the_void_of_its_ruling(master, player, refused):
    guests.introduce_guest(master.call, "水先案内人", host=player.found())
    guests.record_guest_death(master.call, Guest.objects.get())
    with refused("cannot_void"):
        guests.void_guest_death(master.call, Guest.objects.get(), "誤り")


def test_the_guests_page_voids_the_death_and_keeps_the_reason_in_its_story(master):
    guests.introduce_guest(master.call, "水先案内人")
    guest = Guest.objects.get()
    guests.record_guest_death(master.call, guest)
    form = open_page(master.client, guest.get_absolute_url()).form("Void this guest's death")
    assert "人違いだった" in form.fill({"reason": "人違いだった"}).send().html
    assert Guest.objects.get().death is None
