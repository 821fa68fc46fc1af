"""Card-round combat. `docs/games/rounds.md` has its rules."""

from rules.rounds.game import Rounds

GAME = Rounds()
