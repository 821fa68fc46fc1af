from django.utils.translation import gettext_noop

from campaign.kinds import EventKind

COMMENTED = EventKind("post.commented", gettext_noop("A comment was posted."))
