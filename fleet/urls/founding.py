from django.urls import path

from fleet.views import formations, founding, port_log

urlpatterns = [
    path("campaigns/<int:campaign_id>/fleets/new/", founding.found_fleet, name="found_fleet"),
    path("fleets/<int:fleet_id>/application/", founding.application, name="application"),
    path("fleets/<int:fleet_id>/allocate/", founding.allocate, name="allocate"),
    path("fleets/<int:fleet_id>/formations/", formations.formations, name="formations"),
    path("fleets/<int:fleet_id>/log/", port_log.port_log, name="port_log"),
]
