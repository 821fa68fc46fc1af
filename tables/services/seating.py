"""From opening a table to its first deal, and what a Master awards when it has closed."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event, Waiting
from campaign.selectors.people import members
from campaign.services import audiences, dice
from campaign.services.campaigns import require_master, require_whole_role
from campaign.writing import Turn, write
from fleet.models import Account, Fleet, Origin
from fleet.selectors.fleets import rules_on
from fleet.services import ledger
from fleet.services.catalog import require_sound
from fleet.services.moves import require
from forum.services.posts import open_thread
from rules import Refusal
from rules.table import MASTER, Entrant, Run
from rules.table.chance import rehearsal
from rules.table.games import game_named
from rules.typed import checked_amount, checked_name, chosen
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move
from tables import events
from tables.models import Character, Place, Table, TablePhase
from tables.selectors.characters import may_edit
from tables.selectors.tables import places_at, players_at, seats_of
from tables.selectors.words import composed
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
    store(turn, table, None)
    commitment = dice.live_seed(table.thread.cup).commitment
    words = composed(table, text, by_master=True)
    return tell(turn, table, events.OPENED, words, title=table.thread.title, commitment=commitment)


@write
def take_seat(turn: Turn, table: Table, character: Character) -> Event:
    """A player brings a character of their own, and a Master an NPC; also into a scene that is under way."""
    require_phase(table, TablePhase.GATHERING, TablePhase.PLAY)
    if character.game_key != table.game_key or character.retired or not may_edit(turn.actor, character):
        raise Refusal("not_your_character", _("Bring a character of your own, made for this game."))
    require_free(character)
    if character.proposal:
        message = _("The sheet of %(name)s needs a Master's approval. Save it, and take a seat once that is settled.")
        raise Refusal("sheet_change_waits", message, name=character.name)
    places = list(table.places.all())
    if len(places) >= MOST_PLACES:
        raise Refusal("table_full", _("A table seats at most %(limit)s characters."), limit=MOST_PLACES)
    number = max((int(place.key.removeprefix("p")) for place in places), default=0) + 1
    seat = _seat_for(turn, table, character)
    place = Place.objects.create(campaign=turn.campaign, table=table, character=character, key=f"p{number}", seat=seat)
    run = Run(TableDice(turn, table))
    if table.state:
        table.game.admit(table.state, _entrant(place), run)
    else:
        # Whoever brings a character that clashes with another hears of it now, and not the Master at the start.
        with rehearsal() as chance:
            table.game.start([_entrant(each) for each in places_at(table)], Run(chance))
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
    words = composed(table, text, by_master=True)
    table.places.filter(character__player__left_at__isnull=False).delete()
    if not players_at(table):
        raise Refusal("no_players", _("No player has taken a seat yet."))
    run = Run(TableDice(turn, table))
    state = table.game.start([_entrant(place) for place in places_at(table)], run)
    event = tell(turn, table, events.STARTED, words, news=run.news)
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
    loot: Sequence[ItemSpec] = (),
) -> Event:
    require_running(turn, table)
    require_phase(table, TablePhase.CLOSED)
    require(turn, fleet, Move.ADJUST)
    require_sound(loot)
    chosen(gain for gain in (checked_amount(dsp), checked_amount(assets), *loot) if gain)
    gains: dict[str, Any] = {"dsp": dsp, "assets": assets, "loot": [spec.name for spec in loot]}
    event = tell(turn, table, events.AWARDED, text, fleet_id=fleet.pk, fleet=fleet.name, **gains)
    ledger.change(event, fleet, Account.DSP, dsp)
    ledger.change(event, fleet, Account.ASSETS, assets)
    for spec in loot:
        ledger.make_item(event, fleet, spec, Origin.FOUND, found_place=table.thread.title)
    return event


def await_empty_tables(turn: Turn) -> None:
    """In an archive of version 1, a table at which no player has sat down waits for no one."""
    for table in Table.objects.filter(campaign=turn.campaign, phase=TablePhase.GATHERING):
        if not players_at(table) and not Waiting.objects.filter(topic=table.topic).exists():
            store(turn, table, None)


def _seat_for(turn: Turn, table: Table, character: Character) -> int:
    if character.player is None:
        require_running(turn, table)
        return MASTER
    seats = seats_of(turn.actor, table)
    if not seats:
        require_whole_role(turn)
    if seats == [MASTER] and not rules_on(turn.actor, is_party=True):
        _require_master_may_play(turn, table)
    return max(seats, default=MASTER) or max(players_at(table), default=MASTER) + 1


def _require_master_may_play(turn: Turn, table: Table) -> None:
    if table.state:
        raise Refusal("has_seen_npcs", _("A Master has seen the NPCs' side, and so cannot join once play has begun."))
    playing = [turn.actor.pk, *(player.pk for player in players_at(table).values())]
    if not members(turn.actor).filter(is_master=True).exclude(pk__in=playing).exists():
        raise Refusal("no_master_left", _("No Master would be left to run this table. Bring an NPC instead."))


def _entrant(place: Place) -> Entrant[Any]:
    return Entrant(place.key, place.seat, place.character.name, place.character.sheet)
