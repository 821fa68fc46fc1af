from unittest import mock

import pytest
from django.urls import reverse

from campaign import dice
from campaign.models import Roll
from campaign.writing import Caller, locked
from forum.editing import change_post
from forum.posts import post_comment
from forum.rolls import rotate_seed
from rules.dice.rolling import CountedDice
from rules.roll_log import verify
from rules.voyage.offers import Outcome, Tier
from tables.playing import write_at_table
from tests.forum.writers import again, board_thread, reads
from tests.tables.sitting import Sitting


def page(person, thread):
    return person.client.get(thread.get_absolute_url()).text


def roll_log(person, thread):
    return person.client.get(reverse("roll_log", args=[thread.pk])).json()


def test_a_command_rolls_once_however_often_the_post_is_sent(world, player, rival):
    thread = player.found().port_thread
    caller = Caller(player.member, nonce="mine")
    for _attempt in range(2):
        post_comment(caller, thread, "見張りに立つ。[[２Ｄ６＋１≧７ 見張り]]\n> [[1D100]]")

    roll = Roll.objects.get()
    assert (roll.nonce, [sides for sides, _face in roll.dice]) == ("mine", [6, 6])
    assert roll.text.replace(">", "&gt;") in page(rival, thread)
    assert world.mismatches() == []


def test_a_bad_command_is_refused_before_any_die_is_rolled(player, refused):
    thread = player.found().port_thread
    for text, code in (("[[1D6]] [[S2D6x 罠]]", "not_a_command"), ("[[1D6]]" * 21, "too_many_commands")):
        with refused(code):
            post_comment(player.call, thread, text)
    assert not Roll.objects.exists()


def test_faces_that_spoil_their_sum_stand_instead_of_being_tried_again(world, player):
    post_comment(player.call, player.found().port_thread, "[[6/(1D1-1)]]")
    assert list(Roll.objects.values_list("dice", "text")) == [([[1, 1]], "")]
    assert world.mismatches() == []


def test_a_secret_roll_stays_secret_even_when_the_seed_is_revealed(world, player, rival, master):
    thread = player.found().port_thread
    post_comment(player.call, thread, "[[S1D100 罠の感知]] と [[1D6]]")
    with locked(world.campaign_id) as turn:
        dice.reveal_seed(turn, thread.seed_chain)

    assert "罠の感知" in page(master, thread)
    assert "罠の感知" not in page(rival, thread)
    assert set(roll_log(rival, thread)["seeds"][0]["rolls"][0]) == {"number", "secret", "salt_commitment"}
    verdicts = [verify(roll_log(reader, thread)) for reader in (rival, master)]
    assert [(each.verified, each.sealed, each.faults) for each in verdicts] == [(1, 1, []), (2, 0, [])]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[[x50 200D10000]]" * 20, "too_many_dice_in_post"),
        ("[[x10 200D6]][secret][[S1D6]][/secret]", "too_many_dice_in_post"),
        ("[[1U10000[2]]]", "too_many_dice_in_post"),
        ("[[x100 1R100[<>7]]]", "too_many_dice_in_post"),
        (f"[[x100 choice[{'北' * 200},{'南' * 200}]]]" * 3, "rolls_too_long"),
    ],
    ids=["repeats", "in a secret", "explosions", "rerolls", "long choices"],
)
def test_a_post_with_too_many_dice_in_all_is_refused_before_any_is_rolled(player, refused, text, code):
    thread = board_thread(player)
    with mock.patch("campaign.dice.roll_now") as roll_now, refused(code):
        post_comment(player.call, thread, text)
    roll_now.assert_not_called()


def test_a_post_may_roll_up_to_the_limit(player):
    post_comment(player.call, board_thread(player), "[[x9 200D6]][[200D10000]]")
    assert sum(len(roll.dice) for roll in Roll.objects.all()) == 2000


def test_entries_outcomes_and_side_tables_have_the_same_limit(world, player, refused):
    heavy, table = "[[x6 200D6]]" * 2, Sitting(world, "pool").table
    player.sail()
    for write in (
        lambda: player.write(f"【上陸する】{heavy}"),
        lambda: player.is_offered(Tier(9, failure=Outcome(heavy))),
        lambda: write_at_table(player.call, table, heavy),
    ):
        with refused("too_many_dice_in_post"):
            write()


def test_a_post_from_before_the_limit_still_shows_verifies_and_can_be_edited(world, player, rival):
    thread = board_thread(player)
    with mock.patch("forum.markup.commands.POST_DICE", 10_000):
        post = post_comment(player.call, thread, "大雨 [[x15 200D6]]").post
    change_post(player.call, post, "大嵐 [[x15 200D6]]")
    assert again(post).body.startswith("大嵐")
    assert "#15" in reads(rival, "thread", thread)
    assert world.mismatches() == []


def test_reading_a_roll_does_not_roll_it_again(player, rival, master):
    thread = board_thread(player)
    post_comment(player.call, thread, "[[2D6>=2]] [[2D6>=13]] [[choice[成功,失敗]]]")
    rotate_seed(master.call, thread)
    reads(master, "rolls", thread)

    with mock.patch.object(CountedDice, "roll", side_effect=AssertionError):
        shown = rival.client.get(thread.get_absolute_url()).context["page"].posts[1].extras.rolls
        assert rival.client.get(reverse("rolls", args=[thread.pk])).context["verified"] == 3
    assert [(each.success, each.failure) for each in shown] == [(True, False), (False, True), (False, False)]


def test_a_post_whose_command_has_spaces_in_it_can_be_edited(player):
    post = post_comment(player.call, board_thread(player), "見張る [[2D6 + 3 >= 8]]").post
    change_post(player.call, post, "見回る [[2D6 + 3 >= 8]]")
    assert (again(post).body[:3], Roll.objects.count()) == ("見回る", 1)
