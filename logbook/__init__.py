"""Voyages, entries and their parser, actions, offers, damage and the review queue."""

from campaign import moved  # noqa: F401 - it keeps old import paths working
