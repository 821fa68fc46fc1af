"""Playing at a table: by a move's own form, or by a bracket in a post."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn, write
from forum.markup import blank_secrets
from forum.selectors.composing import compose
from rules import Refusal
from rules.table import MASTER, Actor, Answers, Chance, One, Option, Seat, Several
from rules.table.brackets import Declared, read_move, require_no_card_named
from rules.typed import required_text
from tables import events
from tables.models import Table, TablePhase
from tables.selectors.tables import seats_of
from tables.services.progress import TableDice, require_phase, store, tell


@write
def make_move(
    turn: Turn,
    table: Table,
    move: str,
    answers: Answers,
    *,
    actor: Actor = None,
    text: str = "",
    seen: int | None = None,
) -> Event:
    """`actor` is the key of the character who moves. It may be left out by one who plays a single character."""
    require_phase(table, TablePhase.PLAY)
    _require_fresh(table, seen)
    seats = _require_seats(turn, table)
    by_master = any(rule.name == move and rule.by_master for rule in table.game.rules)
    seat = seats[-1] if by_master or actor in table.game.characters(table.state, seats[-1]) else seats[0]
    mine = list(table.game.characters(table.state, seat))
    option = table.game.option(table.state, seat, move, mine[0] if actor is None and len(mine) == 1 else actor)
    if option.rule.sealed:
        require_no_card_named(blank_secrets(text), answers)
    return _play(turn, table, seat, option, answers, text)


@write
def write_at_table(turn: Turn, table: Table, text: str, *, as_master: bool = False, seen: int | None = None) -> Event:
    """Tell the story. A bracket that names a move makes it. `as_master` is for one who has two seats."""
    require_phase(table, TablePhase.GATHERING, TablePhase.PLAY)
    seat = _require_seats(turn, table)[-1 if as_master else 0]
    declared = declared_in(table, seat, required_text(text))
    if declared is None:
        turn.as_master = seat == MASTER
        names = [place.character.name for place in table.places.filter(seat=seat).select_related("character")]
        return tell(turn, table, events.SPOKE, text, voice=names[0] if seat != MASTER and len(names) == 1 else "")
    _require_fresh(table, seen)
    return _play(turn, table, seat, declared.option, declared.answers, declared.text)


def declared_in(table: Table, seat: Seat, text: str) -> Declared | None:
    return read_move(table.game, table.state, seat, text) if table.state else None


def _play(turn: Turn, table: Table, seat: Seat, option: Option, answers: Answers, text: str) -> Event:
    # Bad words are refused now, because a refusal after the dice would be a second try.
    words = compose(table.campaign_id, table.thread_id, text)
    game, rule = table.game, option.rule
    state, news = game.apply(table.state, seat, rule.name, option.actor, answers, TableDice(turn, table))
    turn.as_master = turn.as_master or seat == MASTER
    voice = game.characters(table.state, seat).get(option.actor or "", "")
    event = tell(turn, table, events.MOVED, words, voice=voice, news=news, move=rule.name)
    # Those who seal at the same time must not make each other's pages stale.
    table.version += not rule.sealed or any(each.cards or each.dice for each in news)
    store(turn, table, state)
    return event


def _blind_answers(option: Option, chance: Chance) -> dict[str, Any]:
    """The fewest cards that the move needs, picked by a secret shuffle."""
    answers: dict[str, Any] = {}
    for ask in option.asks:
        if isinstance(ask, One | Several) and ask.from_hand and ask.choices:
            values = [ask.choices[index].value for index in chance.order(len(ask.choices))]
            answers[ask.name] = values[0] if isinstance(ask, One) else values[: ask.least]
    return answers


def _require_seats(turn: Turn, table: Table) -> list[Seat]:
    seats = seats_of(turn.actor, table)
    if not seats:
        raise Refusal("not_seated", _("Take a seat first. Onlookers can comment."))
    return seats


def _require_fresh(table: Table, seen: int | None) -> None:
    if seen not in (None, table.version):
        message = _("The table has moved on since this page was drawn. Read what is new, then send it again.")
        raise Refusal("moved_on", message)
