from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo, WaitKind

INTRODUCED = EventKind("guest.introduced", gettext_noop("%(guest)s entered the story."), undo=Undo.STANDS)
ARRIVED = EventKind("guest.arrived", gettext_noop("%(guest)s came aboard as a guest of %(fleet)s."), undo=Undo.REVERSED)
LEFT = EventKind("guest.left", gettext_noop("%(guest)s left %(fleet)s."), undo=Undo.REVERSED)
STAYED = EventKind(
    "guest.stayed", gettext_noop("%(guest)s stays with %(fleet)s under its new leader."), undo=Undo.REVERSED
)
DIED = EventKind("guest.died", gettext_noop("%(guest)s died."), undo=Undo.REVERSED)
DEATH_VOIDED = EventKind("guest.death_voided", gettext_noop("The death of %(guest)s was voided."), undo=Undo.STANDS)
DESCRIBED = EventKind("guest.described", gettext_noop("The profile of %(guest)s was revised."), undo=Undo.NOT_NEEDED)
HANDED_OVER = EventKind("guest.handed_over", gettext_noop("%(master)s now runs %(guest)s."), undo=Undo.NOT_NEEDED)
NOTED = EventKind("guest.noted", gettext_noop("Your private notes on %(guest)s were saved."), undo=Undo.NOT_NEEDED)

FATE = WaitKind("guest_fate", gettext_noop("A guest who may stay or go"), "guest", owed_as_master=True)
