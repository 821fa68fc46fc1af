import pytest
from django.urls import reverse

from campaign.models import Waiting
from fleet.rulings import void_ruling
from logbook import rulings
from logbook.reshaping import merge_actions, reclassify_action, split_action
from rules.voyage.moves import Phase
from rules.voyage.terms import ActionKind
from tests.pages.reading import open_page


def queue():
    return [row.summary for row in Waiting.objects.filter(kind="action")]


def test_a_split_keeps_its_place_in_the_queue_and_never_makes_a_pick_or_a_retreat(world, master, player, rival):
    voyage = player.sail(entry="【石碑を解析して島を探索する】")
    rival.sail(entry="【後から調べる】")
    parts = ["石碑を解析する", " ", "撤退", "達成値7を選択"]

    event = split_action(master.call, voyage, player.actions[0], parts)

    assert queue() == ["石碑を解析する", "撤退", "達成値7を選択", "後から調べる"]
    assert [action.kind for action in player.actions] == ["research", "free", "free"]
    assert (player.voyage.phase, player.voyage.retreat) == (Phase.PLAY, None)
    assert "【石碑を解析して島を探索する】" in event.sentence
    assert world.mismatches() == []


def test_merged_actions_are_ruled_on_as_one_and_come_back_as_one(world, master, player):
    voyage = player.sail(entry="【東を調べる】【北を調べる】【西を調べる】")
    east, _north, west = player.actions

    merge_actions(master.call, voyage, west, [east, west])
    assert queue() == ["北を調べる", "東を調べる / 西を調べる"]
    void_ruling(master.call, player.is_told(), "早すぎた")

    assert queue() == ["北を調べる", "東を調べる / 西を調べる"]
    assert world.mismatches() == []


def test_what_may_not_be_reshaped_is_refused(master, player, rival, refused):
    voyage = player.sail()
    rival.sail()
    rulings.set_conditions(master.call, voyage, engaged=False, retreat_contested=True)
    player.write("【撤退】")
    action, retreat = voyage.actions.all()

    for code, person, service, arguments in [
        ("players_own_word", master, reclassify_action, (action, ActionKind.RETREAT)),
        ("players_own_word", master, reclassify_action, (action, ActionKind.PICK)),
        ("players_own_word", master, reclassify_action, (retreat, ActionKind.FREE)),
        ("players_own_word", master, split_action, (retreat, ["a", "b"])),
        ("players_own_word", master, merge_actions, (action, [retreat])),
        ("same_kind", master, reclassify_action, (action, action.kind)),
        ("bad_split", master, split_action, (action, ["a", ""])),
        ("bad_split", master, split_action, (action, ["a"] * 11)),
        ("nothing_to_merge", master, merge_actions, (action, [action])),
        ("action_settled", master, merge_actions, (action, rival.actions)),
        ("not_your_move", player, split_action, (action, ["a", "b"])),
        ("not_your_move", player, reclassify_action, (action, ActionKind.FREE)),
    ]:
        with refused(code):
            service(person.call, voyage, *arguments)


@pytest.mark.parametrize(("typed", "check", "lowest"), [({}, "research", "7"), ({"target_0": "5"}, "standard", "5")])
def test_reclassifying_keeps_the_text_and_proposes_anew_unless_targets_were_set(master, player, typed, check, lowest):
    player.sail()
    page = open_page(master.client, reverse("rule_on_action", args=[player.actions[0].pk]))

    page = page.form("Reclassify").fill({"kind": "research", "text": "書きかけ", **typed}).send()

    fields = page.form("Offer targets").fields
    assert (fields["text"], fields["check"], fields["target_0"]) == (["書きかけ"], [check], [lowest])
    assert player.actions[0].kind is ActionKind.RESEARCH
