from django.urls import path

from tables import lobby, seating, tables

urlpatterns = [
    path("campaigns/<int:campaign_id>/tables/", lobby.lobby, name="tables"),
    path("campaigns/<int:campaign_id>/tables/new/", lobby.new_table, name="new_table"),
    path("campaigns/<int:campaign_id>/characters/new/<slug:game>/", lobby.new_character, name="new_character"),
    path("characters/<int:character_id>/", lobby.character_page, name="character"),
    path("characters/<int:character_id>/edit/", lobby.edit_character, name="edit_character"),
    path("characters/<int:character_id>/settle/", lobby.settle_page, name="settle_sheet_change"),
    path("tables/<int:table_id>/", tables.table_page, name="table"),
    path("tables/<int:table_id>/live/", tables.live, name="table_live"),
    path("tables/<int:table_id>/seat/", tables.send_seating, {"makes": seating.take_seat}, name="take_seat"),
    path("tables/<int:table_id>/unseat/", tables.send_seating, {"makes": seating.leave_seat}, name="leave_seat"),
    path("tables/<int:table_id>/start/", tables.send_seating, {"makes": seating.start_table}, name="start_table"),
    path(
        "tables/<int:table_id>/call-off/", tables.send_seating, {"makes": seating.call_off_table}, name="call_off_table"
    ),
    path("tables/<int:table_id>/moves/<slug:move>/", tables.send_move, name="table_move"),
    path("tables/<int:table_id>/write/", tables.send_story, name="table_write"),
    path("tables/<int:table_id>/award/", lobby.award, name="table_award"),
]
