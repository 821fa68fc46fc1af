import pytest

from forum.services.posts import comment
from logbook.services import entries
from notify.kinds import Reason
from notify.webhooks import discord
from notify.webhooks.messages import Message
from notify.webhooks.models import Format, Stop
from tests.cast import TWO_BOATS

ME = "123456789012345678"


@pytest.fixture
def channel(player, hook, receiver):
    player.found()
    url = f"{receiver.url}?thread_id=7"
    return hook(player, url=url, format=Format.DISCORD, kinds=["post.*"], discord_user_id=ME)


def say(person, text="やあ"):
    comment(person.call, person.fleet.port_thread, text)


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
    assert request.json["content"].startswith(f"<@{ME}> **{Reason.YOUR_MOVE.label}")
    assert f"<https://voyage.example.org{player.voyage.get_absolute_url()}" in request.json["content"]


@pytest.mark.parametrize("piece", ["あ", "🚢", "*", "@", "a\n"])
def test_a_long_message_is_cut_to_fit_and_keeps_its_link(settings, piece):
    settings.SITE_URL, long = "https://voyage.example.org", piece * 4000
    content = discord.payload(Message(None, {}, long, long, "/posts/1/", long, calls=True), ME)["content"]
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
