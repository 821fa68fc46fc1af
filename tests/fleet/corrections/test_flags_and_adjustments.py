import re

from django.urls import reverse

from campaign.waiting import review_queue
from fleet.corrections import adjust_fleet, restate_item
from fleet.models import Account, Item
from fleet.rulings import flag_ruling
from tests.cast import ASSETS
from tests.pages.reading import open_page


def queue(master):
    return [row.kind for row in review_queue([master.viewer])]


def test_a_flagged_ruling_waits_on_the_desk_until_it_is_upheld_or_voided(world, player, master):
    player.sail()
    url = reverse("ruling", args=[player.is_told(assets=5).pk])
    player.client.post(url, {"answer": "flag", "reason": "多すぎます"})
    assert queue(master) == ["flagged_ruling"]
    master.client.post(url, {"answer": "uphold", "reason": "合っています"})
    assert (queue(master), player.fleet.assets) == ([], ASSETS + 5)

    player.client.post(url, {"answer": "flag", "reason": "やはり多すぎます"})
    seen = re.search('name="seen" value="(.*?)"', master.client.get(url).text)[1]
    master.client.post(url, {"answer": "void", "reason": "そのとおり", "seen": seen})
    assert (queue(master), player.fleet.assets) == (["action"], ASSETS)
    assert world.mismatches() == []


def test_no_one_flags_another_fleets_ruling(player, rival, refused):
    player.sail()
    with refused("not_your_move"):
        flag_ruling(rival.call, player.is_told(), "ずるい")


def test_a_master_adjusts_numbers_and_items_with_a_reason(world, player, master, void, sheet):
    url = reverse("adjust", args=[player.found().pk])
    before = sheet()
    form = {"fuel": -10, "arms": 2, "loot": "黒真珠", "take": [player.item("砲艇").pk]}
    assert master.client.post(url, form).status_code == 422
    open_page(master.client, url).form("Make the correction").fill(form | {"reason": "転記の誤り"}).send().agree()

    fleet = player.fleet
    assert (fleet.fuel, fleet.arms) == (100, 3)
    assert [fleet.items.filter(name=name).count() for name in ("黒真珠", "砲艇")] == [1, 0]
    void(fleet.ledger.latest("pk").event)
    assert sheet() == before


def test_an_adjustment_leaves_the_formation_at_sea_whole(player, master, refused):
    player.sail()
    for change in ({"take": [player.item("砲艇")]}, {"changes": {Account.PEOPLE: -133}}):
        with refused("at_sea"):
            adjust_fleet(master.call, player.fleet, "誤り", **change)
    with refused("not_your_move"):
        adjust_fleet(player.call, player.fleet, "自分に", changes={Account.ASSETS: 1})


def test_a_master_corrects_the_flagships_own_figures_and_can_take_that_back(player, master, void, sheet, refused):
    flagship = player.found().flagship
    before = sheet()
    with refused("not_your_move"):
        restate_item(player.call, flagship, flagship.spec, "自分で")
    page = open_page(master.client, reverse("restate_item", args=[flagship.pk]))
    page.form("Make the correction").fill({"power": "150", "reason": "改装"}).send()

    assert (player.fleet.flagship.power, Item.objects.get(pk=flagship.pk).power) == (150, 140)
    void(player.fleet.ledger.latest("pk").event)
    assert (sheet(), player.fleet.flagship) == (before, flagship)
