"""A Master and a player at one table, each on a phone, doing everything through the pages."""

from playwright.sync_api import expect

from tables.models import Table

HERO, FOE = "p1", "p2"


def fill_in(form, answers):
    """True ticks a box. Among choices, an int is a position and text is a value."""
    for name, answer in answers.items():
        fields = form.locator(f"[name=ask_{name}]")
        kind = fields.first.get_attribute("type")
        if answer is True:
            fields.check()
        elif kind in ("text", "number"):
            fields.fill(str(answer))
        elif kind is None:
            fields.select_option(answer)
        elif isinstance(answer, int):
            fields.nth(answer).check()
        else:
            for value in answer if isinstance(answer, list) else [answer]:
                form.locator(f"[name=ask_{name}][value='{value}']").check()


def follow(control):
    with control.page.expect_navigation():
        control.click()


class Hands:
    """One person's browser."""

    def __init__(self, page, url):
        self.page, self.url, self.board = page, url, page.locator("#board")

    def look(self, actor=""):
        self.page.goto(f"{self.url}?actor={actor}")
        return self.board

    def bring(self, name, sheet, *, npc=False):
        follow(self.page.locator("#seats a[href*='/new/']").nth(int(npc)))
        form = self.page.locator("main form")
        form.locator("[name=name]").fill(name)
        fill_in(form, sheet)
        follow(form.locator("button.primary"))
        if (seat := self.page.locator("#seats [action$='/seat/'] button", has_text=name)).count():
            follow(seat)
        expect(self.page.locator("#seats .row", has_text=name)).to_be_visible()

    def can(self, move):
        return self.page.locator(f"button[name=move][value={move}]").count() > 0

    def move(self, actor, move, /, **answers):
        fold = self.page.locator(f"#move-{move}-{actor}")
        if not (fold.count() and fold.locator("[name=seen]").input_value() == str(Table.objects.get().version)):
            self.look(actor)
        self.send(actor, move, **answers)

    def send(self, actor, move, /, **answers):
        """Make a move from the page as it stands."""
        fold = self.page.locator(f"#move-{move}-{actor}")
        if not fold.is_visible():
            self.page.locator("#rare-moves > summary").click()
        if fold.get_attribute("open") is None:
            fold.locator("> summary").click()
        fill_in(fold, answers)
        follow(fold.locator("button[name=move]"))
        if (yes := self.page.locator("#question button.primary")).count():
            follow(yes)
        expect(self.page.locator(".notice.error")).to_have_count(0)

    def write(self, text):
        self.look()
        self.page.fill("#story-text", text)
        follow(self.page.locator("#composer button.primary"))

    def hand(self, owner):
        return self.board.locator(".held", has_text=f"{owner}の手札").get_by_role("img")

    def mat(self, name):
        return self.board.locator(".mat", has_text=name).first


def sit_down(site, visit, world, game, *, hero, foe=None):
    """The Master opens a table, the player makes アン, the Master makes 海賊, and the scene begins."""
    page = visit(site, "master")
    page.goto(f"/campaigns/{world.campaign_id}/tables/new/")
    page.locator(f"[name=game][value={game}]").check()
    page.fill("[name=title]", "波止場の夜")
    follow(page.locator("main button.primary"))
    url = page.url.partition("#")[0]
    master, player = Hands(page, url), Hands(visit(site, "player"), url)
    player.look()
    player.bring("アン", hero)
    if foe is not None:
        master.bring("海賊", foe, npc=True)
    follow(page.locator("[action$='/start/'] button.primary"))
    return master, player
