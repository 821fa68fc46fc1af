"""Dice: where faces come from, and the notation that players type."""

from rules.dice.source import Dice, ScriptedDice

__all__ = ["Dice", "ScriptedDice"]
