from django.db.models import F, Q, QuerySet

from campaign.models import Event, Member
from campaign.selectors.absence import is_absent
from campaign.selectors.people import members
from campaign.selectors.visibility import events
from fleet.models import Fleet
from fleet.models.guests import Guest, GuestNotes, GuestStay
from fleet.selectors.fleets import fleets, moves_of, roles_of
from forum.searching import terms_of
from rules.text import fold_loosely
from rules.voyage.guests import guest_moves
from rules.voyage.moves import Move, Role


def guests(viewer: Member) -> QuerySet[Guest]:
    return Guest.objects.filter(campaign=viewer.campaign_id).select_related("master__user", "stay__fleet")


def guests_of(viewer: Member, fleet: Fleet) -> QuerySet[Guest]:
    """Alive or dead. For a fleet that has ended, those whom it hosted at its end, wherever they are now."""
    stays = GuestStay.objects.filter(Q(left=None) | Q(left=F("fleet__ending__event")), fleet=fleet)
    return guests(viewer).filter(pk__in=stays.values("guest"))


def guests_matching(found: QuerySet[Guest], query: str) -> QuerySet[Guest]:
    """Those with every word in their name or profile. A Master's notes are never searched."""
    terms = terms_of(query)
    texts = {pk: fold_loosely(f"{name}\n{profile}") for pk, name, profile in found.values_list("pk", "name", "profile")}
    return found.filter(pk__in=[pk for pk, text in texts.items() if all(term in text for term in terms)])


def free_guests(viewer: Member) -> QuerySet[Guest]:
    """The living who wait for a host."""
    return guests(viewer).filter(stay=None, death=None)


def history_of(viewer: Member, guest: Guest) -> QuerySet[Event]:
    """What has happened to a guest, its hosts' endings included."""
    about_it = Q(kind__startswith="guest.", data__guest_id=guest.pk, audience=None)
    shown = events(viewer).filter(about_it | Q(pk__in=guest.stays.values("left")) | Q(pk=guest.death_id))
    return shown.select_related("post").order_by("number")


def notes_on(viewer: Member, guest: Guest) -> GuestNotes | None:
    """For the guest's Master, except while their own fleet hosts it."""
    return GuestNotes.objects.filter(guest=guest).first() if viewer.in_person and runs(viewer, guest) else None


def notes_are_kept_from(master: Member) -> bool:
    """Whether another Master has notes on a guest of this one's fleet, or of the fleet that it faces."""
    hosted = Q(guest__stay__fleet__player=master) | Q(guest__stay__fleet__opponent=master)
    return GuestNotes.objects.filter(hosted).exclude(text="").exclude(guest__master=master).exists()


def could_run(member: Member, host: Fleet | None) -> bool:
    """Any Master, but not for a fleet of their own."""
    return Role.MASTER in roles_of(member, host) if host else member.is_master


def runs(member: Member, guest: Guest) -> bool:
    return guest.master_id == member.pk and could_run(member, guest.host)


def may_hand_over(member: Member, guest: Guest) -> bool:
    """So that no guest is stuck, the owner may too, and any Master once its own is away or can no longer run it."""
    if not could_run(member, guest.host):
        return False
    is_away = is_absent(guest.master) or guest.master.user.is_vacant
    return guest.master_id == member.pk or member.is_owner or is_away or not could_run(guest.master, guest.host)


def other_masters(viewer: Member, guest: Guest) -> list[Member]:
    masters = members(viewer).filter(is_master=True).exclude(pk=guest.master_id).select_related("campaign")
    return [master for master in masters if could_run(master, guest.host)]


def possible_hosts(viewer: Member) -> list[Fleet]:
    return [fleet for fleet in fleets(viewer) if Move.KEEP_GUESTS in moves_of(viewer, fleet)]


def open_moves(viewer: Member, guest: Guest, *, can_host: bool, can_hand_over: bool) -> set[str]:
    host = guest.host
    return guest_moves(
        runs_it=runs(viewer, guest),
        host_allows=host is None or Move.KEEP_GUESTS in moves_of(viewer, host),
        alive=guest.death_id is None,
        hosted=host is not None,
        fate_is_open=guest.fate_is_open,
        can_host=can_host,
        can_hand_over=can_hand_over,
    )
