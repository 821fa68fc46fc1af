"""What a character has earned changes only by play, or with a Master's approval."""

import pytest

from campaign.waiting import waiting_on
from notify import notices
from tables import characters, seating
from tables.models import Character
from tests.pages.reading import open_page
from tests.tables.sitting import ANN, Sitting, make

BLADE = {"item1": "妖刀", "item1_dice": 5, "item1_weight": 0}


def veteran(world, game="pool"):
    sitting = Sitting(world, game)
    if game == "pool":
        sitting.do(world.master, "adjust", who=ANN, number="points", value=7, reason="前回の分")
        sitting.do(world.player, "grow", experience="登山")
        sitting.do(world.player, "grow", experience="登山")
        sitting.do(world.master, "grant_item", who=ANN, item="縄")
        sitting.do(world.player, "equip", items=[])
    sitting.end()
    return Character.objects.get(name="アン")


def edit(person, character, name="アン", **answers):
    characters.change_character(person.call, Character.objects.get(pk=character.pk), name, answers)
    return Character.objects.get(pk=character.pk)


def page_of(person, character):
    return open_page(person.client, character.get_absolute_url())


def pairs(page):
    return dict(zip(*([each.text.strip() for each in page.root.all(tag)] for tag in ("dt", "dd")), strict=True))


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("pool", BLADE),
        ("pool", {"experience1": "剣術"}),
        ("pool", {"body": 5, "sense": 1}),
        ("pool", {"item1": ""}),
        ("rounds", {"attack": 99}),
        ("rounds", {"item1": "霊薬"}),
    ],
)
def test_a_player_cannot_change_a_sheet_that_has_been_played(world, master, player, game, answers):
    character = veteran(world, game)

    assert edit(player, character, **answers).sheet == character.sheet
    assert [row.subject_id for row in waiting_on([master.viewer])] == [character.pk]
    assert world.mismatches() == []


def test_a_new_character_does_not_start_with_more_than_ordinary_items(world, player):
    character = make(player, "pool", "アン", answers=BLADE | {"item2": "縄"})
    assert [item.name for item in character.sheet.items] == ["縄"]


@pytest.mark.parametrize(
    ("game", "answers"), [("pool", {}), ("rounds", {"row": "back"}), ("hero", {"card": "♦K"}), ("contest", {})]
)
def test_what_is_not_earned_needs_no_approval(world, master, player, game, answers):
    character = veteran(world, game)

    changed = edit(player, character, "アンナ", **answers)

    assert (changed.name, changed.sheet != character.sheet) == ("アンナ", bool(answers))
    assert not waiting_on([master.viewer]).exists()


def test_a_master_sees_what_would_change_and_approves_it(world, master, player):
    character = edit(player, veteran(world), **{name.replace("1", "2"): value for name, value in BLADE.items()})
    assert "Approve" not in page_of(player, character).html

    page = page_of(master, character)
    assert "妖刀" in next(each for each in page.root.all() if each["id"] == "sheet-change").text
    assert not page.form("approve").send().failure

    character.refresh_from_db()
    assert ([item.name for item in character.sheet.items], character.sheet.points) == (["縄", "妖刀"], 4)
    assert not waiting_on([master.viewer]).exists()
    notices.catch_up()
    assert "approved" in open_page(player.client, "/inbox/").root.text


@pytest.mark.parametrize("who", ["master", "player"])
def test_a_change_that_is_declined_or_withdrawn_leaves_the_sheet(world, player, who):
    before = veteran(world)

    page_of(getattr(world, who), edit(player, before, **BLADE)).form("decline").send()

    after = Character.objects.get(pk=before.pk)
    assert (after.sheet, after.proposal, world.mismatches()) == (before.sheet, None, [])


def test_a_master_approves_only_what_the_page_showed(world, master, player):
    character = edit(player, veteran(world), item2="小刀")
    form = page_of(master, character).form("approve")
    edit(player, character, item2_dice=5)

    assert form.send().status == 422
    assert len(Character.objects.get(pk=character.pk).sheet.items) == 1


def test_no_one_approves_their_own_or_seats_a_sheet_that_waits(world, master, master2, rival, refused):
    character = make(master2, "pool", "カイ", answers=BLADE)
    for person in (master2, rival):
        with refused("not_your_move"):
            characters.settle_sheet_change(person.call, character, approved=True)
    with refused("sheet_change_waits"):
        seating.take_seat(master2.call, Sitting(world, "pool", seated=False).table, character)


def test_the_page_shows_experience_points_and_levels_but_no_slot_numbers(world, player):
    shown = pairs(page_of(player, veteran(world)))

    assert shown["Experience points (経験点)"] == "4"
    assert shown["Experience (経験)"] == "登山 +2D10"
    assert not [label for label in shown if any(map(str.isdigit, label))]


@pytest.mark.parametrize(
    ("game", "answers", "line"),
    [
        ("rounds", {"skill1": "居合", "skill1_dice": 2}, "2D6+3"),
        ("contest", {"attribute_1": "調理", "level_1": 2}, "調理 2"),
    ],
)
def test_the_other_games_pages_number_no_slots_either(world, player, game, answers, line):
    shown = pairs(page_of(player, make(player, game, "アン", answers=answers)))

    assert line in " ".join(shown.values())
    assert not [label for label in shown if any(map(str.isdigit, label))]
