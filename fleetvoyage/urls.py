from django.urls import include, path

from campaign.views.pictures import picture
from fleetvoyage.health import healthz
from fleetvoyage.views import desk, home, roster, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("inbox/", desk.inbox, name="inbox"),
    path("desk/", desk.desk, name="desk"),
    path("campaigns/<int:campaign_id>/", home.campaign, name="campaign"),
    path("campaigns/<int:campaign_id>/roster/", roster.roster, name="roster"),
    path("fleets/<int:fleet_id>/", sheet.sheet, name="fleet"),
    path("fleets/<int:fleet_id>/ledger/", sheet.ledger, name="ledger"),
    path("fleets/<int:fleet_id>/voyages/", sheet.voyages, name="fleet_voyages"),
    path("pictures/<int:picture_id>/", picture, name="picture"),
    path("", include("campaign.urls")),
    path("", include("forum.urls")),
    path("", include("fleet.urls")),
    path("", include("market.urls")),
    path("", include("logbook.urls")),
]
