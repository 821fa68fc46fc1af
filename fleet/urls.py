from django.urls import include, path, re_path

from fleet import (
    catalog,
    catalog_import,
    corrections,
    fleets,
    formulas,
    founding,
    guest_pages,
    opening_balances,
    rulings,
    saved_formations,
    succession_pages,
)

_of_a_campaign = [
    path("catalog/", catalog.catalog_page, name="catalog"),
    path("catalog/new/", catalog.new_entry, name="new_catalog_entry"),
    path("catalog/<int:entry_id>/", catalog.edit_entry, name="catalog_entry"),
    path("catalog/import/", catalog_import.upload_page, name="catalog_import"),
    path("catalog/import/<int:upload_id>/", catalog_import.preview_page, name="catalog_preview"),
    path("catalog/imports/<int:event_id>/void/", catalog_import.void_page, name="void_catalog_import"),
    re_path(r"^catalog\.(?P<format>csv|tsv|xlsx)\Z", catalog_import.download, name="catalog_export"),
    path("formulas/", formulas.formulas_page, name="formulas"),
    path("opening-balances/", opening_balances.opening_balances, name="opening_balances"),
    path("fleets/new/", founding.found_fleet, name="found_fleet"),
    path("guests/", guest_pages.campaign_guests, name="campaign_guests"),
]
_of_a_fleet = [
    path("adjust/", corrections.adjust_page, name="adjust"),
    path("application/", founding.application_page, name="application"),
    path("allocate/", fleets.allocate, name="allocate"),
    path("formations/", saved_formations.formations_page, name="formations"),
    path("log/", fleets.port_log, name="port_log"),
    path("pictures/", fleets.pictures_page, name="dress"),
    path("guests/", guest_pages.fleet_guests, name="guests"),
    path("succession/", succession_pages.succession_page, name="succession"),
    path("succession/preview/", succession_pages.live_preview, name="succession_preview"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(_of_a_campaign)),
    path("fleets/<int:fleet_id>/", include(_of_a_fleet)),
    path("guests/<int:guest_id>/", guest_pages.guest_page, name="guest"),
    path("rulings/<int:event_id>/", rulings.ruling_page, name="ruling"),
    path("voids/<int:event_id>/stops/<int:number>/compensate/", corrections.compensate, name="compensate"),
    path("items/<int:item_id>/correct/", corrections.restate, name="restate_item"),
]
