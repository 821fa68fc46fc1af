"""What is asked of someone before a move is made: whether their page is fresh, and whether they mean it."""

from django.utils.translation import gettext as _

from campaign.questions import Question
from rules import Refusal
from rules.stored import copied
from rules.table import Actor, Answers, Option, Run
from rules.table.asks import checked_answers
from rules.table.chance import rehearsal
from rules.table.freshness import is_fresh
from tables.models import Table


def require_fresh(table: Table, seen: int | None, move: str, actor: Actor) -> None:
    if not is_fresh(table.state, table.version, seen, move, actor):
        message = _("The table has moved on since this page was drawn. Read what is new, then send it again.")
        raise Refusal("moved_on", message)


def question_before(table: Table, option: Option, answers: Answers, seen: int | None) -> Question | None:
    """What a page shows before a move that spends, destroys or cuts something short. It refuses as the move would."""
    rule = option.rule
    if rule.stakes is None:
        return None
    require_fresh(table, seen, rule.name, option.actor)
    checked = checked_answers(option.asks, answers)
    with rehearsal() as chance:
        rule.perform(copied(table.state), option.actor, checked, Run(chance))
    stakes = rule.stakes(table.state, option.actor, checked)
    return Question(rule.label, rule.label, stakes.lines, stakes.total, stakes.warning) if stakes else None
