"""A check counts the units that were named, less what the player leaves out, and a named chart is spent."""

import pytest

from fleet import corrections, rulings
from logbook import offers, overruling
from logbook.rulings import narrate
from rules.voyage.offers import Outcome
from rules.voyage.terms import Check, MainAction
from tests.api.client import Api
from tests.pages.reading import open_page

FORMATION = "１【旗艦】\n２【砲艇】×２\n３【測量艇】\n４【古い海図】\n５【漁師の覚え書き】\n６【生きている海図】\n"


@pytest.fixture
def player(world, master, player):
    player.found(order={"砲艇": 2, "測量艇": 1, "古い海図": 1, "漁師の覚え書き": 1})
    corrections.adjust_fleet(master.call, player.fleet, "贈り物", give=[world.entry("生きている海図").spec])
    return player


def declare(player, entry):
    return player.sail(FORMATION, entry, MainAction.COMBAT)


def ruling_page(master, player):
    return open_page(master.client, f"/actions/{player.actions[0].pk}/")


def attack_of(player, *units):
    """Arms 1 and wit 3, with what these units add."""
    return 4 + sum(unit.power + unit.arms + unit.wit for unit in units)


def offered(player):
    return player.offer.event.data["value"]


@pytest.fixture
def boats(player):
    return list(player.fleet.items.filter(name="砲艇"))


def test_only_the_named_units_count_from_the_ruling_page_to_the_pick(master, player, boats):
    declare(player, "【砲艇2隻で海賊船を攻撃する】")
    form = ruling_page(master, player).form("offer")
    assert form.fields["units"] == [str(boat.pk) for boat in boats]
    form.send()
    value = attack_of(player, *boats)
    assert (offered(player), player.pick(min(player.offer.tiers)).data["submitted"]) == (value, value)


def test_the_master_changes_which_units_count_on_the_page(master, player, boats):
    declare(player, "【砲艇2隻で海賊船を攻撃する】")
    flagship = player.fleet.flagship
    form = ruling_page(master, player).form("offer")
    form.fill({"units": [flagship.pk], "target_0": ["100"], "target_1": [""], "target_2": [""]}).send()
    assert offered(player) == attack_of(player, flagship)


def test_answering_two_actions_counts_the_units_of_both(master, player, boats):
    declare(player, "【砲艇 1で攻撃する】【砲艇 2で攻撃する】")
    form = ruling_page(master, player).form("offer")
    assert form.fields["units"] == [str(boats[0].pk)]
    both = form.fill({"actions": [action.pk for action in player.actions]})
    assert 'id="units"' in both.send(HX_Request="true").html
    both.send()
    assert offered(player) == attack_of(player, *boats)


def test_an_action_that_names_no_unit_counts_them_all(player, boats):
    declare(player, "【敵の砲艇を攻撃する】")
    player.is_offered(200, check=Check.ATTACK)
    assert offered(player) == attack_of(player, player.fleet.flagship, *boats, player.item("測量艇"))


def test_the_attacked_unit_counts_in_its_defence_though_another_was_named(master, player, boats):
    declare(player, "【砲艇 2で防御する】")
    assert ruling_page(master, player).form("offer").fields["attacked"] == [str(boats[1].pk)]
    player.is_offered(20, check=Check.DEFENCE, attacked_id=boats[0].pk)
    assert offered(player) == 1 + 2 + boats[0].power


def test_the_api_counts_the_named_units_and_takes_others(master, player, boats):
    voyage, api = declare(player, "【あけぼので攻撃する】"), Api(master)
    flagship = player.fleet.flagship
    draft = {"action_ids": [player.actions[0].pk], "formula_key": "attack", "tiers": [{"target": 20}]}
    preview = api.post(f"voyages/{voyage.pk}/offers/preview", **draft)
    assert (preview["value"], preview["unit_ids"]) == (attack_of(player, flagship), [flagship.pk])
    refused = api.refusal("POST", f"voyages/{voyage.pk}/offers", unit_ids=[player.item("古い海図").pk], **draft)
    assert refused[1] == "not_a_unit"
    api.post(f"voyages/{voyage.pk}/offers", unit_ids=[boats[0].pk], **draft)
    offer = api.get(f"offers/{player.offer.pk}")
    assert (offer["value"], offer["unit_ids"]) == (attack_of(player, boats[0]), [boats[0].pk])
    assert flagship.pk not in offer["optional_item_ids"]


@pytest.fixture
def offer(player, boats):
    """Both boats reach its target, and one does not."""
    declare(player, "【砲艇で攻撃する】")
    return player.is_offered(attack_of(player, *boats), check=Check.ATTACK)


def voyage_page(player):
    return open_page(player.client, player.voyage.get_absolute_url())


def leave_out(player, *items, **headers):
    voyage_page(player).form("Work out the odds").fill({"left_out": [item.pk for item in items]}).send(**headers)


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_what_is_left_out_on_the_page_holds_for_a_typed_pick(player, boats, offer, headers):
    (target,), value = offer.tiers, attack_of(player, boats[1])
    entry = voyage_page(player).form("Preview").fill({"text": [f"【達成値{target}を選択】"]})
    leave_out(player, boats[0], **headers)
    previewed = entry.send()
    assert f"Value {value}" in next(each for each in previewed.root.all("li") if each["class"] == "picks").text
    assert previewed.form(str(target)).fields["left_out"] == [str(boats[0].pk)]
    player.write(f"【達成値{target}を選択】")
    offer.refresh_from_db()
    assert (offer.submitted, offer.state) == (value, "rolling")


def test_leaving_out_makes_no_open_form_stale_and_can_be_taken_back(player, boats, offer):
    pick = voyage_page(player).form(str(*offer.tiers))
    leave_out(player, boats[0])
    assert pick.send().failure == ""
    offer.refresh_from_db()
    assert offer.submitted == attack_of(player, *boats)


def test_only_the_player_leaves_anything_out(master, player, rival, boats, offer):
    form = voyage_page(player).form("Work out the odds").fill({"left_out": [boats[0].pk]})
    for other in (master, rival):
        form.send(other.client)
    assert player.pick(*offer.tiers).data["submitted"] == attack_of(player, *boats)


def test_the_api_leaves_out_for_a_later_pick(player, boats, offer):
    api, value = Api(player, "play"), attack_of(player, boats[1])
    api.put(f"offers/{offer.pk}/left-out", left_out_ids=[boats[0].pk])
    shown = api.get(f"offers/{offer.pk}")
    assert (shown["value"], shown["left_out_ids"]) == (value, [boats[0].pk])
    typed = api.post(f"voyages/{offer.voyage_id}/entries/preview", text=f"【達成値{max(offer.tiers)}を選択】")
    assert typed["pick"]["value"] == value
    assert api.post(f"offers/{offer.pk}/pick", target=max(offer.tiers))["data"]["submitted"] == value


def test_an_overruled_value_is_the_one_that_the_player_sees(master, player, boats, offer):
    offers.leave_out(player.call, player.voyage, offer, [boats[0].pk])
    overruling.overrule_value(master.call, player.voyage, offer, 50, "追い風")
    assert player.pick(*offer.tiers).data["submitted"] == 50


def test_an_offer_is_voided_after_something_was_left_out_of_it(world, master, player, boats, offer):
    offers.leave_out(player.call, player.voyage, offer, [boats[0].pk])
    rulings.void_ruling(master.call, offer.event, "誤り")
    assert ([action.text for action in player.actions], world.mismatches()) == (["砲艇で攻撃する"], [])


def charts_of(player):
    return set(player.fleet.items.filter(kind="chart").values_list("name", flat=True)) - {"生きている海図"}


@pytest.mark.parametrize("button", ["narrate", "offer"])
def test_a_chart_that_the_action_uses_is_spent_and_a_void_gives_it_back(world, master, player, button):
    declare(player, "【使用：漁師の覚え書き】")
    action = player.actions[0]
    ruling_page(master, player).form(button).fill({"text": ["潮目が読めた。"]}).send()
    assert charts_of(player) == {"古い海図"}
    action.refresh_from_db()
    rulings.void_ruling(master.call, action.settled_by, "誤り")
    assert (charts_of(player), world.mismatches()) == ({"古い海図", "漁師の覚え書き"}, [])
    player.is_told()
    assert charts_of(player) == {"古い海図"}


def test_each_chart_that_is_used_is_spent_but_a_reusable_one_stays(player):
    declare(player, "【古い海図を頼りに進む】【漁師の覚え書きと生きている海図を使う】")
    player.is_told()
    assert (charts_of(player), player.fleet.items.filter(name="生きている海図").exists()) == (set(), True)


def test_the_master_spares_the_chart_by_unticking_it_or_by_refusing(master, player):
    declare(player, "【使用：古い海図】【使用：古い海図】【使用：古い海図】")
    ruling_page(master, player).form("narrate").fill({"text": ["読めない。"], "charts": []}).send()
    ruling_page(master, player).form("refuse").fill({"text": ["ここでは使えない。"]}).send()
    narration = {"action_ids": [player.actions[0].pk], "outcome": {"text": "読めない。"}}
    Api(master).post(f"voyages/{player.voyage.pk}/narrations", chart_id=None, **narration)
    assert (len(charts_of(player)), player.actions) == (2, [])


def test_the_api_spends_the_chart_unless_told_otherwise(master, player):
    voyage, api = declare(player, "【使用：古い海図】"), Api(master)
    ids = [player.actions[0].pk]
    assert api.post(f"voyages/{voyage.pk}/offers/preview", action_ids=ids)["chart_ids"] == [player.item("古い海図").pk]
    api.post(f"voyages/{voyage.pk}/narrations", action_ids=ids, outcome={"text": "航路が見えた。"})
    assert charts_of(player) == {"漁師の覚え書き"}


def test_a_chart_that_stayed_in_port_is_not_spent_and_stops_no_ruling(master, player):
    player.sail("１【砲艇】\n", "【使用：古い海図】")
    narrate(master.call, player.voyage, Outcome("手元にない。"), actions=player.actions)
    assert len(charts_of(player)) == 2
