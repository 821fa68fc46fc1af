"""Founding, keeping and correcting a fleet."""

import base64
import io

from PIL import Image

from rules.voyage.terms import MainAction

NAMES = {"name": "暁", "leader_name": "提督", "flagship_name": "あけぼの", "flagship_class": "kou"}


def test_an_application_is_returned_revised_and_approved(world, as_player, as_master):
    campaign = f"campaigns/{world.campaign_id}"
    assert as_player.get(f"{campaign}/founding-options")["classes"][0]["means"]["assets"] == 150
    fleet = f"fleets/{as_player.post(f'{campaign}/fleets', **NAMES, points={})['data']['fleet_id']}"
    first = as_master.get(f"{fleet}/application")
    as_master.post(f"{fleet}/application/return", reason="船を。")
    boat = world.entry("短艇")
    as_player.post(f"{campaign}/fleets", **NAMES, points={"wit": 4}, order=[{"catalog_entry_id": boat.pk, "count": 2}])
    assert as_master.refusal("POST", f"{fleet}/application/approve", seen=first["version"]) == (409, "moved_on")
    second = as_master.get(f"{fleet}/application")
    assert (second["order"][0]["count"], second["dsp_left"]) == (2, 6)
    assert as_player.refusal("POST", f"{fleet}/application/approve") == (403, "not_your_move")
    as_master.post(f"{fleet}/application/approve", seen=second["version"])
    (own,) = as_player.all(f"{campaign}/fleets", yours=True, ended=False)
    assert (own["phase"], own["base_values"]["wit"], own["means"]["assets"]) == ("port", 4, 150 - 2 * boat.price)
    assert as_master.all(f"{campaign}/fleets", yours=True) == []


def test_opening_balances_make_a_fleet_in_port(world, player, as_master):
    campaign = f"campaigns/{world.campaign_id}"
    assert player.member.pk in as_master.get(f"{campaign}/founding-options")["player_ids"]
    sheet = {"base_values": {"arms": 12}, "means": {"assets": 300}, "refit": {"power": 200}, "generation": 2}
    items = [{"catalog_entry_id": world.entry("短艇").pk, "count": 3}]
    as_master.post(f"{campaign}/opening-balances", **NAMES, **sheet, items=items, player_id=player.member.pk)
    assert (player.fleet.arms, player.fleet.assets, player.fleet.flagship.power) == (12, 300, 200)
    assert len(as_master.all(f"fleets/{player.fleet.pk}/items", kind="ship")) == 3
    assert world.mismatches() == []


def test_a_flag_and_a_portrait_are_raised_fetched_and_removed(player, as_player, as_rival, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    fleet, image = f"fleets/{player.found().pk}", io.BytesIO()
    Image.new("RGB", (4, 3)).save(image, "PNG")
    largest = image.getvalue().ljust(5 * 1024 * 1024, b"\0")
    as_player.put(f"{fleet}/flag", file=base64.b64encode(largest).decode())
    as_player.put(f"{fleet}/portrait", file=base64.encodebytes(image.getvalue()).decode())
    shown = as_rival.get(fleet)
    for picture_id in (shown["picture_id"], shown["leader"]["picture_id"]):
        response = as_rival.send("GET", f"pictures/{picture_id}", headers={"Accept": "image/webp"})
        assert Image.open(io.BytesIO(response.getvalue())).size == (4, 3)
    assert as_player.refusal("PUT", f"{fleet}/flag", file="旗") == (400, "invalid")
    assert as_player.refusal("PUT", f"{fleet}/flag", file="AAAA") == (422, "not_an_image")
    as_player.delete(f"{fleet}/flag")
    as_player.delete(f"{fleet}/portrait")
    assert as_rival.get(fleet)["picture_id"] is as_rival.get(fleet)["leader"]["picture_id"] is None


def test_a_saved_formation_is_private_and_ready_to_send(player, as_player, as_master):
    saved_formations = f"fleets/{player.found().pk}/saved-formations"
    placements = [{"item_id": player.item("砲艇").pk, "parent_id": None}]
    assert (
        as_player.post(f"{saved_formations}/preview", placements=placements * 2)["problems"][0]["code"] == "item_twice"
    )
    as_player.post(saved_formations, name="斥候", placements=placements)
    (saved,) = as_player.all(saved_formations)
    assert (saved["placements"], as_master.all(saved_formations)) == (placements, [])
    assert player.world.campaign.events.latest("number").data["saved_formation_id"] == saved["id"]
    assert as_master.refusal("DELETE", f"saved-formations/{saved['id']}") == (404, "not_found")
    as_player.delete(f"saved-formations/{saved['id']}")
    assert as_player.all(saved_formations) == []


def test_a_guest_is_run_by_its_master(world, master2, player, as_master, as_player):
    guests, fleet_id = f"campaigns/{world.campaign_id}/guests", player.found().pk
    guest = f"guests/{as_master.post(guests, name='水先人', notes='間者')['data']['guest_id']}"
    options = as_master.get(f"{guest}/options")
    assert options["allowed_changes"] == ["death", "describe", "hand_over", "host", "notes"]
    as_master.post(f"{guest}/host", fleet_id=options["fleet_ids"][0])
    as_master.put(guest, name="案内人")
    as_master.put(f"{guest}/notes", text="二重間者", seen=1)
    assert [each["name"] for each in as_player.all(guests, fleet_id=fleet_id)] == ["案内人"]
    assert [who.get(f"{guest}/notes")["text"] for who in (as_master, as_player)] == ["二重間者", ""]
    as_master.post(f"{guest}/release")
    assert as_player.get(guest)["fleet_id"] is None
    died = as_master.post(f"{guest}/death")
    assert as_player.get(guest)["death_event_id"] == as_player.all(f"{guest}/events")[-1]["id"] == died["id"]
    as_master.post(f"{guest}/void-death", reason="人違い")
    assert as_player.get(guest)["death_event_id"] is None
    as_master.post(f"{guest}/hand-over", master_id=master2.member.pk)
    assert as_master.refusal("PUT", guest, name="誰か") == (403, "not_your_guest")


def test_a_succession_follows_from_its_preview(world, player, as_player, as_master):
    voyage, fleet = f"voyages/{player.sail().pk}", f"fleets/{player.fleet.pk}"
    succession = f"{fleet}/succession"
    guest = as_master.post(f"campaigns/{world.campaign_id}/guests", name="客", fleet_id=player.fleet.pk)
    assert as_player.refusal("GET", succession) == (404, "not_found")
    as_master.post(f"{voyage}/end-game", how="leader_died", text="倒れた。")
    start = as_player.get(succession)
    assert (start["inherited_dsp"], start["proposal"], start["settlement"]["share"]["due"]) == (5, None, 2)
    assert "not_half" in [problem["code"] for problem in as_player.post(f"{succession}/preview")["problems"]]
    plan = {
        "leader_name": "副長",
        "points": {"wit": 5},
        "give_up_ids": [player.item(name).pk for name in ("短艇", "水兵")],
    }
    preview = as_player.post(f"{succession}/preview", **plan)
    as_player.post(succession, **plan)
    as_master.post(f"{succession}/return", reason="もう一度。")
    as_player.post(succession, **plan)
    proposed = as_master.get(succession)
    assert proposed["settlement"] == preview
    as_master.post(f"{succession}/approve", seen=proposed["version"])
    assert as_player.get(fleet)["leader"]["generation"] == 2
    as_master.post(f"guests/{guest['data']['guest_id']}/retain")
    assert as_player.get(fleet)["waiting_on"] == []
    as_master.post(f"voyages/{player.open(MainAction.DAILY).pk}/end-game", how="leader_died", text="また。")
    as_player.post(f"{fleet}/disband")
    assert (as_player.get(fleet)["phase"], world.mismatches()) == ("ended", [])


def test_a_ruling_is_flagged_upheld_previewed_and_voided(world, player, as_player, as_master):
    player.sail()
    ruling = f"rulings/{player.is_told(assets=10).pk}"
    as_player.post(f"{ruling}/flag", reason="多すぎる。")
    assert as_master.all(f"campaigns/{world.campaign_id}/rulings", fleet_id=player.fleet.pk)[-1]["flagged"]
    as_master.post(f"{ruling}/uphold", reason="正しい。")
    assert as_player.refusal("POST", f"{ruling}/void/preview") == (403, "not_your_move")
    preview = as_master.post(f"{ruling}/void/preview")
    assert [(change["account"], change["amount"]) for change in preview["changes"]] == [("assets", -10)]
    assert (as_player.get(ruling)["event"]["void_event_id"], player.fleet.assets) == (None, 106)
    assert as_master.refusal("POST", f"{ruling}/void", reason="誤り。", fingerprint="old") == (409, "moved_on")
    void = as_master.post(f"{ruling}/void", reason="誤り。", fingerprint=preview["fingerprint"])
    assert (as_player.get(ruling)["event"]["void_event_id"], player.fleet.assets) == (void["id"], 96)


def test_an_adjustment_changes_numbers_and_items(world, player, as_master):
    adjustments, sailor = f"fleets/{player.found().pk}/adjustments", player.item("水兵").pk
    give = [{"catalog_entry_id": world.entry("砲艇").pk}]
    as_master.post(adjustments, reason="港税", changes={"assets": -6}, give=give, take_ids=[sailor])
    assert (player.fleet.assets, player.fleet.items.filter(name="砲艇").count()) == (90, 2)
    assert as_master.get(f"items/{sailor}")["whereabouts"] == "gone"
    assert [entry["amount"] for entry in as_master.all(f"items/{sailor}/ledger-entries")] == [1, -1]
    problems = as_master.send("POST", adjustments, {"reason": "?", "give": [{"count": 1}]}).json()["problems"]
    assert [(each["code"], each["pointer"]) for each in problems] == [("entry_or_spec", "/give/0")]
