from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo

FLAG_RAISED = EventKind("fleet.flag_raised", gettext_noop("%(fleet)s raised a new flag."), undo=Undo.NOT_NEEDED)
FLAG_LOWERED = EventKind(
    "fleet.flag_lowered", gettext_noop("%(fleet)s went back to its signal flag."), undo=Undo.NOT_NEEDED
)
PORTRAIT_HUNG = EventKind(
    "fleet.portrait_hung", gettext_noop("A portrait of %(leader)s was hung."), undo=Undo.NOT_NEEDED
)
PORTRAIT_REMOVED = EventKind(
    "fleet.portrait_removed", gettext_noop("The portrait of %(leader)s was taken down."), undo=Undo.NOT_NEEDED
)
