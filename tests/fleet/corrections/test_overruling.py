import pytest
from django.urls import reverse

from fleet.formations import slots_of
from logbook.homecoming import report_of
from logbook.overruling import overrule_crew, overrule_value
from rules.voyage.flow import Ending
from tests.cast import PEOPLE
from tests.pages.reading import open_page


@pytest.fixture
def set_crew(player, master):
    return lambda crew: overrule_crew(master.call, player.voyage, player.item("砲艇").pk, crew, "数え違い")


@pytest.fixture
def gunboat(player):
    """Its living crew, whether it is disabled at sea and on the sheet, and the fleet's dead."""

    def state():
        slot = slots_of(player.fleet, player.voyage.formation)[0]
        return slot.crew, slot.disabled, player.item("砲艇").disabled, PEOPLE - player.fleet.people

    return state


def test_an_overruled_value_shows_in_the_sum_and_decides_the_check(world, player, master):
    player.sail()
    offer = player.is_offered(10)
    voyage_page = open_page(master.client, player.voyage.get_absolute_url())
    path = reverse("overrule", args=[player.voyage.pk])
    assert path in voyage_page.html
    typed = {"subject": f"offer:{offer.pk}", "number": 10, "reason": "追い風"}
    thread = open_page(master.client, path).form("Make the correction").fill(typed).send()
    assert "from 7 to 10" in thread.html
    assert "追い風" in thread.html
    assert "Overruled by the Master +3" in open_page(player.client, player.voyage.get_absolute_url()).root.text

    player.pick(10)
    offer.refresh_from_db()
    assert (offer.submitted, offer.face, offer.state) == (10, None, "succeeded")
    assert world.mismatches() == []


def test_a_pick_from_a_page_that_showed_the_old_value_is_refused(player, master, refused):
    player.sail()
    offer, seen = player.is_offered(7), player.voyage.version
    overrule_value(master.call, player.voyage, offer, 3, "霧")
    with refused("moved_on"):
        player.pick(7, seen=seen)


def test_an_overruled_value_is_voided_until_the_pick_and_then_only_with_its_offer(player, master, void, refused):
    player.sail()
    offer = player.is_offered(7)
    void(overrule_value(master.call, player.voyage, offer, 3, "霧"))
    assert player.offer.modifier == 0

    overruled = overrule_value(master.call, player.voyage, offer, 9, "追い風")
    player.pick(7)
    with refused("cannot_void"):
        void(overruled)
    void(offer.event)
    overruled.refresh_from_db()
    assert overruled.void.by == offer.event.void.by


def test_people_who_are_brought_back_work_their_unit_again(world, player, set_crew, gunboat, void):
    player.sail()
    volley = player.is_told(damage="2", hit_id=player.item("砲艇").pk)
    set_crew(3)
    assert gunboat() == (3, True, True, 1)
    restored = set_crew(4)
    report = report_of(player.voyage)
    assert (gunboat(), report.dead, report.disabled) == ((4, False, False, 0), 0, [])
    assert world.mismatches() == []

    void(restored)
    assert gunboat() == (3, True, True, 1)
    void(volley)
    assert gunboat() == (3, True, True, 1), "No one comes back twice."


def test_a_crew_overruled_to_nothing_forces_the_retreat_until_that_is_voided(world, player, set_crew, gunboat, void):
    player.sail("１【砲艇】\n")
    overruled = set_crew(0)
    assert (gunboat(), player.voyage.ending) == ((0, True, True, 4), Ending.WIPED_OUT)
    assert world.mismatches() == []
    void(overruled)
    assert (gunboat(), player.voyage.phase) == ((4, False, False, 0), "play")


def test_only_a_master_overrules_and_only_with_a_reason_and_a_possible_number(player, master, refused):
    voyage, unit = player.sail(), player.item("砲艇").pk
    for code, caller, arguments in (
        ("not_your_move", player.call, (unit, 3, "自分で")),
        ("reason_needed", master.call, (unit, 3, " ")),
        ("bad_amount", master.call, (unit, 5, "増員")),
        ("nothing_changed", master.call, (unit, 4, "同じ")),
        ("not_a_unit", master.call, (player.item("照準器").pk, 1, "装備")),
    ):
        with refused(code):
            overrule_crew(caller, voyage, *arguments)
    assert player.fleet.people == PEOPLE


def test_the_sheet_links_a_master_and_no_one_else_to_its_adjustment(player, master):
    fleet = player.found()
    link = reverse("adjust", args=[fleet.pk])
    assert [link in each.client.get(fleet.get_absolute_url()).text for each in (master, player)] == [True, False]
