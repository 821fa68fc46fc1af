import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.tokens import create_token
from administration import event_stream, members
from campaign.models import Campaign, Scope, Token, User
from forum.moderation import reveal_secret
from forum.threads import start_thread
from tests.api.client import schema
from tests.forum.threads.board import say, start
from tests.support.streams import events_in, news_for, opened
from web.streams import cut_off


class Bot:
    def __init__(self, person, scope="master", has_room=True, **headers):
        secret = create_token(person.user, "bot", Scope(scope))
        self.token, self.path = Token.objects.latest("pk"), f"/api/v1/campaigns/{person.member.campaign_id}"
        self.headers = {"Authorization": f"Bearer {secret}", "Accept-Language": "en"} | headers
        self.response = opened(f"{self.path}/stream", Client(), self.headers, has_room)
        self.stream, self.heard = self.response.stream, events_in(self.response.content)

    def hear(self):
        """The ids of the events that the next look brings."""
        news = events_in(*news_for(self.stream))
        self.heard += news
        return [json.loads(each["data"])["id"] for each in news]

    def feed(self, cursor=""):
        return Client().get(f"{self.path}/events", {"limit": 200, "cursor": cursor}, headers=self.headers).json()


def test_it_is_the_feed_in_the_readers_language_and_zone_with_a_cursor_for_each_event(master, player):
    User.objects.filter(pk=player.user.pk).update(time_zone="Europe/Paris")
    bot = Bot(player, "read")
    posted = say(master, start(master), "一行目\n\ndata: 二行目")
    translation.activate("ja")

    assert bot.hear()[-1] == posted.event_id
    events = [json.loads(each["data"]) for each in bot.heard]
    assert (events, bot.heard[-1]["id"], bot.hear()) == (bot.feed()["results"], bot.feed()["cursor"], [])
    assert bot.feed(bot.heard[2]["id"])["results"] == events[3:]
    assert bot.response["Content-Type"] == "text/event-stream; charset=utf-8"


def test_it_goes_on_from_the_last_event_id(master, player):
    thread = start(master)
    last = Bot(player).heard[-1]["id"]
    missed = say(master, thread)
    again = Bot(player, **{"Last-Event-ID": last})
    assert [json.loads(each["data"])["id"] for each in again.heard] == [missed.event_id]


@pytest.mark.parametrize("sent", ["7", "not a cursor", "é", "A" * 500])
def test_an_id_that_is_no_cursor_is_refused(player, sent):
    bot = Bot(player, **{"Last-Event-ID": sent})
    assert (bot.response.status_code, bot.response.json()["problems"][0]["code"], bot.stream) == (
        400,
        "bad_cursor",
        None,
    )


def test_a_long_past_comes_a_page_at_a_time(monkeypatch, player):
    monkeypatch.setattr(event_stream, "EVENTS_AT_ONCE", 2)
    bot = Bot(player)
    assert (len(bot.heard), bot.stream.is_behind) == (2, True)
    while bot.stream.is_behind:
        assert 1 <= len(bot.hear()) <= 2
    assert [json.loads(each["data"]) for each in bot.heard] == bot.feed()["results"]


def test_a_secret_reaches_its_readers_at_once_and_the_others_when_it_is_revealed(master, player, rival):
    thread = start(master)
    as_rival = {"Acting-For": str(rival.member.pk)}
    bots = [Bot(player), Bot(master), Bot(rival), Bot(master, **as_rival)]
    secret = say(master, thread, "隠し入江", to=player)
    assert [len(events_in(each)) for each in news_for(*(bot.stream for bot in bots))] == [1, 1, 0, 0]

    revealed = reveal_secret(master.call, secret, secret.audience)
    assert [bot.hear() for bot in bots] == [[revealed.pk]] * 2 + [[secret.event_id, revealed.pk]] * 2


def test_a_masters_token_for_playing_shares_nothing_with_their_other_token(master, master2):
    whole, playing = Bot(master2), Bot(master2, "play")
    start_thread(master.call, "talk", "舞台裏", "幽霊船", for_masters=True)
    for_whole, for_playing = news_for(whole.stream, playing.stream)
    assert (b'"secret":true' in for_whole, for_playing) == (True, b"")


LOSSES = {
    "revoked": lambda world, bot: bot.token.delete(),
    "expired": lambda world, bot: Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
    "removed": lambda world, bot: members.remove_member(world.master.call, world.master2.member),
    "demoted": lambda world, bot: members.unmake_master(world.master.call, world.master2.member),
    "deactivated": lambda world, bot: User.objects.filter(pk=world.master2.user.pk).update(is_active=False),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("views_as_player", [False, True])
def test_a_reader_who_loses_a_right_is_cut_off_before_the_next_event(world, master, master2, loss, views_as_player):
    bot = Bot(master2, **({"Acting-For": str(world.player.member.pk)} if views_as_player else {}))
    assert cut_off([bot.stream]) == []
    LOSSES[loss](world, bot)
    assert cut_off([bot.stream]) == [bot.stream]
    start(master)
    assert news_for(bot.stream) == [None]


def test_a_promotion_ends_the_streams_that_it_would_widen(master, player):
    whole, playing = Bot(player), Bot(player, "play")
    members.make_master(master.call, player.member)
    assert cut_off([whole.stream, playing.stream]) == [whole.stream]


def test_a_restore_ends_it(player):
    bot = Bot(player)
    Campaign.objects.update(restored_at=timezone.now())
    assert news_for(bot.stream) == [None]


def test_one_stream_too_many_is_told_when_to_come_back(player):
    bot = Bot(player, has_room=False)
    answer = bot.response
    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (429, "too_many_streams", "30")
    assert bot.stream is None


def test_the_schema_describes_it(db):
    operation = schema()["paths"]["/api/v1/campaigns/{campaign_id}/stream"]["get"]
    assert list(operation["responses"]["200"]["content"]) == ["text/event-stream"]
    assert "Last-Event-ID" in [each.get("name") for each in operation["parameters"]]
