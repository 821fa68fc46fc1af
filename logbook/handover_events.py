from django.utils.translation import gettext_noop

from campaign.kinds import EventKind

HANDED_OVER = EventKind("voyage.handed_over", gettext_noop("%(master)s is now this voyage's Master."))
LEFT_TO_ALL = EventKind("voyage.left_to_all", gettext_noop("Any Master may now rule on this voyage."))
NOTED = EventKind("voyage.noted", gettext_noop("Your private notes on a voyage of %(fleet)s were saved."))
ALL_HANDED_OVER = EventKind(
    "member.work_handed_over", gettext_noop("%(master)s took over the voyages and guests of %(former)s.")
)
