from django.db.models import Q

from campaign.models import Member
from fleet.models import Fleet
from fleet.models.guests import Guest
from rules.voyage.moves import Phase


def voices_of(member: Member) -> list[str]:
    """The living leader of one's own fleet, and the living guests whom one hosts or runs."""
    led = Fleet.objects.filter(player=member, leader__isnull=False, leader__death=None).exclude(phase=Phase.ENDED)
    theirs = Q(stay__fleet__player=member) | (Q(master=member) if member.is_master else Q())
    guests = Guest.objects.filter(theirs, death=None)
    return [*led.values_list("leader__name", flat=True), *guests.values_list("name", flat=True)]
