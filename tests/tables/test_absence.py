from datetime import timedelta

from django.utils import timezone

from administration.absence import declare_leave
from administration.members import quit_campaign
from campaign.inbox import waiting_on_me
from campaign.members import view_as
from campaign.waiting import waiting_on
from campaign.writing import Caller
from tables import playing, seating
from tests.tables.sitting import PIRATE, Sitting, moves_on


def go_on_leave(person):
    declare_leave(person.call, (timezone.now() + timedelta(days=5)).date())


def for_player(master, player):
    return Caller(view_as(master.viewer, player.viewer))


def test_a_master_stands_in_from_the_tables_page_with_blind_moves_only(world, master, player):
    sitting = Sitting(world, "rounds")
    go_on_leave(player)

    page = sitting.page(master).form("Stand in for player").send()

    assert moves_on(page) == ["seal_charge"]
    assert "Post to the table" not in page.html
    assert not page.form("seal_charge").send().failure
    event = world.campaign.events.filter(kind="table.moved").get()
    assert (event.actor, event.stand_in) == (player.member, master.member)


def test_a_stand_in_cannot_learn_the_hand_from_a_refusal(world, master, player, refused):
    sitting = Sitting(world, "rounds")
    go_on_leave(player)
    held, absent = sitting.table.state.fighters["p1"].hand[0], sitting.table.state.deck.stock[0]

    for card in (held, absent):
        with refused("in_person_only"):
            playing.make_table_move(for_player(master, player), sitting.table, "seal", {"card": card})
        with refused("in_person_only"):
            playing.write_at_table(for_player(master, player), sitting.table, f"【ラウンド {card}】")


def test_no_one_stands_in_for_a_player_who_is_here(world, master, player, refused):
    sitting = Sitting(world, "rounds")

    with refused("read_only"):
        playing.make_table_move(for_player(master, player), sitting.table, "seal_charge", {})


def test_a_master_who_plays_at_the_table_cannot_stand_in(world, master, master2, player, refused):
    sitting = Sitting(world, "rounds", started=False)
    sitting.seat(master2, "カイ")
    seating.start_table(master.call, sitting.table)
    go_on_leave(player)

    with refused("not_impartial"):
        playing.make_table_move(for_player(master2, player), sitting.table, "seal_charge", {})


def test_the_move_of_a_player_who_left_passes_to_the_masters(world, master, player):
    sitting = Sitting(world, "rounds")
    quit_campaign(player.call)
    assert waiting_on([master.viewer]).filter(owed_by=player.member).exists()

    playing.make_table_move(for_player(master, player), sitting.table, "seal_charge", {})

    assert not waiting_on([master.viewer]).filter(owed_by=player.member).exists()
    assert player.client.get(sitting.url).status_code == 404


def test_a_player_who_left_before_the_start_is_not_dealt_in(world, master, player):
    sitting = Sitting(world, "rounds", started=False)
    quit_campaign(player.call)

    seating.start_table(master.call, sitting.table)

    assert [each.name for each in sitting.table.state.everyone] == ["ベン", "海賊"]
    assert world.mismatches() == []


def test_a_table_that_every_player_has_left_stays_on_the_desk_until_it_is_ended(world, master, player, rival):
    sitting = Sitting(world, "rounds")
    quit_campaign(player.call)
    quit_campaign(rival.call)
    sitting.do(master, "seal_charge", PIRATE)

    owed = waiting_on_me([master.viewer]).filter(topic=sitting.table.topic)
    assert {row.owed_by for row in owed} == {player.member, rival.member}
    assert master.client.get(f"/desk/{owed[0].pk}/").url.startswith(sitting.url)

    sitting.end()
    assert not owed.all().exists()
