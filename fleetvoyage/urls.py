from django.urls import include, path

from fleetvoyage.health import healthz
from fleetvoyage.views import desk, home, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("inbox/", desk.inbox, name="inbox"),
    path("desk/", desk.desk, name="desk"),
    path("campaigns/<int:campaign_id>/", home.campaign, name="campaign"),
    *sheet.urlpatterns,
    path("", include("campaign.urls")),
    path("", include("forum.urls")),
    path("", include("fleet.urls")),
    path("", include("market.urls")),
    path("", include("logbook.urls")),
]
