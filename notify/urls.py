from django.urls import path

from notify import inbox, subscriptions, webhook_pages

urlpatterns = [
    path("accounts/forgot/", subscriptions.forgot_password, name="forgot_password"),
    path("inbox/", inbox.inbox_page, name="inbox"),
    path("accounts/notifications/", subscriptions.notifications_page, name="notifications"),
    path("accounts/notifications/confirm/<slug:key>/", subscriptions.confirm_address_page, name="confirm_address"),
    path("campaigns/<int:campaign_id>/webhooks/", webhook_pages.webhooks_page, name="webhooks"),
    path("webhooks/<int:webhook_id>/", webhook_pages.webhook_page, name="webhook"),
    path("unsubscribe/<slug:key>/", subscriptions.unsubscribe_page, name="unsubscribe"),
]
