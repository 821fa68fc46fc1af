import pytest

from campaign.models import Roll
from rules.dice.fair import FairDice
from rules.roll_log import follows_from


def test_a_spaced_sum_in_a_post_is_rolled_whole_and_verifies(world, player):
    player.sail()
    event = player.write("見張りを立てる。[[2D6 + 3 >= 8 夜番]]")
    roll = Roll.objects.get(event=event)
    total = sum(face for _sides, face in roll.dice) + 3
    assert roll.command == "2D6+3>=8 夜番"
    assert roll.text.endswith(f"＞ {total} ＞ {'成功' if total >= 8 else '失敗'}")
    assert world.mismatches() == []


@pytest.mark.parametrize("command", ["2D6 + 3 >= 8", "2D6 ✕ 2", "2D6 x 2", "2D6 > = 8"])
def test_a_roll_that_was_stored_with_its_spaces_still_verifies_as_the_bare_dice_that_were_rolled(command):
    dice = FairDice("seed", 1, "nonce")
    first, second = dice.roll(6), dice.roll(6)
    text = f"(2D6) ＞ {first + second}[{first},{second}] ＞ {first + second}"
    stored = {"number": 1, "nonce": "nonce", "command": command, "dice": dice.rolled, "text": text}
    assert follows_from("seed", stored)
