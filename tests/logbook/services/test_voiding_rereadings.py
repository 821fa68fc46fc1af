from campaign.models import Waiting
from fleet.rulings import void_ruling
from logbook.reshaping import merge_actions, reclassify_action, split_action
from rules.voyage.terms import ActionKind


def waiting(player):
    actions = [(action.text, action.kind) for action in player.actions]
    queue = Waiting.objects.filter(kind="action").values_list("summary", flat=True)
    assert sorted(queue) == sorted(text for text, _kind in actions)
    return actions


def test_a_voided_split_is_one_action_again_whatever_was_made_of_its_parts(world, master, player):
    voyage = player.sail(entry="【北を探索する】【島を探索して石碑を解析する】")
    before = waiting(player)
    split = split_action(master.call, voyage, player.actions[1], ["交渉する", "石碑を解析する"])
    north, first, second = player.actions
    reclassify_action(master.call, voyage, first, ActionKind.DEVELOP)
    merge_actions(master.call, voyage, north, [second])

    void_ruling(master.call, split, "分けすぎた")

    assert waiting(player) == before
    assert world.mismatches() == []


def test_voided_merges_and_reclassifyings_leave_the_actions_as_declared(master, player):
    voyage = player.sail(entry="【東を探索する】【北を探索する】【西を探索する】")
    before, (east, north, west) = waiting(player), player.actions
    merge = merge_actions(master.call, voyage, north, [east, west])
    void_ruling(master.call, merge, "別の行動だった")
    assert waiting(player) == before
    void_ruling(master.call, reclassify_action(master.call, voyage, player.actions[0], ActionKind.USE), "誤り")
    assert waiting(player) == before


def test_a_split_stands_while_a_ruling_on_one_of_its_parts_does(master, player, refused):
    voyage = player.sail()
    before = waiting(player)
    split = split_action(master.call, voyage, player.actions[0], ["東へ", "西へ"])
    told = player.is_told()
    with refused("cannot_void"):
        void_ruling(master.call, split, "誤り")
    void_ruling(master.call, told, "誤り")
    void_ruling(master.call, split, "誤り")
    assert waiting(player) == before


def test_a_split_that_was_stored_without_its_parts_stands(master, player, refused):
    split = split_action(master.call, player.sail(), player.actions[0], ["東へ", "西へ"])
    del split.data["action_ids"], split.data["was"]
    split.save()
    with refused("cannot_void"):
        void_ruling(master.call, split, "誤り")
