import pkgutil
from importlib import import_module

from django.apps import AppConfig, apps
from django.conf import settings


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        """Import every feature's file, so that its moves, events and operations are registered."""
        for app in settings.FEATURE_APPS:
            for module in pkgutil.iter_modules([apps.get_app_config(app).path]):
                if not module.ispkg:
                    import_module(f"{app}.{module.name}")
