from django.apps import AppConfig

from campaign import kinds


class MarketConfig(AppConfig):
    name = "market"

    def ready(self) -> None:
        from market import events  # noqa: F401
        from market.audit import audit_lots

        kinds.AUDITS.append(audit_lots)
