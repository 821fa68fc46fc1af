import json
import lzma
from importlib import import_module
from pathlib import Path

import pytest

from campaign.moved import MOVED
from tests.released.names import broken_names

KEPT = sorted(Path(__file__).parent.glob("*/names.json.xz"))


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.parent.name)
def test_every_public_module_name_and_argument_of_a_release_is_still_there(kept):
    released = json.loads(lzma.decompress(kept.read_bytes()))
    assert released["rules.dice"]["roll_command"][0] == ["text", "dice"]
    assert list(broken_names(released)) == []


def test_each_way_to_break_a_name_is_noticed():
    assert KEPT
    released = {
        "rules.lost": {},
        "rules.dice": {"lost": None, "ScriptedDice.lost": None, "roll_command": [["dice", "text"], ["quietly="]]},
        "rules.voyage": {"success_chance": [["submitted", "target="], []]},
    }
    assert list(broken_names(released)) == [
        "rules.lost is gone",
        "rules.dice.lost is gone",
        "rules.dice.ScriptedDice.lost is gone",
        "rules.dice.roll_command: dice has moved",
        "rules.dice.roll_command: text has moved",
        "rules.dice.roll_command: quietly is gone",
        "rules.voyage.success_chance: target is now required",
    ]


def test_an_old_path_gives_the_module_itself_so_that_nothing_is_registered_twice():
    assert {old: import_module(old).__name__ for old in MOVED} == MOVED
