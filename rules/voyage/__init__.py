"""The fleet voyage game."""

from rules.voyage.odds import success_chance

__all__ = ["success_chance"]
