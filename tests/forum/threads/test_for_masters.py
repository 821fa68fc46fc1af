import re
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from administration.members import make_master, unmake_master
from campaign import dice, writing
from campaign.images import clean_image
from campaign.members import spectator_of, view_as
from campaign.models import Audience, Campaign, Event, Roll
from campaign.visibility import audiences, events, pictures
from forum.editing import change_post
from forum.models import Attachment, Post, Thread
from forum.moderation import delete_post, hide_post, restore_post, reveal_secret
from forum.posts import COMMENTED, post_comment
from forum.publishing import Upload, publish
from forum.reading import posts, secrets, threads
from forum.rights import revealable
from forum.rolls import rotate_seed
from forum.threads import change_thread, lock_thread, pin_thread, start_thread, unlock_thread, unpin_thread
from notify.inbox import notices
from notify.notices import catch_up
from notify.webhook_messages import message_for
from notify.webhooks import Setup, create_webhook
from operations import datafolder
from tests.api.client import Api
from tests.api.test_event_feed import Follower
from tests.archive.moving import Moved, exported
from tests.forum.threads.board import board_of, read, rows_for, say, start
from tests.forum.writers import again, png, readers_of, reads
from tests.pages.reading import Page

TITLE, CHIP = "舞台裏", "マスター限定"


@pytest.fixture
def thread(master):
    return start_thread(master.call, "talk", TITLE, "幽霊船を出す。[[2D6]]", for_masters=True).post.thread


def use_in_every_way(thread, writer, other):
    """Make every kind of event, post, roll and picture that a thread can hold."""
    chart = Upload(clean_image(png()), "海図")
    text = f"@player 表[secret]裏 [[1D6]][/secret][secret=@{other.user.username}]内輪[/secret][[S1D100]]"
    post = post_comment(writer.call, thread, text, pictures=[chart, chart]).post
    change_post(writer.call, post, text.replace("内輪", "内輪の話"))
    change_post(writer.call, post, f"@rival {text}", detach=[Attachment.objects.latest("pk")])
    reveal_secret(writer.call, post, revealable(writer.member, again(post)).get())
    hide_post(other.call, post, "重複")
    restore_post(other.call, post)
    whisper = post_comment(writer.call, thread, "耳打ち [[1D6]]", readers=[other.member], pictures=[chart]).post
    delete_post(writer.call, whisper)
    restore_post(writer.call, whisper)
    reveal_secret(writer.call, whisper, whisper.audience)
    delete_post(writer.call, say(writer, thread, "[secret]取り消し[/secret]"))
    change_thread(writer.call, thread, f"{TITLE}の続き")
    for move in (pin_thread, lock_thread, unlock_thread, unpin_thread, rotate_seed):
        move(writer.call, thread)


def seen_by(viewer):
    return [set(shown(viewer)) for shown in (threads, posts, secrets, events, dice.rolls, pictures, audiences)]


def test_a_master_starts_one_from_the_form_and_it_is_marked_once_and_not_on_each_post(world, master, master2, player):
    url = reverse("new_thread", args=[world.campaign_id])
    sent = {"kind": "tavern", "title": TITLE, "text": "幽霊船を出す。[[2D6]]", "for_masters": "on"}

    previewed = master.client.post(url, sent | {"preview": "1"})
    started = master.client.post(url, sent, follow=True)

    assert ["for_masters" in form_names(person.client, url) for person in (master, player)] == [True, False]
    assert "この投稿はマスターだけに見えます" in previewed.text
    assert started.text.count(CHIP) == board_of(master2).text.count(CHIP) == 1
    assert not re.search(r'class="seal"|class="post[^"]* secret|秘密で返信', started.text)
    assert rows_for(master2) == [(TITLE, 1, 1)]


def form_names(client, url):
    return [field["name"] for field in Page(client, client.get(url)).root.all("input")]


def test_only_a_master_starts_one_and_only_for_talk_or_the_tavern(world, master, player, refused):
    for code, caller, kind, text in [
        ("masters_only", player.call, "talk", "本文"),
        ("masters_only", replace(master.call, plays_only=True), "talk", "本文"),
        ("kind_for_everyone", master.call, "announcement", "本文"),
        ("kind_for_everyone", master.call, "reference", "本文"),
        ("secret_first_post", master.call, "talk", "[secret]本文[/secret]"),
        ("reader_not_master", master.call, "talk", "本文[secret=player]裏[/secret]"),
    ]:
        with refused(code):
            start_thread(caller, kind, TITLE, text, for_masters=True)
    assert not Thread.objects.exists()


def test_the_form_of_a_master_who_was_demoted_meanwhile_comes_back_with_its_tick(world, master, master2):
    unmake_master(master.call, master2.member)
    sent = {"kind": "talk", "title": TITLE, "text": "本文", "for_masters": "on"}

    answer = master2.client.post(reverse("new_thread", args=[world.campaign_id]), sent)

    assert answer.status_code == 422
    assert re.search(r'name="for_masters"[^>]* checked', answer.text)


def test_the_api_starts_one_and_says_which_threads_are_so(world, master):
    api, path = Api(master), f"campaigns/{world.campaign_id}/threads"
    api.post(path, kind="talk", title="雑談", text="本文")
    started = api.post(path, kind="talk", title=TITLE, text="本文", for_masters=True)

    assert {each["title"]: each["for_masters"] for each in api.all(path)} == {"雑談": False, TITLE: True}
    assert (started["secret"], api.get(f"posts/{started['post_id']}")["audience"]["among_masters"]) == (True, True)
    assert [each["title"] for each in Api(master, "play").all(path)] == ["雑談"]


def test_nothing_done_in_it_shows_to_anyone_but_a_master(world, master, master2, player):
    playing = master2.viewer
    playing.is_master = False
    others = [player.viewer, spectator_of(world.campaign), playing]
    others += [view_as(master.viewer, each.viewer) for each in (player, master2)]
    before = [seen_by(viewer) for viewer in others]

    thread = start_thread(master2.call, "talk", TITLE, "幽霊船", for_masters=True).post.thread
    use_in_every_way(thread, master2, master)

    assert [seen_by(viewer) for viewer in others] == before
    assert set(posts(master.viewer)) == set(Post.objects.all())
    assert world.mismatches() == []


def test_no_page_of_a_player_or_a_spectator_changes(world, master, master2, player):
    Campaign.objects.update(open_to_spectators=True)
    start(player)
    names = ("board", "search", "campaign", "feed")
    paths = [*(reverse(name, args=[world.campaign_id]) + "?q=表" for name in names), "/inbox/", "/"]

    def pages():
        catch_up()
        return [
            Page(each, each.get(path, follow=True)).root.text for each in (player.client, Client()) for path in paths
        ]

    before = pages()
    use_in_every_way(start_thread(master.call, "talk", TITLE, "表", for_masters=True).post.thread, master, master2)

    assert pages() == before


def test_its_addresses_answer_as_if_it_did_not_exist(thread, master, player):
    Campaign.objects.update(open_to_spectators=True)
    post = thread.posts.get()
    of_thread = ["thread", "thread_live", "first_unread", "manage_thread", "comment", "rolls", "roll_log"]
    of_thread += ["thread_stream"]
    routes = [(name, thread.pk) for name in of_thread]
    routes += [(name, post.pk) for name in ("post", "edit_post", "post_history", "manage_post")]
    client = player.client

    for name, pk in routes:
        hidden, missing = (client.get(reverse(name, args=[each])) for each in (pk, pk + 1000))
        assert (hidden.status_code, Page(client, hidden).root.text) == (404, Page(client, missing).root.text), name
        assert reverse("login") in Client().get(reverse(name, args=[pk]))["Location"], name
    for api in (Api(player), Api(master, "play")):
        for path in ("", "/posts", "/rolls", "/roll-log"):
            assert api.refusal("GET", f"threads/{thread.pk}{path}")[0] == 404
        assert api.refusal("POST", f"threads/{thread.pk}/posts", text="やあ")[0] == 404
        assert api.refusal("GET", f"events/{post.event_id}")[0] == 404


def test_a_former_master_loses_even_what_they_wrote_and_can_change_none_of_it(world, master, master2, refused):
    before = seen_by(view_as(master.viewer, master2.viewer))
    thread = start_thread(master2.call, "talk", TITLE, "幽霊船", for_masters=True).post.thread
    use_in_every_way(thread, master2, master)
    whisper = say(master, thread, "@master2 耳打ち [[1D6]]", to=master2)
    catch_up()
    assert notices([master2.viewer]).filter(event=whisper.event).exists()

    demotion = unmake_master(master.call, master2.member)

    before[3].add(demotion)
    assert seen_by(master2.viewer) == before
    assert not notices([master2.viewer]).filter(event__data__thread_id=thread.pk).exists()
    for move, *arguments in [
        (post_comment, thread, "まだ書ける？"),
        (change_thread, thread, "改題"),
        (rotate_seed, thread),
        (delete_post, thread.posts.first()),
    ]:
        with refused("gone"):
            move(master2.call, *arguments)


def test_a_new_master_reads_all_of_it_and_their_event_feed_brings_it(world, thread, master, master2, player):
    whisper = say(master, thread, "耳打ち", to=master2)
    revealed = reveal_secret(master.call, whisper, whisper.audience)
    start(master)
    follower = Follower(Api(player), world)
    follower.news()

    make_master(master.call, player.member)

    assert {thread.posts.first().event_id, whisper.event_id, revealed.pk} <= set(follower.ids())
    assert all(words in read(player, thread).text for words in ("幽霊船", "耳打ち"))


def test_a_secret_for_someone_who_is_not_a_master_is_refused_wherever_it_is_written(thread, master, player, refused):
    part, post = "表[secret=player]裏[/secret]", thread.posts.get()
    for write in (
        lambda: say(master, thread, to=player),
        lambda: say(master, thread, part),
        lambda: say(master, thread, "[secret=player, GM]裏[/secret]"),
        lambda: change_post(master.call, post, part),
    ):
        with refused("reader_not_master"):
            write()

    url, message = reverse("comment", args=[thread.pk]), "マスターではない player さん"
    assert message in master.client.post(url, {"text": part, "preview": "1"}).text
    assert message in master.client.post(url, {"text": "裏", "to": player.member.pk}).text
    assert Api(master).refusal("POST", f"threads/{thread.pk}/posts/preview", text=part)[1] == "reader_not_master"
    assert thread.posts.count() == 1


def test_the_comment_form_offers_only_masters_as_readers(thread, master, master2):
    offered = read(master, thread).context["comment_form"].fields["to"].choices

    assert [key for key, _name in offered] == [str(master2.member.pk), str(master.member.pk)]


def test_a_secret_among_some_masters_is_revealed_to_the_masters_alone(world, thread, master, master2, player):
    third = world.join("third", as_master=True)
    everyone = (master, master2, third, player)
    whisper, part = say(master, thread, "耳打ち", to=master2), say(master, thread, "表[secret=master2]内輪[/secret]")
    assert readers_of("耳打ち", thread, *everyone) == readers_of("内輪", thread, *everyone) == ["master", "master2"]
    assert 'class="seal"' in read(master2, thread).text
    assert "マスター全員に公開する" in reads(master, "manage_post", whisper)

    for post in (whisper, part):
        reveal_secret(master.call, post, revealable(master.member, post).get())

    for words in ("耳打ち", "内輪"):
        assert readers_of(words, thread, *everyone) == ["master", "master2", "third"]
    assert Api(master).get(f"events/{whisper.event_id}")["secret"] is True


def test_the_thread_itself_cannot_be_revealed_through_a_post_or_a_roll(thread, master, refused):
    for post in (thread.posts.get(), say(master, thread, "ひとこと [[1D6]]")):
        with refused("not_revealable"):
            reveal_secret(master.call, post, thread.audience)


def test_a_post_with_a_part_for_a_former_master_can_still_be_edited(thread, master, master2):
    post = say(master, thread, "表[secret=master2]内輪の話[/secret]")
    unmake_master(master.call, master2.member)

    edited = change_post(master.call, post, "表[secret=master2]内輪の話です[/secret]")

    assert not events(master2.viewer).filter(pk=edited.pk).exists()


def test_mentions_and_webhooks_reach_only_masters(thread, master, master2, player):
    setups = [(master2, True), (master2, False), (player, True)]
    hooks = [create_webhook(who.call, Setup("https://bot.example/", with_secrets=secret)) for who, secret in setups]
    post = say(master, thread, "@master2 @player 相談です。")
    catch_up()

    assert [notices([who.viewer]).filter(event=post.event).exists() for who in (master2, player)] == [True, False]
    sent = [repr([message_for(hook, each) for each in hook.deliveries.all()]) for hook in hooks]
    assert [TITLE in each for each in sent] == [True, False, False]


def test_code_that_forgets_the_audience_shows_a_player_nothing(world, thread, player):
    before = seen_by(player.viewer)

    with writing.locked(world.campaign_id) as turn:
        event = turn.record(COMMENTED, thread_id=thread.pk)
        dice.roll_now(turn, thread.seed_chain, event, "post", "2D6")
        turn.record(COMMENTED, audience=writing.private_audience(turn, [player.member]), thread_id=thread.pk)
    with pytest.raises(ValueError, match="thread_id"), writing.locked(world.campaign_id) as turn:
        publish(turn, thread, turn.record(COMMENTED), author=None)

    assert seen_by(player.viewer) == before


@pytest.mark.parametrize("model", [Event, Post, Roll])
def test_the_audit_finds_a_row_that_others_could_see(world, thread, model):
    model.objects.filter(audience=thread.audience).update(audience=None)

    assert world.mismatches() == [f"thread {thread.pk} is for Masters only, but others can see some of it"]


def test_it_stays_for_masters_through_an_export_and_an_import(world, thread, master, master2, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / datafolder.MEDIA
    datafolder.create(settings.DATA_DIR)
    use_in_every_way(thread, master, master2)

    moved = Moved(exported(world.campaign))

    assert Audience.objects.filter(campaign=moved.campaign_id, among_masters=True).exists()
    for each in (world, moved):
        assert threads(each.master2.viewer).get().for_masters
        assert rows_for(each.player) == []
        assert not events(each.player.viewer).filter(data__has_key="thread_id").exists()
        assert not dice.rolls(each.player.viewer).exists()
