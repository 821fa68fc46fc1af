import httpx
import pytest
from django.urls import reverse

from accounts import deletion, passwords
from administration import members
from campaign.models import Campaign
from forum.posts import post_comment
from forum.threads import start_thread
from logbook import entries
from notify.group_channel import channel_state, connect_channel, disconnect_channel, greet_channel
from notify.inbox import broken_webhooks
from notify.models import Stop, Subscription, Webhook
from tests.api.client import Api
from tests.cast import TWO_BOATS
from tests.forum.threads.board import start
from tests.pages.reading import open_page
from tests.tables.sitting import ANN, PIRATE, Sitting

TOKEN = "very-secret-token"
CONNECT = "Connect and send a greeting"


@pytest.fixture
def url(receiver):
    return str(httpx.URL(receiver.url).join(f"/api/webhooks/1/{TOKEN}"))


@pytest.fixture
def said(later):
    """Let time pass, and return the messages that arrived."""
    return lambda **time: [request.json["content"] for request in later(**time)]


@pytest.fixture
def thread(world, master2, player, url, said):
    """A thread to talk in, and a channel that the second Master connected."""
    Campaign.objects.update(language="en")
    player.found()
    started = start(player)
    said()
    connect_channel(master2.call, url)
    assert len(said()) == 1
    return started


def page_of(person):
    return open_page(person.client, reverse("group_channel", args=[person.member.campaign_id]))


def test_a_master_pastes_the_url_and_presses_once_and_a_greeting_arrives(world, master, player, url, later):
    assert "on its way" in page_of(master).form(CONNECT).fill({"url": f" {url}\n"}).send().html

    (greeting,) = later()

    assert greeting.path == f"/api/v10/webhooks/1/{TOKEN}?wait=true"
    assert greeting.json["content"].startswith("### 試験海域\nようそろ")
    assert f"(<https://voyage.example.org/campaigns/{world.campaign_id}/>)" in greeting.json["content"]
    for person in (master, player):
        html = page_of(person).html
        assert ("The greeting arrived" in html, TOKEN in html, "Disconnect" in html) == (True, False, person is master)


@pytest.mark.parametrize("typed", ["https://discord.com/channels/1/2", "https://discord.gg/abc", "general", ""])
def test_what_is_no_webhook_url_is_refused_and_kept_in_its_box(master, typed):
    page = page_of(master).form(CONNECT).fill({"url": typed}).send()
    assert (page.status, typed in page.boxes, Webhook.objects.exists()) == (422, True, False)


def test_a_voyage_reads_as_a_story_and_names_whose_move_it_is(thread, player, said):
    player.open()
    said()
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n霧の奥に島影がある。【島を探索する】")
    (sailed,) = said()
    assert "> 霧の奥に島影がある。【島を探索する】" in sailed
    assert "照準器" not in sailed
    assert "👉 **master, master2's move**: An action to rule on [Make the move](<https://voyage.example.org/" in sailed

    player.is_offered(10)
    (offered,) = said()
    link = f"https://voyage.example.org{player.voyage.get_absolute_url()}"
    assert offered.endswith(f"👉 **player's move**: A target to pick [Make the move](<{link}>)")

    player.pick(10, 5)
    (checked,) = said()
    assert ("◆ Target 10: success." in checked, "Picked" in checked) == (True, False)
    assert said() == []
    assert ["player's move" in each and "(still waiting)" in each for each in said(days=3, minutes=5)] == [True]


def test_bookkeeping_at_a_table_is_left_out(thread, world, player, said):
    sitting = Sitting(world, "hero")
    assert "comes to the table" not in "".join(said())
    sitting.do(player, "set_orders", ANN, defence="never")
    assert said() == []
    sitting.do(player, "attack", ANN, card=sitting.choices(1, "attack", "card")[0], target=PIRATE)
    (blow,) = said()
    assert ("アン" in blow, "海賊" in blow, "👉 **master" in blow) == (True, True, True)


def test_no_secret_is_sent_not_even_those_of_the_master_who_connected_it(thread, master2, player, said):
    post_comment(master2.call, thread, "宛先つき", readers=[player.member])
    post_comment(master2.call, thread, "表の話\n[secret]裏の話[/secret]")
    start_thread(master2.call, "talk", "密談", "黒幕の名", for_masters=True)

    (message,) = said()

    assert [each for each in ("表の話", "宛先つき", "裏の話", "密談", "黒幕") if each in message] == ["表の話"]


def test_no_ones_text_pings_or_becomes_markup_and_every_message_fits(thread, player, later):
    for _post in range(5):
        post_comment(player.call, thread, "@everyone `[罠](https://a.example)` " + "🚢" * 1000)

    sent = [request.json for request in later()]

    assert sum(each["content"].count("罠") for each in sent) == 5 > len(sent)
    for each in sent:
        assert len(each["content"].encode("utf-16-le")) // 2 <= 2000
        assert ("@everyone" in each["content"], "[罠](" in each["content"]) == (False, False)
        assert each["allowed_mentions"] == {"parse": [], "users": []}


def test_after_an_outage_the_story_goes_on_in_order_and_nothing_comes_twice(thread, player, said, receiver):
    receiver.status = 500
    post_comment(player.call, thread, "一"), post_comment(player.call, thread, "二")
    assert [len(said()), len(said(seconds=31)), len(said(seconds=31))] == [1, 1, 0]
    receiver.status = 200
    post_comment(player.call, thread, "三")

    (message,) = said(seconds=1)

    assert [line for line in message.splitlines() if line.startswith(">")] == ["> 一", "> 二", "> 三"]
    assert said(hours=1) == []


def test_it_goes_on_when_its_master_leaves_and_deletes_their_account(thread, master2, player, said):
    members.quit_campaign(master2.call)
    passwords.replace_password(master2.user, "another")
    deletion.delete_account(master2.user)
    post_comment(player.call, thread, "続き")
    assert "続き" in said()[0]


def test_a_new_password_of_its_master_stops_it_until_any_master_turns_it_on(thread, master, master2, player, said):
    passwords.replace_password(master2.user, "another")
    post_comment(player.call, thread, "聞かれたくない")
    assert said() == []
    assert "The password of the Master who connected it" in open_page(master.client, "/inbox/").html

    page_of(master).form("Turn it on").send()

    assert ["Ahoy" in each for each in said()] == [True]


def test_another_master_changes_tests_and_removes_it(thread, master, player, url, later):
    page_of(master).form(CONNECT).fill({"url": url.replace("/1/", "/2/")}).send()
    assert [each.path.split("/")[4] for each in later()] == ["2"]
    twice = page_of(master).form("Send a test")
    twice.send(), twice.send()
    assert len(later()) == 1

    page_of(master).form("Disconnect").send()

    post_comment(player.call, thread, "やあ")
    assert (later(), Webhook.objects.exists()) == ([], False)


def test_a_player_can_do_none_of_that(thread, player, url, refused):
    for manage in (lambda caller: connect_channel(caller, url), greet_channel, disconnect_channel):
        with refused("masters_only"):
            manage(player.call)


def test_every_master_is_told_when_discord_has_deleted_it(thread, world, player, said, receiver, postbox):
    for person in (world.master, world.master2, player):
        Subscription.objects.update_or_create(user=person.user, defaults={"address": f"{person.user}@example.org"})
    receiver.status = 404
    post_comment(player.call, thread, "やあ")

    assert [len(said()), len(said(hours=1))] == [1, 0]

    assert [len(broken_webhooks([each.member])) for each in (world.master, world.master2, player)] == [1, 1, 0]
    assert sorted(each["To"] for each in postbox.take()) == ["master2@example.org", "master@example.org"]
    assert channel_state(world.campaign_id).channel.stopped is Stop.GONE


@pytest.mark.parametrize(("host", "link"), [("192.168.1.5:8000", "(<http://192.168.1.5:8000/"), ("localhost", None)])
def test_without_site_url_links_lead_where_a_phone_can_follow(master, url, said, settings, host, link):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", ["*"]
    page_of(master).form(CONNECT).fill({"url": url}).send(Host=host)
    (greeting,) = said()
    assert link in greeting if link else "http" not in greeting


def test_the_api_manages_it_and_never_gives_the_url_back(world, master, player, url, said):
    api, path = Api(master), f"campaigns/{world.campaign_id}/group-channel"
    assert api.send("POST", f"{path}/ping").json()["code"] == "no_group_channel"
    assert Api(master, "play").send("POST", path, {"url": url}).status_code == 403
    connected = api.post(path, url=url)
    assert (connected["greeting_state"], connected["set_by_id"], len(said())) == ("pending", master.member.pk, 1)
    seen = Api(player).get(path)
    assert (seen["greeting_state"], TOKEN in f"{connected}{seen}") == ("delivered", False)
    assert api.all(f"campaigns/{world.campaign_id}/webhooks") == []
    assert (api.post(f"{path}/ping")["greeting_state"], api.delete(path)["connected"]) == ("pending", False)
