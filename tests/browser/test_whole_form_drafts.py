"""Each form in which people compose, through a reload, Back, a dead network and an expired sign-in."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Roll
from forum.drafts import drafts_of
from forum.models import Attachment, Post
from tests.browser.drafting import attach, expire_sign_in, forgive_the_network, offline, open_afresh, sign_in
from tests.browser.pages import press
from tests.forum.writers import board_thread

pytestmark = pytest.mark.slow

WORDS, OFFLINE_WORDS = "潮が変わった。", "\n【岬を回る】"
# All that a form would send, but for what differs from page to page.
CONTENTS = """form => [...new FormData(form)]
  .filter(([name]) => !form.querySelector(`[type=hidden][name="${name}"]`))
  .map(([name, value]) => [name, value.name ?? value])"""


@dataclass
class Case:
    person: object
    path: str
    box: str
    button: str
    # Fills everything but the words.
    choose: Callable
    # Asserts that the post holds what was chosen.
    check: Callable
    words: str = WORDS


def comment(world):
    def choose(form):
        form.locator(".readers > summary").click()
        form.get_by_label("rival").check()
        attach(form)

    def check(post):
        assert list(post.audience.readers.exclude(pk=post.author_id)) == [world.rival.member]
        assert (Attachment.objects.get().post, Roll.objects.count()) == (post, 1)

    path = board_thread(world.player).get_absolute_url()
    return Case(world.player, path, "#comment_text", "コメントを投稿", choose, check, WORDS + "[[2D6]]")


def new_thread(world):
    def choose(form):
        form.locator("[name=kind]").last.check()
        form.locator("[name=title]").fill("潮見表")
        kinds.append(form.locator("[name=kind]").last.input_value())
        attach(form)

    def check(post):
        assert (post.thread.title, [post.thread.kind], Attachment.objects.get().post) == ("潮見表", kinds, post)

    kinds, path = [], reverse("new_thread", args=[world.campaign_id])
    return Case(world.player, path, "#id_text", "この内容で立てる", choose, check)


def entry(world):
    def check(post):
        assert Attachment.objects.get().post == post

    return Case(world.player, world.player.sail().get_absolute_url(), "#write_entry_text", "投稿する", attach, check)


def formation(world):
    def choose(form):
        form.get_by_role("checkbox", name="砲艇").check()
        form.get_by_role("combobox", name="照準器").select_option(label="砲艇")
        attach(form)

    def check(post):
        assert (world.player.voyage.formation.slots.count(), Attachment.objects.get().post) == (2, post)

    return Case(world.player, world.player.open().get_absolute_url(), "#set_sail_text", "出航する", choose, check)


def ruling(world):
    def choose(form):
        form.locator("#terms > summary").click()
        with form.page.expect_navigation():
            form.locator("[name=add_tier]").click()
        form.locator("[name=target_3]").fill("15")
        form.locator("[name=hint_3]").fill("深みへ")
        form.locator("[name=success_3-text]").fill("＋入手 古い海図")
        form.locator("[name=failure_3-text]").fill("＋損害 2")

    def check(post):
        world.player.pick(15, 8)
        assert world.player.fleet.items.filter(name="古い海図").count() == 2

    world.player.sail()
    path = reverse("rule_on_action", args=[world.player.actions[0].pk])
    return Case(world.master, path, "#id_text", "達成値を提示", choose, check)


@pytest.mark.parametrize("make_case", [comment, new_thread, entry, formation, ruling])
def test_a_whole_form_survives_every_mishap_and_is_posted_once(cast_site, visit, world, make_case):
    case = make_case(world)
    page = visit(cast_site, case.person.user.username)
    page.goto(case.path)
    box, form = page.locator(case.box), page.locator(f"form:has({case.box})")
    case.choose(form)
    box.fill(case.words)
    whole = form.evaluate(CONTENTS)

    def expect_it_whole():
        expect(form.locator(".draft-status")).to_contain_text("復元しました")
        if form.locator("[type=file]").count():
            expect(form.locator("[name=image0]")).to_have_value(re.compile("cove.png"))
        assert form.evaluate(CONTENTS) == whole

    page.reload()
    expect_it_whole()

    page.goto("/drafts/")
    expect(page.locator(".kept")).to_have_count(1)
    page.go_back()
    expect_it_whole()

    with offline(page):
        box.fill(case.words + OFFLINE_WORDS)
        whole = form.evaluate(CONTENTS)
        expect(form.locator(".draft-status.bad")).to_contain_text("この端末")
        with page.expect_event("requestfailed", lambda request: request.is_navigation_request()):
            form.get_by_role("button", name=case.button, exact=True).click()
        page.wait_for_url("chrome-error://**")
    page.goto(case.path)
    expect_it_whole()
    other_device = visit(cast_site, case.person.user.username)
    other_device.goto(case.path)
    expect(other_device.locator(case.box)).to_have_value(case.words + OFFLINE_WORDS)

    expire_sign_in(page)
    page.reload()
    sign_in(page, case.person.user.username)
    expect_it_whole()

    expire_sign_in(page)
    press(form, case.button)
    sign_in(page, case.person.user.username)
    press(page, "もう一度送る")

    written = Post.objects.filter(body__startswith=WORDS)
    assert not drafts_of(case.person.user).exists()
    # The other device has heard nothing, and still shows the text.
    press(other_device.locator(f"form:has({case.box})"), case.button)
    case.check(written.get())
    for each in (page, other_device):
        open_afresh(each, case.path)
        assert WORDS not in "".join(each.locator("textarea").evaluate_all("boxes => boxes.map(box => box.value)"))
    assert not drafts_of(case.person.user).exists()
    assert WORDS not in page.evaluate("JSON.stringify(localStorage)")
    forgive_the_network(visit)
