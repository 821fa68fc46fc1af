"""The side games: every package of `rules` that exports a `GAME`."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import rules
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.game import Game


@cache
def games() -> dict[str, Game[Any, Any]]:
    names = sorted(module.name for module in pkgutil.iter_modules(rules.__path__, "rules.") if module.ispkg)
    found = (getattr(importlib.import_module(name), "GAME", None) for name in names)
    return {game.key: game for game in found if game}


def game_named(key: str) -> Game[Any, Any]:
    if key not in games():
        raise Refusal("no_such_game", _("There is no such game."))
    return games()[key]
