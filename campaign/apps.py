from django.apps import AppConfig
from django.utils.translation import gettext

from rules.i18n import use_translator


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        use_translator(gettext)
