from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo


def _imported(data: EventData) -> str:
    counts = {part: len(data[part]) for part in ("added", "changed", "removed")}
    return _("A catalogue was imported: %(added)s added, %(changed)s changed, %(removed)s removed.") % counts


ENTRY_ADDED = EventKind("catalog.entry_added", gettext_noop("%(name)s was added to the catalogue."), undo=Undo.STANDS)
ENTRY_CHANGED = EventKind(
    "catalog.entry_changed", gettext_noop("The catalogue's entry for %(name)s changed."), undo=Undo.STANDS
)
ENTRY_REMOVED = EventKind(
    "catalog.entry_removed", gettext_noop("%(name)s was removed from the catalogue."), undo=Undo.STANDS
)
IMPORTED = EventKind("catalog.imported", _imported, undo=Undo.STANDS)
CATALOG_CHANGES = (ENTRY_ADDED, ENTRY_CHANGED, ENTRY_REMOVED, IMPORTED)

FORMULA_SAVED = EventKind("formula.saved", gettext_noop("The check formula “%(name)s” was saved."), undo=Undo.STANDS)
FORMULA_REMOVED = EventKind(
    "formula.removed", gettext_noop("The check formula “%(name)s” was removed."), undo=Undo.STANDS
)

CARRIED_OVER = EventKind(
    "fleet.carried_over",
    gettext_noop("%(fleet)s moved in with its opening balances, and may sail."),
    undo=Undo.REVERSED,
)
