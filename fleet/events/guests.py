from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, WaitKind

INTRODUCED = EventKind("guest.introduced", gettext_noop("%(guest)s entered the story."))
ARRIVED = EventKind("guest.arrived", gettext_noop("%(guest)s came aboard as a guest of %(fleet)s."))
LEFT = EventKind("guest.left", gettext_noop("%(guest)s left %(fleet)s."))
STAYED = EventKind("guest.stayed", gettext_noop("%(guest)s stays with %(fleet)s under its new leader."))
DIED = EventKind("guest.died", gettext_noop("%(guest)s died."))
DEATH_VOIDED = EventKind("guest.death_voided", gettext_noop("The death of %(guest)s was voided."))
DESCRIBED = EventKind("guest.described", gettext_noop("The profile of %(guest)s was revised."))
HANDED_OVER = EventKind("guest.handed_over", gettext_noop("%(master)s now runs %(guest)s."))
NOTED = EventKind("guest.noted", gettext_noop("Your private notes on %(guest)s were saved."))

FATE = WaitKind("guest_fate", gettext_noop("A guest who may stay or go"), "guest")
