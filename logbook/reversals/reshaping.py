"""A Master's rereading of an action can be voided for as long as all that it made still waits for a ruling."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaign.models import Event
from fleet.voiding import Reversal, Voiding, live_since
from fleet.voiding.unwinding import fleet_of, moved_on
from logbook import events
from logbook.models import Action, ActionState
from logbook.reversals.resuming import voyage_of
from rules.voyage.terms import ActionKind

_RESHAPINGS = (events.RECLASSIFIED, events.SPLIT, events.MERGED)


def _made_by(voiding: Voiding, event: Event) -> QuerySet[Action]:
    """The action that was reshaped, then any further parts of it."""
    ids = [event.data["action_id"], *event.data.get("action_ids", ())]
    return voyage_of(voiding, event).actions.filter(pk__in=ids)


def _reshaped_since(voiding: Voiding, event: Event) -> Iterable[Event]:
    actions = list(_made_by(voiding, event))
    of_them = Q(data__action_id__in=[each.pk for each in actions]) | Q(pk__in=[each.settled_by_id for each in actions])
    return live_since(event, *_RESHAPINGS).filter(of_them)


def _still_waiting(voiding: Voiding, event: Event) -> list[Action]:
    actions = list(_made_by(voiding, event))
    if any(action.state is not ActionState.WAITING for action in actions) or _reshaped_since(voiding, event):
        raise moved_on(fleet_of(event))
    return actions


def _undo_reclassifying(voiding: Voiding, event: Event) -> None:
    (action,) = _still_waiting(voiding, event)
    action.kind = ActionKind(event.data["was"])
    action.save(update_fields=["kind"])


def _undo_split(voiding: Voiding, event: Event) -> None:
    if "action_ids" not in event.data:
        # An event that does not name the parts gives no way to find them.
        raise moved_on(fleet_of(event))
    action, *parts = _still_waiting(voiding, event)
    action.text, action.kind = event.data["action"], ActionKind(event.data["was"])
    action.save(update_fields=["text", "kind"])
    for part in parts:
        part.state, part.settled_by = ActionState.CANCELLED, voiding.event
        part.save(update_fields=["state", "settled_by"])


def _undo_merge(voiding: Voiding, event: Event) -> None:
    (action,) = _still_waiting(voiding, event)
    taken_in = Action.objects.filter(voyage=action.voyage_id, settled_by=event)
    action.text = event.data["parts"][taken_in.filter(pk__lt=action.pk).count()]
    action.save(update_fields=["text"])
    taken_in.update(state=ActionState.WAITING, settled_by=None)


for _kind, _undo in zip(_RESHAPINGS, (_undo_reclassifying, _undo_split, _undo_merge), strict=True):
    Reversal(_kind, _undo, _reshaped_since, is_ruling=True)
