from django.apps import AppConfig


class ForumConfig(AppConfig):
    name = "forum"

    def ready(self) -> None:
        from campaign.views.acting import AFTER_WRITE
        from forum import events, notices  # noqa: F401
        from forum.views.drafts import clear_drafts

        AFTER_WRITE.append(clear_drafts)
