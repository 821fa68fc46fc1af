from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.views import accounts, campaigns, house_rules

urlpatterns = [
    path("accounts/login/", accounts.SignIn.as_view(), name="login"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("accounts/preferences/", accounts.preferences, name="preferences"),
    path("accounts/language/", accounts.switch_language, name="switch_language"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/edit/", campaigns.edit_campaign, name="edit_campaign"),
    path("campaigns/<int:campaign_id>/members/", campaigns.members, name="members"),
    path("campaigns/<int:campaign_id>/house-rules/", house_rules.house_rules, name="house_rules"),
    path("jobs/<int:job_id>/", campaigns.job, name="job"),
]
