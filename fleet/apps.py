from django.apps import AppConfig

from campaign import kinds


class FleetConfig(AppConfig):
    name = "fleet"

    def ready(self) -> None:
        from fleet import events, notices  # noqa: F401
        from fleet.audit import audit_balances, audit_guests, audit_items, audit_leaders
        from fleet.selectors.guests import notes_are_kept_from
        from fleet.selectors.voices import voices_of
        from fleet.services.catalog import stock_starter_catalog
        from fleet.services.guests import pass_guests_of
        from fleet.voiding import reversals  # noqa: F401
        from forum import hooks

        kinds.AUDITS.extend([audit_balances, audit_items, audit_guests, audit_leaders])
        kinds.HANDOVERS.append(pass_guests_of)
        kinds.KEPT_FROM.append(notes_are_kept_from)
        kinds.FURNISHERS.append(stock_starter_catalog)
        hooks.VOICES.append(voices_of)
