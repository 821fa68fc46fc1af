"""From opening a table to its first deal, and what a Master awards when it has closed."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services import audiences, dice
from campaign.services.campaigns import require_master
from campaign.writing import Turn, write
from fleet.models import Account, CatalogEntry, Fleet, Origin
from fleet.services import ledger
from fleet.services.moves import require
from forum.services.posts import open_thread
from rules import Refusal
from rules.table import MASTER, Entrant, Run
from rules.table.games import game_named
from rules.typed import checked_amount, checked_name, chosen
from rules.voyage.moves import Move
from rules.voyage.prices import require_few
from tables import events
from tables.models import Character, Place, Table, TablePhase
from tables.selectors.characters import may_edit
from tables.selectors.tables import players_at, seats_of
from tables.services.characters import require_free
from tables.services.progress import TableDice, close, require_phase, require_running, store, tell

MOST_PLACES = 24


@write
def open_table(turn: Turn, game: str, title: str, text: str = "") -> Event:
    require_master(turn)
    turn.as_master = True
    table = Table.objects.create(
        campaign=turn.campaign,
        game_key=game,
        stored_version=game_named(game).version,
        thread=open_thread(turn, events.TABLE_THREAD, checked_name(title)),
        shuffles=audiences.only(turn, []),
    )
    commitment = dice.live_seed(table.thread.cup).commitment
    return tell(turn, table, events.OPENED, text, title=table.thread.title, commitment=commitment)


@write
def take_seat(turn: Turn, table: Table, character: Character) -> Event:
    """A player brings a character of their own, and a Master an NPC; also into a scene that is under way."""
    require_phase(table, TablePhase.GATHERING, TablePhase.PLAY)
    if character.game_key != table.game_key or character.retired or not may_edit(turn.actor, character):
        raise Refusal("not_your_character", _("Bring a character of your own, made for this game."))
    require_free(character)
    places = list(table.places.all())
    if len(places) >= MOST_PLACES:
        raise Refusal("table_full", _("A table seats at most %(limit)s characters."), limit=MOST_PLACES)
    number = max((int(place.key.removeprefix("p")) for place in places), default=0) + 1
    seat = _seat_for(turn, table, character)
    place = Place.objects.create(campaign=turn.campaign, table=table, character=character, key=f"p{number}", seat=seat)
    run = Run(TableDice(turn, table))
    if table.state:
        table.game.admit(table.state, _entrant(place), run)
    event = tell(turn, table, events.SEATED, news=run.news, name=character.name)
    store(turn, table, table.state)
    return event


@write
def leave_seat(turn: Turn, table: Table, character: Character) -> Event:
    require_phase(table, TablePhase.GATHERING)
    if character.player_id != turn.actor.pk:
        require_running(turn, table)
    if not table.places.filter(character=character).delete()[0]:
        raise Refusal("moved_on", _("That character is not at this table."))
    store(turn, table, None)
    return tell(turn, table, events.UNSEATED, name=character.name)


@write
def start_table(turn: Turn, table: Table, text: str = "") -> Event:
    require_running(turn, table)
    require_phase(table, TablePhase.GATHERING)
    if not players_at(table):
        raise Refusal("no_players", _("No player has taken a seat yet."))
    run = Run(TableDice(turn, table))
    state = table.game.start([_entrant(place) for place in table.places.select_related("character")], run)
    event = tell(turn, table, events.STARTED, text, news=run.news)
    table.phase, table.version = TablePhase.PLAY, table.version + 1
    store(turn, table, state)
    return event


@write
def call_off_table(turn: Turn, table: Table) -> Event:
    """Once play has begun, it is the game's own move that ends the scene."""
    require_running(turn, table)
    require_phase(table, TablePhase.GATHERING)
    close(turn, table)
    store(turn, table, None)
    assert table.closed is not None
    return table.closed


@write
def award_fleet(
    turn: Turn,
    table: Table,
    fleet: Fleet,
    text: str = "",
    *,
    dsp: int = 0,
    assets: int = 0,
    loot: Sequence[CatalogEntry] = (),
) -> Event:
    require_running(turn, table)
    require_phase(table, TablePhase.CLOSED)
    require(turn, fleet, Move.ADJUST)
    require_few(len(loot))
    chosen(gain for gain in (checked_amount(dsp), checked_amount(assets), *loot) if gain)
    gains = {"dsp": dsp, "assets": assets, "loot": [entry.name for entry in loot]}
    event = tell(turn, table, events.AWARDED, text, voice="", news=(), fleet_id=fleet.pk, fleet=fleet.name, **gains)
    ledger.change(event, fleet, Account.DSP, dsp)
    ledger.change(event, fleet, Account.ASSETS, assets)
    for entry in loot:
        ledger.make_item(event, fleet, entry.spec, Origin.FOUND, found_place=table.thread.title)
    return event


def _seat_for(turn: Turn, table: Table, character: Character) -> int:
    if character.player is None:
        require_running(turn, table)
        return MASTER
    seats = seats_of(turn.actor, table)
    if seats == [MASTER] and table.state and not turn.campaign.house_rules.solo_play:
        raise Refusal("has_seen_npcs", _("A Master has seen the NPCs' side, and so cannot join once play has begun."))
    return max(seats, default=MASTER) or max(players_at(table), default=MASTER) + 1


def _entrant(place: Place) -> Entrant[Any]:
    return Entrant(place.key, place.seat, place.character.name, place.character.sheet)
