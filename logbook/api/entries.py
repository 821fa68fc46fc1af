from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.api import Extended, Input, Name, Output, Prose, Seen, TermField, act, ask, listing, read, subject
from campaign.api.problems import CauseSerializer, causes_of
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.formations import PLACEMENTS, FormationPreviewSerializer, Placements, formation_of
from fleet.selectors.formations import force_of
from forum.api.shapes import NewAttachments
from forum.selectors.composing import compose
from logbook.models import Action, ActionState, Voyage
from logbook.selectors.reading import Reading, muster, read_entry
from logbook.selectors.scenes import entries_are_sealed, own_sealed_entry
from logbook.selectors.voyages import actions
from logbook.services import entries as services
from logbook.services import retreats
from rules.voyage.declarations import Fate
from rules.voyage.moves import Move
from rules.voyage.terms import ActionKind

subject("action_id", Action, actions)

_ENTRY = {"text": "The fog lifts. 【Search the cove】"}
_FIRST_ENTRY = {**_ENTRY, "placements": PLACEMENTS}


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


class EntrySerializer(Input):
    text = Prose(required=True, help_text="Free text, with each action in 【】.")
    seen = Seen()
    attachments = NewAttachments()
    to_master = BooleanField(required=False, help_text="A typed retreat or pick takes no effect, and awaits a ruling.")


class NewEntrySerializer(EntrySerializer):
    as_proposed = BooleanField(required=False, help_text="Make the preview's `proposed_pick`.")


class FirstEntrySerializer(EntrySerializer):
    placements = Placements(source="picked", required=False, help_text="Or write the formation in `text`.")
    save_as = Name(required=False, help_text="Also save the formation under this name.")


class RetreatSerializer(Input):
    seen = Seen()


class VoidRetreatSerializer(Input):
    reason = Prose(required=True)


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


@act("voyages/{voyage_id}/set-sail", FirstEntrySerializer, Move.SET_SAIL, example=_FIRST_ENTRY)
def set_sail(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Submit the formation with the first entry

    The entry needs at least one action. The formation cannot be changed afterwards.
    """
    return services.set_sail(caller, voyage, **fields)


@ask("voyages/{voyage_id}/set-sail/preview", FirstEntrySerializer, FirstEntryPreviewSerializer, example=_FIRST_ENTRY)
def preview_set_sail(viewer: Member, voyage: Voyage, text: str, **fields: Any) -> dict[str, Any]:
    """How a formation and a first entry would be read"""
    reading = read_entry(voyage, text, to_master=fields.get("to_master", False))
    mustered = muster(voyage, reading.entry, fields.get("picked", ()))
    problems = causes_of(mustered.problems)
    is_legal = all(problem["code"] == "first_entry_needed" for problem in problems)
    formation = formation_of(replace(force_of(voyage.fleet, None), slots=mustered.slots), is_legal=is_legal)
    return {**_shown(voyage, text, reading), "formation": formation, "problems": problems}


@act("voyages/{voyage_id}/entries", NewEntrySerializer, Move.WRITE_ENTRY, example=_ENTRY)
def write_entry(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Write a logbook entry

    Each action then waits for a Master. In a scene the entry is sealed, and sending another replaces it.
    """
    return services.write_entry(caller, voyage, **fields)


@ask("voyages/{voyage_id}/entries/preview", NewEntrySerializer, EntryPreviewSerializer, example=_ENTRY)
def preview_entry(viewer: Member, voyage: Voyage, text: str, seen: int | None = None, **fields: Any) -> dict[str, Any]:
    """How an entry would be read

    Nothing is rolled. A text that could not be posted is refused here too.
    """
    meant = {name: fields.get(name, False) for name in ("to_master", "as_proposed")}
    return _shown(voyage, text, read_entry(voyage, text, **meant))


@read("voyages/{voyage_id}/sealed-entry", SealedEntrySerializer)
def get_sealed_entry(viewer: Member, voyage: Voyage) -> object:
    """The entry that you have sealed in a scene

    For anyone else there is none.
    """
    sealed = own_sealed_entry(viewer, voyage)
    if sealed is None:
        raise Http404
    return sealed


@act("voyages/{voyage_id}/retreat", RetreatSerializer, Move.RETREAT, example={"seen": 4})
def retreat(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Retreat, which ends play

    Offers that may be declined lapse. Other open business is settled first, and a contested retreat needs a ruling.
    """
    return services.retreat(caller, voyage, **fields)


@act("voyages/{voyage_id}/take-back-retreat", None, Move.TAKE_BACK_RETREAT)
def take_back_retreat(caller: Caller, voyage: Voyage) -> Event:
    """Take a retreat back

    Until the fleet has bought, sold or reported. The offers that it passed up open again, and the price die stands.
    """
    return retreats.take_back_retreat(caller, voyage)


@act("voyages/{voyage_id}/void-retreat", VoidRetreatSerializer, Move.VOID_RETREAT, example={"reason": "Only the cave."})
def void_retreat(caller: Caller, voyage: Voyage, reason: str) -> Event:
    """Void a retreat

    As taking it back, but by a Master.
    """
    return retreats.void_retreat(caller, voyage, reason)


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


@act("actions/{action_id}/withdraw", None, Move.WITHDRAW)
def withdraw_action(caller: Caller, action: Action) -> Event:
    """Withdraw an action that still waits"""
    return services.withdraw_action(caller, action.voyage, action)


def _shown(voyage: Voyage, text: str, reading: Reading) -> dict[str, Any]:
    compose(voyage.campaign_id, voyage.thread_id, text)
    return {
        "declarations": [Extended(declaration, fate=fate) for declaration, fate in reading.declarations],
        "pick": reading.pick,
        "proposed_pick": reading.proposed_pick,
        "notes": [{"code": note.code, "detail": note.message, "line": note.line} for note in reading.notes],
        "sealed": entries_are_sealed(voyage),
    }
