from django.utils.translation import gettext_noop

from campaign.kinds import EventKind

COMMENTED = EventKind("post.commented", gettext_noop("A comment was posted."))
EDITED = EventKind("post.edited", gettext_noop("Post #%(number)s was edited."))
DELETED = EventKind("post.deleted", gettext_noop("Post #%(number)s was deleted."))
HIDDEN = EventKind("post.hidden", gettext_noop("Post #%(number)s was hidden: %(reason)s"))
RESTORED = EventKind("post.restored", gettext_noop("Post #%(number)s was restored."))
REVEALED = EventKind("post.revealed", gettext_noop("A secret in #%(number)s was revealed."), "cards/revealed.html")

STARTED = EventKind("thread.started", gettext_noop("The thread “%(title)s” was started."), "cards/body.html")
ANNOUNCED = EventKind("thread.announced", gettext_noop("Announcement: %(title)s"), "cards/body.html")
RENAMED = EventKind("thread.renamed", gettext_noop("“%(old_title)s” is now called “%(title)s”."))
PINNED = EventKind("thread.pinned", gettext_noop("“%(title)s” was pinned."))
UNPINNED = EventKind("thread.unpinned", gettext_noop("“%(title)s” was unpinned."))
LOCKED = EventKind("thread.locked", gettext_noop("“%(title)s” was locked."))
UNLOCKED = EventKind("thread.unlocked", gettext_noop("“%(title)s” was unlocked."))
SEED_ROTATED = EventKind(
    "thread.seed_rotated",
    gettext_noop("The seed was revealed and replaced. The rolls so far can now be checked."),
    "cards/seed_rotated.html",
)
