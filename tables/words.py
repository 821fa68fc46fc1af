"""Reading a text at a table, and the checks and questions before a move. Previews and writes both use these."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from forum.composing import Composition, compose
from forum.markup import blank_secrets
from rules import Refusal
from rules.i18n import listed
from rules.table import MASTER, Actor, Answers, Ask, Flag, One, Option, Run, Seat, Several
from rules.table.asks import checked_answers
from rules.table.brackets import Declared, read_move
from rules.table.freshness import is_fresh
from rules.table.game import rehearsal
from rules.table.leaks import require_no_near_miss, require_no_secret_named
from tables.models import Table
from web.forms import Question


class TableReading(NamedTuple):
    seat: Seat
    declared: Declared | None
    words: Composition


def compose_plain_words(table: Table, text: str, *, by_master: bool) -> Composition:
    """Compose words that declare no move. `by_master` is true if any seat of the writer's is the Master's."""
    words = compose(table.campaign_id, table.thread_id, text)
    require_no_near_miss(table.game, blank_secrets(text), by_master=by_master)
    return words


def read_words(table: Table, seats: Sequence[Seat], text: str, *, as_master: bool) -> TableReading:
    """Return the move that a text declares, if any, and the post as it will be shown. It rolls nothing.

    `seats` are the writer's. `as_master` is for one who has two.
    """
    game, seat, by_master = table.game, seats[-1 if as_master else 0], MASTER in seats
    names = list(table.places.values_list("character__name", flat=True))
    public = blank_secrets(text)
    declared = read_move(game, table.state, seat, text, names) if table.state else None
    if declared is None:
        return TableReading(seat, None, compose_plain_words(table, text, by_master=by_master))
    if read_move(game, table.state, seat, public, names) is None:
        message = _("A move cannot be made in a secret part. Put it outside; a sealed move hides its own bracket.")
        raise Refusal("move_in_secret", message)
    option = declared.option
    game.rehearse(table.state, seat, option.rule.name, option.actor, declared.answers)
    beside = blank_secrets(declared.beside)
    require_no_near_miss(game, beside, by_master=by_master)
    require_no_secret_named(option.rule, checked_answers(option.asks, declared.answers), beside)
    return TableReading(seat, declared, compose(table.campaign_id, table.thread_id, declared.text))


def answers_in_words(asks: Sequence[Ask], answers: Answers) -> list[tuple[str, str]]:
    """Return the label and the answer, in words, of each ask that was answered."""
    given = [(ask, answers.get(ask.name)) for ask in asks]
    return [(ask.label, _in_words(ask, answer)) for ask, answer in given if answer or type(answer) is int]


def _in_words(ask: Ask, answer: Any) -> str:
    if isinstance(ask, One | Several):
        labels = {choice.value: choice.label for choice in ask.choices}
        return listed([labels.get(each) or each for each in (answer if isinstance(answer, list) else [answer])])
    return _("Yes") if isinstance(ask, Flag) else str(answer)


def require_fresh(table: Table, seen: int | None, move: str, actor: Actor) -> None:
    if not is_fresh(table.state, table.version, seen, move, actor):
        message = _("The table has moved on since this page was drawn. Read what is new, then send it again.")
        raise Refusal("moved_on", message)


def question_before(table: Table, option: Option, answers: Answers, seen: int | None) -> Question | None:
    """Return what to ask before a move that spends, destroys or ends something. It refuses as the move would."""
    rule = option.rule
    if rule.stakes is None:
        return None
    require_fresh(table, seen, rule.name, option.actor)
    checked = checked_answers(option.asks, answers)
    with rehearsal() as chance:
        rule.perform(deepcopy(table.state), option.actor, checked, Run(chance))
    stakes = rule.stakes(table.state, option.actor, checked)
    return Question(rule.label, rule.label, stakes.lines, stakes.total, stakes.warning) if stakes else None
