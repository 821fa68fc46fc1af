from django.apps import AppConfig


class NotifyConfig(AppConfig):
    name = "notify"

    def ready(self) -> None:
        from notify import interests  # noqa: F401
        from notify.services import notices  # noqa: F401 - it follows the log
