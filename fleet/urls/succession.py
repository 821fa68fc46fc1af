from django.urls import path

from fleet.views import guests, succession

urlpatterns = [
    path("campaigns/<int:campaign_id>/guests/", guests.campaign_guests, name="campaign_guests"),
    path("fleets/<int:fleet_id>/guests/", guests.fleet_guests, name="guests"),
    path("guests/<int:guest_id>/", guests.guest, name="guest"),
    path("fleets/<int:fleet_id>/succession/", succession.succession, name="succession"),
    path("fleets/<int:fleet_id>/succession/preview/", succession.preview, name="succession_preview"),
]
