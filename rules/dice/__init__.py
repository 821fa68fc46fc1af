"""Dice: where faces come from, and the notation that players type."""

from rules.dice.command import close_up, roll_command, roll_recorded, size_of_command
from rules.dice.notations import plain_die
from rules.dice.rolling import Dice, RollResult, ScriptedDice, verdict_in

__all__ = [
    "Dice",
    "RollResult",
    "ScriptedDice",
    "close_up",
    "plain_die",
    "roll_command",
    "roll_recorded",
    "size_of_command",
    "verdict_in",
]
