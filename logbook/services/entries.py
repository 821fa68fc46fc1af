"""What a player writes in the logbook."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from fleet.services.formations import embark
from fleet.services.moves import log
from logbook import events
from logbook.models import Action, ActionState, OfferState, Voyage
from logbook.selectors.play import open_offers
from logbook.selectors.reading import Reading, muster, read_entry
from logbook.services.picks import pick_target
from logbook.services.progress import require_fresh, voyage_move
from rules import Refusal
from rules.typed import required_text
from rules.voyage.declarations import Fate
from rules.voyage.formation import Placement, require_legal
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import ActionKind

_STATES = {Fate.QUEUED: ActionState.WAITING, Fate.RETREATS: ActionState.WAITING, Fate.PICKS: ActionState.DONE}


@voyage_move(Move.SET_SAIL)
def set_sail(
    turn: Turn, voyage: Voyage, text: str, picked: Sequence[Placement] = (), *, seen: int | None = None
) -> Event:
    """Submit the formation, picked or as a template in `text`, together with the first entry."""
    require_fresh(voyage, seen)
    reading = read_entry(voyage, text)
    mustered = muster(voyage, reading.entry, picked)
    require_legal(mustered.problems)
    voyage.formation, voyage.phase = embark(voyage.fleet, mustered.slots), Phase.PLAY
    event = log(
        turn,
        voyage.fleet,
        events.SET_SAIL,
        voyage_id=voyage.pk,
        headcount=voyage.formation.headcount,
        slots=[
            {"item_id": slot.item_id, "parent_id": slot.parent_id, "name": slot.spec.name, "kind": slot.spec.kind}
            for slot in mustered.slots
        ],
    )
    _enter(turn, voyage, text, reading)
    return event


@voyage_move(Move.WRITE_ENTRY)
def write_entry(turn: Turn, voyage: Voyage, text: str, *, seen: int | None = None) -> Event:
    require_fresh(voyage, seen)
    return _enter(turn, voyage, text, read_entry(voyage, required_text(text)))


@voyage_move(Move.RETREAT)
def retreat(turn: Turn, voyage: Voyage, *, seen: int | None = None) -> Event:
    require_fresh(voyage, seen)
    event = log(turn, voyage.fleet, events.RETREAT_DECLARED, voyage_id=voyage.pk)
    text = "撤退" if turn.campaign.language == "ja" else "Retreat"
    action = Action.objects.create(
        campaign=turn.campaign, voyage=voyage, post=event.post, kind=ActionKind.RETREAT, text=text
    )
    _begin_retreat(voyage, action)
    return event


@voyage_move(Move.WITHDRAW)
def withdraw_action(turn: Turn, voyage: Voyage, action: Action) -> Event:
    event = log(turn, voyage.fleet, events.WITHDRAWN, voyage_id=voyage.pk, action=action.text)
    settle_actions(voyage, [action], ActionState.WITHDRAWN, event)
    if action.pk == voyage.retreat_id:
        voyage.retreat = None
    return event


def settle_actions(voyage: Voyage, actions: Sequence[Action], state: ActionState, event: Event) -> None:
    for action in actions:
        if action.voyage_id != voyage.pk or action.state is not ActionState.WAITING:
            message = _("【%(action)s】 is no longer waiting (%(state)s).")
            raise Refusal("action_settled", message, action=action.text, state=action.state.label)
        action.state, action.settled_by = state, event
        action.save(update_fields=["state", "settled_by"])


def _enter(turn: Turn, voyage: Voyage, text: str, reading: Reading) -> Event:
    understood = [{"kind": each.kind, "text": each.text, "fate": fate} for each, fate in reading.declarations]
    event = log(turn, voyage.fleet, events.ENTRY, body=text, voyage_id=voyage.pk, actions=understood)
    retreat_action = None
    for declaration, fate in reading.declarations:
        action = Action.objects.create(
            campaign=turn.campaign,
            voyage=voyage,
            post=event.post,
            kind=declaration.kind,
            text=declaration.text,
            line=declaration.line,
            state=_STATES.get(fate, ActionState.IGNORED),
        )
        if fate is Fate.RETREATS:
            retreat_action = action
        elif fate is Fate.PICKS and declaration.target is not None:
            offer = next(offer for offer in open_offers(voyage) if declaration.target in offer.tiers)
            pick_target(turn, voyage, offer, declaration.target)
    if retreat_action:
        _begin_retreat(voyage, retreat_action)
    return event


def _begin_retreat(voyage: Voyage, action: Action) -> None:
    """To retreat is to pass up every offer that may be declined."""
    open_offers(voyage).filter(compulsory=False).update(state=OfferState.LAPSED)
    voyage.retreat, voyage.retreat_cleared = action, not voyage.retreat_contested
