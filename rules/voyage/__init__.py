"""The fleet voyage game."""
