from django.urls import path

from logbook.views import rulings, scenes, voyages

urlpatterns = [
    path("fleets/<int:fleet_id>/voyages/new/", voyages.new_voyage, name="new_voyage"),
    path("voyages/<int:voyage_id>/", voyages.voyage_page, name="voyage"),
    path("voyages/<int:voyage_id>/live/", voyages.live, name="voyage_live"),
    path("voyages/<int:voyage_id>/moves/<slug:move>/", voyages.make_move, name="move"),
    path("voyages/<int:voyage_id>/rule/", rulings.rule_unprompted, name="rule_unprompted"),
    path("fleets/<int:fleet_id>/scenes/new/", scenes.challenge, name="challenge"),
    path("scenes/<int:scene_id>/", scenes.scene_page, name="scene"),
    path("actions/<int:action_id>/", rulings.rule_on_action, name="rule_on_action"),
]
