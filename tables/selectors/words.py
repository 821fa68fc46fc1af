"""What a text would do at a table. The preview shows this, and the write does the same."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from forum.markup import blank_secrets
from forum.selectors.composing import Composition, compose
from rules import Refusal
from rules.table import Answers, Ask, Flag, One, Seat, Several
from rules.table.brackets import Declared, read_move
from rules.wording import listed
from tables.models import Table


def composed(table: Table, text: str) -> Composition:
    return compose(table.campaign_id, table.thread_id, text)


def read_words(table: Table, seat: Seat, text: str) -> tuple[Declared | None, Composition]:
    """The move that a text declares, if any, and the post as it will be shown. It rolls nothing."""
    game, words = table.game, composed(table, text)
    declared = read_move(game, table.state, seat, text) if table.state else None
    if declared is None:
        return None, words
    if read_move(game, table.state, seat, blank_secrets(text)) is None:
        message = _("A move cannot be made in a secret part. Put it outside; a sealed move hides its own bracket.")
        raise Refusal("move_in_secret", message)
    game.rehearse(table.state, seat, declared.option.rule.name, declared.option.actor, declared.answers)
    return declared, composed(table, declared.text)


def answers_in_words(asks: Sequence[Ask], answers: Answers) -> list[tuple[str, str]]:
    """Each ask that has an answer, by its label."""
    given = [(ask, answers.get(ask.name)) for ask in asks]
    return [(ask.label, _in_words(ask, answer)) for ask, answer in given if answer or type(answer) is int]


def _in_words(ask: Ask, answer: Any) -> str:
    if isinstance(ask, One | Several):
        labels = {choice.value: choice.label for choice in ask.choices}
        return listed([labels.get(each) or each for each in (answer if isinstance(answer, list) else [answer])])
    return _("Yes") if isinstance(ask, Flag) else str(answer)
