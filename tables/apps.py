from django.apps import AppConfig

from campaign import kinds


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables.audit import audit_tables

        kinds.AUDITS.append(audit_tables)
