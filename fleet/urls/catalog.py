from django.urls import path

from fleet.views import catalog

urlpatterns = [
    path("campaigns/<int:campaign_id>/catalog/", catalog.catalog, name="catalog"),
]
