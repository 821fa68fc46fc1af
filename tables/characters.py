"""Characters: their sheets, the changes that wait for a Master, and their operations and form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField

from campaign import writing
from campaign.kinds import EventData, EventKind, NoticeReason, Undo, WaitKind
from campaign.models import Campaign, Event, Member
from campaign.writing import Caller, Owed, Turn, require_master, set_waiting
from fleet.guests import guests
from fleet.models import Guest, Leader
from fleet.moves import may_rule_as_master
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.table import Answers
from rules.table.asks import checked_answers
from rules.table.games import game_named, games
from rules.typed import checked_name, checked_text
from tables.asks import AnswersField, AskSerializer, AsksForm
from tables.models import Character, Place, Table, TablePhase
from tables.words import answers_in_words
from web.api.access import Access
from web.api.fields import Extended, Id, Input, Name, Output, Prose, RowId
from web.api.operations import listing, read, subject
from web.asks import Seen, Tick
from web.forms import TextField
from web.moves import move

OPEN_PHASES = (TablePhase.GATHERING, TablePhase.PLAY)


def _tells_its_player(member: Member, data: EventData) -> NoticeReason | None:
    """Tell the character's player, who cannot seat it until the change is settled."""
    is_theirs = Character.objects.filter(pk=data["character_id"], player=member).exists()
    return NoticeReason.ANNOUNCEMENT if is_theirs else None


CHARACTER_SAVED = EventKind("character.saved", gettext_noop("The character %(name)s was saved."), undo=Undo.STANDS)
SHEET_APPROVED = EventKind(
    "character.change_approved",
    gettext_noop("The change to the sheet of %(name)s was approved."),
    undo=Undo.STANDS,
    tells=_tells_its_player,
)
SHEET_DECLINED = EventKind(
    "character.change_declined",
    gettext_noop("The change to the sheet of %(name)s was not made."),
    undo=Undo.NOT_NEEDED,
    tells=_tells_its_player,
)
SHEET_CHANGE = WaitKind("sheet_change", gettext_noop("A change to a character's sheet"), "character")


def characters(viewer: Member) -> QuerySet[Character]:
    """Return the characters that the viewer may see. Only Masters see NPCs here; players meet them at a table."""
    shown = Character.objects.filter(campaign=viewer.campaign_id).select_related("player__user", "leader", "guest")
    return shown if viewer.is_master else shown.exclude(player=None)


def may_edit(member: Member, character: Character) -> bool:
    return member.in_person and (character.player_id == member.pk if character.player_id else member.is_master)


def may_approve(member: Member, character: Character) -> bool:
    return member.in_person and may_rule_as_master(member, is_party=character.player_id == member.pk)


def has_played(character: Character) -> bool:
    return bool(character.pk) and character.places.filter(table__stored_state__isnull=False).exists()


def sheet_to_edit(character: Character) -> Any:
    """Return the sheet that an edit starts from, which is the proposed one if a change is waiting."""
    return character.proposal or character.sheet


def sheet_in_words(character: Character, sheet: Any) -> list[tuple[str, str]]:
    """Return the character's sheet, or its proposal, as pairs of a label and a value."""
    if (lines := character.game.sheet_lines(sheet)) is not None:
        return lines
    asks = character.game.sheet_asks(sheet, npc=character.player_id is None)
    return answers_in_words(asks, {ask.name: getattr(ask, "default", None) for ask in asks})


def proposed_changes(character: Character) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Return the lines that the proposal would take off the sheet, and those that it would add."""
    now, wanted = (Counter(sheet_in_words(character, each)) for each in (character.sheet, sheet_to_edit(character)))
    return list((now - wanted).elements()), list((wanted - now).elements())


def table_of(character: Character) -> Table | None:
    """Return the open table at which the character sits. Its sheet cannot be edited until that closes."""
    return Table.objects.filter(places__character=character, phase__in=OPEN_PHASES).first()


def free_characters(viewer: Member, table: Table, *, as_master: bool) -> QuerySet[Character]:
    busy = Place.objects.filter(campaign=viewer.campaign_id, table__phase__in=OPEN_PHASES).values("character")
    mine = Q(player=viewer) | (Q(player=None) if as_master else Q())
    return characters(viewer).filter(mine, game_key=table.game_key, retired=False).exclude(pk__in=busy)


def leaders_to_tie(viewer: Member) -> QuerySet[Leader]:
    """Return the leaders whom a character of the viewer's may be the same person as."""
    return Leader.objects.filter(fleet__player=viewer)


def guests_to_tie(viewer: Member, *, npc: bool) -> QuerySet[Guest]:
    return guests(viewer) if npc else guests(viewer).filter(stays__fleet__player=viewer).distinct()


def require_free(character: Character) -> None:
    if table := table_of(character):
        message = _("%(name)s is at the table “%(table)s” until it closes.")
        raise Refusal("at_a_table", message, name=character.name, table=table.thread.title)


def _save_character(
    turn: Turn,
    character: Character,
    name: str,
    answers: Answers,
    profile: str,
    leader_id: int | None,
    guest: Guest | None,
) -> Event:
    game, npc = character.game, character.player_id is None
    before, shown = (character.sheet, sheet_to_edit(character)) if character.pk else (None, None)
    wanted = game.make_sheet(checked_answers(game.sheet_asks(shown, npc=npc), answers), shown, npc=npc)
    sheet = wanted if npc else game.without_approval(wanted, before, has_played=has_played(character))
    may_tie = (leader_id is None or (not npc and leaders_to_tie(turn.actor).filter(pk=leader_id).exists())) and (
        guest is None or guest in guests_to_tie(turn.actor, npc=npc)
    )
    if not may_tie or (leader_id and guest):
        raise Refusal("bad_tie", _("A character can be one leader, or one guest, of your own fleet."))
    character.name, character.profile = checked_name(name), checked_text(profile)
    character.leader_id, character.guest = leader_id, guest
    _store_sheet(turn, character, sheet, None if sheet == wanted else wanted)
    audience = writing.masters_audience(turn) if npc else None
    return turn.record(CHARACTER_SAVED, audience=audience, character_id=character.pk, name=character.name)


def _store_sheet(turn: Turn, character: Character, sheet: Any, proposal: Any) -> None:
    character.stored_sheet, character.stored_proposal = asdict(sheet), asdict(proposal) if proposal else None
    character.stored_version, character.version = character.game.version, character.version + 1
    character.save()
    owed = [Owed(SHEET_CHANGE, character.pk)] if proposal else []
    parties = [character.player] if character.player else []
    set_waiting(turn, character.topic, owed, title=character.name, parties=parties)


class _Sheet(Input):
    name = Name()
    answers = AnswersField()
    profile = Prose()
    leader_id = Id(required=False, allow_null=True)
    guest_id = RowId(guests, source="guest", required=False, allow_null=True)


class NewCharacterSerializer(_Sheet):
    game = ChoiceField(list(games()))
    npc = BooleanField(default=False)


@move(
    "campaigns/{campaign_id}/characters",
    body=NewCharacterSerializer,
    example={"game": "contest", "name": "見張りのミナ"},
)
def make_character(
    turn: Turn,
    game: str,
    name: str,
    answers: Answers,
    *,
    npc: bool = False,
    profile: str = "",
    leader_id: int | None = None,
    guest: Guest | None = None,
) -> Event:
    """Make a character"""
    if npc:
        require_master(turn)
    character = Character(campaign=turn.campaign, game_key=game_named(game).key, player=None if npc else turn.actor)
    return _save_character(turn, character, name, answers, profile, leader_id, guest)


class CharacterChangeSerializer(_Sheet):
    retired = BooleanField(required=False)

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        character = self.context["subject"]
        kept = {"profile": character.profile, "retired": character.retired}
        # A character is tied to one leader or one guest, so naming either replaces the tie.
        if not fields.get("leader_id") and not fields.get("guest"):
            kept |= {"leader_id": character.leader_id, "guest": character.guest}
        return kept | fields


@move("characters/{character_id}", method="PUT", body=CharacterChangeSerializer, example={"name": "見張りのミナ"})
def change_character(
    turn: Turn,
    character: Character,
    name: str,
    answers: Answers,
    *,
    profile: str = "",
    leader_id: int | None = None,
    guest: Guest | None = None,
    retired: bool = False,
) -> Event:
    """Change a character's details, or retire it

    A field that is left out stays. So does an ask that `answers` leaves out, or the value that was proposed for it.
    A change that needs a Master's approval is kept as `proposed_sheet`.
    """
    if not may_edit(turn.actor, character):
        raise Refusal("not_your_character", _("That is someone else's character."))
    require_free(character)
    character.retired = retired
    return _save_character(turn, character, name, answers, profile, leader_id, guest)


@move("characters/{character_id}/settle", body="SheetVerdict", example={"approved": True})
def settle_sheet_change(
    turn: Turn,
    character: Character,
    *,
    approved: Annotated[bool, Tick(doc="False declines it, or for its player withdraws it.")],
    seen: Seen = None,
) -> Event:
    """Approve, decline or withdraw a character's `proposed_sheet`"""
    if approved or not may_edit(turn.actor, character):
        if not may_approve(turn.actor, character):
            raise Refusal("not_your_move", _("That is for a Master who does not play this character."))
        turn.as_master = True
    if character.proposal is None or seen not in (None, character.version):
        raise Refusal("moved_on", _("This sheet has changed since the page was drawn. Look at it again."))
    _store_sheet(turn, character, character.proposal if approved else character.sheet, None)
    kind = SHEET_APPROVED if approved else SHEET_DECLINED
    return turn.record(kind, character_id=character.pk, name=character.name)


subject("character_id", Character, characters)


def _sheet_lines(character: Character, sheet: Any) -> list[dict[str, str]]:
    return [{"label": label, "value": value} for label, value in sheet_in_words(character, sheet)]


class GameSerializer(Output):
    key = CharField()
    title = CharField()
    summary = CharField()
    sheet_asks = AskSerializer(many=True, help_text="What a new character is asked.")
    npc_sheet_asks = AskSerializer(many=True)


class GamesSerializer(Output):
    games = GameSerializer(many=True)


class SheetLineSerializer(Output):
    label = CharField()  # type: ignore[assignment]
    value = CharField()


class CharacterSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    game = CharField(source="game_key")
    name = CharField()
    profile = CharField()
    player_id = IntegerField(allow_null=True, help_text="Null for an NPC, which only the Masters see here.")
    leader_id = IntegerField(allow_null=True, help_text="The same person in the fleet voyage game.")
    guest_id = IntegerField(allow_null=True)
    retired = BooleanField()
    table_id = IntegerField(allow_null=True, help_text="The open table that holds its sheet for now.")
    sheet_asks = AskSerializer(many=True, help_text="Its sheet: the `default` of each ask is the present value.")
    sheet = SheetLineSerializer(many=True, help_text="All that it holds, in words, with what no ask can change.")
    proposed_sheet = SheetLineSerializer(
        many=True, allow_null=True, help_text="The sheet that waits for a Master's approval, if one does."
    )
    version = IntegerField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Character]) -> Sequence[Any]:
        seated = Place.objects.filter(character__in=rows, table__phase__in=OPEN_PHASES)
        table_ids = dict(seated.values_list("character", "table"))
        return [
            Extended(
                each,
                table_id=table_ids.get(each.pk),
                sheet_asks=each.game.sheet_asks(each.sheet, npc=each.player_id is None),
                sheet=_sheet_lines(each, each.sheet),
                proposed_sheet=each.proposal and _sheet_lines(each, each.proposal),
            )
            for each in rows
        ]


@read("games", GamesSerializer)
def get_games(access: Access) -> object:
    """The games that a side table can play, with what their character sheets ask"""
    return {
        "games": [
            {
                "key": game.key,
                "title": _(game.title),
                "summary": _(game.summary),
                "sheet_asks": game.sheet_asks(None, npc=False),
                "npc_sheet_asks": game.sheet_asks(None, npc=True),
            }
            for game in games().values()
        ]
    }


@listing("campaigns/{campaign_id}/characters", CharacterSerializer)
def list_characters(viewer: Member, campaign: Campaign) -> QuerySet[Character]:
    """A campaign's characters for side tables"""
    return characters(viewer)


@read("characters/{character_id}", CharacterSerializer)
def get_character(viewer: Member, character: Character) -> Character:
    """A character"""
    return character


class CharacterForm(AsksForm):
    name = forms.CharField(label=pgettext_lazy("of a person", "Name"), max_length=NAME_CHARACTERS)
    profile = TextField(label=gettext_lazy("About the character (optional)"), rows=3)
    tie = forms.ChoiceField(label=gettext_lazy("The same person in the fleet game"), required=False)
    retired = forms.BooleanField(label=gettext_lazy("Retired: offer this character at no more tables"), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member, character: Character) -> None:
        """A `character` that is not stored yet gives only the game and the player."""
        tie = f"leader-{character.leader_id}" if character.leader_id else f"guest-{character.guest_id}"
        initial = {"name": character.name, "profile": character.profile, "retired": character.retired, "tie": tie}
        super().__init__(data, initial=initial)
        self.character, self.npc = character, character.player_id is None
        self.ask(character.game.sheet_asks(sheet_to_edit(character) if character.pk else None, npc=self.npc))
        self.ties: dict[str, dict[str, Any]] = {"": {}}
        choices = [("", _("No one"))]
        for leader in [] if self.npc else leaders_to_tie(viewer):
            self.ties[f"leader-{leader.pk}"] = {"leader_id": leader.pk}
            choices.append((f"leader-{leader.pk}", _("%(name)s (leader)") % {"name": leader.name}))
        for guest in guests_to_tie(viewer, npc=self.npc):
            self.ties[f"guest-{guest.pk}"] = {"guest": guest}
            choices.append((f"guest-{guest.pk}", _("%(name)s (guest)") % {"name": guest.name}))
        self.limit("tie", choices)

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        details = {"profile": data["profile"], **self.ties[data["tie"]]}
        if self.character.pk:
            details["retired"] = data["retired"]
            return change_character(caller, self.character, data["name"], self.answers, **details)
        return make_character(caller, self.character.game_key, data["name"], self.answers, npc=self.npc, **details)
