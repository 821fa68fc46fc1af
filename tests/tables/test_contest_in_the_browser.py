from playwright.sync_api import expect

from tests.tables.evening import FOE, HERO, sit_down


def test_a_contest_is_played_face_down_and_turned_on_the_signal(cast_site, visit, world):
    hero = {"attribute_1": "張り手", "level_1": 4}
    master, player = sit_down(cast_site, visit, world, "contest", hero=hero, foe={})

    player.move(HERO, "request", about="腕相撲", ability="strength", attribute="張り手", against=[FOE])
    player.move(HERO, "play", card=0)
    played = player.board.locator(".face-down").get_by_role("img").get_attribute("aria-label")
    expect(player.hand("アン")).to_have_count(4)

    master.move(FOE, "play", ability="strength", card=0)
    expect(master.board.locator(".in-play li", has_text="アン").locator(".back")).to_have_count(1)
    expect(master.board.get_by_role("img", name=played, exact=True)).to_have_count(0)
    master.move("master", "rule")
    expect(master.board.get_by_role("img", name=played, exact=True)).to_have_count(1)
    expect(master.mat("腕相撲")).to_contain_text("適合属性 +4")
    expect(master.mat("腕相撲").locator(".chip", has_text="勝ち")).to_have_count(1)

    master.move("master", "end_scene")
    expect(player.look()).to_contain_text("シーン終了")
    expect(player.hand("マスター")).to_have_count(5)
    assert world.mismatches() == []
