"""A sample campaign, played through the real services. Its dice are real too, so no scene depends on a face."""

from campaign import jobs
from operations.demo import voyages
from operations.demo.cast import gather
from operations.demo.tables import open_the_side_tables
from operations.demo.talk import (
    an_evening_ashore,
    dress_fleets,
    fill_the_board,
    hire_for_one_on_leave,
    make_it_their_own,
    pass_the_foghorn_on,
    run_up_the_signals,
    word_gets_around,
)
from operations.demo.voyages import (
    fill_the_desk,
    guests_come_aboard,
    propose_a_meeting,
    refill_the_bunkers,
    the_black_pearl,
    the_fleet_that_answered,
    the_holiday_cruise,
    the_line_of_divers,
    the_regatta,
)


def play_demo() -> None:
    seats = gather(
        "霧笛海域航海記",
        "海図の端で、夜ごと霧笛が鳴る。吹いている者を見た船はない。\n登場する人物と船団はすべて架空のものです。",
    )
    master, master2, player1, player2, player3 = seats.values()
    voyages.found_fleets(master, player1, player2, player3)
    dress_fleets(player1, player2, player3)
    voyages.the_ruined_lighthouse(master, player1)
    voyages.the_spice_convoy(master2, player3)
    refill_the_bunkers(master2, player3)
    the_black_pearl(master, player1, player2, player3)
    the_regatta(master, player2, player3)
    propose_a_meeting(player3, player1)
    make_it_their_own(master, master2)
    guests_come_aboard(master, master2, player1, player3)
    the_fleet_that_answered(master, master2)
    the_line_of_divers(master, master2)
    the_holiday_cruise(master2, master)
    fill_the_board(master, player1, player2, player3)
    an_evening_ashore(master, player1, player2, player3)
    open_the_side_tables(master, master2, player1, player2, player3)
    word_gets_around(master2, player1, player3)
    hire_for_one_on_leave(master, player3)
    run_up_the_signals(master, player1)
    voyages.toward_the_foghorn(master, player1)
    pass_the_foghorn_on(master2, master, player1)
    voyages.the_black_sails(master, player2, master2)
    fill_the_desk(master, player1, player2)
    jobs.run_pending()
