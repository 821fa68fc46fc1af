def test_a_program_previews_a_proposed_pick_and_makes_it(player, as_player):
    voyage = f"voyages/{player.sail().pk}"
    offer = player.is_offered(5, 7)
    preview = as_player.post(f"{voyage}/entries/preview", text="【高い方で】")
    assert (preview["pick"], preview["proposed_pick"]["target"]) == (None, 7)
    as_player.post(f"{voyage}/entries", text="【高い方で】", as_proposed=True)
    assert as_player.get(f"offers/{offer.pk}")["state"] == "succeeded"


def test_a_program_sends_a_retreat_to_the_master_or_takes_one_back(world, player, as_player):
    voyage = f"voyages/{player.sail().pk}"
    assert (
        as_player.post(f"{voyage}/entries", text="【撤退】", to_master=True)["data"]["actions"][0]["fate"] == "queued"
    )
    player.reach_market()
    assert as_player.post(f"{voyage}/take-back-retreat")["kind"] == "voyage.retreat_taken_back"
    assert as_player.get(voyage)["phase"] == "play"
