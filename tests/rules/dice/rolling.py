import pytest

from rules import Refusal
from rules.dice import ScriptedDice, roll_command


class SameFace:
    """Dice that always show one face, or their highest if they lack it, and remember their sides."""

    def __init__(self, face=1):
        self.face = face
        self.sides = []

    def roll(self, sides):
        self.sides.append(sides)
        return min(self.face, sides)


def roll(command, *faces):
    """The result, when the command uses exactly these faces."""
    unused = iter(faces)
    result = roll_command(command, ScriptedDice(unused))
    assert list(unused) == []
    return result


def refusal(command, dice=None):
    """With no dice given, the refusal must come before the first die."""
    with pytest.raises(Refusal) as caught:
        roll_command(command, dice or ScriptedDice([]))
    return caught.value
