"""A player's logbook entries: setting sail with the first, writing the next, and withdrawing an action."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.kinds import EventKind, Undo
from campaign.models import Event, Member
from campaign.writing import Turn
from fleet.formations import force_of
from fleet.saved_formations import (
    PLACEMENTS,
    FormationPreviewSerializer,
    Picker,
    Placements,
    formation_of,
    keep_formation,
)
from forum.composing import compose, preview_of
from forum.forms import PictureSlots
from forum.posts import NewAttachments
from forum.publishing import Upload, attach, require_attachable
from logbook.declarations import (
    EntryReading,
    ShownPick,
    muster,
    read_entry,
    record_entry,
    record_formation,
    settle_actions,
    withdraw_retreat,
)
from logbook.models import Action, ActionState, Voyage
from logbook.moves import VoyageForm, request_body_of, require_fresh, voyage_move
from logbook.offers import make_pick
from logbook.rounds import own_sealed_entry, require_no_open_round, seal
from logbook.state import actions, entries_are_sealed, log_voyage, open_offers, round_is_open, waiting_actions
from rules import Refusal
from rules.typed import required_text
from rules.voyage.declarations import Fate
from rules.voyage.formation import Placement, require_legal
from rules.voyage.moves import Move
from rules.voyage.odds import percent_of
from rules.voyage.terms import ActionKind
from web.api.fields import Extended, Input, Output, TermField
from web.api.operations import listing, preview, read, subject
from web.api.problems import CauseSerializer, causes_of
from web.asks import ApiOnly, Line, Seen, Text
from web.forms import YES, Question
from web.moves import DeclaredMove

MOST_NOTES = 5
TO_MASTER = "master"
_NO_BUTTON = (ActionKind.PICK, ActionKind.RETREAT, ActionKind.FREE)

WITHDRAWN = EventKind("voyage.action_withdrawn", gettext_noop("Withdrew 【%(action)s】."), undo=Undo.STANDS)

_SET_SAIL_PATH, _ENTRIES_PATH = "voyages/{voyage_id}/set-sail", "voyages/{voyage_id}/entries"
_EXAMPLE_ENTRY = {"text": "The fog lifts. 【Search the cove】"}
_EXAMPLE_FIRST_ENTRY = {**_EXAMPLE_ENTRY, "placements": PLACEMENTS}


def _optional_flag(*, default: bool, **options: Any) -> BooleanField:
    """Return a boolean field whose default the schema does not state."""
    return BooleanField(**options)


_Text = Annotated[str, Text(gettext_lazy("Logbook (航海日誌)"), rows=6, doc="Free text, with each action in 【】.")]
_Pictures = Annotated[Sequence[Upload], ApiOnly(make=lambda **_options: NewAttachments(), api_name="attachments")]
_TO_MASTER = ApiOnly(make=_optional_flag, doc="A typed retreat or pick takes no effect, and awaits a ruling.")
_PICKED = ApiOnly(make=Placements, api_name="placements", doc="Or write the formation in `text`.")
_SAVE_AS = Line(gettext_lazy("Name of the formation"), doc="Also save the formation under this name.")


def _require_pictures_allowed(pictures: Sequence[Upload], voyage: Voyage) -> None:
    require_attachable(pictures)
    if pictures and entries_are_sealed(voyage):
        raise Refusal("sealed_pictures", _("A sealed entry holds no images. Add them by editing it once it is opened."))


@voyage_move(Move.SET_SAIL, _SET_SAIL_PATH, body="FirstEntry", example=_EXAMPLE_FIRST_ENTRY)
def set_sail(
    turn: Turn,
    voyage: Voyage,
    text: _Text,
    *,
    seen: Seen = None,
    pictures: _Pictures = (),
    to_master: Annotated[bool, _TO_MASTER] = False,
    picked: Annotated[Sequence[Placement], _PICKED] = (),
    save_as: Annotated[str, _SAVE_AS] = "",
) -> Event:
    """Submit the formation with the first entry

    The entry needs at least one action, except on an expedition. The formation cannot be changed afterwards.
    """
    require_fresh(voyage, seen)
    _require_pictures_allowed(pictures, voyage)
    reading = read_entry(voyage, text, to_master=to_master)
    mustered = muster(voyage, reading.entry, picked)
    require_legal(mustered.problems)
    if entries_are_sealed(voyage):
        event = entry = seal(turn, voyage, text, picked, to_master=to_master)
    else:
        event = entry = record_formation(turn, voyage, mustered.slots)
        if text.strip() or pictures:
            entry = record_entry(turn, voyage, text, reading)
    if save_as:
        keep_formation(
            turn, voyage.fleet, save_as, [Placement(slot.item_id, slot.parent_id) for slot in mustered.slots]
        )
    if pictures:
        attach(entry.post, entry, pictures)
    return event


@voyage_move(Move.WRITE_ENTRY, _ENTRIES_PATH, body="NewEntry", example=_EXAMPLE_ENTRY, own_form_asks=True)
def write_entry(
    turn: Turn,
    voyage: Voyage,
    text: _Text,
    *,
    seen: Seen = None,
    pictures: _Pictures = (),
    to_master: Annotated[bool, _TO_MASTER] = False,
    as_proposed: Annotated[bool, ApiOnly(make=_optional_flag, doc="Make the preview's `proposed_pick`.")] = False,
) -> Event:
    """Write a logbook entry

    Each action then waits for a Master. In a scene the entry is sealed, and sending another replaces it.
    """
    require_fresh(voyage, seen)
    _require_pictures_allowed(pictures, voyage)
    reading = read_entry(voyage, required_text(text), to_master=to_master, as_proposed=as_proposed)
    if entries_are_sealed(voyage):
        return seal(turn, voyage, text, to_master=to_master)
    if any(fate in (Fate.QUEUED, Fate.RETREATS) for _declaration, fate in reading.declarations):
        require_no_open_round(voyage)
    event = record_entry(turn, voyage, text, reading)
    if (target := reading.picked_target) is not None:
        make_pick(turn, voyage, next(offer for offer in open_offers(voyage) if target in offer.tiers), target)
    if pictures:
        attach(event.post, event, pictures)
    return event


@voyage_move(Move.WITHDRAW, "actions/{action_id}/withdraw")
def withdraw_action(turn: Turn, voyage: Voyage, action: Action) -> Event:
    """Withdraw an action that still waits"""
    event = log_voyage(turn, voyage, WITHDRAWN, action=action.text)
    settle_actions(voyage, [action], ActionState.WITHDRAWN, event)
    if action.pk == voyage.retreat_id:
        withdraw_retreat(voyage, action, event)
    return event


subject("action_id", Action, actions)


class ActionSerializer(Output):
    """One declaration of an entry."""

    id = IntegerField()
    voyage_id = IntegerField()
    post_id = IntegerField()
    kind = TermField(ActionKind)
    text = CharField()
    line = IntegerField(allow_null=True, help_text="In the post.")
    state = TermField(ActionState)
    settled_event_id = IntegerField(source="settled_by_id", allow_null=True)


class ActionFilterSerializer(Input):
    state = TermField(ActionState, required=False)


class DeclarationSerializer(Output):
    kind = TermField(ActionKind)
    text = CharField()
    line = IntegerField()
    target = IntegerField(allow_null=True, help_text="For a pick.")
    fate = TermField(Fate, help_text="What it would do.")


class TypedPickSerializer(Output):
    offer_id = IntegerField(source="offer.id")
    target = IntegerField(source="tier.target")
    value = IntegerField(source="offer.value", help_text="What it would submit, without what the player leaves out.")
    die_sides = IntegerField(source="tier.die_sides", allow_null=True, help_text="Null if no die is needed.")


class EntryPreviewSerializer(Output):
    declarations = DeclarationSerializer(many=True)
    pick = TypedPickSerializer(allow_null=True, help_text="The pick that the entry would make.")
    proposed_pick = TypedPickSerializer(allow_null=True, help_text="What an answer such as 【２番で】 seems to choose.")
    notes = CauseSerializer(many=True, help_text="What is doubtful, but would not stop it.")
    sealed = BooleanField(help_text="In a scene: it would be opened only when the other side has written too.")


class FirstEntryPreviewSerializer(EntryPreviewSerializer, FormationPreviewSerializer):
    """It can sail once there are no `problems`."""


class SealedEntrySerializer(Output):
    text = CharField()
    placements = Placements(source="picked")
    to_master = BooleanField()


def _preview_of_entry(voyage: Voyage, text: str, reading: EntryReading) -> dict[str, Any]:
    compose(voyage.campaign_id, voyage.thread_id, text)
    return {
        "declarations": [Extended(declaration, fate=fate) for declaration, fate in reading.declarations],
        "pick": reading.pick,
        "proposed_pick": reading.proposed_pick,
        "notes": [{"code": note.code, "detail": note.message, "line": note.line} for note in reading.notes],
        "sealed": entries_are_sealed(voyage),
    }


@preview(
    f"{_SET_SAIL_PATH}/preview",
    request_body_of(_SET_SAIL_PATH),
    FirstEntryPreviewSerializer,
    example=_EXAMPLE_FIRST_ENTRY,
)
def preview_set_sail(viewer: Member, voyage: Voyage, text: str, **fields: Any) -> dict[str, Any]:
    """How a formation and a first entry would be read"""
    reading = read_entry(voyage, text, to_master=fields.get("to_master", False))
    mustered = muster(voyage, reading.entry, fields.get("picked", ()))
    problems = causes_of(mustered.problems)
    is_legal = all(problem["code"] == "first_entry_needed" for problem in problems)
    formation = formation_of(replace(force_of(voyage.fleet, None), slots=mustered.slots), is_legal=is_legal)
    return {**_preview_of_entry(voyage, text, reading), "formation": formation, "problems": problems}


@preview(f"{_ENTRIES_PATH}/preview", request_body_of(_ENTRIES_PATH), EntryPreviewSerializer, example=_EXAMPLE_ENTRY)
def preview_entry(viewer: Member, voyage: Voyage, text: str, **fields: Any) -> dict[str, Any]:
    """How an entry would be read

    Nothing is rolled. A text that could not be posted is refused here too.
    """
    meant = {name: fields.get(name, False) for name in ("to_master", "as_proposed")}
    return _preview_of_entry(voyage, text, read_entry(voyage, text, **meant))


@read("voyages/{voyage_id}/sealed-entry", SealedEntrySerializer)
def get_sealed_entry(viewer: Member, voyage: Voyage) -> object:
    """The entry that you have sealed in a scene

    For anyone else there is none.
    """
    sealed = own_sealed_entry(viewer, voyage)
    if sealed is None:
        raise Http404
    return sealed


@listing("voyages/{voyage_id}/actions", ActionSerializer, ActionFilterSerializer)
def list_actions(viewer: Member, voyage: Voyage, **filters: Any) -> QuerySet[Action]:
    """What was declared on a voyage

    Those that are ready for a ruling are in the voyage's `waiting_on`.
    """
    return actions(viewer).filter(voyage=voyage, **filters)


@read("actions/{action_id}", ActionSerializer)
def get_action(viewer: Member, action: Action) -> Action:
    """An action"""
    return action


def _pick_question(declared: str, pick: ShownPick) -> Question:
    tier = pick.tier
    lines: list[tuple[str, str | int]] = [
        (_("You wrote"), declared),
        (_("Target"), f"{tier.target} {tier.hint}".strip()),
        (_("Value"), pick.offer.value),
        *([(_("Cost"), tier.cost.text)] if tier.cost else []),
    ]
    return Question(
        _("Pick target %(target)s?") % {"target": tier.target},
        _("Pick it"),
        lines,
        (_("Chance of success"), f"{percent_of(tier.chance)}%"),
        _("The check is made at once, and there is one try."),
        [(TO_MASTER, _("Send it to the Master instead"))],
    )


def _retreat_question(declared: str, voyage: Voyage) -> Question:
    lines = [(_("You wrote"), declared)]
    for offer in open_offers(voyage).filter(compulsory=False):
        lines.append((_("Offer passed up"), f"{offer.formula.label} {' / '.join(map(str, offer.tiers))}"))
    return Question(
        _("End the voyage and go home?"),
        _("Sound the retreat"),
        lines,
        warning=_(
            "A retreat ends play and leads to the market. If the fleet only leaves a place, send it to the Master."
        ),
        alternatives=[(TO_MASTER, _("Send it to the Master instead"))],
    )


class EntryForm(VoyageForm, PictureSlots):
    makes: DeclaredMove[...] = write_entry
    # The kinds of action that have a button for typing their bracket.
    declarations = tuple(kind for kind in ActionKind if kind not in _NO_BUTTON)

    def prepare(self) -> None:
        placeholder = _("Write freely, and put what the fleet does in brackets: 【Search the cove】")
        self.fields["text"].required = False
        self.fields["text"].widget.attrs["placeholder"] = placeholder
        self.seals = entries_are_sealed(self.voyage)
        self.round_is_open = round_is_open(self.voyage)
        self.sealed = own_sealed_entry(self.viewer, self.voyage) if self.seals else None
        if self.sealed:
            self.initial = {"text": self.sealed.text}

    def arguments(self) -> dict[str, Any]:
        meant = {"to_master": self.question_answer == TO_MASTER, "as_proposed": self.question_answer == YES}
        return super().arguments() | meant | {"pictures": self.pictures}

    def question(self) -> Question | None:
        """Ask the writer to confirm a typed retreat or pick, because the parser may have misread it."""
        reading = self.reading
        if isinstance(reading, Refusal) or not (reading.retreats or reading.pick or reading.proposed_pick):
            return None
        require_fresh(self.voyage, self.cleaned_data["seen"])
        compose(self.voyage.campaign_id, self.voyage.thread_id, self.cleaned_data["text"])
        declared = f"【{reading.declarations[-1][0].text}】"
        pick = reading.pick or reading.proposed_pick
        return _pick_question(declared, pick) if pick else _retreat_question(declared, self.voyage)

    @cached_property
    def reading(self) -> EntryReading | Refusal:
        try:
            return read_entry(self.voyage, self.so_far.get("text", ""))
        except Refusal as refusal:
            return refusal

    def preview(self) -> dict[str, Any]:
        if isinstance(self.reading, Refusal):
            return {"problems": [self.reading]}
        text = self.so_far.get("text", "")
        try:
            words = compose(self.voyage.campaign_id, self.voyage.thread_id, text)
        except Refusal as refusal:
            return {"problems": [refusal]}
        return {
            "reading": self.reading,
            "has_text": bool(text),
            "words": preview_of(self.viewer, self.voyage.thread, words),
            "has_extras": bool(words.secrets or words.commands),
        }

    def notes(self) -> list[str]:
        notes = self.reading.notes if isinstance(self.reading, EntryReading) else []
        return list(dict.fromkeys(note.message for note in notes))[:MOST_NOTES]


class SetSailForm(EntryForm, Picker):
    """The form for the first entry and the formation, which is picked item by item or pasted into the text."""

    makes = set_sail

    def prepare(self) -> None:
        super().prepare()
        self.add_picker(self.voyage.fleet, self.viewer)
        if self.voyage.narrator_id:
            self.fields["text"].widget.attrs["placeholder"] = _(
                "You may leave this empty. The story begins as you sail."
            )
        if self.sealed:
            self.initial.update(self.values_for(self.sealed.picked))

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments() | {"picked": self.picked}
        del arguments["as_proposed"]
        return arguments

    @property
    def muster(self) -> dict[str, Any]:
        if isinstance(self.reading, Refusal) or not (self.reading.entry.formation or self.picked):
            return {}
        mustered = muster(self.voyage, self.reading.entry, self.picked)
        problems = [problem for problem in mustered.problems if problem.code != "first_entry_needed"]
        return self.tally(mustered.slots, is_sound=not problems) | {"problems": problems}


class WithdrawForm(VoyageForm):
    makes = withdraw_action

    @cached_property
    def waiting(self) -> list[Action]:
        return list(waiting_actions(self.voyage))
