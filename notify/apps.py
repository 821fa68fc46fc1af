from django.apps import AppConfig


class NotifyConfig(AppConfig):
    name = "notify"

    def ready(self) -> None:
        from campaign.context import BADGED_NEWS
        from notify import interests  # noqa: F401
        from notify.selectors.inbox import badged_news
        from notify.services import access, deliveries, notices  # noqa: F401 - they register themselves

        BADGED_NEWS.append(badged_news)
