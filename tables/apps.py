from django.apps import AppConfig

from campaign import kinds


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables import notices  # noqa: F401 - declaring an interest registers it
        from tables.audit import audit_tables
        from tables.selectors.tables import plays_against_a_master

        kinds.AUDITS.append(audit_tables)
        kinds.KEPT_FROM.append(plays_against_a_master)
