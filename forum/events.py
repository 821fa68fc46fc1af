from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo

COMMENTED = EventKind("post.commented", gettext_noop("A comment was posted."), undo=Undo.NOT_NEEDED)
EDITED = EventKind("post.edited", gettext_noop("Post #%(number)s was edited."), undo=Undo.NOT_NEEDED)
PAGE_EDITED = EventKind(
    "thread.page_edited", gettext_noop("The page was edited."), "cards/page_edited.html", undo=Undo.NOT_NEEDED
)
DELETED = EventKind("post.deleted", gettext_noop("Post #%(number)s was deleted."), undo=Undo.NOT_NEEDED)
HIDDEN = EventKind("post.hidden", gettext_noop("Post #%(number)s was hidden: %(reason)s"), undo=Undo.NOT_NEEDED)
RESTORED = EventKind("post.restored", gettext_noop("Post #%(number)s was restored."), undo=Undo.NOT_NEEDED)
REVEALED = EventKind(
    "post.revealed", gettext_noop("A secret in #%(number)s was revealed."), "cards/revealed.html", undo=Undo.NOT_NEEDED
)

STARTED = EventKind(
    "thread.started", gettext_noop("The thread “%(title)s” was started."), "cards/body.html", undo=Undo.NOT_NEEDED
)
ANNOUNCED = EventKind(
    "thread.announced", gettext_noop("Announcement: %(title)s"), "cards/body.html", undo=Undo.NOT_NEEDED
)
RENAMED = EventKind("thread.renamed", gettext_noop("“%(old_title)s” is now called “%(title)s”."), undo=Undo.NOT_NEEDED)
PINNED = EventKind("thread.pinned", gettext_noop("“%(title)s” was pinned."), undo=Undo.NOT_NEEDED)
UNPINNED = EventKind("thread.unpinned", gettext_noop("“%(title)s” was unpinned."), undo=Undo.NOT_NEEDED)
LOCKED = EventKind("thread.locked", gettext_noop("“%(title)s” was locked."), undo=Undo.NOT_NEEDED)
UNLOCKED = EventKind("thread.unlocked", gettext_noop("“%(title)s” was unlocked."), undo=Undo.NOT_NEEDED)
SEED_ROTATED = EventKind(
    "thread.seed_rotated",
    gettext_noop("The seed was revealed and replaced. The rolls so far can now be checked."),
    "cards/seed_rotated.html",
    undo=Undo.NOT_NEEDED,
)
