"""Rulings as things that can be flagged and voided."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet

from campaign.models import Event, Member, Waiting
from campaign.selectors.visibility import events
from fleet.models import Fleet
from fleet.selectors.fleets import moves_of, rules_on
from fleet.voiding import REVERSALS
from fleet.voiding.unwinding import with_its_twins
from forum.kinds import THREADS
from forum.models import Thread
from rules.voyage.moves import Move

# Each gives the ids of the fleets that play in a thread, since a ruling on one of them concerns them all.
FLEETS_ON_STAGE: list[Callable[[Thread], Iterable[int]]] = []


def is_ruling(event: Event) -> bool:
    return event.kind in REVERSALS and REVERSALS[event.kind].is_ruling and "fleet_id" in event.data


def rulings(viewer: Member) -> QuerySet[Event]:
    kinds = [name for name, reversal in REVERSALS.items() if reversal.is_ruling]
    found = events(viewer).filter(kind__in=kinds, data__has_key="fleet_id", post__as_master=True)
    return found.select_related("post__thread", "void__by")


def first_twin(ruling: Event) -> Event:
    return ruling.cause if ruling.cause and ruling.cause.kind == ruling.kind else ruling


def fleets_in(ruling: Event) -> list[Fleet]:
    ids = [each.data["fleet_id"] for each in with_its_twins(first_twin(ruling))]
    ids += [fleet_id for on_stage in FLEETS_ON_STAGE for fleet_id in on_stage(ruling.post.thread)]
    return list(Fleet.objects.filter(pk__in=ids).select_related("player").order_by("pk"))


def parties_to(ruling: Event) -> set[Member]:
    thread = ruling.post.thread
    return {*THREADS[thread.kind].parties(thread), *(fleet.player for fleet in fleets_in(ruling))}


def may_void(member: Member, ruling: Event) -> bool:
    is_impartial = rules_on(member, is_party=member in parties_to(ruling))
    return is_impartial and all(Move.VOID in moves_of(member, fleet) for fleet in fleets_in(ruling))


def flag_topic(ruling: Event) -> str:
    return f"ruling:{first_twin(ruling).pk}"


def is_flagged(ruling: Event) -> bool:
    return Waiting.objects.filter(topic=flag_topic(ruling)).exists()
