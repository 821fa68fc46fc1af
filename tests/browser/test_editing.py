from playwright.sync_api import expect

from forum.drafts import drafts_of
from forum.editing import change_post
from forum.moderation import reveal_secret
from forum.rights import revealable
from tests.browser.pages import come_back_to
from tests.forum.threads.board import say, start
from tests.forum.writers import again


def test_edits_and_reveals_arrive_in_their_places_and_an_edit_keeps_a_draft(cast_site, visit, master, player, rival):
    thread = start(master, text="霧が出てきた。")
    secret, own = say(master, thread, "入江がある。", to=rival), say(player, thread, "了解")
    page = visit(cast_site, "player")
    page.goto(thread.get_absolute_url())

    change_post(master.call, thread.posts.first(), "霧が晴れた。")
    reveal_secret(master.call, secret, revealable(master.member, secret).get())
    come_back_to(page)
    expect(page.locator(".post")).to_contain_text(["霧が晴れた。", "入江がある。", "了解", "#2"])
    expect(page.locator(".post")).to_have_count(4)

    page.goto(f"/posts/{own.pk}/edit/")
    page.fill("#edit_text", "了解、向かいます。")
    expect(page.locator(".draft-status")).to_contain_text("保存しました")
    change_post(player.call, own, "了解です")
    page.reload()
    expect(page.locator("#edit_text")).to_have_value("了解、向かいます。")

    for expected in ("了解です", "了解、向かいます。"):
        expect(page.locator(".other-draft")).to_have_count(0)
        with page.expect_navigation():
            page.locator("main button.primary").click()
        assert again(own).body == expected
    assert not drafts_of(player.user).exists()
