"""`verify` reads files from strangers, so it names what is wrong with one before it rolls anything."""

import json

import pytest
from django.core.management import CommandError, call_command

from rules.dice.fair import FairDice, commitment_to
from rules.roll_log import FORMAT, VERSION, text_of, verify

SEED, NONCE = "5" * 64, "n" * 64


def log(seed_has=(), **roll_has):
    dice = FairDice(SEED, 1, NONCE)
    roll = {"number": 1, "nonce": NONCE, "command": "2D6", "text": text_of("2D6", dice), "dice": dice.rolled}
    seed = {"seed": SEED, "commitment": commitment_to(SEED), "roll_count": 1, "rolls": [roll | roll_has]}
    return {"format": FORMAT, "version": VERSION, "seeds": [seed | dict(seed_has)]}


def test_the_longest_nonce_is_verified():
    assert verify(log()).verified == 1


@pytest.mark.parametrize(
    ("damaged", "key"),
    [
        (log(nonce="n" * 65), "nonce"),
        (log(salt="s" * 65), "salt"),
        (log({"seed": "5" * 65}), "seed"),
        (log(command=["2D6"]), "command"),
        (log(text=None), "text"),
        (log(number="1"), "number"),
        (log({"roll_count": None}), "roll_count"),
        (log() | {"version": "1"}, "version"),
        (log() | {"seeds": {}}, "seeds"),
    ],
)
def test_a_part_that_is_too_long_or_of_the_wrong_kind_is_named(refused, damaged, key):
    with refused("damaged_roll_log") as caught:
        verify(damaged)
    assert key in caught.value.details["cause"]


def test_only_true_marks_a_roll_as_secret_and_so_unchecked():
    assert [len(verify(log(secret=mark, text="forged")).faults) for mark in (True, "false")] == [0, 1]


def test_true_is_not_roll_number_one():
    assert verify(log(number=True)).faults


def test_a_file_of_fifty_megabytes_is_verified_and_a_larger_one_is_not_read(tmp_path, capsys):
    file = tmp_path / "rolls.json"
    file.write_text(json.dumps(log()).ljust(50 * 2**20))
    call_command("verify", file)
    assert "Rolls verified: 1." in capsys.readouterr().out

    with file.open("ab") as growing:
        growing.truncate(2**32)
    with pytest.raises(CommandError, match="larger than 50 MB"):
        call_command("verify", file)
    file.unlink()
