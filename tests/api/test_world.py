"""The world is prepared, ruled in and read with nothing but what the API says."""

import base64
from dataclasses import replace

import pytest
from django.urls import reverse

from logbook.entries import set_sail
from rules.voyage.terms import BASE_VALUES, MainAction, Stat
from rules.world.atlas import EntryKind
from tests.cast import ASSETS, TWO_BOATS
from tests.images import plain
from tests.pages.reading import open_page
from tests.world.telling import foe, place, tell
from world.preparing import change_atlas_entry

TRUTH = "灯台守は先代の提督"
BOAT = {"name": "快速艇", "kind": "ship", "price": 5, "crew": 2, "slots": 1, "power": 4}
GUN = {"name": "旋回砲", "kind": "equipment", "price": 2, "power": 1}
COINS = {"kind": "assets", "amount": 3}
DETAILS = {
    "place": {"row": 4, "danger": 3, "spot": "B2"},
    "npc_fleet": {"units": [{"spec": BOAT, "count": 2, "load": [{"spec": GUN}]}], "base_values": {"arms": 2}},
    "project": {"goal": 3, "cost": {"assets": 5}, "text": "完成した。", "effects": [COINS]},
    "mark": {"lasts": 2, "check": "standard"},
    "table": {"rows": [{"lowest": 1, "highest": 2, "text": "樽だ。", "effects": [COINS]}]},
}


@pytest.fixture
def atlas(world):
    return f"campaigns/{world.campaign_id}/atlas-entries"


@pytest.fixture
def add(as_master, atlas):
    def added(kind, name, **fields):
        details = {kind: DETAILS[kind]} if kind in DETAILS else {}
        return as_master.post(atlas, kind=kind, name=name, **details | fields)["data"]["entry_id"]

    return added


@pytest.fixture
def voyage(player):
    return f"voyages/{player.sail().pk}"


def holds(shown, sent):
    """Whether an answer has all that was sent, whatever defaults it adds."""
    if isinstance(sent, dict):
        return all(holds(shown[name], value) for name, value in sent.items())
    if isinstance(sent, list):
        return all(any(holds(each, value) for each in shown) for value in sent)
    return shown == sent


@pytest.mark.parametrize("kind", list(map(str, EntryKind)))
def test_an_entry_of_each_kind_is_hidden_and_can_be_sent_back_as_it_was_read(
    api, master2, as_master, as_player, atlas, add, kind
):
    path = f"atlas-entries/{add(kind, '霧笛', text='表の話。', masters_text=TRUTH)}"
    entry = as_master.get(path)
    assert holds(entry, {"kind": kind, "name": "霧笛", "public": False, "prepared": {"masters_text": TRUTH}})
    assert as_master.all(atlas, kind=kind, q="提督") == [entry]
    for other in (as_player, api(master2)):
        assert (other.refusal("GET", path)[0], other.all(atlas)) == (404, [])

    details = {kind: entry["prepared"].get(kind) or entry[kind]} if kind in DETAILS else {}
    if kind == "npc_fleet":
        assert [unit["spec"]["name"] for unit in details[kind]["units"]] == ["快速艇"] * 2
        assert holds(details[kind], {"units": [{"spec": BOAT, "load": [{"spec": GUN}]}], "base_values": {"arms": 2}})
    elif details:
        assert holds(details[kind], DETAILS[kind])
    assert as_master.send("PATCH", path, {"seen": 1, **details}).status_code == 200
    assert as_master.get(path) == entry | {"prepared": entry["prepared"] | {"version": 2}}
    assert as_master.refusal("PATCH", path, seen=1, text="古い頁から") == (409, "moved_on")

    as_master.delete(path)
    assert as_master.all(atlas) == []


@pytest.mark.parametrize("kind", [str(kind) for kind in EntryKind if kind is not EntryKind.TABLE])
def test_all_read_a_published_entry_and_only_its_keepers_what_was_prepared(
    api, master, master2, as_master, as_player, add, kind
):
    path = f"atlas-entries/{add(kind, '霧笛', text='表の話。', masters_text=TRUTH)}"
    as_master.post(f"{path}/publish")
    whole = as_master.get(path)
    for other in (as_player, api(master2), api(master, "play")):
        assert other.get(path) == whole | {"prepared": None}
    assert not [word for word in (TRUTH, "完成した。", "快速艇") if word in str(as_player.get(path))]

    as_master.put(f"{path}/masters", master_ids=[master2.member.pk])
    assert api(master2).get(path)["prepared"] == whole["prepared"] | {"master_ids": [master2.member.pk]}


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"kind": "place"}, (422, "bad_details")),
        ({"kind": "page", "mark": {"secret": True}}, (422, "bad_details")),
        ({"kind": "place", "place": {"row": 4}, "mark": {}}, (400, "invalid")),
        ({"kind": "place", "place": {"row": 4, "spot": "Z9"}}, (422, "bad_spot")),
        ({"kind": "place", "place": {"row": 4, "faction_id": 999_999}}, (422, "unknown_entry")),
        ({"kind": "mark", "mark": {"secret": True, "check": "standard"}}, (422, "secret_bonus")),
        ({"kind": "npc_fleet", "npc_fleet": {"units": []}}, (422, "bad_npc_fleet")),
        ({"kind": "table", "table": {"dice": "1D6", "rows": [{"lowest": 1, "highest": 5}]}}, (422, "bad_table")),
    ],
)
def test_details_that_make_no_sense_are_refused(as_master, atlas, fields, refusal):
    assert (as_master.refusal("POST", atlas, name="霧笛", **fields), as_master.all(atlas)) == (refusal, [])


def test_a_places_faction_and_picture_come_into_view_with_their_entries(as_master, as_player, add):
    guild = add("faction", "灯台組合")
    path = f"atlas-entries/{add('place', '霧笛岬', place={'row': 10, 'faction_id': guild}, public=True)}"
    as_master.put(f"{path}/picture", file=base64.b64encode(plain()).decode())
    assert as_player.get(path)["place"]["faction_id"] is None
    assert as_player.send("GET", f"{path}/picture")["Content-Type"] == "image/webp"

    as_master.post(f"atlas-entries/{guild}/publish")
    as_master.delete(f"{path}/picture")
    assert holds(as_player.get(path), {"place": {"faction_id": guild, "danger": 3}, "has_picture": False})


def test_effects_name_a_place_and_take_it(world, player, as_master, as_rival, voyage):
    effects = [{"kind": "place", "name": "鯨骨島", "amount": 4}, {"kind": "claim"}]
    as_master.post(f"{voyage}/narrations", outcome={"text": "@鯨骨島に着いた。", "effects": effects})

    fleet_id, shown = player.fleet.pk, as_rival.get(voyage)
    path = f"atlas-entries/{shown['place_entry_id']}"
    assert (shown["place_name"], shown["danger"]) == ("鯨骨島", 4)
    assert holds(as_rival.get(path), {"discoverer_id": fleet_id, "holder_id": fleet_id})
    assert [each["kind"] for each in as_rival.all(f"{path}/events")] == ["atlas.place_named", "atlas.holder_changed"]
    assert [post["text"] for post in as_rival.get(f"{path}/posts")["posts"]] == ["@鯨骨島に着いた。"]
    spot = {"name": "鯨骨島", "charted": True, "holder_id": fleet_id, "fleet_ids": [fleet_id]}
    assert holds(as_rival.get(f"campaigns/{world.campaign_id}/chart"), {"spots": [spot]})


def test_marks_are_on_the_sheet_and_in_a_ledger_and_secret_ones_only_for_their_keeper(
    world, player, as_master, as_player
):
    fleet, campaign = f"fleets/{player.found().pk}", f"campaigns/{world.campaign_id}"
    truce = {"kind": "mark", "name": "休戦", "amount": 1, "mark": {"lasts": 2}}
    curse = {"kind": "mark", "name": "呪い", "amount": 3, "mark": {"secret": True}}
    as_master.post(f"{fleet}/happenings", text="使者が来た。", effects=[truce, curse])
    mistake = as_master.post(f"{fleet}/happenings", text="また来た。", effects=[truce | {"amount": 5, "mark": None}])
    as_master.post(f"rulings/{mistake['id']}/void", reason="二重だった。")

    def marks(client):
        held = client.all(f"{campaign}/marks", fleet_id=player.fleet.pk)
        assert held == client.get(f"{fleet}/sheet")["marks"]
        changes = [(each["amount"], each["void"]) for each in client.all(f"{campaign}/mark-changes")]
        return [(each["name"], each["value"], each["voyages_left"]) for each in held], changes

    assert marks(as_player) == ([("休戦", 1, 2)], [(1, False), (5, True)])
    assert marks(as_master) == ([("休戦", 1, 2), ("呪い", 3, 0)], [(1, False), (3, False), (5, True)])


def test_an_outcomes_short_fields_and_its_effects_both_apply_and_read_back(player, as_master, as_player, voyage):
    shell = {"spec": {"name": "貝", "kind": "treasure", "price": 9}}
    take = {"kind": "take", "item_id": player.item("水兵").pk}
    success = {"text": "拾った。", "loot": [shell], "assets": 10, "promised_dsp": 1, "effects": [take]}
    tiers = [{"target": 7, "cost": {"assets": 4}, "success": success}]
    as_master.post(f"{voyage}/offers", formula_key="standard", tiers=tiers)
    offer = f"offers/{player.offer.pk}"

    (written,), (shown,) = as_master.get(offer)["tiers"], as_player.get(offer)["tiers"]
    assert holds(written, tiers[0])
    assert [effect["line"] for effect in written["success"]["effects"]] == ["Take 水兵"]
    assert (shown["cost"]["assets"], shown["success"]) == (4, None)

    as_player.post(f"{offer}/pick", target=7)
    names = set(player.fleet.items.values_list("name", flat=True))
    assert (player.fleet.assets, "貝" in names, "水兵" in names) == (ASSETS - 4 + 10, True, False)
    assert holds(as_player.get(f"{voyage}/report"), {"promised_dsp": 1, "assets_lost": 4, "items_lost": ["水兵"]})


@pytest.mark.parametrize(("assets", "left"), [(-6, ASSETS - 6), (-1000, 0)])
def test_negative_assets_take_what_the_fleet_has(player, as_master, voyage, assets, left):
    as_master.post(f"{voyage}/narrations", outcome={"text": "通航料を取られた。", "assets": assets})
    assert player.fleet.assets == left


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"cost": {"assets": 1000}}, "cannot_pay"),
        ({"effects": [{"kind": "take", "name": "黒真珠"}]}, "not_owned"),
        ({"effects": [{"kind": "sink", "name": "A"}]}, "no_battle"),
        ({"effects": [{"kind": "fuel", "amount": 1, "dice": "1D6"}]}, "bad_effect"),
        ({"effects": [{"kind": "mark", "name": "名声"}]}, "incomplete_effect"),
    ],
)
def test_what_cannot_apply_is_refused_and_nothing_happens(player, as_master, voyage, fields, code):
    outcome = {"text": "起きない。", "assets": 5, "effects": fields.get("effects", [])}
    refusal = as_master.refusal("POST", f"{voyage}/narrations", outcome=outcome, cost=fields.get("cost", {}))
    assert (refusal, player.fleet.assets) == ((422, code), ASSETS)


def test_an_effect_cannot_name_by_id_what_another_master_keeps(api, master2, add, voyage):
    def refusal(entry_id):
        outcome = {"effects": [{"kind": "discover", "entry_id": entry_id}]}
        return api(master2).send("POST", f"{voyage}/narrations", {"outcome": outcome}).json()

    hidden = refusal(add("page", "伝説"))
    assert (hidden["code"], hidden) == ("unknown_entry", refusal(999_999))


def test_a_preview_fits_bare_targets_to_the_fleet_unless_it_is_asked_for_the_worlds(
    master, player, as_master, as_player
):
    player.open(place=None, destination=place(master, danger=3, public=True))
    set_sail(player.call, player.voyage, f"{TWO_BOATS}【島を探索する】")
    path = f"voyages/{player.voyage.pk}/offers/preview"

    fitted, staked = as_master.post(path), as_master.post(path, from_world=True)

    assert [tier["target"] for tier in fitted["tiers"]] == fitted["suggested_targets"]
    assert fitted["tiers"][0]["die_sides"] is None
    assert {(tier["success"], tier["failure"]) for tier in fitted["tiers"]} == {(None, None)}
    assert [(tier["target"], tier["success"]["assets"]) for tier in staked["tiers"]] == [(21, 9), (29, 24), (38, 45)]
    assert as_player.post(path, from_world=True) == fitted


def test_a_battle_is_scouted_fought_and_won(world, player, as_master, as_player, add):
    player.found(points={Stat.ARMS: 2, Stat.WIT: 5, Stat.CRAFT: 3})
    voyage = f"voyages/{player.sail('１【あけぼの】', '【見回る】', MainAction.COMBAT).pk}"
    pirates = add("npc_fleet", "黒帆団")
    appears = {"effects": [{"kind": "foe", "entry_id": pirates}]}
    as_master.post(f"{voyage}/narrations", action_ids=[player.actions[0].pk], outcome=appears)
    battle = f"battles/{as_player.get(voyage)['battle_id']}"

    def units(client):
        return [(unit["name"], unit["power"], unit["condition"]) for unit in client.get(battle)["units"]]

    def fight(text, nth):
        as_player.post(f"{voyage}/entries", text=text)
        answered = {"action_ids": [player.actions[0].pk]}
        draft = as_master.post(f"{voyage}/offers/preview", from_world=True, **answered)
        as_master.post(f"{voyage}/offers", formula_key=draft["formula_key"], tiers=draft["tiers"], **answered)
        as_player.post(f"offers/{player.offer.pk}/pick", target=draft["tiers"][nth]["target"])

    assert (units(as_player), units(as_master)) == ([("", None, "whole")] * 2, [("快速艇", 5, "whole")] * 2)
    assert as_player.refusal("PUT", f"{voyage}/foe-orders", stance="flee")[0] == 403
    as_master.put(f"{voyage}/foe-orders", stance="fight", units=[{"letter": "B", "item_id": None}])
    assert (as_master.get(battle)["stance"], as_player.get(battle)["stance"]) == ("fight", None)

    fight("【敵を偵察】", 1)
    assert units(as_player) == units(as_master)
    shots = [offer for offer in as_player.all(f"{voyage}/offers") if offer["compulsory"]]
    assert [(shot["target"], shot["state"]) for shot in shots] == [(2 + 4 + 1, "succeeded")]
    fight("【敵Aを攻撃】", 1)
    fight("【敵Bを攻撃】", 2)

    (fought,) = as_player.all(f"{voyage}/battles")
    assert (fought["under_way"], [unit["condition"] for unit in fought["units"]]) == (False, ["sunk", "captured"])
    assert as_player.get(f"atlas-entries/{pirates}/units")["units"] == fought["units"]
    assert holds(as_player.get(f"{voyage}/report"), {"foes_sunk": 1})
    assert (player.fleet.items.filter(name__in=["快速艇", "旋回砲"]).count(), world.mismatches()) == (2, [])


def test_no_suggestion_or_odds_that_the_fleets_player_can_ask_for_depends_on_the_foes_numbers(api, master, master2):
    """The player is a Master, and so can open the ruling screen of any other fleet."""
    pirates = foe(master)
    voyage = master2.sail(main_action=MainAction.COMBAT)
    tell(master2, "＋敵出現 黒帆団")
    master2.write("【敵を偵察】【敵Aを攻撃】【撤退】")
    action_ids = list(voyage.actions.filter(state="waiting").values_list("pk", flat=True))

    def suggestions(person):
        client, path = api(person), f"voyages/{voyage.pk}/offers/preview"
        drafts = [client.post(path, action_ids=[each], from_world=True)["tiers"] for each in action_ids]
        screen = open_page(master.client, reverse("rule_on_action", args=[action_ids[1]])).form("Work out the odds")
        blank = screen.fill(dict.fromkeys(["proposed", "target_0", "target_1", "target_2"], ""))
        live, whole = blank.send(person.client, **{"HX-Request": "true"}), blank.send(person.client)
        targets = [box["value"] for box in whole.root.all("input") if box["name"].startswith("target_")]
        return [*drafts, live.html, targets]

    before = {person: suggestions(person) for person in (master, master2)}
    stronger = replace(pirates.details, base_values=dict.fromkeys(BASE_VALUES, 9))
    change_atlas_entry(master.call, pirates, stronger)

    assert suggestions(master2) == before[master2]
    assert all(now != then for now, then in zip(suggestions(master), before[master], strict=True))
