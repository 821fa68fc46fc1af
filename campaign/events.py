from collections.abc import Callable

from django.utils.translation import gettext, gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind

CREATED = EventKind("campaign.created", gettext_noop("The campaign “%(name)s” began."), undo=Undo.NOT_NEEDED)
EDITED = EventKind("campaign.edited", gettext_noop("The campaign's name or description changed."), undo=Undo.NOT_NEEDED)
HOUSE_RULES_CHANGED = EventKind(
    "campaign.house_rules_changed", gettext_noop("The house rules changed."), undo=Undo.NOT_NEEDED
)
INVITED = EventKind("invitation.made", gettext_noop("An invitation link was made."), undo=Undo.NOT_NEEDED)
INVITATION_REVOKED = EventKind(
    "invitation.revoked", gettext_noop("An invitation link was revoked."), undo=Undo.NOT_NEEDED
)
JOINED = EventKind("member.joined", gettext_noop("A new member joined."), undo=Undo.NOT_NEEDED)
MADE_MASTER = EventKind("member.made_master", gettext_noop("A player became a Master."), undo=Undo.NOT_NEEDED)
STEPPED_DOWN = EventKind("member.stepped_down", gettext_noop("%(member)s is no longer a Master."), undo=Undo.NOT_NEEDED)
MADE_OWNER = EventKind("member.made_owner", gettext_noop("%(member)s now owns the campaign."), undo=Undo.NOT_NEEDED)
LEFT = EventKind("member.left", gettext_noop("%(member)s left the campaign."), undo=Undo.NOT_NEEDED)
REMOVED = EventKind("member.removed", gettext_noop("%(member)s was removed from the campaign."), undo=Undo.NOT_NEEDED)
RETURNED = EventKind("member.returned", gettext_noop("%(member)s came back to the campaign."), undo=Undo.NOT_NEEDED)
SPECTATORS_ADMITTED = EventKind(
    "campaign.opened", gettext_noop("The campaign was opened to spectators."), undo=Undo.NOT_NEEDED
)
SPECTATORS_SHUT_OUT = EventKind(
    "campaign.made_private", gettext_noop("The campaign was made private."), undo=Undo.NOT_NEEDED
)

FAILING_JOB = WaitKind("failing_job", gettext_noop("A roll keeps failing"), "job")


def _with_note(sentence: str) -> Callable[[EventData], str]:
    return lambda data: f"{gettext(sentence) % data} {data['note']}".rstrip()


LEAVE_DECLARED = EventKind(
    "member.leave_declared",
    _with_note(gettext_noop("%(member)s is on leave until %(last_day)s.")),
    undo=Undo.NOT_NEEDED,
)
CAME_BACK = EventKind("member.came_back", gettext_noop("%(member)s is back."), undo=Undo.NOT_NEEDED)
DORMANT = EventKind(
    "member.dormant", gettext_noop("%(member)s has been silent for long, and is marked dormant."), undo=Undo.NOT_NEEDED
)
PAUSED = EventKind("campaign.paused", _with_note(gettext_noop("The campaign was paused.")), undo=Undo.NOT_NEEDED)
RESUMED = EventKind("campaign.resumed", gettext_noop("The campaign was resumed."), undo=Undo.NOT_NEEDED)

EXPORTED = EventKind(
    "campaign.exported", gettext_noop("The campaign was exported, so every seed was replaced."), undo=Undo.NOT_NEEDED
)
IMPORTED = EventKind(
    "campaign.imported",
    gettext_noop("The campaign moved to this site, so every seed was replaced."),
    undo=Undo.NOT_NEEDED,
)
RESTORED = EventKind(
    "campaign.restored",
    gettext_noop("The site was restored from a backup, so every seed was replaced."),
    undo=Undo.NOT_NEEDED,
)
PLACE_OFFERED = EventKind(
    "member.place_offered", gettext_noop("A new link to the place of %(member)s was made."), undo=Undo.NOT_NEEDED
)
PLACE_CLAIMED = EventKind(
    "member.place_claimed", gettext_noop("%(member)s claimed their place on this site."), undo=Undo.NOT_NEEDED
)

CLAIMED = EventKind("claim.made", gettext_noop("%(master)s claimed an item of %(title)s."), undo=Undo.NOT_NEEDED)
TAKEN_OVER = EventKind(
    "claim.taken_over", gettext_noop("%(master)s took an item of %(title)s over from %(holder)s."), undo=Undo.NOT_NEEDED
)
RELEASED = EventKind("claim.released", gettext_noop("%(master)s released an item of %(title)s."), undo=Undo.NOT_NEEDED)
