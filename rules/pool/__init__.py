"""The game of ten-sided dice. `docs/games/pool.md` has its rules."""

from rules.pool.game import Pool

GAME = Pool()
