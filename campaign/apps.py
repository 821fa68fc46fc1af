from django.apps import AppConfig
from django.utils.translation import gettext

from rules.i18n import use_translator


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign import events, kinds  # noqa: F401
        from campaign.audit import audit_log, audit_rolls

        use_translator(gettext)
        kinds.AUDITS.extend([audit_log, audit_rolls])
