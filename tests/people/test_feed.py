import re

from defusedxml.ElementTree import fromstring
from django.test import Client

from accounts.tokens import make_feed_key
from administration import members
from administration.campaigns import admit_spectators
from campaign.models import FeedKey
from forum.posts import post_comment
from tests.cast import World
from tests.pages.reading import open_page


def feed(world, key=""):
    return Client().get(f"/campaigns/{world.campaign_id}/feed.atom", {"key": key})


def test_a_private_feed_takes_a_key_until_it_is_revoked(world, player):
    shown = open_page(player.client, f"/campaigns/{world.campaign_id}/feed/").form("Make a new address").send()
    key = re.search(r"\?key=([\w-]+)", shown.html)[1]

    assert [feed(world, tried).status_code for tried in (key, "", key[:-1], "\x00")] == [200, 404, 404, 404]
    assert key not in feed(world, key).text + str(FeedKey.objects.values().get())
    shown.form("Revoke").send()
    assert feed(world, key).status_code == 404


def test_a_key_opens_one_campaign_and_ends_when_it_is_replaced_or_its_holder_leaves(world, player):
    replaced, key = make_feed_key(player.member), make_feed_key(player.member)

    assert (feed(world, replaced).status_code, feed(World("other_"), key).status_code) == (404, 404)
    members.quit_campaign(player.call)
    assert feed(world, key).status_code == 404


def test_an_open_campaign_needs_no_key(world, master):
    admit_spectators(master.call, admitted=True)

    assert feed(world)["Content-Type"] == "application/atom+xml; charset=utf-8"


def test_it_holds_no_secret_of_the_keys_holder_and_stays_well_formed(world, master, player):
    thread = player.open().thread
    post_comment(master.call, thread, "隠し港", readers=[player.member])
    post_comment(master.call, thread, "鐘\x07\uffff<b>]]>\n[secret]抜け道[/secret]\n[[S1D77]]")

    response = feed(world, make_feed_key(master.member))

    newest = fromstring(response.content).find("{*}entry/{*}summary").text
    assert "&lt;b&gt;]]&gt;" in newest
    assert [word for word in ("隠し港", "抜け道", "1D77") if word in response.text] == []


def test_a_reader_is_given_the_feeds_address_and_fetches_it_again_only_when_it_has_changed(world, master, player):
    key, path = make_feed_key(master.member), f"/campaigns/{world.campaign_id}/feed.atom"
    first = feed(world, key)

    def again(tried=key):
        return Client().get(path, {"key": tried}, headers={"If-None-Match": first["ETag"]}).status_code

    assert fromstring(first.content).find("{*}link[@rel='self']").get("href") == f"http://testserver{path}"
    assert fromstring(first.content).find("{*}updated").text == world.campaign.created_at.isoformat()
    assert (again(), again("wrong")) == (304, 404)
    player.open()
    assert again() == 200
