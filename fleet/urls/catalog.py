from django.urls import path

from fleet.views import catalog

urlpatterns = [
    path("campaigns/<int:campaign_id>/catalog/", catalog.catalog, name="catalog"),
    path("campaigns/<int:campaign_id>/formulas/", catalog.catalog, name="formulas"),
    path("campaigns/<int:campaign_id>/opening-balances/", catalog.catalog, name="opening_balances"),
]
