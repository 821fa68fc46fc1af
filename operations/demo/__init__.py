"""A sample campaign, played through the real moves. Its dice are real too, so nothing here depends on how they fall."""

from campaign import jobs
from operations.demo import calls, talk, voyages, world
from operations.demo.cast import gather
from operations.demo.tables import open_the_side_tables


def play_demo() -> None:
    seats = gather(
        "霧笛海域航海記",
        "海図の端で、夜ごと霧笛が鳴る。吹いている者を見た船はない。\n登場する人物と船団はすべて架空のものです。",
    )
    master, master2, player1, player2, player3 = seats.values()
    voyages.found_fleets(master, player1, player2, player3)
    talk.set_flags_and_portraits(player1, player2, player3)
    voyages.the_ruined_lighthouse(master, player1)
    voyages.the_spice_convoy(master2, player3)
    voyages.adjust_fuel(master2, player3)
    voyages.the_black_pearl(master, player1, player2, player3)
    voyages.the_regatta(master, player2, player3)
    voyages.propose_a_meeting(player3, player1)
    talk.change_rules_and_catalog(master, master2)
    voyages.introduce_guests(master, master2, player1, player3)
    world.prepare_the_world(master, master2)
    world.whalebone_isle(master, player3)
    world.the_black_sails_first_met(master, player2)
    voyages.the_fleet_that_answered(master, master2)
    voyages.the_line_of_divers(master, master2)
    voyages.the_holiday_cruise(master2, master)
    talk.fill_the_board(master, player1, player2, player3)
    talk.confer_in_private(master, master2)
    talk.hold_an_auction(master, player1, player2, player3)
    open_the_side_tables(master, master2, player1, player2, player3)
    talk.mention_and_go_on_leave(master2, player1, player3)
    talk.recruit_for_absent_player(master, player3)
    talk.add_webhooks(master, player1)
    voyages.toward_the_foghorn(master, player1)
    talk.hand_voyage_over_and_back(master2, master, player1)
    voyages.the_black_sails(master, player2, master2)
    voyages.fill_the_desk(master, player1, player2)
    world.install_the_starter_world(master)
    calls.hold_the_lantern_festival(master, player3)
    calls.post_the_convoy(master)
    jobs.run_pending()
