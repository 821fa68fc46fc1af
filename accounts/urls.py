from django.urls import path

from accounts import deletion, joining, passwords, sign_in, sign_out, tokens

urlpatterns = [
    path("accounts/login/", sign_in.SignIn.as_view(), name="login"),
    path("accounts/logout/", sign_out.sign_out_page, name="logout"),
    path("accounts/state/", sign_out.sign_in_state, name="sign_in_state"),
    path("accounts/preferences/", sign_in.preferences, name="preferences"),
    path("accounts/language/", sign_in.switch_language, name="switch_language"),
    path("accounts/password/", passwords.change_password, name="change_password"),
    path("accounts/tokens/", tokens.tokens_page, name="tokens"),
    path("accounts/reset/", passwords.reset_password, name="reset_password"),
    path("accounts/delete/", deletion.delete_account_page, name="delete_account"),
    path("accounts/", passwords.site_accounts, name="site_accounts"),
    path("accounts/hand-over/", passwords.hand_over_page, name="hand_over_site"),
    path("accounts/places/", joining.vacant_places_page, name="vacant_places"),
    path("setup/<slug:token>/", sign_in.setup, name="setup"),
    path("join/<slug:token>/", joining.join_page, name="join"),
]
