from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, WaitKind

CREATED = EventKind("campaign.created", gettext_noop("The campaign “%(name)s” began."))
EDITED = EventKind("campaign.edited", gettext_noop("The campaign's name or description changed."))
HOUSE_RULES_CHANGED = EventKind("campaign.house_rules_changed", gettext_noop("The house rules changed."))
INVITED = EventKind("invitation.made", gettext_noop("An invitation link was made."))
INVITATION_REVOKED = EventKind("invitation.revoked", gettext_noop("An invitation link was revoked."))
JOINED = EventKind("member.joined", gettext_noop("A new member joined."))
MADE_MASTER = EventKind("member.made_master", gettext_noop("A player became a Master."))

FAILING_JOB = WaitKind("failing_job", gettext_noop("A roll keeps failing"), "job")
