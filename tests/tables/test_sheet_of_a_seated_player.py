from campaign.waiting import waiting_about, waiting_on
from tables.characters import make_character
from tables.models import Character, Table
from tables.seating import open_table, take_seat


def test_a_tables_moves_are_no_business_of_its_players_fleets(master, player):
    player.sail()
    open_table(master.call, "contest", "腕相撲")
    make_character(player.call, "contest", "見張り", {})
    take_seat(player.call, Table.objects.get(), Character.objects.get())

    assert [row.kind for row in waiting_on([master.viewer])] == ["action", "table_start"]
    assert [row.kind for row in waiting_about(player.fleet.pk)] == ["action"]
