from dataclasses import replace

from campaign.models import Waiting
from fleet.models import Fleet
from fleet.opening_balances import enter_opening_balances
from rules.voyage.founding import FlagshipClass, Opening, flagship
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Phase
from rules.voyage.terms import Kind, Stat
from tests.fleet.house.pages import page_of

PREVIEW, CONFIRM, ONE_OFF = "Preview the fleet", "Enter this fleet", "Add an item that is not in the catalogue"
OPENING = Opening(
    "古参船団", "三代目", flagship("ながと", FlagshipClass.HEI), FlagshipClass.HEI, {Stat.WIT: 9}, people=70
)
TYPED = {
    "name": "古参船団",
    "leader": "三代目",
    "generation": "3",
    "flagship": "ながと",
    "flagship_class": "hei",
    "flagship_power": "133",
    "culture": "12",
    "wit": "9",
    "dsp": "2",
    "assets": "640",
    "people": "95",
    "fuel": "40",
    "items": "■船舶\n・砲艇\n・短艇×２\n照準器\n黒真珠",
}


def form_for(master, player, **typed):
    return page_of(master, "opening_balances").form(ONE_OFF).fill({"player": player.member.pk, **TYPED, **typed})


def test_a_previewed_fleet_enters_through_the_ledger_and_can_sail(world, master, player):
    one_off = {"one_off_0-name": "竜の鱗", "one_off_0-price": "50", "one_off_0-count": "2"}
    preview = form_for(master, player).send().form(PREVIEW).fill(one_off).send()
    assert (preview.failure, Fleet.objects.exists()) == ("", False)
    assert "changed after the preview" in preview.form(CONFIRM).fill({"assets": "1"}).send().failure
    form = preview.form(CONFIRM)
    assert form.send(world.rival.client).failure.startswith("Only a Master")
    assert form.send().failure == ""
    assert "done only once" in form.send().html

    fleet = player.fleet
    assert (fleet.dsp, fleet.assets, fleet.people, fleet.fuel, fleet.culture, fleet.wit) == (2, 640, 95, 40, 12, 9)
    assert (fleet.leader.generation, fleet.flagship.power, fleet.flagship.crew) == (3, 133, 60)
    assert [item.name for item in fleet.items.all()] == [
        "ながと",
        "砲艇",
        "短艇",
        "短艇",
        "照準器",
        "黒真珠",
        "竜の鱗",
        "竜の鱗",
    ]
    assert player.item("竜の鱗").spec == ItemSpec("竜の鱗", Kind.TREASURE, 50, purchasable=False)
    assert not player.item("黒真珠").is_first_hand
    assert {entry.event.kind for entry in fleet.ledger.all()} == {"fleet.carried_over"}
    assert world.mismatches() == []
    assert player.sail().phase is Phase.PLAY


def test_every_problem_is_listed_at_once_and_nothing_typed_is_lost(master, player):
    typed = {"leader": "", "assets": "-1", "flagship": "【艦】", "items": "砲挺\n短艇\n謎の壺"}
    writing = form_for(master, player, **typed).send()
    assert writing.failure == ""
    page = writing.form(PREVIEW).fill({"one_off_0-price": "5"}).send()
    for named in ("Leader", "Assets", "flagship's name", "Line 1", "砲艇", "Line 3", "One-off 1, Name"):
        assert named in page.failure
    assert typed["items"] in page.boxes
    assert page.form(PREVIEW).fill(TYPED | {"one_off_0-drop": "on"}).send().failure == ""


def test_the_service_lists_every_problem_too(master, player, refused):
    bad = replace(OPENING, name=" ", fuel=-1, generation=0, items=((ItemSpec("筏", Kind.SHIP, -1), 501),))
    with refused("bad_opening") as caught:
        enter_opening_balances(master.call, player.member, bad)
    codes = [problem.code for problem in caught.value.problems]
    assert codes == ["bad_name", "bad_amount", "bad_amount", "too_many_items", "negative_number"]


def test_masters_enter_their_own_fleet_only_in_solo_play_and_no_one_gets_two(world, master, refused):
    with refused("own_fleet"):
        enter_opening_balances(master.call, master.member, OPENING)
    world.set_rules(solo_play=True)
    enter_opening_balances(master.call, master.member, OPENING)
    with refused("one_fleet_each"):
        enter_opening_balances(world.master2.call, master.member, OPENING)


def test_it_takes_the_place_of_an_application(master, player):
    player.apply()
    enter_opening_balances(master.call, player.member, OPENING)
    fleet = Fleet.objects.get()
    assert (fleet.name, fleet.phase, fleet.leaders.get().name, fleet.assets) == ("古参船団", Phase.PORT, "三代目", 0)
    assert not Waiting.objects.exists()
