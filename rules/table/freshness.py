"""Which moves a page may still send after the table has moved on.

Several people are often asked at once. One's answer must not spoil the others' open pages, but an answer must never be
taken for that of another question. So a move stays fresh for as long as its actor is asked nothing new, and each of its
choices means what it did.
"""

from typing import Any

from rules.table.asks import Ask, One, Several
from rules.table.game import MASTER, Actor, Game, Option, State, Wait


def fresh_after(game: Game[Any, Any], before: State, after: State, mover: Actor, version: int) -> dict[str, int]:
    """Return the `fresh_since` of the state `after` a move, given that `before` was the state at `version`."""
    fresh = {}
    for seat, wait in game.awaited(after).items():
        actors: list[Actor] = [*game.characters(before, seat), *[None] * (seat == MASTER)]
        steady = [actor for actor in actors if actor != mover and _is_asked_nothing_new(game, before, after, actor)]
        if not steady:
            continue
        earlier = {_key(each.rule.name, each.actor): each for each in game.moves(before, seat)}
        answers = wait.answers if isinstance(wait, Wait) else ()
        for option in game.moves(after, seat):
            key = _key(option.rule.name, option.actor)
            is_answer = option.rule.name in answers or (option.actor is not None and not option.rule.rare)
            if option.actor in steady and is_answer and key in earlier and _means_the_same(earlier[key], option):
                fresh[key] = before.fresh_since.get(key, version)
    return fresh


def is_fresh(state: State, version: int, seen: int | None, move: str, actor: Actor) -> bool:
    """Whether a page that was drawn at version `seen` may send this move now."""
    return seen is None or state.fresh_since.get(_key(move, actor), version) <= seen <= version


def _key(move: str, actor: Actor) -> str:
    return f"{move}:{actor or ''}"


def _is_asked_nothing_new(game: Game[Any, Any], before: State, after: State, actor: Actor) -> bool:
    asked = game.asked_of(after, actor)
    return bool(asked) and asked <= game.asked_of(before, actor)


def _means_the_same(before: Option, after: Option) -> bool:
    same_asks = [ask.name for ask in before.asks] == [ask.name for ask in after.asks]
    return same_asks and all(map(_takes_the_same_answers, before.asks, after.asks))


def _takes_the_same_answers(before: Ask, after: Ask) -> bool:
    """Whether every answer, a blank one included, still means what it did. Other choices may come or go."""
    if getattr(before, "default", None) != getattr(after, "default", None):
        return False
    if not (isinstance(before, One | Several) and isinstance(after, One | Several)):
        return True
    old, new = ({choice.value: choice.label for choice in ask.choices} for ask in (before, after))
    lost_its_only_choice = len(old) == 1 and not old.keys() <= new.keys()
    return not lost_its_only_choice and all(new.get(value, label) == label for value, label in old.items())
