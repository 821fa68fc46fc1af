from administration import members
from campaign.models import Event
from forum.moderation import reveal_secret
from forum.posts import post_comment
from forum.threads import start_thread
from rules.voyage.offers import Outcome, Tier


class Follower:
    def __init__(self, client, world):
        self.client, self.path, self.cursor = client, f"campaigns/{world.campaign_id}/events", ""

    def news(self, limit=200):
        found = []
        while True:
            page = self.client.get(self.path, cursor=self.cursor, limit=limit)
            found, self.cursor = found + page["results"], page["cursor"]
            if not page["has_more"]:
                return found

    def ids(self, limit=200):
        return [event["id"] for event in self.news(limit)]


def a_thread(person):
    return start_thread(person.call, "talk", "相談", "どうぞ").post.thread


def test_a_cursor_gives_each_event_once_and_stays_good_while_nothing_happens(world, player, as_player):
    follower = Follower(as_player, world)
    assert follower.ids(limit=1) == list(
        Event.objects.filter(audience=None).order_by("pk").values_list("pk", flat=True)
    )
    assert follower.ids() == []

    posted = a_thread(player).posts.get().event
    assert follower.ids() == [posted.pk]


def test_a_secret_revealed_behind_the_cursor_arrives_then_and_not_again_for_its_reader(
    world, master, player, as_player, as_rival
):
    thread, reader, other = a_thread(master), Follower(as_player, world), Follower(as_rival, world)
    secret = post_comment(master.call, thread, "隠し入江", readers=[player.member])
    later = post_comment(master.call, thread, "その後")
    assert (reader.ids()[-2:], secret.pk in other.ids()) == ([secret.pk, later.pk], False)

    revealed = reveal_secret(master.call, secret.post, secret.audience)

    assert [(event["id"], event["secret"]) for event in other.news(limit=1)] == [
        (secret.pk, False),
        (revealed.pk, False),
    ]
    assert reader.ids() == [revealed.pk]
    newest = as_rival.get(other.path, order="newest", limit=2)
    assert [event["id"] for event in newest["results"]] == [revealed.pk, secret.pk]
    assert as_rival.get(other.path, order="newest", cursor=newest["cursor"])["results"][0]["id"] == later.pk


def test_a_new_master_gets_what_only_the_masters_saw(world, master, player, rival, api):
    secret = post_comment(rival.call, a_thread(rival), "密告", for_masters=True)
    follower = Follower(api(player), world)
    assert secret.pk not in follower.ids()

    promoted = members.make_master(master.call, player.member)

    assert follower.ids(limit=2)[-2:] == [secret.pk, promoted.pk]
    assert follower.ids() == []


def test_solo_play_brings_a_master_the_secrets_of_their_own_voyage(world, master, master2, api):
    master2.sail()
    master2.is_offered(Tier(7, success=Outcome("宝の山")))
    follower = Follower(api(master2), world)
    assert "宝の山" not in str(follower.news())

    world.set_rules(solo_play=True)

    assert "宝の山" in str(follower.news())


def test_no_event_tells_a_player_an_outcome_that_is_written_ahead_or_a_secret_part(world, player, as_player, as_rival):
    player.sail(entry="【島を探索する】[secret]金貨を隠す[/secret]")
    player.is_offered(Tier(7, success=Outcome("宝の山"), failure=Outcome("落とし穴")))

    own, others = (str(Follower(client, world).news()) for client in (as_player, as_rival))

    assert [word for word in ("宝の山", "落とし穴") if word in own + others] == []
    assert ("島を探索する" in others, "金貨を隠す" in others) == (True, False)
