"""A voyage's Master and private notes, and passing one Master's work to another."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from administration.members import ON_MASTER_STEPPED_DOWN
from campaign import writing
from campaign.kinds import EventData, EventKind, NoticeReason, Undo
from campaign.members import is_absent, members, members_ever
from campaign.models import Event, Member, Waiting
from campaign.visibility import KEPT_FROM_MASTER
from campaign.waiting import review_queue, waiting_in_campaign
from campaign.writing import Turn, nothing_changed, require_owner, revise_notes
from fleet.guests import could_run, guests, pass_guest
from fleet.models import Guest
from forum.publishing import publish
from logbook.models import Voyage, VoyageNotes
from logbook.state import could_run_voyage, master_of, open_offers, voyages
from rules import Refusal
from rules.voyage.moves import Phase
from web.api.fields import Ids, NotesSerializer, Output
from web.api.operations import read
from web.asks import Notes, OneRow, Seen
from web.moves import MoveForm, move
from web.pages import find, page, posted, submit, viewer_in


def _tells_the_new_master(member: Member, data: EventData) -> NoticeReason | None:
    return NoticeReason.MENTION if member.pk == data["master_id"] else None


HANDED_OVER = EventKind(
    "voyage.handed_over",
    gettext_noop("%(master)s is now this voyage's Master."),
    undo=Undo.NOT_NEEDED,
    tells=_tells_the_new_master,
)
LEFT_TO_ALL = EventKind(
    "voyage.left_to_all", gettext_noop("Any Master may now rule on this voyage."), undo=Undo.NOT_NEEDED
)
NOTED = EventKind(
    "voyage.noted", gettext_noop("Your private notes on a voyage of %(fleet)s were saved."), undo=Undo.NOT_NEEDED
)
ALL_HANDED_OVER = EventKind(
    "member.work_handed_over",
    gettext_noop("%(master)s took over the voyages and guests of %(former)s."),
    undo=Undo.NOT_NEEDED,
    tells=_tells_the_new_master,
)


@dataclass(frozen=True)
class Workload:
    master: Member
    voyages: list[Voyage]
    guests: list[Guest]
    claims: int


def present_masters(viewer: Member) -> list[Member]:
    return list(members(viewer).filter(is_master=True).select_related("campaign"))


def runs_voyage(member: Member, voyage: Voyage) -> bool:
    return member.in_person and voyage.master_id == member.pk and could_run_voyage(member, voyage)


def voyage_notes(viewer: Member, voyage: Voyage) -> VoyageNotes | None:
    return VoyageNotes.objects.filter(voyage=voyage).first() if runs_voyage(viewer, voyage) else None


def notes_are_kept_from(master: Member) -> bool:
    """Return whether another Master has notes on a voyage, open or closed, that this one's fleet was in."""
    own = Q(voyage__thread__voyages__fleet__player=master)
    return VoyageNotes.objects.filter(own).exclude(text="").exclude(voyage__master=master).exists()


KEPT_FROM_MASTER.append(notes_are_kept_from)


def may_hand_over_voyage(member: Member, voyage: Voyage) -> bool:
    """Return whether the member may hand the voyage over.

    Its Master and the owner may. So that no voyage is stuck, any Master may if it has none, or an absent one.
    """
    if not could_run_voyage(member, voyage):
        return False
    master = master_of(voyage)
    return master is None or master == member or member.is_owner or is_absent(master)


def masters_to_hand_to(viewer: Member, voyage: Voyage) -> list[Member]:
    """Return the Masters who could run the voyage, or none if the viewer may not hand it over."""
    masters = present_masters(viewer) if may_hand_over_voyage(viewer, voyage) else []
    return [master for master in masters if could_run_voyage(master, voyage)]


def others_to_view_as(viewer: Member) -> QuerySet[Member]:
    """Return the members whom a Master can view as. One who has left is listed while the game waits for them."""
    owing = waiting_in_campaign(viewer).exclude(owed_by=None).values("owed_by")
    return members_ever(viewer).filter(Q(left_at=None) | Q(pk__in=owing)).exclude(pk=viewer.pk)


def workloads(viewer: Member) -> list[Workload]:
    """Return what each Master holds, including any former Master who still holds something."""
    at_sea = list(voyages(viewer).exclude(master=None).exclude(phase=Phase.CLOSED))
    living = list(guests(viewer).filter(death=None))
    holders = list(waiting_in_campaign(viewer).values_list("claimed_by", flat=True))
    loads = [
        Workload(
            master,
            [voyage for voyage in at_sea if voyage.master_id == master.pk],
            [guest for guest in living if guest.master_id == master.pk],
            holders.count(master.pk),
        )
        for master in members_ever(viewer)
    ]
    present = present_masters(viewer)
    return [load for load in loads if load.master in present or load.voyages or load.guests or load.claims]


def _pass_voyage(turn: Turn, voyage: Voyage, master: Member | None) -> Event:
    owed = Waiting.objects.filter(topic=voyage.topic, owed_by=None)
    # An item that a third Master has claimed stays theirs.
    owed.filter(Q(claimed_by=None) | Q(claimed_by=voyage.master)).update(claimed_by=master)
    voyage.master = master
    voyage.save(update_fields=["master"])
    about: dict[str, Any] = {"voyage_id": voyage.pk, "fleet_id": voyage.fleet_id, "fleet": voyage.fleet.name}
    if master:
        event = turn.record(HANDED_OVER, master_id=master.pk, master=master.name, **about)
    else:
        event = turn.record(LEFT_TO_ALL, **about)
    if voyage.phase is not Phase.CLOSED:
        publish(turn, voyage.thread, event, author=None)
    return event


def _not_yours(turn: Turn, voyage: Voyage) -> Refusal:
    if not could_run_voyage(turn.actor, voyage):
        return Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    if master := master_of(voyage):
        return Refusal("not_your_voyage", _("This voyage's Master is %(master)s."), master=master.name)
    return Refusal("not_your_voyage", _("Take charge of the voyage first."))


_SUCCESSOR = gettext_lazy("The Master who takes over")


@move("voyages/{voyage_id}/hand-over", body="VoyageHandover", example={"master_id": 2})
def hand_over_voyage(
    turn: Turn,
    voyage: Voyage,
    master: Annotated[Member | None, OneRow(_SUCCESSOR, of=members, doc="Null leaves it to any Master.")],
) -> Event:
    """Put a Master in charge of a voyage

    They get its notes, and whatever it asks of the Masters is claimed for them.
    """
    if not may_hand_over_voyage(turn.actor, voyage):
        raise _not_yours(turn, voyage)
    if master == voyage.master:
        raise nothing_changed()
    if master and not could_run_voyage(master, voyage):
        message = _("%(name)s cannot take over: it needs a Master who has no fleet in the matter.")
        raise Refusal("cannot_run_voyage", message, name=master.name)
    return _pass_voyage(turn, voyage, master)


_NOTES = Notes(
    gettext_lazy("Private notes"),
    rows=8,
    hint=gettext_lazy("Only this voyage's Master reads them. They go along when the voyage is handed over."),
    page_name="notes",
)


@move("voyages/{voyage_id}/notes", method="PUT", body="NewNotes", example={"text": "The wreck is bait.", "seen": 0})
def keep_voyage_notes(turn: Turn, voyage: Voyage, text: Annotated[str, _NOTES], *, seen: Seen = None) -> Event:
    """Replace your notes on a voyage

    Take charge of it first, by handing it over to yourself.
    """
    if not runs_voyage(turn.actor, voyage):
        raise _not_yours(turn, voyage)
    notes = voyage_notes(turn.actor, voyage) or VoyageNotes(campaign=turn.campaign, voyage=voyage)
    revise_notes(notes, text, seen)
    writer = writing.private_audience(turn, [turn.actor])
    return turn.record(NOTED, audience=writer, voyage_id=voyage.pk, fleet=voyage.fleet.name)


_Former = Annotated[Member, OneRow(gettext_lazy("Master"), of=members_ever, doc="Yourself, or for the owner anyone.")]
_Heir = Annotated[Member, OneRow(_SUCCESSOR, of=members)]


@move("campaigns/{campaign_id}/handovers", body="Handover", example={"former_id": 1, "master_id": 2})
def hand_over_all(turn: Turn, former: _Former, master: _Heir) -> Event:
    """Pass all of a Master's voyages, guests and claims to another

    What concerns the new Master's own fleet stays behind, and is counted in `data.left`.
    """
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
    event = turn.record(
        ALL_HANDED_OVER, left=left, former_id=former.pk, former=former.name, master_id=master.pk, master=master.name
    )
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


ON_MASTER_STEPPED_DOWN.append(free_voyages_of)


class HandoverOptionsSerializer(Output):
    master_ids = Ids(help_text="The Masters who could run it. Empty if you may not hand it over.")


@read("voyages/{voyage_id}/notes", NotesSerializer)
def get_voyage_notes(viewer: Member, voyage: Voyage) -> object:
    """Your notes on a voyage

    They are empty for anyone but the Master in charge.
    """
    return voyage_notes(viewer, voyage) or {}


@read("voyages/{voyage_id}/handover-options", HandoverOptionsSerializer)
def get_handover_options(viewer: Member, voyage: Voyage) -> dict[str, Any]:
    """To whom you may hand a voyage"""
    return {"master_ids": [master.pk for master in masters_to_hand_to(viewer, voyage)]}


def voyage_master(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    if request.method != "POST" and not could_run_voyage(viewer, voyage):
        return redirect(voyage)
    notes, noting = voyage_notes(viewer, voyage), "notes" in request.POST
    notes_form = MoveForm(
        request.POST if noting else None,
        viewer,
        makes=keep_voyage_notes,
        initial={"notes": notes.text if notes else ""},
        voyage=voyage,
    )
    form = notes_form if noting else MoveForm(posted(request), viewer, makes=hand_over_voyage, voyage=voyage)
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("voyage_master", voyage.pk)
    context = {
        "voyage": voyage,
        "master": master_of(voyage),
        "runs": runs_voyage(viewer, voyage),
        "notes": notes,
        "notes_form": notes_form,
        "able": masters_to_hand_to(viewer, voyage),
        "offers": open_offers(voyage).select_related("event__post"),
    }
    return page(request, "masters/voyage.html", context, form)


def masters_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MoveForm(posted(request), viewer, makes=hand_over_all)
    if event := submit(request, form):
        messages.success(request, event.sentence)
        if event.data["left"]:
            messages.warning(request, _("What concerns the new Master's own fleet stayed behind. Hand it to a third."))
        return redirect("masters", campaign_id)
    context = {
        "workloads": workloads(viewer),
        "masters": present_masters(viewer),
        "others": others_to_view_as(viewer),
    }
    return page(request, "masters/masters.html", context if viewer.is_master else {}, form)
