"""A sample campaign, played through the real services. Its dice are real too, so no scene depends on a face."""

from campaign.services import jobs
from fleetvoyage.demo import board, desk, house, market, masters, pictures, scenes, succession, voyages, writing
from fleetvoyage.demo.cast import gather
from fleetvoyage.demo.corrections import refill_the_bunkers
from fleetvoyage.demo.news import word_gets_around
from fleetvoyage.demo.tables import open_the_side_tables
from fleetvoyage.demo.webhooks import run_up_the_signals


def play_demo() -> None:
    seats = gather(
        "霧笛海域航海記",
        "海図の端で、夜ごと霧笛が鳴る。吹いている者を見た船はない。\n登場する人物と船団はすべて架空のものです。",
    )
    master, master2, player1, player2, player3 = seats.values()
    voyages.found_fleets(master, player1, player2, player3)
    pictures.dress_fleets(player1, player2, player3)
    voyages.the_ruined_lighthouse(master, player1)
    voyages.the_spice_convoy(master2, player3)
    refill_the_bunkers(master2, player3)
    market.the_black_pearl(master, player1, player2, player3)
    scenes.the_regatta(master, player2, player3)
    scenes.propose_a_meeting(player3, player1)
    house.make_it_their_own(master, master2)
    succession.guests_come_aboard(master, master2, player1, player3)
    succession.the_fleet_that_answered(master, master2)
    succession.the_line_of_divers(master, master2)
    succession.the_holiday_cruise(master2, master)
    board.fill_the_board(master, player1, player2, player3)
    writing.an_evening_ashore(master, player1, player2, player3)
    open_the_side_tables(master, master2, player1, player2, player3)
    word_gets_around(master2, player1, player3)
    masters.hire_for_one_on_leave(master, player3)
    run_up_the_signals(master, player1)
    voyages.toward_the_foghorn(master, player1)
    masters.pass_the_foghorn_on(master2, master, player1)
    voyages.the_black_sails(master, player2, master2)
    desk.fill_the_desk(master, player1, player2)
    jobs.run_pending()
