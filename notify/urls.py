from django.urls import path

from notify import group_channel, inbox, push_devices, subscriptions, web_app, webhook_pages

urlpatterns = [
    path("accounts/forgot/", subscriptions.forgot_password, name="forgot_password"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service_worker"),
    path("accounts/notifications/subscription/", push_devices.push_subscription, name="push_subscription"),
    path("accounts/notifications/devices/", push_devices.push_buttons, name="push_buttons"),
    path("inbox/", inbox.inbox_page, name="inbox"),
    path("accounts/notifications/", subscriptions.notifications_page, name="notifications"),
    path("accounts/notifications/confirm/<slug:key>/", subscriptions.confirm_address_page, name="confirm_address"),
    path("campaigns/<int:campaign_id>/webhooks/", webhook_pages.webhooks_page, name="webhooks"),
    path("campaigns/<int:campaign_id>/discord/", group_channel.group_channel_page, name="group_channel"),
    path("webhooks/<int:webhook_id>/", webhook_pages.webhook_page, name="webhook"),
    path("unsubscribe/<slug:key>/", subscriptions.unsubscribe_page, name="unsubscribe"),
]
