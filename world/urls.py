from django.urls import path

from world import atlas_pages, expedition_editor, expedition_pages, marks, name_search

urlpatterns = [
    path("campaigns/<int:campaign_id>/expeditions/", expedition_pages.expeditions_page, name="expeditions"),
    path("campaigns/<int:campaign_id>/packs/new/", expedition_pages.upload_pack, name="upload_pack"),
    path("campaigns/<int:campaign_id>/packs/<int:pack_upload_id>/", expedition_pages.pack_preview, name="pack_preview"),
    path("campaigns/<int:campaign_id>/pack.yaml", expedition_pages.download_pack, name="download_pack"),
    path("expeditions/<int:expedition_id>/", expedition_pages.expedition_page, name="expedition"),
    path("campaigns/<int:campaign_id>/atlas/", atlas_pages.atlas_page, name="atlas"),
    path("campaigns/<int:campaign_id>/atlas/new/", atlas_pages.new_entry, name="new_atlas_entry"),
    path("campaigns/<int:campaign_id>/names/", name_search.suggest_names, name="suggest_names"),
    path("atlas/<int:entry_id>/", atlas_pages.entry_page, name="atlas_entry"),
    path("atlas/<int:entry_id>/edit/", atlas_pages.edit_entry, name="edit_atlas_entry"),
    path("atlas/<int:entry_id>/picture/", atlas_pages.entry_picture, name="atlas_picture"),
    path("fleets/<int:fleet_id>/marks/", marks.marks_ledger, name="marks_ledger"),
    path("expeditions/<int:expedition_id>/edit/", expedition_editor.editor_page, name="edit_expedition"),
    path("expeditions/<int:expedition_id>/outline/", expedition_editor.outline_page, name="edit_expedition_outline"),
    path("expeditions/<int:expedition_id>/step/", expedition_editor.step_page, name="edit_expedition_step"),
    path("expeditions/<int:expedition_id>/trial/", expedition_editor.trial_page, name="try_expedition"),
    path("expeditions/<int:expedition_id>/playtest/", expedition_editor.playtest_page, name="playtest_expedition"),
]
