def test_a_find_goes_through_the_bazaar_once(world, player, rival, as_player, as_rival):
    find = world.entry("黒真珠")
    player.reach_market(find.name)
    rival.reach_market()
    as_player.post(f"fleets/{player.fleet.pk}/sales", item_ids=[player.item(find.name).pk])
    lots = f"campaigns/{world.campaign_id}/lots"
    assert as_rival.all(lots, max_price=find.price - 1) == []
    (lot,) = as_rival.all(lots, q="真珠")
    bought = as_rival.post(f"fleets/{rival.fleet.pk}/lot-purchases", lot_id=lot["id"])
    assert as_player.refusal("POST", f"fleets/{player.fleet.pk}/lot-purchases", lot_id=lot["id"]) == (409, "lot_taken")
    assert as_player.get(f"lots/{lot['id']}")["taken_event_id"] == bought["id"]


def test_the_shop_charges_what_the_api_quotes(world, player, as_player):
    fleet, boat = f"fleets/{player.found().pk}", world.entry("短艇")
    as_player.post(f"{fleet}/purchases", order=[{"catalog_entry_id": boat.pk, "count": 2}])
    assert as_player.refusal("POST", f"{fleet}/recruitments", count=3, quoted=2) == (409, "price_changed")
    as_player.post(f"{fleet}/recruitments", count=3, quoted=3)
    market = as_player.get(f"{fleet}/market")
    assert (market["assets"], market["visit"]) == (96 - 2 * boat.price - 3 * market["recruit_price"], None)


def test_a_trade_is_countered_accepted_and_approved(world, player, rival, as_player, as_rival, as_master):
    fleet, partner_id = f"fleets/{player.found().pk}", rival.found().pk
    item_id = as_rival.get(f"{fleet}/market")["tradable_item_ids"][0]

    def propose():
        proposed = as_player.post(f"{fleet}/trades", partner_id=partner_id, give_ids=[item_id], ask_assets=30)
        return f"trades/{proposed['data']['trade_id']}"

    as_rival.post(f"{propose()}/decline", seen=1)
    as_player.post(f"{propose()}/withdraw", seen=1)
    as_rival.post(f"{(rejected := propose())}/accept", seen=1)
    as_master.post(f"{rejected}/reject", seen=1, reason="高い。")
    trade, rival_trade = propose(), propose()
    assert as_rival.get(trade)["allowed_answers"] == ["accept", "counter", "decline"]
    as_rival.post(f"{trade}/counter", seen=1, give_assets=20, ask_ids=[item_id])
    assert as_player.refusal("POST", f"{trade}/accept", seen=1) == (409, "terms_changed")
    as_player.post(f"{trade}/accept", seen=2)
    assert as_master.get(trade)["waiting_on"][0]["yours"]
    as_master.post(f"{trade}/approve", seen=2)
    assert (player.fleet.assets, as_rival.get(f"items/{item_id}")["fleet_id"]) == (116, partner_id)
    assert as_rival.get(f"{rival_trade}/obstacles")["problems"][0]["code"] == "not_owned"
    states = [each["state"] for each in as_master.all(f"campaigns/{world.campaign_id}/trades", fleet_id=partner_id)]
    assert states == ["declined", "withdrawn", "rejected", "done", "offered"]
