"""What the table's page shows beside its thread: the board, whose move it is, and the viewer's own moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.models import Member
from campaign.selectors.absence import is_absent
from campaign.selectors.waiting import waiting_in
from rules.table import MASTER, Actor, Option, Seat, Wait
from tables.forms.moves import ComposerForm, MoveForm
from tables.forms.seating import StartForm
from tables.models import Table, TablePhase
from tables.selectors.characters import free_characters
from tables.selectors.tables import moves_of_seat, places_at, seats_of, view_of

# In an address, the Master in person.
IN_PERSON = "master"


@dataclass(frozen=True)
class Mover:
    """One of those for whom the viewer moves. The page shows the moves of one at a time."""

    actor: Actor
    name: str
    # 0 when no one waits for them.
    urgency: int
    options: list[Option]
    seat: Seat = MASTER

    @property
    def key(self) -> str:
        return self.actor or IN_PERSON


def panel(viewer: Member, table: Table, chosen: str = "", sent: Form | None = None) -> dict[str, Any]:
    """`chosen` is the key of the mover to show; `sent` is a form that was refused or previewed."""
    seats = seats_of(viewer, table)
    runs, is_open = MASTER in seats, table.phase is not TablePhase.CLOSED
    places = list(places_at(table))
    movers = _movers(viewer, table, seats)
    by_key = {each.key: each for each in movers}
    chosen = (sent.actor or IN_PERSON) if isinstance(sent, MoveForm) else chosen
    mover = by_key.get(chosen) or max(movers, key=lambda each: each.urgency, default=None)
    forms = [_form(table, option, sent) for option in (mover.options if mover else ())]
    answers = _answers(table, mover)
    composer = sent if isinstance(sent, ComposerForm) else ComposerForm(None, table, viewer, seats)
    start = sent if isinstance(sent, StartForm) else StartForm(auto_id="start-%s")
    writes, starts = bool(seats) and is_open and viewer.in_person, runs and table.phase is TablePhase.GATHERING
    may_join = is_open and viewer.in_person
    eyes: Sequence[Seat | None] = seats if seats and is_open else [None]
    views = [view_of(viewer, table, seat) for seat in eyes] if table.state else []
    return {
        "table": table,
        "board": f"tables/{table.game_key}/board.html",
        "views": views,
        "places": places,
        "seats": seats,
        "runs": runs,
        "awaited": _awaited(viewer, table, seats, {place.seat: place.character.player for place in places}),
        "movers": movers,
        "mover": mover,
        "chosen": chosen if chosen in by_key else "",
        "answers": [form for form, _is_rare in forms if form.move in answers],
        "moves": [form for form, is_rare in forms if not is_rare and form.move not in answers],
        "rare_moves": [form for form, is_rare in forms if is_rare and form.move not in answers],
        "composer": composer if writes else None,
        "start_form": start if starts else None,
        "may_join": may_join,
        "free": free_characters(viewer, table, as_master=runs) if may_join else [],
        "homeless": sent.typed if sent and sent not in [*dict(forms), *[composer] * writes, *[start] * starts] else [],
    }


def _movers(viewer: Member, table: Table, seats: list[Seat]) -> list[Mover]:
    if table.phase is not TablePhase.PLAY:
        return []
    game, movers = table.game, []
    urgency: dict[Actor, int] = {key: rank for rank, key in enumerate(game.awaited_characters(table.state), 1)}
    for seat in seats:
        options = moves_of_seat(viewer, table, seat)
        names: dict[Actor, str] = {None: _("Master")} if seat == MASTER else {}
        for actor, name in [*names.items(), *game.characters(table.state, seat).items()]:
            if own := [option for option in options if option.actor == actor]:
                movers.append(Mover(actor, name, urgency.get(actor, 0), own, seat))
    return movers


def _answers(table: Table, mover: Mover | None) -> tuple[str, ...]:
    """The moves that the table waits for from this mover. Of a seat's characters, it may wait for only some."""
    if mover is None or not (mover.urgency or mover.actor is None):
        return ()
    wait = table.game.awaited(table.state).get(mover.seat)
    return wait.answers if isinstance(wait, Wait) else ()


def _form(table: Table, option: Option, sent: Form | None) -> tuple[MoveForm, bool]:
    if isinstance(sent, MoveForm) and (sent.move, sent.actor) == (option.rule.name, option.actor):
        return sent, False
    return MoveForm(None, table, option.rule.name, option.actor, option), option.rule.rare


def _awaited(
    viewer: Member, table: Table, seats: list[Seat], players: dict[Seat, Member | None]
) -> list[dict[str, Any]]:
    if table.phase is not TablePhase.PLAY:
        return []
    rows = {row.owed_by: row for row in waiting_in(viewer, table.topic)}
    awaited = []
    for seat, what in sorted(table.game.awaited(table.state).items(), key=lambda each: each[0] not in seats):
        player = players.get(seat)
        stand_in = MASTER in seats and seat not in seats and player is not None and is_absent(player)
        awaited.append({"row": rows.get(player), "what": _(what), "mine": seat in seats, "stand_in": stand_in})
    return awaited
