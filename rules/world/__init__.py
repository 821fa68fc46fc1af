"""What the fleets sail into: places, marks, effects and foes. All of it is house design, and none is in the book."""
