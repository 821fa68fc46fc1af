"""What is left blank on a page, or left out of a request, takes the value that was meant."""

from dataclasses import replace

import pytest

from fleet.models import SavedFormula
from tables.models import Character
from tests.api.client import Api
from tests.fleet.house.pages import page_of
from tests.fleet.house.test_opening_balances import CONFIRM, PREVIEW, form_for
from tests.fleet.succession.fates import fresh, guest_of
from tests.pages.reading import open_page
from tests.tables.sitting import Sitting


def add(master, **typed):
    return page_of(master, "new_catalog_entry").form("Add to the catalogue").fill({"name": "新顔", **typed}).send()


@pytest.mark.parametrize(
    ("typed", "on_sale"),
    [
        ({"kind": "treasure", "price": "40"}, False),
        ({"kind": "treasure", "price": "40", "purchasable": "True"}, True),
        ({"kind": "ship", "price": "40"}, True),
        ({"kind": "ship", "price": "0"}, True),
        ({"kind": "ship"}, False),
    ],
)
def test_the_editor_puts_on_sale_what_an_import_would(world, master, typed, on_sale):
    assert not add(master, **typed).failure
    assert world.entry("新顔").purchasable is on_sale


def test_the_editor_wants_a_price_for_what_is_put_on_sale(master):
    assert "needs a price" in add(master, kind="ship", purchasable="True").html


def test_a_one_off_find_needs_a_price(master, player):
    form = open_page(master.client, f"/fleets/{player.found().pk}/adjust/").form("Make the correction")
    assert "0 if it is worth nothing" in form.fill({"find_name": "貝殻", "reason": "拾った"}).send().html


def test_opening_balances_left_blank_have_the_fuel_and_the_people_of_the_class(world, master, player):
    preview = form_for(master, player, fuel="", people="", flagship_crew="70").send().form(PREVIEW).send()
    preview.form(CONFIRM).send()

    assert (player.fleet.fuel, player.fleet.people) == (90, 70 + world.campaign.house_rules.spare_people)


def test_opening_balances_of_zero_are_zero(master, player):
    form_for(master, player, fuel="0").send().form(PREVIEW).send().form(CONFIRM).send()

    assert player.fleet.fuel == 0


def test_opening_balances_sent_without_fuel_have_that_of_the_class(world, master, player):
    names = {"name": "古参船団", "leader_name": "三代目", "flagship_name": "ながと", "flagship_class": "otsu"}
    sheet = {"player_id": player.member.pk, "base_values": {}, "means": {"assets": 5}}

    Api(master).post(f"campaigns/{world.campaign_id}/opening-balances", **names, **sheet)

    assert (player.fleet.fuel, player.fleet.people, player.fleet.assets) == (150, 270, 5)


def test_an_update_of_a_catalogue_entry_keeps_what_it_leaves_out(world, master):
    entry = world.entry("砲艇")

    Api(master).put(f"catalog-entries/{entry.pk}", spec={"name": "砲艇", "kind": "ship", "price": 30, "slots": 0})

    assert world.entry("砲艇").spec == replace(entry.spec, price=30, slots=0)


def test_a_correction_of_an_item_keeps_what_it_leaves_out(master, player):
    player.found()
    boat = player.item("砲艇")

    Api(master).post(f"items/{boat.pk}/corrections", reason="改装", spec={"name": "砲艇", "kind": "ship", "price": 30})

    assert player.item("砲艇").spec == replace(boat.spec, price=30)


def test_an_update_of_a_formula_keeps_what_it_leaves_out(world, master):
    api = Api(master)
    api.post(f"campaigns/{world.campaign_id}/formulas", name="接舷", stats=["arms"], combat_only=True)

    api.put(f"formulas/{SavedFormula.objects.get().pk}", name="斬り込み", stats=["arms"])

    assert api.all(f"campaigns/{world.campaign_id}/formulas")[0]["formula"]["combat_only"]


def test_renaming_a_guest_keeps_its_profile(master):
    guest = guest_of(master)

    Api(master).put(f"guests/{guest.pk}", name="トウジ翁")

    assert (fresh(guest).name, fresh(guest).profile) == ("トウジ翁", guest.profile)


def test_renaming_a_character_keeps_its_profile_its_leader_and_its_retirement(world, player):
    Sitting(world, "rounds", seated=False).seat(player, "アン")
    character = Character.objects.get()
    character.places.all().delete()
    Character.objects.update(profile="見張り番", leader=player.found().leader, retired=True)

    Api(player).put(f"characters/{character.pk}", name="アンナ")

    kept = Character.objects.values_list("name", "profile", "leader", "retired").get()
    assert kept == ("アンナ", "見張り番", player.fleet.leader_id, True)
