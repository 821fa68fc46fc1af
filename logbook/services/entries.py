"""What a player writes in the logbook."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from fleet.services.moves import log
from fleet.services.saved_formations import keep_formation
from forum.services.attachments import Upload, attach, require_attachable
from logbook import events
from logbook.models import Action, ActionState, Voyage
from logbook.selectors.play import open_offers
from logbook.selectors.reading import muster, read_entry
from logbook.selectors.scenes import entries_are_sealed
from logbook.services.declarations import (
    begin_retreat,
    record_entry,
    record_formation,
    settle_actions,
    withdraw_retreat,
)
from logbook.services.picks import pick_target
from logbook.services.progress import require_fresh, voyage_move
from logbook.services.rounds import require_no_open_round, seal
from rules import Refusal
from rules.typed import required_text
from rules.voyage.declarations import Fate
from rules.voyage.formation import Placement, require_legal
from rules.voyage.moves import Move
from rules.voyage.terms import ActionKind


@voyage_move(Move.SET_SAIL)
def set_sail(
    turn: Turn,
    voyage: Voyage,
    text: str,
    picked: Sequence[Placement] = (),
    *,
    seen: int | None = None,
    save_as: str = "",
    to_master: bool = False,
    pictures: Sequence[Upload] = (),
) -> Event:
    """Submit the formation, picked or as a template in `text`, together with the first entry."""
    require_fresh(voyage, seen)
    _require_room_for(pictures, voyage)
    reading = read_entry(voyage, text, to_master=to_master)
    mustered = muster(voyage, reading.entry, picked)
    require_legal(mustered.problems)
    if entries_are_sealed(voyage):
        event = entry = seal(turn, voyage, text, picked, to_master=to_master)
    else:
        event = record_formation(turn, voyage, mustered.slots)
        entry = record_entry(turn, voyage, text, reading)
    if save_as:
        keep_formation(
            turn, voyage.fleet, save_as, [Placement(slot.item_id, slot.parent_id) for slot in mustered.slots]
        )
    if pictures:
        attach(entry.post, entry, pictures)
    return event


@voyage_move(Move.WRITE_ENTRY)
def write_entry(
    turn: Turn,
    voyage: Voyage,
    text: str,
    *,
    seen: int | None = None,
    to_master: bool = False,
    as_proposed: bool = False,
    pictures: Sequence[Upload] = (),
) -> Event:
    """`to_master` and `as_proposed` say how the last declaration is meant: see `read_entry`."""
    require_fresh(voyage, seen)
    _require_room_for(pictures, voyage)
    reading = read_entry(voyage, required_text(text), to_master=to_master, as_proposed=as_proposed, with_advice=False)
    if entries_are_sealed(voyage):
        return seal(turn, voyage, text, to_master=to_master)
    if any(fate in (Fate.QUEUED, Fate.RETREATS) for _declaration, fate in reading.declarations):
        require_no_open_round(voyage)
    event = record_entry(turn, voyage, text, reading)
    if (target := reading.picked_target) is not None:
        pick_target(turn, voyage, next(offer for offer in open_offers(voyage) if target in offer.tiers), target)
    if pictures:
        attach(event.post, event, pictures)
    return event


def _require_room_for(pictures: Sequence[Upload], voyage: Voyage) -> None:
    require_attachable(pictures)
    if pictures and entries_are_sealed(voyage):
        raise Refusal("sealed_pictures", _("A sealed entry holds no images. Add them by editing it once it is opened."))


@voyage_move(Move.RETREAT)
def retreat(turn: Turn, voyage: Voyage, *, seen: int | None = None) -> Event:
    require_fresh(voyage, seen)
    require_no_open_round(voyage)
    text = "撤退" if turn.campaign.language == "ja" else "Retreat"
    if entries_are_sealed(voyage):
        return seal(turn, voyage, f"【{text}】")
    event = log(turn, voyage.fleet, events.RETREAT_DECLARED, voyage_id=voyage.pk)
    action = Action.objects.create(
        campaign=turn.campaign, voyage=voyage, post=event.post, kind=ActionKind.RETREAT, text=text
    )
    begin_retreat(voyage, action, event)
    return event


@voyage_move(Move.WITHDRAW)
def withdraw_action(turn: Turn, voyage: Voyage, action: Action) -> Event:
    event = log(turn, voyage.fleet, events.WITHDRAWN, voyage_id=voyage.pk, action=action.text)
    settle_actions(voyage, [action], ActionState.WITHDRAWN, event)
    if action.pk == voyage.retreat_id:
        withdraw_retreat(voyage, action, event)
    return event
