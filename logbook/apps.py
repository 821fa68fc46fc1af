from django.apps import AppConfig

from campaign import kinds


class LogbookConfig(AppConfig):
    name = "logbook"

    def ready(self) -> None:
        from logbook import reversals  # noqa: F401
        from logbook.audit import audit_voyages
        from logbook.services import picks, stage  # noqa: F401 - they declare kinds of job

        kinds.AUDITS.append(audit_voyages)
