from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from fleet.models import Account
from fleet.selectors.sheet_changes import stored_sheets
from rules.wording import counted, listed


def _adjusted(data: EventData) -> str:
    changes = [f"{Account(account).short} {amount:+}" for account, amount in data["changes"].items()]
    for key, phrase in (
        ("given", _("gains %(items)s")),
        ("taken", _("loses %(items)s")),
        ("mended", _("%(items)s repaired")),
    ):
        if data[key]:
            changes.append(phrase % {"items": counted(data[key])})
    return _("A correction to %(fleet)s: %(changes)s.") % {"fleet": data["fleet"], "changes": listed(changes)}


def _voided(data: EventData) -> str:
    said = _("The ruling in post #%(post)s was voided.") % data
    for sheet in stored_sheets(data):
        changes = listed(f"{line.label} {line.brief}" for line in sheet.lines)
        said = _("%(said)s %(fleet)s: %(changes)s.") % {"said": said, "fleet": sheet.fleet, "changes": changes}
    return said


ADJUSTED = EventKind("fleet.adjusted", _adjusted, undo=Undo.REVERSED)
RESTATED = EventKind("fleet.item_restated", gettext_noop("The figures of %(item)s were corrected."), undo=Undo.REVERSED)
VOIDED = EventKind(
    "ruling.voided",
    _voided,
    "corrections/void_card.html",
    undo=Undo.STANDS,
)
VOID_STOPPED = EventKind(
    "ruling.void_stopped",
    gettext_noop("The void could not reach everything."),
    "corrections/stopped_card.html",
    undo=Undo.NOT_NEEDED,
)
FLAGGED = EventKind(
    "ruling.flagged",
    gettext_noop("The ruling in post #%(post)s was flagged."),
    "corrections/void_card.html",
    undo=Undo.NOT_NEEDED,
)
UPHELD = EventKind(
    "ruling.upheld",
    gettext_noop("The ruling in post #%(post)s stands."),
    "corrections/void_card.html",
    undo=Undo.NOT_NEEDED,
)

FLAG = WaitKind("flagged_ruling", gettext_noop("A flagged ruling"), "ruling")
