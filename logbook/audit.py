"""Checking that each voyage agrees with its fleet, its waiting moves, its casualties and its dice."""

from collections.abc import Iterator

from django.db.models import Sum

from campaign.audit import AUDITS
from campaign.models import Campaign, Event, Roll, Waiting
from logbook.casualties import CASUALTIES
from logbook.models import BaseOffer, OfferState, Voyage
from logbook.overruling import CREW_OVERRULED
from logbook.progress import owed_in
from rules.voyage.moves import Phase
from rules.voyage.odds import die_succeeds, ds_die_sides, needs_die


def audit_voyages(campaign: Campaign) -> Iterator[str]:
    for voyage in Voyage.objects.filter(campaign=campaign).select_related("fleet", "formation", "thread").iterator():
        is_open = voyage.phase is not Phase.CLOSED
        if is_open and (voyage.fleet.phase, voyage.fleet.voyage_thread_id) != (voyage.phase, voyage.thread_id):
            yield f"voyage {voyage.pk} and its fleet disagree about the phase"
        stored = set(Waiting.objects.filter(topic=voyage.topic).values_list("kind", "subject_id"))
        if stored != {(owed.kind.name, owed.subject_id) for owed in owed_in(voyage)}:
            yield f"voyage {voyage.pk} is not waiting for the moves that it needs"
        yield from _audit_formation(voyage)
        for offer in voyage.offers.filter(state__in=[OfferState.SUCCEEDED, OfferState.FAILED]):
            yield from audit_check(f"offer {offer.pk}", offer, must_exceed=voyage.house_rules.must_exceed)


def _audit_formation(voyage: Voyage) -> Iterator[str]:
    if voyage.formation:
        kinds = [CASUALTIES.name, CREW_OVERRULED.name]
        reports = Event.objects.filter(post__thread=voyage.thread, kind__in=kinds, data__voyage_id=voyage.pk, void=None)
        alive = voyage.formation.slots.aggregate(alive=Sum("crew", default=0))["alive"]
        if alive + sum(report.data["dead"] for report in reports) != voyage.formation.headcount:
            yield f"the living and the dead of voyage {voyage.pk} do not add up to its headcount"


def audit_check(name: str, offer: BaseOffer, *, must_exceed: bool) -> Iterator[str]:
    submitted, target, face = offer.submitted or 0, offer.target or 0, offer.face or 0
    if needs_die(submitted, target):
        roll = Roll.objects.filter(purpose="ds_die", event__cause=offer.event_id).last()
        face_is_true = roll is not None and roll.dice == [[ds_die_sides(target), face]]
        success = die_succeeds(submitted, target, face, must_exceed=must_exceed)
    else:
        face_is_true, success = offer.face is None, True
    if not face_is_true or success != (offer.state is OfferState.SUCCEEDED):
        yield f"{name} does not show the result of its roll"


AUDITS.append(audit_voyages)
