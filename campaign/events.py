from collections.abc import Callable

from django.utils.translation import gettext, gettext_noop

from campaign.kinds import EventData, EventKind, WaitKind

CREATED = EventKind("campaign.created", gettext_noop("The campaign “%(name)s” began."))
EDITED = EventKind("campaign.edited", gettext_noop("The campaign's name or description changed."))
HOUSE_RULES_CHANGED = EventKind("campaign.house_rules_changed", gettext_noop("The house rules changed."))
INVITED = EventKind("invitation.made", gettext_noop("An invitation link was made."))
INVITATION_REVOKED = EventKind("invitation.revoked", gettext_noop("An invitation link was revoked."))
JOINED = EventKind("member.joined", gettext_noop("A new member joined."))
MADE_MASTER = EventKind("member.made_master", gettext_noop("A player became a Master."))
STEPPED_DOWN = EventKind("member.stepped_down", gettext_noop("%(member)s is no longer a Master."))
MADE_OWNER = EventKind("member.made_owner", gettext_noop("%(member)s now owns the campaign."))
LEFT = EventKind("member.left", gettext_noop("%(member)s left the campaign."))
REMOVED = EventKind("member.removed", gettext_noop("%(member)s was removed from the campaign."))
RETURNED = EventKind("member.returned", gettext_noop("%(member)s came back to the campaign."))
SPECTATORS_ADMITTED = EventKind("campaign.opened", gettext_noop("The campaign was opened to spectators."))
SPECTATORS_SHUT_OUT = EventKind("campaign.made_private", gettext_noop("The campaign was made private."))

FAILING_JOB = WaitKind("failing_job", gettext_noop("A roll keeps failing"), "job")


def _with_note(sentence: str) -> Callable[[EventData], str]:
    return lambda data: f"{gettext(sentence) % data} {data['note']}".rstrip()


LEAVE_DECLARED = EventKind(
    "member.leave_declared", _with_note(gettext_noop("%(member)s is on leave until %(last_day)s."))
)
CAME_BACK = EventKind("member.came_back", gettext_noop("%(member)s is back."))
DORMANT = EventKind("member.dormant", gettext_noop("%(member)s has been silent for long, and is marked dormant."))
PAUSED = EventKind("campaign.paused", _with_note(gettext_noop("The campaign was paused.")))
RESUMED = EventKind("campaign.resumed", gettext_noop("The campaign was resumed."))

EXPORTED = EventKind("campaign.exported", gettext_noop("The campaign was exported, so every seed was replaced."))
IMPORTED = EventKind("campaign.imported", gettext_noop("The campaign moved to this site, so every seed was replaced."))
RESTORED = EventKind(
    "campaign.restored", gettext_noop("The site was restored from a backup, so every seed was replaced.")
)
PLACE_OFFERED = EventKind("member.place_offered", gettext_noop("A new link to the place of %(member)s was made."))
PLACE_CLAIMED = EventKind("member.place_claimed", gettext_noop("%(member)s claimed their place on this site."))

CLAIMED = EventKind("claim.made", gettext_noop("%(master)s claimed an item of %(title)s."))
TAKEN_OVER = EventKind("claim.taken_over", gettext_noop("%(master)s took an item of %(title)s over from %(holder)s."))
RELEASED = EventKind("claim.released", gettext_noop("%(master)s released an item of %(title)s."))
