"""Small parts from which a game's moves are built."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from rules.i18n import Term
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.asks import Answers, Choice, Text
from rules.table.chance import Run
from rules.table.game import Rule, S

SENTENCE_CHARACTERS = 200


def need(holds: object, code: str, message: str, /, **details: Any) -> None:
    if not holds:
        raise Refusal(code, message, **details)


def term_choices(*terms: Term) -> list[Choice]:
    return [Choice(term.value, term.label) for term in terms]


def with_level(name: str, level: int) -> tuple[str, ...]:
    """The `names` of a choice that people write together with its level, as in 調理2."""
    return (f"{name} {level}",)


def term_names(term: Term, level: int) -> tuple[str, ...]:
    """A term's `names` in either language, with and without its level."""
    names = halves(term.label)
    return (*names, *(each for name in names for each in with_level(name, level)))


def halves(label: str) -> list[str]:
    """`All out (全力行動)` answers to either half."""
    name, _space, gloss = label.partition(" (")
    return [name, gloss.removesuffix(")")] if gloss else [name]


def sentence(name: str, label: str, *, required: bool = True) -> Text:
    return Text(name=name, label=label, required=required, longest=SENTENCE_CHARACTERS)


def reason() -> Text:
    return sentence("reason", _("Reason"))


@cache
def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    return f"{chance * 100 if chance.denominator == 1 else min(max(round(chance * 100), 1), 99)}%"


def followed_by(advance: Callable[[S, Run], None], rule: Rule[S]) -> Rule[S]:
    """The same move, after which the game plays on until it needs somebody."""

    def perform(state: S, actor: Any, answers: Answers, run: Run) -> None:
        rule.perform(state, actor, answers, run)
        advance(state, run)

    return replace(rule, perform=perform)


def with_labels(data: Mapping[str, Any], terms: Mapping[str, type[Term]]) -> dict[str, Any]:
    """News stores a term by its value; `terms` says which keys hold one."""
    return {key: terms[key](value).short if key in terms else value for key, value in data.items()}
