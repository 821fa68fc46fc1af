import pytest

from fleet.formations import slots_of
from logbook import entries, rulings
from rules.voyage.formation import Placement
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome
from rules.voyage.terms import MainAction
from tests.cast import TWO_BOATS


def sent(person):
    slots = slots_of(person.fleet, person.voyage.formation)
    names = {slot.item_id: slot.spec.name for slot in slots}
    return [(slot.spec.name, names.get(slot.parent_id), slot.crew) for slot in slots]


def test_the_voyage_starts_with_the_books_template_and_a_first_entry(player):
    player.sail(
        "主要行動：【探索】\n派遣人数：【１３２】\n１【砲艇】\nＬ装【照準器】\n２【短艇】×２\nＬ個【水兵】\n３【旗艦】\n"
    )
    assert sent(player) == [
        ("砲艇", None, 4),
        ("照準器", "砲艇", 0),
        ("短艇", None, 4),
        ("短艇", None, 4),
        ("水兵", "短艇", 0),
        ("あけぼの", None, 120),
    ]
    assert (player.voyage.phase, [action.text for action in player.actions]) == (Phase.PLAY, ["島を探索する"])


def test_an_illegal_formation_lists_every_problem_by_line(player, refused):
    text = "主要行動：【戦闘】\n派遣人数：【９】\n１【砲艇】\nＬ装【照準機】\n２【照準器】\n"
    with refused("illegal_formation") as caught:
        entries.set_sail(player.call, player.open(), text)
    problems = caught.value.problems
    assert [(problem.line, problem.code) for problem in problems] == [
        (1, "wrong_main_action"),
        (2, "wrong_headcount"),
        (4, "unknown_item"),
        (5, "loose_equipment"),
        (None, "first_entry_needed"),
    ]
    assert "照準器" in problems[2].message
    assert player.voyage.formation is None


def test_a_formation_is_made_of_what_the_fleet_has_now(player, rival, refused):
    rival.found()
    player.open()
    for text, picked, code in [
        ("１【短艇】×３", [], "too_few"),
        ("", [Placement(rival.item("砲艇").pk)], "not_owned"),
        ("１【短艇】", [Placement(player.item("砲艇").pk)], "two_formations"),
        ("", [], "empty_formation"),
    ]:
        with refused("illegal_formation") as caught:
            entries.set_sail(
                player.call, player.voyage, f"主要行動：【探索】\n{text}\n\n【島を探索する】", picked=picked
            )
        assert code in [problem.code for problem in caught.value.problems]


def test_the_word_flagship_means_the_flagship_even_when_a_boat_shares_its_name(player):
    player.found()
    player.fleet.items.filter(pk=player.fleet.flagship_id).update(name="砲艇")
    player.sail("１【砲艇】\n２【旗艦】\n")
    assert sent(player) == [("砲艇", None, 4), ("砲艇", None, 120)]


def test_nothing_joins_the_formation_once_play_has_begun(player, refused):
    player.sail("１【砲艇】\n")
    player.write(f"{TWO_BOATS}\n【進む】")
    with refused("move_not_allowed"):
        entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n【進む】")
    assert sent(player) == [("砲艇", None, 4)]


def test_a_treasure_works_only_in_the_formation_and_a_world_item_at_once(world, player):
    player.sail()
    player.is_told(loot=(world.entry("星読みの羅針盤").spec,))
    assert player.is_offered(7).event.data["value"] == 7
    player.is_told(loot=(world.entry("自由港の通商免状").spec,))
    assert player.is_offered(7).event.data["value"] == 8
    player.reach_market()
    player.come_home()
    player.sail("１【星読みの羅針盤】\n", main_action=MainAction.DAILY)
    assert player.is_offered(7).event.data["value"] == 9


@pytest.mark.parametrize("in_formation", [True, False])
def test_a_chart_used_during_play_must_be_in_the_formation(master, player, in_formation, refused):
    voyage = player.sail(TWO_BOATS + "３【古い海図】\n" * in_formation)

    def use_chart():
        rulings.narrate(master.call, voyage, Outcome("航路が見えた。"), charts=[player.item("古い海図")])

    if in_formation:
        use_chart()
    else:
        with refused("not_in_formation"):
            use_chart()
    assert player.fleet.items.filter(name="古い海図").exists() is not in_formation
    assert len(sent(player)) == 3
