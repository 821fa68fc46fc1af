import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.deletion import delete_account
from accounts.tokens import create_token
from campaign.members import view_as
from campaign.models import Scope
from campaign.writing import Caller
from forum.posts import post_comment
from notify.models import Webhook
from notify.webhooks import MOST_WEBHOOKS, Setup, create_webhook, webhooks
from tests.pages.reading import open_page


@pytest.fixture
def adding(world, player):
    address = reverse("webhooks", args=[world.campaign_id])
    assert address in player.client.get(reverse("notifications")).text
    return open_page(player.client, address).form("Add a webhook")


def test_a_player_adds_tests_changes_and_deletes_a_webhook_and_never_sees_its_url(adding, player, receiver, later):
    typed = {"url": receiver.url, "topics": ["posts"], "kinds": "voyage.offered", "discord_user_id": "１" * 18}
    adding.fill(typed).send()
    page = adding.fill(typed).send()
    page.form("Send a test").send()
    assert [each.json["allowed_mentions"]["users"] for each in later()] == [["1" * 18]]

    page = open_page(player.client, page.path).form("Save").fill({"name": "見張り"}).send()

    webhook = Webhook.objects.get()
    assert (webhook.name, webhook.url) == ("見張り", receiver.url)
    assert webhook.kinds == ["post.*", "thread.*", "voyage.offered"]
    assert "HTTP 200" in page.html
    assert "very-secret" not in page.html + player.client.get(adding.action).text
    player.client.post(page.path, {"do": f"redeliver:{webhook.deliveries.get().pk}"})
    assert len(later()) == 1
    assert "You turned it off." in page.form("Turn it off").send().html
    player.client.post(page.path, {"do": "delete"})
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"url": "https://192.168.0.2/a"}, "Only public hosts"),
        ({"url": "https://discord.com/api/webhooks/1/a", "format": "standard"}, "choose the Discord format"),
        ({"url": "https://a.example/", "discord_user_id": "kamome"}, "not a name"),
        ({"url": "https://a.example/", "kinds": "voyage.offerd"}, "voyage.offerd"),
        ({"url": "https://a.example/", "turns": []}, "Choose something"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(adding, typed, cause):
    page = adding.fill(typed).send()
    assert (page.status, cause in page.failure, typed["url"] in page.boxes) == (422, True, True)


def test_a_webhook_is_its_members_alone_and_goes_with_their_account(master, player, hook, refused):
    webhook, viewed = hook(player), view_as(master.viewer, player.viewer)
    assert master.client.get(webhook.get_absolute_url()).status_code == 404
    assert not webhooks(viewed).exists()
    with refused("owner_only"):
        create_webhook(Caller(viewed), Setup("https://a.example/"))
    delete_account(player.user)
    assert not Webhook.objects.exists()


def test_a_member_has_only_so_many(player, hook, refused):
    for _each in range(MOST_WEBHOOKS):
        hook(player)
    with refused("too_many_webhooks"):
        hook(player)


def test_the_log_takes_as_many_queries_for_one_row_as_for_many(player, hook, later):
    thread, webhook, client, counts = player.found().port_thread, hook(player), player.client, []
    for posts in (1, 5):
        for _post in range(posts):
            post_comment(player.call, thread, "やあ")
        later()
        with CaptureQueriesContext(connection) as queries:
            client.get(webhook.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def bot(person, scope):
    client = Client(headers={"Authorization": f"Bearer {create_token(person.user, 'bot', scope)}"})

    def send(method, path, body=None, **headers):
        return getattr(client, method)(f"/api/v1/{path}", body or {}, content_type="application/json", headers=headers)

    return send


def test_a_program_manages_its_webhook_through_the_api(world, player, receiver, later):
    send, own = bot(player, Scope.PLAY), f"campaigns/{world.campaign_id}/webhooks"
    added, again = (send("post", own, {"url": receiver.url}, idempotency_key="k").json() for _time in range(2))
    assert (added == again, added["secret"][:6], added["kinds"]) == (True, "whsec_", ["*"])
    assert send("post", own, {"url": "https://a.example/"}, idempotency_key="k").json()["code"] == "key_reused"
    path = f"webhooks/{added['id']}"
    shown = send("get", own).text + send("get", path).text
    assert [secret for secret in ("very-secret", added["secret"]) if secret in shown] == []

    test = send("post", f"{path}/ping", idempotency_key="p").json()
    assert [each.headers["webhook-id"] for each in later()] == [test["message_id"]]
    send("post", f"{path}/ping", idempotency_key="p")
    (logged,) = send("get", f"{path}/deliveries").json()["results"]
    assert (logged["state"], logged["http_status"]) == ("delivered", 200)
    assert send("post", f"webhook-deliveries/{test['id']}/redeliver").json()["state"] == "pending"

    changed = send("patch", path, {"kinds": ["voyage.*"], "enabled": False}).json()
    assert (changed["kinds"], changed["turns"], changed["stopped"]) == (["voyage.*"], True, "by_hand")
    assert send("post", f"{path}/ping").json()["code"] == "webhook_off"
    assert [send("delete", path).status_code, send("get", path).status_code] == [200, 404]


def test_a_masters_token_for_playing_cannot_reach_their_secrets_through_a_webhook(world, master, hook):
    send, webhook = bot(master, Scope.PLAY), hook(master, with_secrets=True)
    elsewhere = {"url": "https://a.example/"}
    added = send("post", f"campaigns/{world.campaign_id}/webhooks", {**elsewhere, "with_secrets": True})
    moved = send("patch", f"webhooks/{webhook.pk}", elsewhere)
    path = f"webhooks/{webhook.pk}"
    changed = [send("patch", path, change) for change in ({"enabled": True}, {**elsewhere, "with_secrets": False})]
    answers = [added, moved, *changed, send("post", f"{path}/ping"), send("delete", path)]
    assert [answer.json().get("code") for answer in answers] == ["scope_too_narrow"] * 6
