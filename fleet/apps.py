from django.apps import AppConfig

from campaign import kinds


class FleetConfig(AppConfig):
    name = "fleet"

    def ready(self) -> None:
        from fleet import events  # noqa: F401
        from fleet.audit import audit_balances, audit_items
        from fleet.audit_succession import audit_guests, audit_leaders
        from fleet.services.catalog import stock_starter_catalog
        from fleet.voiding import reversals  # noqa: F401

        kinds.AUDITS.extend([audit_balances, audit_items, audit_guests, audit_leaders])
        kinds.FURNISHERS.append(stock_starter_catalog)
