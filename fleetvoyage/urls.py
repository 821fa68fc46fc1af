from django.urls import include, path

from campaign.views.pictures import picture
from fleetvoyage.bcdice.views import bcdice
from fleetvoyage.guides import PAGES
from fleetvoyage.health import healthz
from fleetvoyage.views import desk, feed, guides, home, roster, search, sheet
from fleetvoyage.views.campaign_health import campaign_health

handler400 = "campaign.request_size.bad_request"
handler500 = "fleetvoyage.rest.manual.server_error"

urlpatterns = [
    # Routes are tried in order, and most requests are a voyage's polls.
    path("", include("logbook.urls")),
    path("", home.home, name="home"),
    path("healthz", healthz, name="healthz"),
    *(path(f"guides/{page}/", guides.guide, {"name": page}, name="guide") for page in PAGES),
    path("api/v1/", include("fleetvoyage.api")),
    path("bcdice/<slug:key>", bcdice, name="bcdice"),
    path("bcdice/<slug:key>/", bcdice),
    path("bcdice/<slug:key>/<path:route>", bcdice),
    path("desk/", desk.desk, name="desk"),
    path("desk/<int:waiting_id>/", desk.open_from_desk, name="desk_item"),
    path("desk/<int:waiting_id>/skip/", desk.skip, name="desk_skip"),
    path("campaigns/<int:campaign_id>/", home.campaign, name="campaign"),
    path("campaigns/<int:campaign_id>/roster/", roster.roster, name="roster"),
    path("campaigns/<int:campaign_id>/search/", search.search, name="search"),
    path("campaigns/<int:campaign_id>/health/", campaign_health, name="campaign_health"),
    path("campaigns/<int:campaign_id>/feed.atom", feed.feed, name="feed"),
    path("campaigns/<int:campaign_id>/feed/", feed.subscribe, name="subscribe"),
    path("fleets/<int:fleet_id>/", sheet.sheet, name="fleet"),
    path("fleets/<int:fleet_id>/ledger/", sheet.ledger, name="ledger"),
    path("fleets/<int:fleet_id>/voyages/", sheet.voyages, name="fleet_voyages"),
    path("pictures/<int:picture_id>/", picture, name="picture"),
    path("", include("campaign.urls")),
    path("", include("notify.urls")),
    path("", include("forum.urls")),
    path("", include("fleet.urls")),
    path("", include("market.urls")),
    path("", include("tables.urls")),
]
