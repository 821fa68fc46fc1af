from dataclasses import fields

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from administration.house_rules import change_house_rules
from rules.voyage.house import SETTINGS, HouseRules, Undermanned
from tests.cast import signed_in
from tests.pages.reading import open_page

SAVE = "Save the house rules"


def rules_page(person):
    return open_page(person.client, reverse("house_rules", args=[person.member.campaign_id]))


def test_a_master_changes_settings_and_every_member_reads_what_changed_and_why(world, master, player):
    form = rules_page(master).form(SAVE)
    assert {field.name for field in fields(HouseRules)} <= set(form.fields)
    form = form.fill({"recruit_price": "３", "price_die": "False", "undermanned": "no_crew", "reason": "<b>不況</b>"})
    assert form.send(player.client).failure.startswith("Only a Master")
    assert form.send(signed_in(world.outsider)).status == 404
    assert form.send().failure == ""
    assert "done only once" in form.send().html
    assert world.campaign.house_rules == HouseRules(recruit_price=3, price_die=False, undermanned=Undermanned.NO_CREW)

    page = rules_page(player)
    assert "Price of one recruit: 1 → 3" in page.root.text
    assert "Below its required crew → With no crew left" in page.root.text
    assert "<b>不況</b>" in page.root.text
    assert SAVE not in page.html
    assert (page.html.count(">The book’s<"), page.html.count(">Ours<")) == (1, len(SETTINGS) - 1)


def test_the_service_lists_every_bad_value_and_refuses_no_change(world, master, refused):
    bad = HouseRules(starting_dsp=-1, spare_people=True, undermanned="never", premium_percent=99)
    with refused("bad_house_rules") as caught:
        change_house_rules(master.call, **vars(bad))
    at_fault = [problem.details["setting"] for problem in caught.value.problems]
    assert at_fault == ["starting_dsp", "spare_people", "undermanned", "premium_percent"]
    with refused("nothing_changed"):
        change_house_rules(master.call)


def test_a_stale_form_does_not_undo_another_masters_change_unseen(world, master2):
    form = rules_page(master2).form(SAVE).fill({"recruit_price": "2", "reason": "値上げ"})
    world.set_rules(must_exceed=True)
    mistyped = form.fill({"starting_dsp": "x"}).send()
    stale = mistyped.form(SAVE).fill({"starting_dsp": "10"}).send()
    assert "changed after you opened it" in stale.failure
    assert "値上げ" in stale.boxes
    assert world.campaign.house_rules == HouseRules(must_exceed=True)
    assert stale.form(SAVE).send().failure == ""


def test_a_voyage_keeps_the_settings_that_it_began_with(world, player, rival):
    player.open()
    world.set_rules(must_exceed=True)
    assert (player.voyage.house_rules.must_exceed, rival.open().house_rules.must_exceed) == (False, True)


def test_a_long_history_takes_no_more_queries(world, player, django_assert_num_queries):
    client, url = player.client, reverse("house_rules", args=[world.campaign_id])
    world.set_rules(recruit_price=2)
    with CaptureQueriesContext(connection) as one:
        client.get(url)
    count = len(one)
    for price in range(3, 9):
        world.set_rules(recruit_price=price)
    with django_assert_num_queries(count):
        client.get(url)
