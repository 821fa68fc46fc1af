"""Opening a table, taking seats, starting or calling it off, and a Master's award once it has closed."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import ChoiceField

from campaign import dice, writing
from campaign.kinds import Drawn, EventData, EventKind, NoticeReason, Reversal, Undo
from campaign.members import members
from campaign.models import Event, Member, Waiting
from campaign.writing import Caller, Turn, require_master, require_whole_role
from fleet import ledger
from fleet.catalog import require_valid_loot
from fleet.forms import offer_rows
from fleet.models import Account, Fleet, Origin
from fleet.moves import fleets, may_rule_as_master, require
from fleet.shapes import Loot
from forum.publishing import open_thread
from logbook.effects import Occasion, apply_effects, checked_for
from rules import Refusal
from rules.i18n import gains
from rules.table import MASTER, Entrant, Run
from rules.table.game import rehearsal
from rules.table.games import game_named, games
from rules.typed import checked_amount, checked_name, chosen
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move
from rules.world.effect_lines import line_of
from rules.world.effects import Effect
from tables.characters import characters, may_edit, require_free
from tables.models import Character, Place, Table, TablePhase
from tables.progress import TableDice, close_table, log_table, require_phase, require_table_master, save_table
from tables.state import TABLE_THREAD, fleets_to_award, places_at, players_at, seats_of
from tables.words import compose_plain_words
from web.asks import ApiField, ApiOnly, Ask, Line, Number, OneRow, Words
from web.forms import Question
from web.moves import MoveForm, move
from world.effects import EffectList, EffectsField, as_award, catalog_of

MOST_PLACES = 24


def _describe_opening(data: EventData) -> str:
    return _("A table of %(game)s is open: %(title)s.") % {**data, "game": _(game_named(data["game"]).title)}


def _describe_award(data: EventData) -> str:
    if not gains(data):
        return _("%(fleet)s is given an award.") % data
    return _("%(fleet)s is awarded: %(gains)s.") % {**data, "gains": gains(data)}


OPENED = EventKind(
    "table.opened",
    _describe_opening,
    "cards/opened.html",
    undo=Undo.STANDS,
    tells=NoticeReason.ANNOUNCEMENT,
    drawn=Drawn.QUIET,
    is_story=True,
)
SEATED = EventKind(
    "table.seated",
    gettext_noop("%(name)s comes to the table."),
    "tables/news.html",
    undo=Undo.STANDS,
    drawn=Drawn.QUIET,
)
UNSEATED = EventKind("table.unseated", gettext_noop("%(name)s leaves the table."), undo=Undo.STANDS)
STARTED = EventKind(
    "table.started", gettext_noop("The scene begins."), "tables/news.html", undo=Undo.STANDS, is_story=True
)
AWARDED = EventKind("table.awarded", _describe_award, undo=Reversal(is_ruling=True))


def await_empty_tables(turn: Turn) -> None:
    """Make each table without players wait for a Master. In an archive of version 1, it waits for no one."""
    for table in Table.objects.filter(campaign=turn.campaign, phase=TablePhase.GATHERING):
        if not players_at(table) and not Waiting.objects.filter(topic=table.topic).exists():
            save_table(turn, table, None)


def _seat_for(turn: Turn, table: Table, character: Character) -> int:
    if character.player is None:
        require_table_master(turn, table)
        return MASTER
    seats = seats_of(turn.actor, table)
    if not seats:
        require_whole_role(turn)
    if seats == [MASTER] and not may_rule_as_master(turn.actor, is_party=True):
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


class GameKey(Ask):
    def api_field(self, **options: Any) -> ApiField:
        return ChoiceField(list(games()), **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.ChoiceField(choices=[(key, key) for key in games()], **options)


_Character = Annotated[Character, OneRow(gettext_lazy("Character"), of=characters)]


@move("campaigns/{campaign_id}/tables", body="NewTable", example={"game": "contest", "title": "港の腕相撲"})
def open_table(
    turn: Turn,
    game: Annotated[str, GameKey(gettext_lazy("Game"))],
    title: Annotated[str, Line(gettext_lazy("Name of the table"))],
    text: Annotated[str, Words(gettext_lazy("Set the scene"), rows=4)] = "",
) -> Event:
    """Open a side table"""
    require_master(turn)
    turn.as_master = True
    table = Table.objects.create(
        campaign=turn.campaign,
        game_key=game,
        stored_version=game_named(game).version,
        thread=open_thread(turn, TABLE_THREAD, checked_name(title)),
        shuffles=writing.private_audience(turn, []),
    )
    save_table(turn, table, None)
    commitment = dice.live_seed(table.thread.seed_chain).commitment
    words = compose_plain_words(table, text, by_master=True)
    return log_table(turn, table, OPENED, words, title=table.thread.title, commitment=commitment)


@move("tables/{table_id}/take-seat", body="Seating", example={"character_id": 3})
def take_seat(turn: Turn, table: Table, character: _Character) -> Event:
    """Bring a character to a table

    A player brings one of their own, and a Master an NPC. It can also join a scene that is under way.
    """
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
        # Try a start, so that a clash of characters is refused now and not when the Master starts the table.
        with rehearsal() as chance:
            table.game.start([_entrant(each) for each in places_at(table)], Run(chance))
    event = log_table(turn, table, SEATED, news=run.news, name=character.name)
    save_table(turn, table, table.state)
    return event


@move("tables/{table_id}/leave-seat", body="Seating", example={"character_id": 3})
def leave_seat(turn: Turn, table: Table, character: _Character) -> Event:
    """Take a character away before play begins"""
    require_phase(table, TablePhase.GATHERING)
    if character.player_id != turn.actor.pk:
        require_table_master(turn, table)
    if not table.places.filter(character=character).delete()[0]:
        raise Refusal("moved_on", _("That character is not at this table."))
    save_table(turn, table, None)
    return log_table(turn, table, UNSEATED, name=character.name)


@move("tables/{table_id}/start", body="Words", example={"text": "酒場の隅に人だかりができる。"})
def start_table(turn: Turn, table: Table, text: Annotated[str, Words(gettext_lazy("Opening words"))] = "") -> Event:
    """Begin play"""
    require_table_master(turn, table)
    require_phase(table, TablePhase.GATHERING)
    words = compose_plain_words(table, text, by_master=True)
    table.places.filter(character__player__left_at__isnull=False).delete()
    if not players_at(table):
        raise Refusal("no_players", _("No player has taken a seat yet."))
    run = Run(TableDice(turn, table))
    state = table.game.start([_entrant(place) for place in places_at(table)], run)
    event = log_table(turn, table, STARTED, words, news=run.news)
    table.phase, table.version = TablePhase.PLAY, table.version + 1
    save_table(turn, table, state)
    return event


def _ask_before_calling_off(viewer: Member, table: Table) -> Question | None:
    if table.phase is not TablePhase.GATHERING or MASTER not in seats_of(viewer, table):
        return None
    seated = [(place.character.name, "") for place in places_at(table)]
    title = _("Call the table off")
    return Question(title, title, seated, warning=_("A table that is closed never opens again."))


@move("tables/{table_id}/call-off", ask_first=_ask_before_calling_off)
def call_off_table(turn: Turn, table: Table) -> Event:
    """Close a table before play begins"""
    require_table_master(turn, table)
    require_phase(table, TablePhase.GATHERING)
    close_table(turn, table)
    save_table(turn, table, None)
    assert table.closed is not None
    return table.closed


def _ask_before_awarding(
    viewer: Member,
    fleet: Fleet,
    dsp: int,
    assets: int,
    loot: Sequence[ItemSpec],
    effects: Sequence[Effect],
    **_others: Any,
) -> Question | None:
    lines = [(name, f"×{count}") for name, count in Counter(spec.name for spec in loot).items()]
    lines += [(line_of(effect), "") for effect in effects]
    for label, now, gain in (("DSP", fleet.dsp, dsp), (_("Assets"), fleet.assets, assets)):
        lines += [(f"{label} +{gain}", f"{now} → {now + gain}")] * bool(gain)
    return Question(_("Award this to %(fleet)s?") % {"fleet": fleet.name}, _("Award a fleet"), lines) if lines else None


_Awarded = Annotated[Fleet, OneRow(gettext_lazy("Fleet"), of=fleets)]


@move(
    "tables/{table_id}/award", body="TableAward", example={"fleet_id": 1, "assets": 10}, ask_first=_ask_before_awarding
)
def award_at_table(
    turn: Turn,
    table: Table,
    fleet: _Awarded,
    text: Annotated[str, Words(gettext_lazy("Words to go with it"))] = "",
    *,
    dsp: Annotated[int, Number("DSP")] = 0,
    assets: Annotated[int, Number(gettext_lazy("Assets"))] = 0,
    loot: Annotated[Sequence[ItemSpec], ApiOnly(make=Loot)] = (),
    effects: EffectList = (),
) -> Event:
    """Award a fleet something, once a table has closed"""
    require_table_master(turn, table)
    require_phase(table, TablePhase.CLOSED)
    require(turn, fleet, Move.ADJUST)
    require_valid_loot(loot)
    at = Occasion(turn, fleet, turn.actor)
    effects = checked_for(at, effects)
    chosen(gain for gain in (checked_amount(dsp), checked_amount(assets), *loot, *effects) if gain)
    gains: dict[str, Any] = {"dsp": dsp, "assets": assets, "loot": [spec.name for spec in loot]}
    event = log_table(turn, table, AWARDED, text, fleet_id=fleet.pk, fleet=fleet.name, **gains)
    ledger.change(event, fleet, Account.DSP, dsp)
    ledger.change(event, fleet, Account.ASSETS, assets)
    ledger.make_items(event, fleet, loot, Origin.FOUND, found_place=table.thread.title)
    apply_effects(replace(at, cause=event), effects)
    return event


@transaction.atomic
def make_and_seat(caller: Caller, table: Table, make: Callable[[Caller], Event]) -> Event:
    """Make a character and seat it, or do neither, so that a refused character can be changed on the same form."""
    character = Character.objects.get(pk=make(caller).data["character_id"])
    return take_seat(replace(caller, key=f"{caller.key}-seat"), table, character)


class AwardForm(MoveForm):
    makes = award_at_table

    def prepare(self) -> None:
        self.fleets = fleets_to_award(self.viewer)
        self.fields["text"] = EffectsField(catalog_of(self.viewer), label=self.fields["text"].label, rows=3)
        offer_rows(self, "fleet", self.fleets)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | as_award(self.cleaned_data["text"])
