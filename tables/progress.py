"""What every write at a table shares: its dice, its line in the thread, and storing what came of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign import dice
from campaign.kinds import Drawn, EventData, EventKind, Undo
from campaign.models import Audience, Event, Waiting
from campaign.waiting import claimed_refusal, claims_against
from campaign.writing import Turn, set_waiting
from forum.composing import Composition
from forum.publishing import publish
from rules import Refusal
from rules.cards import Deck
from rules.stored import restore
from rules.table import MASTER, News, State
from rules.table.game import Run
from rules.table.games import game_named
from tables.models import Table, TablePhase
from tables.state import owed_at, players_at, seats_of


def news_with_sentences(data: EventData) -> list[tuple[News, str]]:
    """Return each piece of an event's news, with its sentence."""
    news = [restore(News, each) for each in data["news"]]
    return [(each, game_named(data["game"]).describe(each)) for each in news]


ROLLED = EventKind("table.rolled", gettext_noop("Dice were rolled or cards shuffled."), undo=Undo.STANDS)
CLOSED = EventKind(
    "table.closed", gettext_noop("The table is closed."), "cards/closed.html", undo=Undo.STANDS, drawn=Drawn.QUIET
)


@dataclass
class TableDice:
    """The fair dice, as a game's `Chance`. They log their own event, since the move's event needs their result."""

    turn: Turn
    table: Table
    _event: Event | None = field(default=None, init=False)

    def roll(self, count: int, sides: int) -> list[int]:
        roll = dice.roll_now(self.turn, self.table.thread.seed_chain, self._cause(), "table", f"{count}B{sides}")
        return [face for _sides, face in roll.dice]

    def order(self, count: int) -> list[int]:
        seed_chain, command = self.table.thread.seed_chain, f"shuffle {count}"
        roll = dice.roll_now(self.turn, seed_chain, self._cause(), "shuffle", command, self.table.shuffles)
        return [int(index) for index in roll.text.split(",")]

    def _cause(self) -> Event:
        self._event = self._event or self.turn.record(ROLLED, table_id=self.table.pk)
        return self._event


def require_table_master(turn: Turn, table: Table) -> None:
    """Refuse anyone who does not hold the table's Master's seat, and mark the write as a Master's."""
    if MASTER not in seats_of(turn.actor, table):
        raise Refusal("not_your_move", _("That is for a Master who does not play at this table."))
    # Every write checks the claims when it ends. That is too late here, because the dice would have been rolled.
    if claimed := claims_against(turn.actor).filter(topic=table.topic).first():
        raise claimed_refusal(claimed)
    turn.as_master = True


def require_phase(table: Table, *phases: TablePhase) -> None:
    if table.phase not in phases:
        raise Refusal("move_not_allowed", _("That is not possible now (%(phase)s)."), phase=table.phase.label)


def log_table(
    turn: Turn,
    table: Table,
    kind: EventKind,
    /,
    words: str | Composition = "",
    *,
    voice: str = "",
    news: Sequence[News] = (),
    audience: Audience | None = None,
    **data: Any,
) -> Event:
    """Record an event about a table, and post it in the table's thread."""
    stored = [asdict(each) for each in news]
    event = turn.record(kind, audience=audience, table_id=table.pk, game=table.game_key, news=stored, **data)
    publish(turn, table.thread, event, words, author=turn.member, voice=voice, as_master=turn.as_master)
    return event


def save_table(turn: Turn, table: Table, state: State | None) -> None:
    """Save the table with this state, close it if its scene is over, and record whose move it is."""
    if state:
        table.state, table.stored_state, table.stored_version = state, asdict(state), table.game.version
        if state.over:
            close_table(turn, table)
    table.save()
    set_waiting(turn, table.topic, owed_at(table), title=table.thread.title)
    # Unlike a voyage's, a table's parties change while a move is owed.
    players = list(players_at(table).values())
    for row in Waiting.objects.filter(topic=table.topic):
        row.parties.set(players)


def close_table(turn: Turn, table: Table) -> None:
    """Write the sheets back to their characters, close the table, and reveal its seed and its shuffles."""
    sheets = table.game.sheets(table.state) if table.state else {}
    for place in table.places.select_related("character").filter(key__in=sheets):
        place.character.stored_sheet, place.character.stored_version = asdict(sheets[place.key]), table.game.version
        place.character.save(update_fields=["stored_sheet", "stored_version"])
    table.phase = TablePhase.CLOSED
    table.closed = turn.record(CLOSED, table_id=table.pk, seed=dice.reveal_seed(turn, table.thread.seed_chain).secret)
    publish(turn, table.thread, table.closed, author=None)
    table.shuffles.revealed_by = table.closed
    table.shuffles.save(update_fields=["revealed_by"])


def reshuffle_decks(turn: Turn) -> None:
    """Shuffle the undrawn cards of every table in play. After a restore, the players may have seen them drawn."""
    for table in Table.objects.filter(campaign=turn.campaign, phase=TablePhase.PLAY):
        decks = [part for part in vars(table.state).values() if isinstance(part, Deck) and len(part.stock) > 1]
        for deck in decks:
            deck.stock = Run(TableDice(turn, table)).shuffle(deck.stock)
            save_table(turn, table, table.state)
