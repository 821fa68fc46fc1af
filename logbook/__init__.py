"""Voyages, entries and their parser, actions, offers, damage and the review queue."""
