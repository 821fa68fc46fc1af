import httpx
import pytest

from campaign.kinds import NoticeReason
from campaign.models import Roll
from forum.posts import post_comment
from logbook import entries
from notify import webhook_messages
from notify.inbox import broken_webhooks
from notify.models import DeliveryState, Format, Stop
from notify.webhook_messages import Message
from tests.cast import TWO_BOATS

ME = "123456789012345678"


@pytest.fixture
def channel(player, hook, receiver):
    player.found()
    url = f"{receiver.url}?thread_id=7"
    return hook(player, url=url, format=Format.DISCORD, kinds=["post.*"], discord_user_id=ME)


def say(person, text="やあ"):
    post_comment(person.call, person.fleet.port_thread, text)


def test_no_ones_text_pings_anybody_or_becomes_markup(channel, player, later):
    say(player, f"@everyone `<@{ME}> <@&5> [罠](https://a.example)`")

    (request,) = later()

    assert request.path.endswith("?thread_id=7&wait=true")
    assert request.json["allowed_mentions"] == {"parse": [], "users": []}
    assert [each for each in ("@everyone", f"<@{ME}>", "<@&5>", "[罠](") if each in request.json["content"]] == []
    assert "罠" in request.json["content"]


def test_ones_turn_pings_the_one_given_user_unless_it_follows_from_ones_own_move(channel, player, later):
    player.open()
    assert later() == []
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n【島を探索する】")
    player.is_offered(10)

    (request,) = later()

    assert request.json["allowed_mentions"] == {"parse": [], "users": [ME]}
    assert request.json["content"].startswith(f"<@{ME}> **{NoticeReason.YOUR_MOVE.label}")
    assert f"<https://voyage.example.org{player.voyage.get_absolute_url()}" in request.json["content"]


@pytest.mark.parametrize("piece", ["あ", "🚢", "*", "@", "a\n"])
def test_a_long_message_is_cut_to_fit_and_keeps_its_link(settings, piece):
    settings.SITE_URL, long = "https://voyage.example.org", piece * 4000
    content = webhook_messages.discord_payload(Message(None, {}, long, long, "/posts/1/", long, calls=True), ME)[
        "content"
    ]
    assert 1990 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("…\n<https://voyage.example.org/posts/1/>")


def test_a_rate_limit_is_waited_out_and_the_order_is_kept(channel, player, later, receiver):
    say(player, "一"), say(player, "二"), say(player, "三")
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    receiver.answers = [(200, spent, b"{}"), (429, {}, b'{"retry_after": 4.5, "global": false}')]

    rounds = [later(), later(seconds=1), later(seconds=1), later(seconds=4), later(seconds=1)]

    said = ["".join(each.json["content"].split("> ")[1][0] for each in arrived) for arrived in rounds]
    assert said == ["一", "", "二", "", "二三"]


def test_a_global_limit_rests_the_other_channels_too(channel, player, rival, hook, later, receiver):
    hook(rival, url=f"{receiver.url}/other", format=Format.DISCORD)
    say(player)
    receiver.answers = [(429, {"X-RateLimit-Global": "true", "Retry-After": "10"}, b"")]
    assert [len(later()), len(later(seconds=9)), len(later(seconds=2))] == [1, 0, 2]


def test_a_webhook_that_was_deleted_in_discord_is_not_tried_again(channel, player, later, receiver):
    receiver.status = 404
    say(player)
    assert [len(later()), len(later(hours=1))] == [1, 0]
    channel.refresh_from_db()
    assert channel.stopped is Stop.GONE


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_it_asks_for_the_version_that_counts_a_rest_in_seconds(player, hook, later, receiver, version):
    player.found()
    url = httpx.URL(receiver.url).join(f"/api{version}/webhooks/12/a-b_C?thread_id=7")
    hook(player, url=str(url), format=Format.DISCORD, kinds=["post.*"])
    say(player)
    assert [each.path for each in later()] == ["/api/v10/webhooks/12/a-b_C?thread_id=7&wait=true"]


@pytest.mark.parametrize("path", ["sea_chart-2#north", "wiki/海図_(地図)", "@kamome/12", "?q=" + "a" * 600])
def test_a_link_in_a_post_stays_whole(path):
    text = f"海図 https://a.example/{path}。*ほか*"
    content = webhook_messages.discord_payload(Message(None, {}, "題", "行", "/", text), "")["content"]
    assert content.endswith(f"> 海図 <https://a.example/{path}>。\\*ほか\\*")


@pytest.mark.parametrize(
    ("other", "together", "together_globally"),
    [
        ("https://discordapp.com/api/v9/webhooks/1/a?thread_id=7", True, True),
        ("https://ptb.discord.com/api/webhooks/2/b", False, True),
        ("https://chat.example.org/api/webhooks/1/a", False, False),
    ],
)
def test_a_limit_covers_one_webhook_and_a_global_one_all_of_discord(other, together, together_globally):
    urls = httpx.URL("https://discord.com/api/webhooks/1/a"), httpx.URL(other)
    assert [webhook_messages.limited_together(*urls, globally=each) for each in (False, True)] == [
        together,
        together_globally,
    ]


def test_two_threads_behind_one_webhook_share_its_allowance(channel, player, rival, hook, later, receiver):
    hook(rival, url=f"{receiver.url}?thread_id=8", format=Format.DISCORD)
    say(player)
    receiver.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2"}, b"{}")]
    assert [len(later()), len(later(seconds=1)), len(later(seconds=2))] == [1, 0, 1]


@pytest.mark.parametrize("code", [10003, 220001])
def test_with_no_thread_to_post_in_it_is_turned_off_and_its_member_is_told(channel, player, later, receiver, code):
    receiver.answers = [(400, {}, b'{"code": %d}' % code)]
    say(player)
    assert [len(later()), len(later(hours=1))] == [1, 0]
    assert [each.stopped for each in broken_webhooks([player.member])] == [Stop.NO_THREAD]


def test_a_message_that_discord_refuses_is_not_sent_again_and_the_next_goes(channel, player, later, receiver):
    receiver.answers = [(400, {}, b'{"code": 200000}')]
    say(player, "一"), say(player, "二")
    assert [len(later()), len(later(hours=1))] == [1, 1]
    assert [each.state for each in channel.deliveries.order_by("pk")] == [DeliveryState.FAILED, DeliveryState.DELIVERED]


@pytest.mark.parametrize("path", ["channels/1/2", "api/webhooks/1", "api/webhooks/1/a/github"])
def test_another_of_discords_urls_is_refused(player, hook, refused, path):
    with refused("bad_discord_url"):
        hook(player, url=f"https://discord.com/{path}", format=Format.DISCORD)


@pytest.mark.parametrize(
    ("status", "body", "why"),
    [
        (403, b'{"code": 160005}', "locked"),
        (400, b'{"code": 160005}', "locked"),
        (400, b'{"code": 50083}', "locked"),
        (403, b'{"code": 50013}', "refused"),
        (400, b'{"code": 220003}', "refused"),
        (400, b'{"code": 50035, "errors": {"thread_id": {}}}', "no_thread"),
        (403, b"<html>A proxy in front of Discord</html>", None),
        (403, b'{"code": 40333}', None),
        (403, b'{"code": 200000}', None),
    ],
)
def test_a_refusal_that_no_later_message_would_escape_is_told_at_once(
    channel, player, later, receiver, status, body, why
):
    receiver.answers = [(status, {}, body)]
    say(player)
    later()
    assert [each.stopped for each in broken_webhooks([player.member])] == ([why] if why else [])


def test_a_rolls_result_is_sent_even_when_the_words_are_cut(channel, player, later):
    say(player, "[[2D6]]" + "長い話。" * 1000)
    (request,) = later()
    assert Roll.objects.latest("pk").text.replace("[", "\\[").replace("]", "\\]") in request.json["content"]
    assert len(request.json["content"]) <= 2000


def test_a_link_keeps_its_address_under_a_label_and_its_end_before_japanese(channel, player, later):
    say(player, "[海図](https://a.example/?a=1&b=2)と**https://b.example/x**です")
    (request,) = later()
    assert "海図 (<https://a.example/?a=1&b=2>)と<https://b.example/x> です" in request.json["content"]
