"""Turning a reading into a formation and actions, whether it was just posted or has just been unsealed."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from fleet.services.formations import embark
from fleet.services.moves import log
from logbook import events
from logbook.models import Action, ActionState, OfferState, Voyage
from logbook.selectors.play import open_offers
from logbook.selectors.reading import Reading
from rules import Refusal
from rules.voyage.declarations import Fate
from rules.voyage.formation import Slot
from rules.voyage.moves import Phase

_STATES = {Fate.QUEUED: ActionState.WAITING, Fate.RETREATS: ActionState.WAITING, Fate.PICKS: ActionState.DONE}


def record_formation(turn: Turn, voyage: Voyage, slots: Sequence[Slot]) -> Event:
    voyage.formation, voyage.phase = embark(voyage.fleet, slots), Phase.PLAY
    return log(
        turn,
        voyage.fleet,
        events.SET_SAIL,
        voyage_id=voyage.pk,
        headcount=voyage.formation.headcount,
        slots=[
            {"item_id": slot.item_id, "parent_id": slot.parent_id, "name": slot.label, "kind": slot.spec.kind}
            for slot in slots
        ],
    )


def record_entry(turn: Turn, voyage: Voyage, text: str, reading: Reading) -> Event:
    understood = [{"kind": each.kind, "text": each.text, "fate": fate} for each, fate in reading.declarations]
    event = log(turn, voyage.fleet, events.ENTRY, body=text, voyage_id=voyage.pk, actions=understood)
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
            begin_retreat(voyage, action, event)
    return event


def begin_retreat(voyage: Voyage, action: Action, event: Event) -> None:
    """To retreat is to pass up every offer that may be declined."""
    open_offers(voyage).filter(compulsory=False).update(state=OfferState.LAPSED, settled_by=event)
    voyage.retreat, voyage.retreat_cleared = action, not voyage.retreat_contested


def withdraw_retreat(voyage: Voyage, retreat: Action, event: Event) -> None:
    """The offers that it passed up are open again."""
    voyage.actions.filter(pk=retreat.pk).update(state=ActionState.WITHDRAWN, settled_by=event)
    passed_up = voyage.offers.filter(state=OfferState.LAPSED, settled_by=retreat.post.event_id)
    passed_up.update(state=OfferState.OPEN, settled_by=None)
    voyage.retreat = None


def require_waiting(voyage: Voyage, action: Action) -> None:
    if action.voyage_id != voyage.pk or action.state is not ActionState.WAITING:
        message = _("【%(action)s】 is no longer waiting (%(state)s).")
        raise Refusal("action_settled", message, action=action.text, state=action.state.label)


def settle_actions(voyage: Voyage, actions: Sequence[Action], state: ActionState, event: Event) -> None:
    for action in actions:
        require_waiting(voyage, action)
        action.state, action.settled_by = state, event
        action.save(update_fields=["state", "settled_by"])
