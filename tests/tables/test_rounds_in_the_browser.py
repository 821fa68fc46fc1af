from playwright.sync_api import expect

from tests.tables.evening import FOE, HERO, sit_down


def test_a_fight_runs_from_the_sealed_cards_to_the_last_blow(cast_site, visit, world):
    master, player = sit_down(cast_site, visit, world, "rounds", hero={"attack": 9}, foe={"max_hp": 7})

    player.move(HERO, "seal", card=0, target=FOE)
    expect(player.hand("アン")).to_have_count(7)
    expect(player.board).to_contain_text("予約：海賊に通常攻撃")
    expect(master.look().locator(".strip li", has_text="アン").locator(".back")).to_have_count(1)
    expect(master.board).not_to_contain_text("予約")

    master.move(FOE, "seal", card=-1)
    expect(master.board.locator("ol.strip").get_by_role("img")).to_have_count(2)
    # A guard is always hit, and 1D6 + 9 less 3 is at least 7.
    master.move(FOE, "guard")
    expect(master.mat("海賊")).to_contain_text("戦闘不能")

    master.move("master", "end_scene")
    expect(player.look()).to_contain_text("シーン終了")
    expect(player.hand("海賊")).to_have_count(6)
    assert world.mismatches() == []
