from django.urls import path

from administration import absence, campaigns, house_rules, invitations, members, queue

urlpatterns = [
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/edit/", campaigns.edit_campaign_page, name="edit_campaign"),
    path("campaigns/<int:campaign_id>/spectators/", campaigns.spectators, name="spectators"),
    path("campaigns/<int:campaign_id>/house-rules/", house_rules.house_rules, name="house_rules"),
    path("campaigns/<int:campaign_id>/members/", invitations.members_page, name="members"),
    path("campaigns/<int:campaign_id>/quit/", members.quit_page, name="leave_campaign"),
    path("campaigns/<int:campaign_id>/absence/", absence.absence, name="absence"),
    path("campaigns/<int:campaign_id>/view-as/", members.choose_viewpoint, name="view_as"),
    path("members/<int:member_id>/", members.member_page, name="member"),
    path("waiting/<int:waiting_id>/claim/", queue.claim_page, name="claim"),
    path("jobs/<int:job_id>/", queue.failing_job_page, name="job"),
]
