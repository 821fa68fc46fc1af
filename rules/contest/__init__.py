"""Ability cards: a card in the ability's suit, plus an attribute. `docs/games/contest.md` has the rules."""

from rules.contest.game import Contest

GAME = Contest()
