"""The one interface behind which every side game stands. `docs/side-tables.md` shows how to add one."""

from rules.table.asks import Answers, Ask, Choice, Flag, Number, One, Several, Text, card_choice
from rules.table.chance import Chance, News, Run
from rules.table.game import MASTER, Actor, Entrant, Game, Option, Rule, Seat, Stakes, State, Wait

__all__ = [
    "MASTER",
    "Actor",
    "Answers",
    "Ask",
    "Chance",
    "Choice",
    "Entrant",
    "Flag",
    "Game",
    "News",
    "Number",
    "One",
    "Option",
    "Rule",
    "Run",
    "Seat",
    "Several",
    "Stakes",
    "State",
    "Text",
    "Wait",
    "card_choice",
]
