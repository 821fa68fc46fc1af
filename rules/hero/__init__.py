"""Character cards: a game of one deck, in which the higher card wins. `docs/games/hero.md` has the rules."""

from rules.hero.game import Hero

GAME = Hero()
