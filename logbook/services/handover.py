"""A voyage's Master and notes, and passing one Master's work to another."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event, Member, Waiting
from campaign.selectors.waiting import review_queue
from campaign.services import audiences
from campaign.services.campaigns import require_owner
from campaign.services.staleness import nothing_changed, revise_notes
from campaign.writing import Turn, write
from fleet.selectors.guests import could_run, guests
from fleet.services.guests import pass_guest
from forum.services.posts import publish
from logbook import events
from logbook.models import Voyage, VoyageNotes
from logbook.selectors.handover import could_run_voyage, master_of, may_hand_over_voyage, runs_voyage, voyage_notes
from logbook.selectors.voyages import voyages
from rules import Refusal
from rules.voyage.moves import Phase


@write
def hand_over_voyage(turn: Turn, voyage: Voyage, master: Member | None) -> Event:
    """`master` gets the notes and what waits for a ruling, and open offers stand. None leaves it to any Master."""
    if not may_hand_over_voyage(turn.actor, voyage):
        raise _not_yours(turn, voyage)
    if master == voyage.master:
        raise nothing_changed()
    if master and not could_run_voyage(master, voyage):
        message = _("%(name)s cannot take over: it needs a Master who has no fleet in the matter.")
        raise Refusal("cannot_run_voyage", message, name=master.name)
    return _pass_voyage(turn, voyage, master)


@write
def keep_voyage_notes(turn: Turn, voyage: Voyage, text: str, *, seen: int | None = None) -> Event:
    """`seen` is the `version` of the notes that were edited, and 0 before there are any."""
    if not runs_voyage(turn.actor, voyage):
        raise _not_yours(turn, voyage)
    notes = voyage_notes(turn.actor, voyage) or VoyageNotes(campaign=turn.campaign, voyage=voyage)
    revise_notes(notes, text, seen)
    writer = audiences.only(turn, [turn.actor])
    return turn.record(events.NOTED, audience=writer, voyage_id=voyage.pk, fleet=voyage.fleet.name)


@write
def hand_over_all(turn: Turn, former: Member, master: Member) -> Event:
    """Pass on every voyage, guest and claim. What is about `master`'s own fleet cannot go, and is counted as `left`."""
    if former != turn.actor:
        require_owner(turn)
    if master == former or not master.is_master:
        raise Refusal("cannot_take_over", _("Choose another Master to take over."))
    its_voyages = list(voyages(turn.actor).filter(master=former))
    its_guests = list(guests(turn.actor).filter(master=former))
    claims = Waiting.objects.filter(claimed_by=former)
    if not (its_voyages or its_guests or claims.exists()):
        raise Refusal("nothing_changed", _("%(name)s has nothing to hand over."), name=former.name)
    going_voyages = [voyage for voyage in its_voyages if could_run_voyage(master, voyage)]
    going_guests = [guest for guest in its_guests if could_run(master, guest.host)]
    left = len(its_voyages) + len(its_guests) - len(going_voyages) - len(going_guests)
    names: dict[str, Any] = {
        "former_id": former.pk,
        "former": former.name,
        "master_id": master.pk,
        "master": master.name,
    }
    event = turn.record(events.ALL_HANDED_OVER, left=left, **names)
    for voyage in going_voyages:
        _pass_voyage(turn, voyage, master)
    for guest in going_guests:
        pass_guest(turn, guest, master)
    claims.filter(pk__in=review_queue([master])).update(claimed_by=master)
    claims.update(claimed_by=None)
    return event


def free_voyages_of(turn: Turn, former: Member) -> None:
    for voyage in voyages(former).filter(master=former).exclude(phase=Phase.CLOSED):
        _pass_voyage(turn, voyage, None)


def _pass_voyage(turn: Turn, voyage: Voyage, master: Member | None) -> Event:
    owed = Waiting.objects.filter(topic=voyage.topic, owed_by=None)
    # An item that a third Master has claimed stays theirs.
    (owed.filter(claimed_by=None) | owed.filter(claimed_by=voyage.master)).update(claimed_by=master)
    voyage.master = master
    voyage.save(update_fields=["master"])
    about: dict[str, Any] = {"voyage_id": voyage.pk, "fleet_id": voyage.fleet_id, "fleet": voyage.fleet.name}
    if master:
        event = turn.record(events.HANDED_OVER, master_id=master.pk, master=master.name, **about)
    else:
        event = turn.record(events.LEFT_TO_ALL, **about)
    if voyage.phase is not Phase.CLOSED:
        publish(turn, voyage.thread, event, author=None)
    return event


def _not_yours(turn: Turn, voyage: Voyage) -> Refusal:
    if not could_run_voyage(turn.actor, voyage):
        return Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    if master := master_of(voyage):
        return Refusal("not_your_voyage", _("This voyage's Master is %(master)s."), master=master.name)
    return Refusal("not_your_voyage", _("Take charge of the voyage first."))
