"""Dice: where faces come from, and the notation that players type."""

from rules.dice.command import close_up, roll_command, roll_recorded, size_of_command
from rules.dice.result import RollResult, verdict_in
from rules.dice.source import Dice, ScriptedDice
from rules.dice.sums import plain_die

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
