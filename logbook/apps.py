from django.apps import AppConfig

from campaign import kinds


class LogbookConfig(AppConfig):
    name = "logbook"

    def ready(self) -> None:
        from forum import hooks
        from logbook import events, notices, reversals  # noqa: F401
        from logbook.audit import audit_voyages
        from logbook.selectors.edits import require_same_declarations
        from logbook.selectors.handover import notes_are_kept_from
        from logbook.services import picks, stage  # noqa: F401 - they declare kinds of job
        from logbook.services.handover import free_voyages_of

        kinds.AUDITS.append(audit_voyages)
        kinds.HANDOVERS.append(free_voyages_of)
        kinds.KEPT_FROM.append(notes_are_kept_from)
        hooks.EDIT_GUARDS.append(require_same_declarations)
