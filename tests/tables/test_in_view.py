"""After a move, its result and the next move are both on a small phone's screen."""

from playwright.sync_api import expect

from forum.layout import cards_of
from tests.browser.pages import come_back_to
from tests.tables.evening import Hands
from tests.tables.sitting import ANN, BEN, PIRATE, Sitting

SMALL_PHONE, DESKTOP = {"width": 375, "height": 667}, {"width": 1100, "height": 800}
NAVIGATION_BAR = 56
FIRST_MOVES = {
    "contest": ("request", {"about": "腕相撲", "ability": "strength", "against": [PIRATE]}),
    "hero": ("attack", {"card": 0, "target": PIRATE}),
    "pool": ("will", {"words": "兄の形見を取り戻す"}),
    "rounds": ("seal", {"card": 0}),
}


def assert_in_view(page):
    """The last post's news, whose move it is, and the first of the viewer's own moves."""
    shown = [page.locator("#log .post").last.locator(".news, .fact").last, page.locator("#panel .status")]
    for part in shown + page.locator("#moves summary").all()[:1]:
        box = part.bounding_box()
        assert 0 <= box["y"] <= SMALL_PHONE["height"] - NAVIGATION_BAR - box["height"], (part.inner_text(), box)


def test_in_every_game_a_result_and_the_next_move_are_in_view_without_javascript(cast_site, visit, world):
    page = visit(cast_site, "player", java_script_enabled=False)
    for game, (move, answers) in FIRST_MOVES.items():
        sitting = Sitting(world, game)
        if game == "pool":
            sitting.do(world.master, "add_task", words="蔵を開ける", points=5)
            sitting.do(world.master, "next_phase", phase="scenario")
        page.set_viewport_size(SMALL_PHONE)
        page.goto(sitting.url)
        Hands(page, sitting.url).send(ANN, move, **answers)
        assert_in_view(page)

        page.set_viewport_size(DESKTOP)
        story, board = (page.locator(part).bounding_box() for part in ("#log", "#board"))
        assert story["x"] + story["width"] < board["x"]
        assert 0 <= board["y"] < DESKTOP["height"] / 2


def test_so_they_are_when_anothers_move_arrives(cast_site, visit, world, rival):
    sitting = Sitting(world, "hero")
    page = visit(cast_site, "player")
    page.set_viewport_size(SMALL_PHONE)
    page.goto(f"{sitting.url}#panel")

    card = sitting.choices(2, "attack", "card")[0]
    sitting.do(rival, "attack", BEN, text="剣を抜いた。\n\n" * 12, card=card, target=ANN)
    come_back_to(page)

    expect(page.locator("#log")).to_contain_text("剣を抜いた")
    assert_in_view(page)


def test_a_seat_or_a_setting_is_bookkeeping_but_a_blow_or_words_are_not(world, player, master):
    sitting = Sitting(world, "hero")
    events = [
        world.campaign.events.filter(kind="table.seated").first(),
        sitting.do(player, "set_orders", ANN, defence="never"),
        sitting.do(player, "set_orders", ANN, text="盾を捨てた。", defence="never", passes=True),
        sitting.do(player, "attack", ANN, card=sitting.choices(1, "attack", "card")[0], target=PIRATE),
        sitting.end(),
    ]
    cards = cards_of(player.viewer, [event.post for event in events])
    assert [each.is_line for card in cards for each in card.posts] == [True, True, False, False, False]
