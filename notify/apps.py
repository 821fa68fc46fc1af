from django.apps import AppConfig


class NotifyConfig(AppConfig):
    name = "notify"

    def ready(self) -> None:
        from notify import interests  # noqa: F401
        from notify.services import deliveries, notices  # noqa: F401 - they follow the log
