from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo

SAVED = EventKind("formation.saved", gettext_noop("Saved the formation “%(name)s”."), undo=Undo.NOT_NEEDED)
DELETED = EventKind("formation.deleted", gettext_noop("Deleted the formation “%(name)s”."), undo=Undo.NOT_NEEDED)
