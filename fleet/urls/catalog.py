from django.urls import include, path, re_path

from fleet.views import catalog, catalog_files, formulas, opening

_in_campaign = [
    path("catalog/", catalog.catalog, name="catalog"),
    path("catalog/new/", catalog.new_entry, name="new_catalog_entry"),
    path("catalog/<int:entry_id>/", catalog.edit_entry, name="catalog_entry"),
    path("catalog/import/", catalog_files.upload, name="catalog_import"),
    path("catalog/import/<int:upload_id>/", catalog_files.preview, name="catalog_preview"),
    path("catalog/imports/<int:event_id>/void/", catalog_files.void, name="void_catalog_import"),
    re_path(r"^catalog\.(?P<format>csv|tsv|xlsx)\Z", catalog_files.export, name="catalog_export"),
    path("formulas/", formulas.formulas, name="formulas"),
    path("opening-balances/", opening.opening_balances, name="opening_balances"),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(_in_campaign))]
