from django.urls import path

from fleet.views.pictures import dress

urlpatterns = [path("fleets/<int:fleet_id>/pictures/", dress, name="dress")]
