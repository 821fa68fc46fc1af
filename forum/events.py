from django.utils.translation import gettext_noop

from campaign.kinds import EventKind

COMMENTED = EventKind("post.commented", gettext_noop("A comment was posted."))
EDITED = EventKind("post.edited", gettext_noop("Post #%(number)s was edited."))
DELETED = EventKind("post.deleted", gettext_noop("Post #%(number)s was deleted."))
HIDDEN = EventKind("post.hidden", gettext_noop("Post #%(number)s was hidden: %(reason)s"))
RESTORED = EventKind("post.restored", gettext_noop("Post #%(number)s was restored."))
REVEALED = EventKind("post.revealed", gettext_noop("A secret in #%(number)s was revealed."), "cards/revealed.html")
