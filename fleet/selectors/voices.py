from typing import Any

from django.db.models import Q, QuerySet, Value

from campaign.models import Member
from fleet.models import Fleet
from fleet.models.guests import Guest
from rules.voyage.moves import Phase


def voices_of(member: Member) -> list[str]:
    """The living leader of one's own fleet, and the living guests whom one hosts or runs."""
    return [name for _is_guest, _pk, name in sorted(_characters(member))]


def _characters(member: Member) -> QuerySet[Any, tuple[int, int, str]]:
    led = Fleet.objects.filter(player=member, leader__isnull=False, leader__death=None).exclude(phase=Phase.ENDED)
    theirs = Q(stay__fleet__player=member) | (Q(master=member) if member.is_master else Q())
    guests = Guest.objects.filter(theirs, death=None).order_by().values_list(Value(1), "pk", "name")
    return led.order_by().values_list(Value(0), "pk", "leader__name").union(guests, all=True)
