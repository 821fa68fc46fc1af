from django.urls import path

from logbook.views import chronicle, handover, overruling, rulings, scenes, voyages

urlpatterns = [
    path("fleets/<int:fleet_id>/voyages/new/", voyages.new_voyage, name="new_voyage"),
    path("voyages/<int:voyage_id>/", voyages.voyage_page, name="voyage"),
    path("voyages/<int:voyage_id>/live/", voyages.live, name="voyage_live"),
    path("voyages/<int:voyage_id>/moves/<slug:move>/", voyages.make_move, name="move"),
    path("voyages/<int:voyage_id>/rule/", rulings.rule_unprompted, name="rule_unprompted"),
    path("voyages/<int:voyage_id>/overrule/", overruling.overrule, name="overrule"),
    path("voyages/<int:voyage_id>/master/", handover.voyage_master, name="voyage_master"),
    path("campaigns/<int:campaign_id>/masters/", handover.masters, name="masters"),
    path("fleets/<int:fleet_id>/scenes/new/", scenes.challenge, name="challenge"),
    path("campaigns/<int:campaign_id>/chronicle/", chronicle.chronicle, name="chronicle"),
    path("voyages/<int:voyage_id>/replay/", chronicle.replay, name="replay"),
    path("voyages/<int:voyage_id>/replay.html", chronicle.download_html, name="replay_html"),
    path("voyages/<int:voyage_id>/replay.txt", chronicle.download_text, name="replay_text"),
    path("scenes/<int:scene_id>/", scenes.scene_page, name="scene"),
    path("actions/<int:action_id>/", rulings.rule_on_action, name="rule_on_action"),
]
