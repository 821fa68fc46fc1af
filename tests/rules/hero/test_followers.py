from tests.rules.hero.table import Table


def test_a_follower_always_uses_its_own_value_and_lowers_the_limit():
    table = Table(fighter="♠8")
    follower = table.follower("fighter", "♠8")
    table.do(follower, "check", about="偵察")
    assert (table.result("checked"), len(table.who("fighter").hand)) == (8, 3)
    table.do(follower, "dismiss")
    assert len(table.who("fighter").hand) == 4


def test_a_follower_covers_defends_by_itself_and_dies_at_one_hit():
    table = Table(noble="♠8", ogre="♥8", troll="♥9")
    follower = table.follower("noble", "♠8")
    table.do("ogre", "attack", target="noble", card="♥8")
    table.do(follower, "cover")
    assert table.refusal(follower, "dismiss") == "in_combat"
    table.do("troll", "attack", target=follower, card="♥9")
    assert (table.told("died"), table.wounds("noble")) == ([{"name": "従者"}], [])
    assert {"♠8", "♥9"} <= set(table.state.deck.discards)


def test_a_follower_on_guard_steps_in_only_when_its_leader_would_be_wounded():
    table = Table(noble="♠2 ♠10", ogre="♥8", troll="♥9")
    table.do(table.follower("noble", "♠2"), "set_orders", aid="guard")
    table.do("ogre", "attack", target="noble", card="♥8")
    table.do("noble", "defend", card="♠10")
    assert table.told("covered") == []
    table.do("troll", "attack", target="noble", card="♥9")
    table.do("noble", "take")
    assert (table.told("died"), table.wounds("noble")) == ([{"name": "従者"}], [])


def test_the_master_draws_extras_from_the_deck_and_plays_npcs_from_a_hand():
    table = Table(fighter="")
    top = table.state.deck.stock[:2]
    table.do(None, "draw_extras", name="海賊", count=2)
    assert [(each.name, each.card) for each in table.state.characters[1:]] == [("海賊", top[0]), ("海賊2", top[1])]
    table.do(None, "play_npc", name="頭目", card=table.state.master_hand[0])
    assert len(table.state.master_hand) == 3
