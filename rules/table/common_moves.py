"""The moves that side games share, so that each has one name and the same words at every table."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.i18n import gettext_noop
from rules.table.asks import Answers, Ask
from rules.table.chance import Run
from rules.table.game import Rule, S, State

Asks = Callable[[S, Any], Sequence[Ask]]
Perform = Callable[[S, Any, Answers, Run], None]


def close_scene(state: State, run: Run) -> None:
    """The game's news needs a sentence for `scene_ended`."""
    state.over = True
    run.tell("scene_ended")


def end_scene_rule(perform: Perform[S], *, asks: Asks[S] = lambda _state, _actor: [], rare: bool = False) -> Rule[S]:
    """`perform` settles what is still open, and calls `close_scene`."""
    message, words = gettext_noop("End the scene"), ("シーン終了", "end scene", "endscene")
    return Rule("end_scene", message, asks, perform, words, by_master=True, rare=rare)


def move_on_rule(asks: Asks[S], perform: Perform[S], help: str) -> Rule[S]:
    """The Master's way out of a wait. `help` says what those who are awaited are taken to have done."""
    message, words = gettext_noop("Stop waiting for answers"), ("進行", "move on", "moveon")
    return Rule("move_on", message, asks, perform, words, by_master=True, rare=True, house=True, help=help)


def standing_orders_rule(asks: Asks[S], perform: Perform[S]) -> Rule[S]:
    message, words = gettext_noop("Set standing reactions"), ("自動対応", "standing orders")
    return Rule("standing_orders", message, asks, perform, words, sealed=True, blind=True, rare=True, house=True)
