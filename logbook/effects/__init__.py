"""Carrying effects out. Each file declares the rules of some kinds, and `applying` runs them."""

from logbook.effects import atlas, foes, items, marks, means, random_tables
from logbook.effects.applying import Occasion, apply_effects, checked_for

__all__ = ["Occasion", "apply_effects", "atlas", "checked_for", "foes", "items", "marks", "means", "random_tables"]
