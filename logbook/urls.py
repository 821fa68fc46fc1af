from django.urls import path

from logbook import chronicle, desk, handover, overruling, roster, ruling_page, scenes, sheets, stage, voyages

urlpatterns = [
    path("fleets/<int:fleet_id>/voyages/new/", stage.new_voyage, name="new_voyage"),
    path("voyages/<int:voyage_id>/", voyages.voyage_page, name="voyage"),
    path("voyages/<int:voyage_id>/live/", voyages.live, name="voyage_live"),
    path("voyages/<int:voyage_id>/moves/<slug:move>/", voyages.make_move, name="move"),
    path("voyages/<int:voyage_id>/rule/", ruling_page.rule_unprompted, name="rule_unprompted"),
    path("voyages/<int:voyage_id>/overrule/", overruling.overrule, name="overrule"),
    path("voyages/<int:voyage_id>/master/", handover.voyage_master, name="voyage_master"),
    path("campaigns/<int:campaign_id>/masters/", handover.masters_page, name="masters"),
    path("fleets/<int:fleet_id>/scenes/new/", scenes.challenge, name="challenge"),
    path("campaigns/<int:campaign_id>/chronicle/", chronicle.chronicle_page, name="chronicle"),
    path("voyages/<int:voyage_id>/replay/", chronicle.replay_page, name="replay"),
    path("voyages/<int:voyage_id>/replay.html", chronicle.download_html, name="replay_html"),
    path("voyages/<int:voyage_id>/replay.txt", chronicle.download_text, name="replay_text"),
    path("scenes/<int:scene_id>/", scenes.scene_page, name="scene"),
    path("actions/<int:action_id>/", ruling_page.rule_on_action, name="rule_on_action"),
    path("desk/", desk.desk, name="desk"),
    path("desk/<int:waiting_id>/", desk.open_from_desk, name="desk_item"),
    path("desk/<int:waiting_id>/skip/", desk.skip, name="desk_skip"),
    path("campaigns/<int:campaign_id>/roster/", roster.roster, name="roster"),
    path("fleets/<int:fleet_id>/", sheets.sheet_page, name="fleet"),
    path("fleets/<int:fleet_id>/ledger/", sheets.fleet_ledger, name="ledger"),
    path("fleets/<int:fleet_id>/voyages/", sheets.fleet_voyages, name="fleet_voyages"),
]
