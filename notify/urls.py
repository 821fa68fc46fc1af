from django.urls import path

from notify.views import inbox, mail, password_mail

urlpatterns = [
    path("accounts/forgot/", password_mail.forgot_password, name="forgot_password"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("accounts/notifications/", mail.notifications, name="notifications"),
    path("accounts/notifications/confirm/<slug:key>/", mail.confirm_address, name="confirm_address"),
    path("unsubscribe/<slug:key>/", mail.unsubscribe, name="unsubscribe"),
]
