from logbook.reshaping import merge_actions, split_action


def test_a_reposted_log_is_known_after_a_master_has_split_or_merged_its_actions(master, player):
    voyage = player.sail(entry="【東を調べて上陸する\n北を調べる\n西を調べる】")
    east, north, west = player.actions
    split_action(master.call, voyage, east, ["東を調べる", "上陸する"])
    merge_actions(master.call, voyage, north, [west])
    player.is_told()

    player.write("【東を調べて上陸する\n北を調べる\n西を調べる\n南を調べる】")

    assert [action.text for action in player.actions] == ["南を調べる"]
