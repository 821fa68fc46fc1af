"""Which Master has which voyage, and who may change that."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.models import Member
from campaign.selectors.absence import is_absent
from campaign.selectors.people import members, members_ever
from campaign.selectors.waiting import waiting_in_campaign
from fleet.models.guests import Guest
from fleet.selectors.fleets import rules_on
from fleet.selectors.guests import guests
from logbook.models import Voyage, VoyageNotes
from logbook.selectors.scenes import other_side
from logbook.selectors.voyages import voyages
from rules.voyage.moves import Phase


@dataclass(frozen=True)
class Workload:
    master: Member
    voyages: list[Voyage]
    guests: list[Guest]
    claims: int


def masters(viewer: Member) -> list[Member]:
    return list(members(viewer).filter(is_master=True).select_related("campaign"))


def could_run_voyage(member: Member, voyage: Voyage) -> bool:
    """The other side of a scene stays a party after the scene has closed."""
    if not member.is_master:
        return False
    sides = (side for side in (voyage, other_side(voyage)) if side)
    is_party = any(side.fleet.player_id == member.pk for side in sides)
    return rules_on(member, is_party=is_party)


def master_of(voyage: Voyage) -> Member | None:
    """One who has since lost the role, or become a party because solo play ended, does not count."""
    return voyage.master if voyage.master and could_run_voyage(voyage.master, voyage) else None


def runs_voyage(member: Member, voyage: Voyage) -> bool:
    return member.in_person and voyage.master_id == member.pk and could_run_voyage(member, voyage)


def voyage_notes(viewer: Member, voyage: Voyage) -> VoyageNotes | None:
    return VoyageNotes.objects.filter(voyage=voyage).first() if runs_voyage(viewer, voyage) else None


def notes_are_kept_from(master: Member) -> bool:
    """Whether another Master has notes on a voyage, open or closed, in which this one's fleet took part."""
    own = Q(voyage__fleet__player=master) | Q(voyage__scene__voyages__fleet__player=master)
    return VoyageNotes.objects.filter(own).exclude(text="").exclude(voyage__master=master).exists()


def may_hand_over_voyage(member: Member, voyage: Voyage) -> bool:
    """Its Master and the owner may. So that no voyage is stuck, any Master may when it has none, or an absent one."""
    if not could_run_voyage(member, voyage):
        return False
    master = master_of(voyage)
    return master is None or master == member or member.is_owner or is_absent(master)


def others_to_view_as(viewer: Member) -> QuerySet[Member]:
    """One who has left is listed for as long as the game waits for them."""
    owing = waiting_in_campaign(viewer).exclude(owed_by=None).values("owed_by")
    return members_ever(viewer).filter(Q(left_at=None) | Q(pk__in=owing)).exclude(pk=viewer.pk)


def workloads(viewer: Member) -> list[Workload]:
    """Of every Master, and of any former one who still holds something."""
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
    present = masters(viewer)
    return [load for load in loads if load.master in present or load.voyages or load.guests or load.claims]
