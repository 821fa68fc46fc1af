from django.apps import AppConfig

from campaign import kinds


class MarketConfig(AppConfig):
    name = "market"

    def ready(self) -> None:
        from market import events, reversals  # noqa: F401
        from market.audit import audit_lots, audit_trades, audit_visits

        kinds.AUDITS.extend([audit_lots, audit_visits, audit_trades])
