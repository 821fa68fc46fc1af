from django.urls import path

from notify.views import inbox, mail, password_mail, webhooks

urlpatterns = [
    path("accounts/forgot/", password_mail.forgot_password, name="forgot_password"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("accounts/notifications/", mail.notifications, name="notifications"),
    path("accounts/notifications/confirm/<slug:key>/", mail.confirm_address, name="confirm_address"),
    path("campaigns/<int:campaign_id>/webhooks/", webhooks.webhooks, name="webhooks"),
    path("webhooks/<int:webhook_id>/", webhooks.webhook, name="webhook"),
    path("unsubscribe/<slug:key>/", mail.unsubscribe, name="unsubscribe"),
]
