"""The voyage's page on a phone and on a desktop: its height, what is in view after a move, and cards that grow."""

import pytest
from playwright.sync_api import expect

from rules.voyage.offers import Outcome, Tier
from tests.browser.pages import DESKTOP, PHONE, come_back_to, press

pytestmark = pytest.mark.slow

SMALL_PHONE = {"width": PHONE, "height": 667}
# The height of `three_checks` at 375 px, with a card for each post.
AS_A_LIST_OF_POSTS = 4889
ENTRIES = [
    "浜に足跡が残っている。【足跡を追う】",
    "灯をかざして進む。【洞窟を調べる】",
    "錠は錆びている。【箱を開ける】",
]
SCENE = "足もとの岩は濡れて、奥から潮の匂いが吹いてくる。"
FOUND, MISSED = "岩のくぼみに、布で包んだ小箱があった。", "足を滑らせ、波にさらわれかけた。"


def offer_three_targets(player):
    won, lost = Outcome(FOUND, loot=(player.world.entry("古い海図").spec,)), Outcome(MISSED)
    tiers = [
        Tier(target, hint, won, lost) for target, hint in [(7, "手前を探す"), (10, "奥へ進む"), (13, "底まで潜る")]
    ]
    return player.is_offered(*tiers, text=SCENE)


def three_checks(player):
    voyage = player.sail(entry=ENTRIES[0])
    for entry, face in zip([None, *ENTRIES[1:]], [5, 1, 4], strict=True):
        if entry:
            player.write(entry)
        offer_three_targets(player)
        player.pick(10, face)
    return voyage


def is_in_view(locator):
    """Whether all of it is on the screen, above the bar of places."""
    box, bar = locator.bounding_box(), locator.page.locator(".places").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= bar["y"]


def test_three_checks_are_three_cards_and_short_with_all_their_prose_showing(cast_site, visit, player):
    voyage = three_checks(player)
    page = visit(cast_site, "player")
    page.goto(voyage.get_absolute_url())
    page.reload()

    height = page.evaluate("document.documentElement.scrollHeight")
    assert height <= AS_A_LIST_OF_POSTS * 0.6
    cards = page.locator(".post-card:has(.verdict)")
    for card, outcome in zip(cards.all(), [FOUND, MISSED, FOUND], strict=True):
        for words in (SCENE, "奥へ進む", outcome):
            expect(card.get_by_text(words).first).to_be_visible()
    shown = page.locator("main").inner_text()
    assert all(entry in shown for entry in ENTRIES)
    assert ("底まで潜る" in shown, "封印" in shown, shown.count("照準器")) == (False, False, 1)


def test_a_card_grows_on_the_open_page_with_the_result_and_the_next_move_in_view(cast_site, visit, world, player):
    voyage = three_checks(player)
    player.write("【崖を登る】")
    offer_three_targets(player)
    page, watching = visit(cast_site, "player"), visit(cast_site, "rival")
    page.set_viewport_size(SMALL_PHONE)
    page.emulate_media(reduced_motion="no-preference")
    for each in (page, watching):
        each.goto(f"{voyage.get_absolute_url()}#latest")
        assert each.locator("main").inner_text().count("底まで潜る") == 1
    assert is_in_view(page.locator("button.tier").first)

    with page.expect_navigation():
        page.locator("button.tier", has_text="奥へ進む").click()
    expect(page.locator(".rolling")).to_be_visible()
    world.roll(5)

    come_back_to(watching)
    for each in (page, watching):
        card = each.locator("#log > .post-card").last
        expect(card.locator(".event")).to_contain_text("古い海図")
        expect(card).to_contain_text(SCENE)
        assert "底まで潜る" not in card.inner_text()
    die = "die => getComputedStyle(die).animationName"
    assert [each.locator(".roll .die").last.evaluate(die) for each in (page, watching)] == ["tumble", "none"]
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert is_in_view(page.locator(".roll").last)
    assert is_in_view(page.get_by_label("航海日誌"))


def test_a_story_too_long_for_the_screen_is_shown_from_its_first_words(cast_site, visit, player):
    voyage = player.sail()
    page = visit(cast_site, "player")
    page.set_viewport_size(SMALL_PHONE)
    page.goto(f"{voyage.get_absolute_url()}#latest")

    player.is_told("\n\n".join([FOUND, *[SCENE] * 8]))
    come_back_to(page)

    expect(page.locator("#log").get_by_text(FOUND)).to_be_in_viewport(ratio=1)
    expect(page.locator("#log").get_by_text(SCENE).first).to_be_in_viewport(ratio=1)


def test_a_desktop_has_the_story_the_board_and_the_fleet_side_by_side(cast_site, visit, player):
    voyage = three_checks(player)
    page = visit(cast_site, "player", width=DESKTOP)
    page.goto(f"{voyage.get_absolute_url()}#latest")

    story, board, fleet = (page.locator(part).bounding_box() for part in ("#log", "#board", "#aside"))
    assert story["x"] + story["width"] <= board["x"] <= fleet["x"] - board["width"]
    expect(page.locator("#board .scenery")).to_be_in_viewport()
    expect(page.locator("#aside").get_by_text("照準器")).to_be_in_viewport()


def test_five_places_stay_under_the_thumb_and_lead_to_the_rest(cast_site, visit, world, player):
    voyage = player.sail()
    page = visit(cast_site, "master")
    page.goto(world.campaign.get_absolute_url())
    places = page.locator(".places a")

    expect(places).to_have_text(["ホーム", "航海", "世界", "掲示板・卓", "その他"])
    assert [place.bounding_box()["y"] > 700 for place in places.all()] == [True] * 5
    page.locator("#under-way").get_by_role("link", name=voyage.fleet.name).click()
    expect(page.locator(".places [aria-current]")).to_have_text("航海")
    press(page.locator(".places"), "掲示板・卓")
    press(page.locator(".tabs"), "サイドテーブル")
    expect(page.locator(".tabs [aria-current]")).to_have_text("サイドテーブル")
