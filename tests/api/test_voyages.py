"""A voyage is played with nothing but what the API says."""

import pytest

from logbook.entries import set_sail
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import MainAction

pytestmark = pytest.mark.slow

SECRET = "霧の奥の入江"


def test_a_whole_voyage_from_port_to_repair(world, player, as_player, as_master):
    fleet = f"fleets/{player.found().pk}"
    assert "open_voyage" in as_player.get(fleet)["allowed_moves"]
    assert as_player.get(fleet)["voyage_id"] is None
    options = as_player.get(f"{fleet}/stage-options")
    assert [row["row"] for row in options["places"] if row["choosable"]] == list(range(2, 13))
    voyage_id = as_player.post(f"{fleet}/voyages", main_action="explore")["data"]["voyage_id"]
    voyage = f"voyages/{voyage_id}"
    assert as_player.get(voyage)["rolling"]
    world.roll(3, 4, 3, 4)
    (owed,) = as_player.get(fleet)["waiting_on"]
    assert (owed["kind"], owed["subject_id"], owed["yours"]) == ("formation", voyage_id, True)
    assert as_master.get(voyage)["waiting_on"] == [owed | {"yours": False}]

    gunboat, boat, sight = (player.item(name).pk for name in ("砲艇", "短艇", "照準器"))
    berths = {item["item_id"]: item for item in as_player.get(f"{fleet}/formation-options")["items"]}
    assert gunboat in berths[sight]["parent_ids"]
    loose = as_player.post(f"{voyage}/set-sail/preview", text="【探索】", placements=[{"item_id": sight}])
    assert "loose_equipment" in [problem["code"] for problem in loose["problems"]]
    placements = [{"item_id": gunboat}, {"item_id": boat}, {"item_id": sight, "parent_id": gunboat}]
    preview = as_player.post(f"{voyage}/set-sail/preview", text="【探索】", placements=placements)
    assert (preview["problems"], preview["formation"]["headcount"]) == ([], 8)
    as_player.post(f"{voyage}/set-sail", text="【探索】", placements=placements)
    assert as_player.get(f"{voyage}/formation") == preview["formation"]

    action_ids = [row["subject_id"] for row in as_master.get(voyage)["waiting_on"]]
    draft = as_master.post(f"{voyage}/offers/preview", action_ids=action_ids)
    assert (draft["formula_key"], draft["value"], draft["tiers"][0]["target"]) == ("standard", 7, 7)
    success = {"damage": "1", "promised_dsp": 2, "loot": [{"spec": {"name": "貝", "kind": "treasure", "price": 9}}]}
    tiers = [draft["tiers"][0], {"target": 10, "success": success}]
    as_master.post(f"{voyage}/offers", action_ids=action_ids, formula_key="standard", tiers=tiers)
    (offer,) = as_player.all(f"{voyage}/offers", state="open")
    assert (offer["tiers"][1]["chance"], offer["tiers"][1]["die_sides"]) == ({"numerator": 3, "denominator": 5}, 5)
    assert [(part["stat"], part["amount"]) for part in offer["parts"]] == [("culture", 4), ("wit", 3)]
    as_player.post(f"offers/{offer['id']}/pick", target=10)
    world.roll(3)
    picked = as_player.get(f"offers/{offer['id']}")
    assert (picked["state"], picked["face"], picked["parts"]) == ("succeeded", 3, offer["parts"])

    (damage,) = as_player.all(f"{voyage}/damages", settled=False)
    assert damage["suggested_deaths"] == [{"item_id": boat, "count": 1}]
    as_player.post(f"damages/{damage['id']}/file-casualties", deaths=damage["suggested_deaths"])
    assert as_player.get(f"damages/{damage['id']}")["room"] == []
    as_player.post(f"{voyage}/retreat")
    world.roll(1)
    market = as_player.get(f"{fleet}/market")
    assert (market["visit"]["in_demand"], market["sale_quotes"][0]["price"]) == ("nature", 9)
    as_player.post(f"{fleet}/sales", item_ids=[market["sale_quotes"][0]["item_id"]])
    as_player.post(f"{voyage}/report")
    report = as_master.get(f"{voyage}/report")
    assert (report["promised_dsp"], report["dead"], report["income"]) == (2, 1, 9)
    as_master.post(f"{voyage}/result", dsp=2)
    assert as_player.refusal("POST", f"{voyage}/repair") == (400, "invalid")
    as_player.post(f"{voyage}/repair", item_ids=[boat])
    assert as_player.get(voyage)["phase"] == "closed"
    as_player.post(f"{fleet}/allocations", points={"wit": 2})

    then, now = as_player.get(f"{fleet}/sheet", after_voyage_id=voyage_id), as_player.get(f"{fleet}/sheet")
    assert then["means"] == {"assets": 96 + 9 - market["repair_bill"], "people": 139, "dsp": 2, "fuel": 110}
    assert (then["base_values"]["wit"], now["base_values"]["wit"], now["totals"][0]["value"]) == (3, 5, 9)
    assert as_player.get(f"campaigns/{world.campaign_id}/roster")["standings"][0]["scores"]["voyages"] == 1
    ledger = as_player.all(f"{fleet}/ledger-entries", account="assets")
    assert sum(entry["amount"] for entry in ledger) == now["means"]["assets"]


def test_outcomes_are_shown_only_to_a_master_with_no_fleet_in_the_matter(api, world, master, master2, player):
    master.sail()
    offer = master.is_offered(Tier(7, "浜", success=Outcome(SECRET, loot=(world.entry("短艇").spec,) * 2)))
    path = f"offers/{offer.pk}"
    success = api(master2).get(path)["tiers"][0]["success"]
    assert (success["text"], success["loot"][0]["count"]) == (SECRET, 2)
    for other in (api(master), api(player), api(master2, "play")):
        assert other.get(path)["tiers"][0]["success"] is None
    as_seen = api(master2).send("GET", path, headers={"Acting-For": str(player.member.pk)})
    assert as_seen.json()["tiers"][0]["success"] is None


def test_leaving_a_unit_out_is_previewed_and_a_defence_hits_the_attacked_unit(player, as_player, as_master):
    voyage = f"voyages/{player.sail().pk}"
    gunboat = player.item("砲艇").pk
    assert as_master.refusal("POST", f"{voyage}/offers/preview", formula_key="defence") == (422, "combat_only")
    as_master.put(f"{voyage}/conditions", engaged=True, retreat_contested=False)
    tiers = [{"target": 1, "success": {"damage": "1"}}]
    as_master.post(f"{voyage}/offers", formula_key="defence", attacked_id=gunboat, tiers=tiers)
    offer = f"offers/{player.offer.pk}"
    assert as_master.get(offer)["tiers"][0]["success"]["hit_id"] == gunboat
    assert as_player.post(f"{offer}/pick/preview", left_out_ids=[gunboat])["value"] == 3 < as_player.get(offer)["value"]
    assert as_player.refusal("POST", f"{offer}/decline") == (422, "compulsory")


def test_a_master_reshapes_and_answers_actions(player, as_player, as_master):
    voyage = f"voyages/{player.sail().pk}"
    assert as_player.post(f"{voyage}/entries/preview", text="【撤退】")["declarations"][0]["fate"] == "retreats"
    assert as_player.refusal("POST", f"{voyage}/entries", text="【休む】", seen=0) == (409, "moved_on")
    as_player.post(f"{voyage}/entries", text="【休む】")
    first, rest = (action["id"] for action in as_player.all(f"{voyage}/actions"))
    as_master.post(f"actions/{first}/split", parts=["上陸", "探す", "掘る"])
    _first, _rest, second, third = (action["id"] for action in as_player.all(f"{voyage}/actions"))
    as_master.post(f"actions/{first}/merge", action_ids=[second])
    as_master.post(f"actions/{first}/reclassify", kind="research")
    assert as_player.get(f"actions/{first}")["text"] == "上陸 / 探す"
    assert as_master.post(f"{voyage}/offers/preview", action_ids=[first])["formula_key"] == "research"
    as_master.post(f"{voyage}/narrations", action_ids=[first], outcome={"text": "見つけた。"})
    as_master.post(f"{voyage}/refusals", action_ids=[third], reason="岩盤だ。")
    as_player.post(f"actions/{rest}/withdraw")
    states = [action["state"] for action in as_player.all(f"{voyage}/actions")]
    assert states == ["ruled", "withdrawn", "merged", "refused"]
    offer = f"offers/{player.is_offered(7).pk}"
    as_player.post(f"{offer}/decline")
    assert (as_player.get(offer)["state"], as_player.get(offer)["value"]) == ("declined", 7)
    as_master.post(f"{voyage}/conclude")
    assert as_player.get(voyage)["ending"] == "concluded"


def test_the_stage_is_voided_chosen_set_and_inherited(player, as_player, as_master):
    voyage = f"voyages/{player.open().pk}"
    as_master.post(f"{voyage}/void-stage", reason="やり直し")
    as_player.post(f"{voyage}/choose-stage", place=4, time=2)
    as_master.post(f"{voyage}/set-stage", place=0, time=12, place_name="塔")
    assert as_player.get(voyage)["place_name"] == "塔"
    assert as_player.refusal("POST", f"{voyage}/cancel", text="?") == (400, "invalid")
    as_player.post(f"{voyage}/cancel")
    options = as_player.get(f"fleets/{player.fleet.pk}/stage-options")
    assert (options["inherited_voyage_id"], options["chart_ids"]) == (player.voyage.pk, [])


def test_a_master_rules_on_damage_to_an_empty_formation(player, as_master):
    player.sail("", "【話す】", MainAction.DAILY)
    player.is_told(damage="2")
    (damage,) = as_master.all(f"voyages/{player.voyage.pk}/damages")
    as_master.post(f"damages/{damage['id']}/rule", dead=2)
    assert (damage["state"], player.fleet.people) == ("no_one_to_hit", 138)


def test_a_saved_offer_is_its_masters_own_and_is_scaled_to_the_fleet(api, world, master, master2, player, as_master):
    saved_offers, voyage = f"campaigns/{world.campaign_id}/saved-offers", f"voyages/{player.sail().pk}"
    tiers = [{"target": 20, "success": {"text": SECRET}}]
    saved = as_master.post(saved_offers, name="難破船", formula_key="standard", value=14, tiers=tiers)
    (tier,) = as_master.post(f"{voyage}/offers/preview", saved_offer_id=saved["id"])["tiers"]
    assert (tier["target"], tier["success"]["text"]) == (10, SECRET)
    as_master.post(f"{voyage}/offers", formula_key="standard", tiers=[tier])
    assert player.offer.tiers[10].success == Outcome(SECRET)
    assert api(master, "play").all(saved_offers) == api(master2).all(saved_offers) == []
    assert api(master2).send("GET", saved_offers, headers={"Acting-For": str(master.member.pk)}).json()["results"] == []
    assert as_master.all(saved_offers) == [as_master.delete(f"saved-offers/{saved['id']}")]
    assert as_master.all(saved_offers) == []


def test_notes_go_with_the_voyage(api, world, master, master2, player, as_master, as_player):
    voyage = f"voyages/{player.sail().pk}"
    one, other = as_master.get(f"{voyage}/handover-options")["master_ids"]
    as_master.post(f"{voyage}/hand-over", master_id=one)
    as_master.put(f"{voyage}/notes", text=SECRET, seen=0)
    assert [who.get(f"{voyage}/notes")["text"] for who in (as_master, as_player, api(master2))] == [SECRET, "", ""]
    as_master.post(f"campaigns/{world.campaign_id}/handovers", former_id=one, master_id=other)
    assert [who.get(f"{voyage}/notes")["text"] for who in (as_master, api(master2))] == ["", SECRET]


def test_a_scene_keeps_entries_sealed_and_pays_its_wager(world, player, rival, as_player, as_rival, as_master):
    terms = {"main_action": "daily", "stakes": "面子", "wager": 10, "place": 7, "time": 7}
    scenes, opponent = f"fleets/{player.found().pk}/scenes", rival.found().pk
    as_rival.post(f"scenes/{as_player.post(scenes, opponent_id=opponent, terms=terms)['data']['scene_id']}/drop")
    scene = f"scenes/{as_player.post(scenes, opponent_id=opponent, terms=terms)['data']['scene_id']}"
    assert as_rival.get(scene)["waiting_on"][0]["yours"]
    as_rival.post(f"{scene}/accept")
    ours, theirs = (f"voyages/{voyage_id}" for voyage_id in as_player.get(scene)["voyage_ids"])
    assert as_master.get(ours)["possible_game_overs"] == []
    as_player.post(f"{ours}/set-sail", text=f"【{SECRET}を探索する】")
    assert SECRET in as_player.get(f"{ours}/sealed-entry")["text"]
    assert [who.refusal("GET", f"{ours}/sealed-entry")[0] for who in (as_rival, as_master)] == [404, 404]
    assert as_rival.all(f"{ours}/actions") == []
    as_rival.post(f"{theirs}/set-sail", text="【待つ】")
    for voyage in (ours, theirs):
        as_master.post(f"{voyage}/conclude")
    as_master.post(f"{scene}/award-wager", winner_id=opponent)
    assert (player.fleet.assets, rival.fleet.assets, world.mismatches()) == (86, 106, [])


@pytest.mark.parametrize("bot_is_last", [True, False])
def test_a_sealed_entry_is_marked_by_who_wrote_it_and_not_by_who_opened_the_round(
    player, rival, as_player, as_rival, bot_is_last
):
    terms = {"main_action": "daily", "stakes": "面子", "place": 7, "time": 7}
    proposed = as_player.post(f"fleets/{player.found().pk}/scenes", opponent_id=rival.found().pk, terms=terms)
    as_rival.post(f"scenes/{proposed['data']['scene_id']}/accept")
    moves = [
        lambda: as_player.post(f"voyages/{player.voyage.pk}/set-sail", text="【進む】"),
        lambda: set_sail(rival.call, rival.voyage, "【待つ】"),
    ]
    for move in reversed(moves) if bot_is_last else moves:
        move()

    posts = as_rival.all(f"threads/{player.voyage.thread_id}/posts")
    assert {post["text"]: post["by_bot"] for post in posts if "【" in post["text"]} == {
        "【進む】": True,
        "【待つ】": False,
    }


def test_only_who_owes_a_move_gets_its_summary(player, as_master, as_rival):
    voyage = f"voyages/{player.sail().pk}"
    assert [who.get(voyage)["waiting_on"][0]["summary"] for who in (as_master, as_rival)] == ["島を探索する", ""]


def test_a_master_overrules_a_value_and_a_crew(player, as_player, as_master):
    voyage = f"voyages/{player.sail().pk}"
    offer = f"offers/{player.is_offered(9).pk}"
    as_master.post(f"{offer}/overrule-value", value=9, reason="水先人の助け。")
    shown = as_player.get(offer)
    assert (shown["value"], shown["modifier"], shown["tiers"][0]["die_sides"]) == (9, 2, None)
    as_master.post(f"{voyage}/overrule-crew", item_id=player.item("短艇").pk, crew=0, reason="転覆。")
    assert [slot["disabled"] for slot in as_player.get(f"{voyage}/formation")["slots"]] == [False, False, True]
