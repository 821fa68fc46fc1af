from django.urls import path

from tables.views import characters, lobby, play

urlpatterns = [
    path("campaigns/<int:campaign_id>/tables/", lobby.lobby, name="tables"),
    path("campaigns/<int:campaign_id>/tables/new/", lobby.new_table, name="new_table"),
    path("campaigns/<int:campaign_id>/characters/new/<slug:game>/", characters.new_character, name="new_character"),
    path("characters/<int:character_id>/", characters.character_page, name="character"),
    path("characters/<int:character_id>/edit/", characters.edit_character, name="edit_character"),
    path("characters/<int:character_id>/settle/", characters.settle_sheet_change, name="settle_sheet_change"),
    path("tables/<int:table_id>/", play.table_page, name="table"),
    path("tables/<int:table_id>/live/", play.live, name="table_live"),
    path("tables/<int:table_id>/seat/", play.take_seat, name="take_seat"),
    path("tables/<int:table_id>/unseat/", play.leave_seat, name="leave_seat"),
    path("tables/<int:table_id>/start/", play.start, name="start_table"),
    path("tables/<int:table_id>/call-off/", play.call_off, name="call_off_table"),
    path("tables/<int:table_id>/moves/<slug:move>/", play.move, name="table_move"),
    path("tables/<int:table_id>/write/", play.write, name="table_write"),
    path("tables/<int:table_id>/award/", lobby.award, name="table_award"),
]
