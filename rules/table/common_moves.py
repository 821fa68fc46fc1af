"""The moves that side games share, so that each has one name and the same words at every table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table.asks import Answers, Ask
from rules.table.chance import Run
from rules.table.game import Rule, S, Stakes, State

Asks = Callable[[S, Any], Sequence[Ask]]
Perform = Callable[[S, Any, Answers, Run], None]
AtStake = Callable[[S, Any, Answers], Stakes]


def close_scene(state: State, run: Run) -> None:
    """The game's news needs a sentence for `scene_ended`."""
    state.over = True
    run.tell("scene_ended")


def end_scene_rule(
    perform: Perform[S],
    *,
    asks: Asks[S] = lambda _state, _actor: [],
    stakes: AtStake[S] = lambda _state, _actor, _answers: Stakes(),
    rare: bool = False,
) -> Rule[S]:
    """`perform` settles what is still open, which `stakes` lists, and calls `close_scene`."""

    def final(state: S, actor: Any, answers: Answers) -> Stakes:
        return replace(stakes(state, actor, answers), warning=_("A table that is closed never opens again."))

    message, words = gettext_noop("End the scene"), ("シーン終了", "end scene", "endscene")
    return Rule("end_scene", message, asks, perform, words, by_master=True, stakes=final, rare=rare)


def move_on_rule(asks: Asks[S], perform: Perform[S], help: str, stakes: AtStake[S]) -> Rule[S]:
    """The Master's way out of a wait. `stakes` lists who is awaited, and `help` says what they are taken to do."""

    def explained(state: S, actor: Any, answers: Answers) -> Stakes:
        return replace(stakes(state, actor, answers), warning=_(help))

    message, words = gettext_noop("Stop waiting for answers"), ("進行", "move on", "moveon")
    return Rule(
        "move_on", message, asks, perform, words, by_master=True, stakes=explained, rare=True, house=True, help=help
    )


def using_up(item: str, answers: Answers) -> Stakes | None:
    """For a move that uses an item, and has the flag `keep`."""
    return None if answers["keep"] else Stakes([(item, _("Used up for good"))])


def standing_orders_rule(asks: Asks[S], perform: Perform[S]) -> Rule[S]:
    message, words = gettext_noop("Set standing reactions"), ("自動対応", "standing orders")
    return Rule("standing_orders", message, asks, perform, words, sealed=True, blind=True, rare=True, house=True)
