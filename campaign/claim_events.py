from django.utils.translation import gettext_noop

from campaign.kinds import EventKind

CLAIMED = EventKind("claim.made", gettext_noop("%(master)s claimed an item of %(title)s."))
TAKEN_OVER = EventKind("claim.taken_over", gettext_noop("%(master)s took an item of %(title)s over from %(holder)s."))
RELEASED = EventKind("claim.released", gettext_noop("%(master)s released an item of %(title)s."))
