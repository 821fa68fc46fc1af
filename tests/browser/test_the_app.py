"""The service worker, its offline page, the button for notices, and what signing out leaves on a device."""

import json

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.deletion import delete_account
from accounts.passwords import set_password
from forum.drafts import drafts_of
from notify import notices, tasks, web_app, web_push
from notify.models import PushDevice
from tests.browser.drafting import attach, expect_saved, forgive_the_network, offline, open_afresh, sign_in
from tests.browser.pages import press
from tests.forum.threads.board import say
from tests.forum.writers import board_thread
from tests.notify.pushes.service import Phone, running_service

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile Safari/604.1"
# Chromium would subscribe at its maker's service. This gives it a subscription at the test's own.
SUBSCRIBING_HERE = """(given) => {
  const held = { ...given, toJSON: () => given, unsubscribe: async () => sessionStorage.removeItem("key") };
  PushManager.prototype.getSubscription = async () => (sessionStorage.getItem("key") ? held : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    sessionStorage.setItem("key", applicationServerKey);
    return held;
  };
  Object.defineProperty(Notification, "permission", { get: () => "granted" });
  Notification.requestPermission = async () => "granted";
}"""
ON_THE_DEVICE = """async () => ({
  drafts: draftStores.device.everyones().map(({ text }) => text),
  images: await keptFiles.use("readonly", (files) => files.count()),
  caches: await caches.keys(),
})"""
NOTHING = {"drafts": [], "images": 0, "caches": []}


@pytest.fixture
def thread(cast_site, player):
    return board_thread(player)


@pytest.fixture
def page(cast_site, visit, thread):
    page = visit(cast_site, "player", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready")
    open_afresh(page, thread.get_absolute_url())
    yield page
    forgive_the_network(visit)
    # The browser logs the offline page's status too.
    visit.faults[:] = [fault for fault in visit.faults if "status of 503" not in fault]


def type_unsent(page, text):
    page.fill("#comment_text", text)
    expect(page.locator(".draft-status.bad")).to_be_visible()


def test_a_draft_is_read_copied_and_continued_on_the_offline_page_and_then_posted(page, thread, player):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.fill("#comment_text", "<b>港を出て、")
    expect_saved(page)
    with offline(page):
        page.goto("/inbox/")
        expect(page.locator("h1")).to_have_text("接続できません")
        expect(page.locator("textarea")).to_have_value("<b>港を出て、")
        page.fill("textarea", "<b>港を出て、北へ。")
        page.reload()
        page.get_by_role("button", name="文章をコピー").click()
        expect(page.get_by_text("コピーしました")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == "<b>港を出て、北へ。"
    press(page, "元のページを開く")

    expect(page.locator("#comment_text")).to_have_value("<b>港を出て、北へ。")
    assert [draft.text for draft in drafts_of(player.user)] == ["<b>港を出て、北へ。"]
    press(page, "コメントを投稿")
    assert thread.posts.latest("pk").body == "<b>港を出て、北へ。"


def test_a_post_that_meets_a_dead_network_is_still_a_draft(page, thread):
    with offline(page):
        type_unsent(page, "届かなかった返事")
        with page.expect_event("requestfailed", lambda request: request.is_navigation_request()):
            page.get_by_role("button", name="コメントを投稿").click()
        page.wait_for_url("chrome-error://*/")
        page.goto("/inbox/")
        expect(page.locator("textarea")).to_have_value("届かなかった返事")
    press(page, "元のページを開く")

    expect(page.locator("#comment_text")).to_have_value("届かなかった返事")


def test_an_old_worker_serves_nothing_stale_and_a_new_one_takes_over_at_once(page, thread, rival, monkeypatch):
    old = web_app.worker_script("ja")
    monkeypatch.setattr(web_app, "worker_script", lambda _language: old.replace("接続できません", "新しい版"))
    say(rival, thread, "新しい投稿")
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.reload()
    expect(page.get_by_text("新しい投稿")).to_be_visible()
    assert {each.request.resource_type for each in responses if each.from_service_worker} == {"document"}

    page.evaluate("""async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (worker.state !== "activated") await new Promise((resolve) => (worker.onstatechange = resolve));
    }""")
    assert page.evaluate("caches.keys()") == []
    with offline(page):
        page.reload()
        expect(page.locator("h1")).to_have_text("新しい版")


def test_signing_out_asks_about_an_image_and_then_leaves_nothing(page, player):
    page.fill("#comment_text", "内緒の下書き")
    attach(page)
    press(page, "ログアウト")
    expect(page.get_by_text("cove.png")).to_be_visible()
    press(page, "消してログアウト")

    assert page.evaluate(ON_THE_DEVICE) == NOTHING
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert "内緒の下書き" in drafts_of(player.user).get().text


def test_a_draft_that_the_server_lacks_is_shown_before_signing_out_and_can_be_left(page, thread):
    page.route("**/drafts/sync/**", lambda route: route.abort("internetdisconnected"))
    type_unsent(page, "まだ端末にしかない")
    press(page, "ログアウト")
    expect(page.locator("main textarea")).to_have_value("まだ端末にしかない")
    press(page, "この端末に残してログアウト")
    expect(page.locator("#left-on-device")).to_be_visible()
    with offline(page):
        page.reload()
        expect(page.get_by_text("あなたの下書きはありません")).to_be_visible()

    page.unroute("**/drafts/sync/**")
    page.goto(thread.get_absolute_url())
    sign_in(page, "player")
    expect(page.locator("#comment_text")).to_have_value("まだ端末にしかない")


@pytest.mark.parametrize("ending", ["new password", "deletion"])
def test_a_sign_in_that_ends_elsewhere_leaves_only_what_its_writer_could_still_send(page, player, ending):
    page.fill("#comment_text", "保存済み")
    expect_saved(page)
    with offline(page):
        type_unsent(page, "未送信")
        set_password(player.user, "another one") if ending == "new password" else delete_account(player.user)
        page.goto("/inbox/")
    open_afresh(page, "/inbox/")

    if ending == "new password":
        expect(page.locator("#left-on-device")).to_be_visible()
        assert page.evaluate(ON_THE_DEVICE)["drafts"] == ["未送信"]
        page.get_by_text("共用の端末のときは").click()
        page.get_by_role("button", name="完全に消す").click()
    expect(page.locator("#left-on-device")).to_be_hidden()
    assert page.evaluate(ON_THE_DEVICE) == NOTHING


def test_without_a_script_the_server_asks_and_the_header_erases(page):
    with offline(page):
        type_unsent(page, "まだ端末にしかない")
        page.goto("/inbox/")
    page.route("**/static/*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto("/inbox/")
    press(page, "ログアウト")
    assert page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('draft:'))")
    press(page, "消してログアウト")

    assert page.evaluate("localStorage.length") == 0


def test_one_press_turns_notices_on_and_they_end_with_the_sign_in(page, settings, thread, rival):
    with running_service(settings) as service:
        phone = Phone(service)
        page.add_init_script(f"({SUBSCRIBING_HERE})({json.dumps({'endpoint': phone.endpoint, 'keys': phone.keys})})")
        page.goto("/inbox/")
        page.get_by_role("button", name="通知をオンにする").click()
        expect(page.get_by_text("この端末への通知はオンです")).to_be_visible()
        assert page.evaluate("sessionStorage.getItem('key')") == web_push.public_key()
        open_afresh(page, "/inbox/")
        expect(page.locator("#push")).to_be_hidden()
        open_afresh(page, "/accounts/notifications/")
        expect(page.locator(".push-devices").get_by_text("この端末")).to_be_visible()
        post = say(rival, thread, "北に島影あり")
        notices.catch_up()
        tasks.send_pushes()
        (push,) = phone.take()

    # A headless browser has no tray, so the worker's calls to it are recorded.
    shown, opened = page.context.service_workers[0].evaluate(
        """async (data) => {
          const calls = [];
          registration.showNotification = async (title, options) => calls.push({ title, ...options });
          clients.openWindow = async (url) => calls.push(url);
          const happen = (event) => new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
          await happen(new PushEvent("push", { data }));
          await happen(Object.assign(new Event("notificationclick"), { notification: { ...calls[0], close() {} } }));
          return calls;
        }""",
        json.dumps(push),
    )
    assert (shown["title"], shown["body"]) == ("参加スレッドの投稿 · 雑談", "rival：北に島影あり")
    assert opened == page.evaluate("location.origin") + post.get_absolute_url()

    page.add_init_script(
        "ServiceWorkerRegistration.prototype.getNotifications = async () => [{ close: () => (window.shut = true) }]"
    )
    Session.objects.all().delete()
    open_afresh(page, "/inbox/")
    assert page.evaluate("[window.shut, sessionStorage.getItem('key')]") == [True, None]
    tasks.watch_the_clocks()
    assert not PushDevice.objects.exists()


def test_an_iphone_is_told_to_add_the_site_to_its_home_screen(cast_site, visit, settings):
    settings.SITE_URL = "https://voyage.example.org"
    page = visit(cast_site, "player", user_agent=IPHONE)
    page.add_init_script("delete window.PushManager")
    page.goto("/inbox/")

    expect(page.get_by_text("「ホーム画面に追加」")).to_be_visible()
    expect(page.get_by_role("button", name="通知をオンにする")).to_be_hidden()
    press(page, "今後は表示しない")
    expect(page.locator("#push")).to_have_count(0)
