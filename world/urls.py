from django.urls import path

from world import atlas_pages, marks

urlpatterns = [
    path("campaigns/<int:campaign_id>/atlas/", atlas_pages.atlas_page, name="atlas"),
    path("campaigns/<int:campaign_id>/atlas/new/", atlas_pages.new_entry, name="new_atlas_entry"),
    path("atlas/<int:entry_id>/", atlas_pages.entry_page, name="atlas_entry"),
    path("atlas/<int:entry_id>/edit/", atlas_pages.edit_entry, name="edit_atlas_entry"),
    path("atlas/<int:entry_id>/picture/", atlas_pages.entry_picture, name="atlas_picture"),
    path("fleets/<int:fleet_id>/marks/", marks.marks_ledger, name="marks_ledger"),
]
