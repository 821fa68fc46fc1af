"""Playing at a table: by a move's own form, or by a bracket in a post."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Event, Waiting
from campaign.writing import Turn, write
from forum.markup import blank_secrets
from forum.selectors.composing import Composition
from forum.services.posts import audience_of
from rules import Refusal
from rules.table import MASTER, Actor, Answers, News, One, Option, Seat, Several, State
from rules.table.asks import checked_answers
from rules.table.brackets import is_secret, require_no_card_named
from rules.table.freshness import fresh_after
from rules.table.leaks import require_no_secret_named
from rules.typed import required_text
from tables import events
from tables.models import Table, TablePhase
from tables.selectors.asking import require_fresh
from tables.selectors.tables import players_at, seats_of, suits_a_stand_in, without_hand
from tables.selectors.words import composed, read_words
from tables.services.progress import TableDice, require_phase, require_running, store, tell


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
    seats = _require_seats(turn, table)
    game = table.game
    rule = game.rule_named(move)
    # First, because why another move is illegal could tell of the hand.
    if not suits_a_stand_in(rule):
        turn.require_in_person()
    turn.allow_stand_in(parties=players_at(table).values())
    seat = seats[-1] if rule.by_master or actor in game.characters(table.state, seats[-1]) else seats[0]
    if seat == MASTER:
        require_running(turn, table)
    mine = list(game.characters(table.state, seat))
    actor = None if rule.by_master else mine[0] if actor is None and len(mine) == 1 else actor
    require_fresh(table, seen, move, actor)
    option = game.option(table.state, seat, move, actor)
    words = composed(table, text, by_master=MASTER in seats)
    if turn.stand_in:
        answers = _with_blind_cards(turn, table, seat, option, answers)
    elif is_secret(option, answers):
        checked = checked_answers(option.asks, answers)
        require_no_card_named(text, checked)
        require_no_secret_named(rule, checked, blank_secrets(text))
    return _play(turn, table, seat, option, answers, words)


@write
def write_at_table(turn: Turn, table: Table, text: str, *, as_master: bool = False, seen: int | None = None) -> Event:
    """Tell the story. A bracket that names a move makes it. `as_master` is for one who has two seats."""
    turn.require_in_person()
    require_phase(table, TablePhase.GATHERING, TablePhase.PLAY)
    seat, declared, words = read_words(table, _require_seats(turn, table), required_text(text), as_master=as_master)
    if seat == MASTER:
        require_running(turn, table)
    if declared:
        require_fresh(table, seen, declared.option.rule.name, declared.option.actor)
        return _play(turn, table, seat, declared.option, declared.answers, words)
    names = list(table.places.filter(seat=seat).values_list("character__name", flat=True))
    voice = names[0] if seat != MASTER and len(names) == 1 else ""
    audience = audience_of(turn, table.thread, turn.actor, words.only_readers) if words.only_readers else None
    return tell(turn, table, events.SPOKE, words, voice=voice, audience=audience)


def _play(turn: Turn, table: Table, seat: Seat, option: Option, answers: Answers, words: Composition) -> Event:
    """Nothing here may refuse once the game has used the dice: that would be a second try."""
    game, rule = table.game, option.rule
    state, news = game.apply(table.state, seat, rule.name, option.actor, answers, TableDice(turn, table))
    voice = game.characters(table.state, seat).get(option.actor or "", "")
    event = tell(turn, table, events.MOVED, words, voice=voice, news=news, move=None if rule.sealed else rule.name)
    state.fresh_since = fresh_after(game, table.state, state, option.actor, table.version)
    table.version += not rule.sealed or _moves_the_scene_on(table, state, news)
    # One who has moved and is awaited again has not kept the table waiting.
    Waiting.objects.filter(topic=table.topic, owed_by=None if seat == MASTER else turn.actor).update(
        since=timezone.now()
    )
    store(turn, table, state)
    return event


def _moves_the_scene_on(table: Table, after: State, news: Sequence[News]) -> bool:
    """Those who seal at the same time must not make each other's pages stale. This goes only by what all can see."""
    asks_anew = table.game.awaited(after).items() - table.game.awaited(table.state).items()
    return bool(asks_anew) or any(each.cards or each.dice for each in news)


def _with_blind_cards(turn: Turn, table: Table, seat: Seat, option: Option, answers: Answers) -> Answers:
    """A stand-in names no card. The fewest that the move needs are picked by a secret shuffle."""
    given = checked_answers(without_hand(option).asks, answers)
    table.game.rehearse(table.state, seat, option.rule.name, option.actor, given | _fewest_cards(option, range))
    return given | _fewest_cards(option, TableDice(turn, table).order)


def _fewest_cards(option: Option, order: Callable[[int], Sequence[int]]) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for ask in option.asks:
        if isinstance(ask, One) and ask.from_hand and ask.required:
            answers[ask.name] = ask.choices[order(len(ask.choices))[0]].value
        elif isinstance(ask, Several) and ask.from_hand and ask.least:
            answers[ask.name] = [ask.choices[index].value for index in order(len(ask.choices))[: ask.least]]
    return answers


def _require_seats(turn: Turn, table: Table) -> list[Seat]:
    seats = seats_of(turn.actor, table)
    if not seats:
        raise Refusal("not_seated", _("Take a seat first. Onlookers can comment."))
    return seats
