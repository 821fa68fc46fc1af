from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.views import absence, accounts, campaigns, house_rules, masters, members, passwords, places, tokens

urlpatterns = [
    path("accounts/login/", accounts.SignIn.as_view(), name="login"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("accounts/preferences/", accounts.preferences, name="preferences"),
    path("accounts/language/", accounts.switch_language, name="switch_language"),
    path("accounts/password/", passwords.change_password, name="change_password"),
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/reset/", passwords.reset_password, name="reset_password"),
    path("accounts/delete/", passwords.delete_account, name="delete_account"),
    path("accounts/", passwords.site_accounts, name="site_accounts"),
    path("accounts/hand-over/", passwords.hand_over_site, name="hand_over_site"),
    path("members/<int:member_id>/", members.member, name="member"),
    path("campaigns/<int:campaign_id>/quit/", members.leave, name="leave_campaign"),
    path("campaigns/<int:campaign_id>/spectators/", members.spectators, name="spectators"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("join/<slug:token>/", places.join, name="join"),
    path("accounts/places/", places.vacant_places, name="vacant_places"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/edit/", campaigns.edit_campaign, name="edit_campaign"),
    path("campaigns/<int:campaign_id>/members/", campaigns.members, name="members"),
    path("campaigns/<int:campaign_id>/house-rules/", house_rules.house_rules, name="house_rules"),
    path("campaigns/<int:campaign_id>/absence/", absence.absence, name="absence"),
    path("campaigns/<int:campaign_id>/view-as/", masters.view_as, name="view_as"),
    path("waiting/<int:waiting_id>/claim/", masters.claim, name="claim"),
    path("jobs/<int:job_id>/", campaigns.job, name="job"),
]
