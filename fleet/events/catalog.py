from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo


def _counts(data: EventData) -> dict[str, int]:
    return {part: len(data[part]) for part in ("added", "changed", "removed")}


def _import_voided(data: EventData) -> str:
    return _("An import was voided: %(added)s brought back, %(changed)s put back, %(removed)s removed.") % _counts(data)


def _imported(data: EventData) -> str:
    return _("A catalogue was imported: %(added)s added, %(changed)s changed, %(removed)s removed.") % _counts(data)


ENTRY_ADDED = EventKind("catalog.entry_added", gettext_noop("%(name)s was added to the catalogue."), undo=Undo.STANDS)
ENTRY_CHANGED = EventKind(
    "catalog.entry_changed", gettext_noop("The catalogue's entry for %(name)s changed."), undo=Undo.STANDS
)
ENTRY_REMOVED = EventKind(
    "catalog.entry_removed", gettext_noop("%(name)s was removed from the catalogue."), undo=Undo.STANDS
)
# No ruling's void reaches an import. It has a void of its own, `void_import`.
IMPORTED = EventKind("catalog.imported", _imported, undo=Undo.STANDS)
IMPORT_VOIDED = EventKind("catalog.import_voided", _import_voided, undo=Undo.STANDS)
CATALOG_CHANGES = (ENTRY_ADDED, ENTRY_CHANGED, ENTRY_REMOVED, IMPORTED, IMPORT_VOIDED)

FORMULA_SAVED = EventKind("formula.saved", gettext_noop("The check formula “%(name)s” was saved."), undo=Undo.STANDS)
FORMULA_REMOVED = EventKind(
    "formula.removed", gettext_noop("The check formula “%(name)s” was removed."), undo=Undo.STANDS
)

CARRIED_OVER = EventKind(
    "fleet.carried_over",
    gettext_noop("%(fleet)s moved in with its opening balances, and may sail."),
    undo=Undo.REVERSED,
)
