"""Putting a voyage in order after a void."""

from campaign.models import Event
from fleet.selectors.rulings import FLEETS_ON_STAGE
from fleet.voiding import Voiding
from logbook.models import ActionState, OfferState, Voyage
from logbook.services.progress import advance, drop_open_business
from rules.voyage import flow
from rules.voyage.moves import Phase
from rules.voyage.terms import ActionKind

FLEETS_ON_STAGE.append(lambda thread: Voyage.objects.filter(thread=thread).values_list("fleet", flat=True))


def voyage_of(voiding: Voiding, event: Event) -> Voyage:
    """The voyage in whose thread the event stands, read afresh. It goes on by itself once all is undone."""
    voyage = Voyage.objects.get(thread=event.post.thread_id, fleet=event.data["fleet_id"])
    voiding.afterwards(voyage.topic, lambda: _resume(voiding, Voyage.objects.get(pk=voyage.pk)))
    return voyage


def _resume(voiding: Voiding, voyage: Voyage) -> None:
    if voyage.phase in flow.IN_PLAY:
        _resume_retreat(voyage)
    else:
        drop_open_business(voyage, voiding.event)
    if voyage.phase is Phase.REPAIR:
        voyage.phase = flow.after_result(has_wrecks=voyage.fleet.items.filter(disabled=True).exists())
    advance(voiding.turn, voyage)


def _resume_retreat(voyage: Voyage) -> None:
    """The last retreat that was sounded is under way again, unless a ruling that still stands stopped it."""
    retreats = voyage.actions.filter(kind=ActionKind.RETREAT).exclude(state=ActionState.IGNORED)
    last = retreats.last()
    if last is None:
        return
    retreats.filter(state=ActionState.WAITING).exclude(pk=last.pk).update(state=ActionState.CANCELLED)
    offer = voyage.offers.filter(event=last.settled_by_id).first() if last.settled_by_id else None
    if last.state is ActionState.WAITING:
        voyage.retreat, voyage.retreat_cleared = last, not voyage.retreat_contested
    elif last.state is ActionState.RULED and (offer is None or offer.state in (OfferState.OPEN, OfferState.SUCCEEDED)):
        voyage.retreat, voyage.retreat_cleared = last, offer is None or offer.state is OfferState.SUCCEEDED
