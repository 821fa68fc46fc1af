"""A Master says "this one is mine". The write path then keeps the other Masters off it."""

from typing import Any

from django.utils.translation import gettext as _

from campaign import events
from campaign.kinds import EventKind
from campaign.models import Event, Waiting
from campaign.selectors.claims import claimed_refusal, claims_against
from campaign.selectors.waiting import review_queue
from campaign.services import audiences
from campaign.writing import Turn, write
from rules import Refusal


@write
def claim(turn: Turn, waiting: Waiting, *, take_over: bool = False) -> Event:
    if not review_queue([turn.actor]).filter(pk=waiting.pk).exists():
        raise Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    held = claims_against(turn.actor).filter(pk=waiting.pk).first()
    if held and not take_over:
        raise claimed_refusal(held)
    waiting.claimed_by = turn.actor
    waiting.save(update_fields=["claimed_by"])
    if held and held.claimed_by:
        return _tell(turn, waiting, events.TAKEN_OVER, holder_id=held.claimed_by.pk, holder=held.claimed_by.name)
    return _tell(turn, waiting, events.CLAIMED)


@write
def release(turn: Turn, waiting: Waiting) -> Event:
    if waiting.claimed_by_id != turn.actor.pk:
        raise Refusal("not_your_claim", _("You have no claim on that."))
    waiting.claimed_by = None
    waiting.save(update_fields=["claimed_by"])
    return _tell(turn, waiting, events.RELEASED)


def _tell(turn: Turn, waiting: Waiting, kind: EventKind, **data: Any) -> Event:
    masters = audiences.masters(turn, parties=list(waiting.parties.all()))
    about: dict[str, Any] = {"wait_kind": waiting.kind, "title": waiting.title, "master": turn.actor.name}
    return turn.record(kind, audience=masters, **about, **data)
