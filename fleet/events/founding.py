from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from campaign.models import Member
from fleet.models import Fleet
from forum.kinds import ThreadKind
from forum.models import Thread
from rules.voyage.terms import Stat
from rules.wording import listed


def _allocated(data: EventData) -> str:
    points = listed(f"{Stat(stat).label} +{amount}" for stat, amount in data["points"].items())
    return _("DSP was allocated: %(points)s.") % {"points": points}


APPLIED = EventKind("fleet.applied", gettext_noop("%(fleet)s applied to join the campaign."), undo=Undo.STANDS)
RETURNED = EventKind("fleet.returned", gettext_noop("The application of %(fleet)s was sent back."), undo=Undo.REVERSED)
APPROVED = EventKind("fleet.approved", gettext_noop("%(fleet)s was approved, and may sail."), undo=Undo.REVERSED)
ALLOCATED = EventKind("fleet.allocated", _allocated, undo=Undo.REVERSED)

NEW_FLEET = WaitKind("new_fleet", gettext_noop("A new fleet to approve"), "application")
REVISE_FLEET = WaitKind("revise_fleet", gettext_noop("An application to revise"), "application")


def _port_url(thread: Thread) -> str:
    return reverse("port_log", args=[Fleet.objects.get(port_thread=thread).pk])


def _port_parties(thread: Thread) -> list[Member]:
    return [Fleet.objects.get(port_thread=thread).player]


PORT_THREAD = ThreadKind("port", _port_url, _port_parties, gettext_noop("Port log"), open_ended=True)
