from django.urls import path

from fleet.views import corrections

urlpatterns = [
    path("rulings/<int:event_id>/", corrections.ruling, name="ruling"),
    path("fleets/<int:fleet_id>/adjust/", corrections.adjust, name="adjust"),
    path("voids/<int:event_id>/stops/<int:number>/compensate/", corrections.compensate, name="compensate"),
    path("items/<int:item_id>/correct/", corrections.restate, name="restate_item"),
]
