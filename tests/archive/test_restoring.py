"""What a restore keeps closed, and whom it tells. Each test has a site of its own, which the released version made."""

import shutil
import sqlite3
from contextlib import closing
from unittest import mock

import pytest
from django.db import connection
from django.test import Client

from accounts import deletion, passwords, tokens
from administration import campaigns, invitations, members
from campaign.models import Event, Invitation, Member, Picture, Scope, Seed, User
from campaign.visibility import events
from forum import editing, moderation, rolls, threads
from forum.models import Attachment, Draft
from forum.posts import post_comment
from notify import group_channel, webhooks
from notify.inbox import broken_webhooks
from notify.models import Delivery, PushDevice, Stop, Subscription, Webhook
from notify.notices import catch_up
from notify.push_devices import devices_of
from operations.backups import restoring
from tables.models import Table
from tests.api.client import Api
from tests.api.test_event_feed import Follower
from tests.archive.sites import RELEASES, run, unpacked
from tests.cast import World
from tests.notify.pushes.service import Phone, running_service
from tests.pages.reading import open_page
from tests.support.migrated import copy_migrated_database
from tests.tables.sitting import Sitting
from web.api import access

pytestmark = pytest.mark.slow


class Site:
    def __init__(self, folder, url, world):
        self.folder, self.url, self.world = folder, url, world
        self.thread = threads.start_thread(world.player.call, "talk", "相談", "どうぞ").post.thread

    def back_up(self, name="backup.zip"):
        run("backup", self.folder.parent / name)

    def restore(self, *options, name="backup.zip"):
        connection.close()
        said = run("restore", self.folder.parent / name, *options).stdout
        assert "Clean" in run("audit").stdout
        return said

    def lose(self):
        """As when the machine is gone."""
        if self.url:
            with connection.cursor() as cursor:
                cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        connection.close()
        shutil.rmtree(self.folder)

    def say(self, person, text="やあ", **options):
        return post_comment(person.call, self.thread, text, **options).post


@pytest.fixture
def sqlite_site(site_in, tmp_path):
    with site_in(copy_migrated_database(tmp_path / "site")) as folder:
        yield Site(folder, "", World())


@pytest.fixture
def postgres_site(site_in, tmp_path, postgres_url):
    (tmp_path / "site").mkdir()
    with site_in(tmp_path / "site", postgres_url) as folder:
        run("migrate", "--skip-checks")
        yield Site(folder, postgres_url, World())


@pytest.fixture(params=["sqlite_site", pytest.param("postgres_site", marks=pytest.mark.postgres)])
def site(request):
    return request.getfixturevalue(request.param)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def set_password(user, password):
    passwords.set_password(fresh(user), password)


def hook(person, **setup):
    return webhooks.create_webhook(person.call, webhooks.Setup("https://bot.example/hook", **setup))


def invitation(master):
    return Invitation.objects.get(pk=invitations.invite(master.call, as_master=False).data["invitation_id"])


def feed_status(world, key):
    return Client().get(f"/campaigns/{world.campaign_id}/feed.atom", {"key": key}).status_code


def is_signed_in(client):
    return client.get("/inbox/").status_code == 200


def test_whoever_was_shut_out_after_the_backup_stays_out_and_the_command_says_so(site):
    world = site.world
    master, player, leaver = world.master, world.player, world.join("leaver")
    campaigns.admit_spectators(master.call, admitted=True)
    set_password(player.user, "first")
    Subscription.objects.create(user=player.user, address="old@example.org", delivery=Delivery.AT_ONCE)
    revoked, kept = (tokens.create_token(master.user, name, Scope.MASTER) for name in ("revoked", "kept"))
    old_key, link, used_link = (
        tokens.make_feed_key(master.member),
        invitation(master),
        passwords.reset_path(fresh(player.user)),
    )
    deleted, disabled, untouched = hook(master), hook(master), hook(master)
    signed_out, staying = master.client, master.client
    cookie = signed_out.cookies["sessionid"].value
    site.back_up()

    members.remove_member(master.call, world.rival.member)
    members.unmake_master(master.call, world.master2.member)
    campaigns.admit_spectators(master.call, admitted=False)
    set_password(player.user, "second")
    Subscription.objects.update(address="new@example.org", delivery=Delivery.SITE)
    tokens.revoke_token(master.user, access.use_token(revoked).pk)
    new_key = tokens.make_feed_key(master.member)
    webhooks.remove_webhook(master.call, deleted)
    webhooks.switch_webhook(master.call, disabled, on=False)
    signed_out.logout()
    deletion.delete_account(leaver.user)

    said = site.restore()

    assert world.rival.client.get(world.campaign.get_absolute_url()).status_code == 404
    assert (fresh(world.rival.member).was_removed, fresh(world.master2.member).is_master) == (True, False)
    assert (world.campaign.open_to_spectators, fresh(link).is_open) == (False, False)
    assert fresh(player.user).check_password("second")
    assert Client().get(used_link).status_code == 410
    assert list(Subscription.objects.values_list("address", "delivery")) == [("new@example.org", Delivery.SITE)]
    assert [bool(access.use_token(each)) for each in (revoked, kept)] == [False, True]
    assert [feed_status(world, key) for key in (old_key, new_key)] == [404, 200]
    assert list(Webhook.objects.values_list("pk", "stopped")) == [(disabled.pk, Stop.BY_HAND), (untouched.pk, None)]
    signed_out.cookies["sessionid"] = cookie
    assert [is_signed_in(signed_out), is_signed_in(staying)] == [False, True]
    assert fresh(leaver.user).deleted_at
    assert not [event for event in Event.objects.all() if "leaver" in str(event.data)]
    for line in [
        "Accounts deleted: leaver",
        "Passwords changed: player",
        "Members who left or were removed: rival (試験海域)",
        "No longer Masters: master2 (試験海域)",
        "Campaigns closed to spectators: 試験海域",
        "API tokens revoked: 1",
        "Webhooks deleted: 1",
    ]:
        assert f"  {line}\n" in said
    assert "Switched off" not in said


def test_an_owner_who_handed_everything_to_a_newcomer_and_left_does_not_get_it_back(sqlite_site):
    site = sqlite_site
    world, founder = site.world, site.world.master
    site.back_up()
    deletion.delete_account(world.rival.user)
    heir, _bystander = world.join("rival"), world.join("bystander")
    members.make_master(founder.call, world.player.member)
    members.pass_ownership(founder.call, heir.member)
    passwords.hand_over_site(founder.user, heir.user)
    deletion.delete_account(founder.user)

    said = site.restore()

    owner = Member.objects.get(is_owner=True)
    assert (owner.pk, owner.user.username, owner.is_master) == (heir.member.pk, "rival", True)
    assert list(User.objects.filter(is_superuser=True)) == [owner.user]
    assert [bool(fresh(each.user).deleted_at) for each in (founder, world.rival)] == [True, True]
    assert "invite them again: bystander" in said
    assert "so do that again: player" in said


def test_words_that_were_taken_out_of_view_stay_out_of_view(sqlite_site):
    site = sqlite_site
    world, player = site.world, site.world.player
    deleted, hidden, both, wrapped, narrowed, typo = (
        site.say(player, text)
        for text in ("消す話", "隠す話", "両方の話", "前置き 宝の場所", "前置き [secret=rival]合言葉[/secret]", "ごじ")
    )
    world.set_rules(solo_play=True)
    site.back_up()
    moderation.delete_post(player.call, deleted)
    moderation.hide_post(world.master.call, hidden, "場違い")
    moderation.delete_post(player.call, both)
    moderation.hide_post(world.master.call, both, "場違い")
    editing.change_post(player.call, wrapped, "前置き [secret]宝の場所[/secret]")
    editing.change_post(player.call, narrowed, "前置き [secret]合言葉[/secret]")
    editing.change_post(player.call, typo, "誤字")
    threads.lock_thread(world.master.call, site.thread)
    world.set_rules(solo_play=False)

    site.restore()

    words = ["消す話", "隠す話", "両方の話", "宝の場所", "合言葉", "ごじ"]
    pages = [each.client.get(site.thread.get_absolute_url()).text for each in (world.rival, world.master)]
    assert [[word for word in words if word in page] for page in pages] == [words[5:], words[3:]]
    moderation.restore_post(world.master.call, both)
    assert fresh(both).removal == "deleted"
    assert (bool(fresh(site.thread).locked_by), world.campaign.house_rules.solo_play) == (True, False)


def test_onto_an_empty_site_every_key_comes_back_switched_off(site):
    world, master = site.world, site.world.master
    campaigns.admit_spectators(master.call, admitted=True)
    Subscription.objects.create(user=master.user, address="old@example.org", delivery=Delivery.AT_ONCE)
    token, key = tokens.create_token(master.user, "bot", Scope.MASTER), tokens.make_feed_key(master.member)
    link, webhook, client = invitation(master), hook(master, kinds=["voyage.*"]), master.client
    reset_link = passwords.reset_path(fresh(master.user))
    site.back_up()
    lost = site.say(master)
    site.lose()

    said = site.restore()

    assert (is_signed_in(client), access.use_token(token), feed_status(world, key)) == (False, None, 404)
    assert (fresh(link).is_open, world.campaign.open_to_spectators) == (False, False)
    assert Client().get(reset_link).status_code == 410
    assert not Subscription.objects.get().wants_mail
    assert list(broken_webhooks([master.member])) == [webhook]
    assert all(text in said for text in ("no later state", "API tokens: 1", "Webhooks: 1", "spectators: 試験海域"))
    assert site.say(master).pk > lost.pk

    catch_up()
    assert not webhook.deliveries.exists()
    webhooks.switch_webhook(master.call, webhook, on=True)
    assert [delivery.type for delivery in webhook.deliveries.all()] == ["campaign.restored"]


def poll_of(client, address):
    return next(
        each["hx-get"] for each in open_page(client, address).root.all("div") if "/live/" in (each["hx-get"] or "")
    )


def test_the_groups_channel_stays_as_a_later_master_left_it(site):
    group_channel.connect_channel(site.world.master.call, "https://discord.example/api/webhooks/1/old")
    site.back_up()
    newcomer = site.world.join("newcomer", as_master=True)
    group_channel.connect_channel(newcomer.call, "https://discord.example/api/webhooks/2/new")

    site.restore()

    assert list(Webhook.objects.values_list("url", "set_by")) == [("https://discord.example/api/webhooks/2/new", None)]


def test_cursors_webhooks_and_open_pages_hear_of_a_restore_and_miss_nothing_after_it(site):
    world, player = site.world, site.world.player
    api, webhook, browser = Api(player), hook(player, kinds=["voyage.*"]), player.client
    addresses = [site.thread.get_absolute_url(), player.sail().get_absolute_url(), Sitting(world, "contest").url]
    site.back_up()
    lost = [site.say(player) for _ in range(30)]
    gone = threads.start_thread(player.call, "talk", "消える", "どうぞ").post.thread
    Draft.objects.create(user=player.user, token="t", place="/threads/1/", text="書きかけ")
    follower, posts = Follower(api, world), f"threads/{site.thread.pk}/posts"
    seen, cursor = follower.ids(), api.get(posts, limit=200)["cursor"]
    polls = [poll_of(browser, address) for address in [*addresses, gone.get_absolute_url()]]

    site.restore()
    new = [site.say(player) for _ in range(5)]

    news = follower.news(limit=3)
    assert news[0]["kind"] == "campaign.restored"
    assert [event["id"] for event in news[-5:]] == [post.event_id for post in new]
    assert {event["id"] for event in news}.isdisjoint(seen)
    assert follower.ids() == []
    assert [post["id"] for post in api.all(posts, cursor=cursor)] == [post.pk for post in new]
    assert browser.get(lost[0].get_absolute_url()).status_code == 404
    assert [browser.get(poll).get("HX-Refresh") for poll in polls] == ["true"] * 4
    assert [browser.get(poll_of(browser, address)).status_code for address in addresses] == [204] * 3
    catch_up()
    assert webhook.deliveries.filter(type="campaign.restored").count() == 1
    assert Draft.objects.get().text == "書きかけ"

    site.restore()
    assert follower.news()[0]["kind"] == "campaign.restored"


def test_nothing_seen_after_the_backup_tells_a_later_die_or_card(sqlite_site):
    site, table = sqlite_site, Sitting(sqlite_site.world, "contest").table
    site.say(site.world.player, "[[2D6]]")
    site.back_up()
    revealed = rolls.rotate_seed(site.world.master.call, site.thread).data["seed"]

    site.restore()

    assert not Seed.objects.filter(secret=revealed, revealed_at=None).exists()
    before, after = table.state.deck.stock, Table.objects.get().state.deck.stock
    assert (sorted(before) == sorted(after), before == after) == (True, False)


def test_a_second_try_with_a_later_backup_keeps_what_the_first_carried_over(sqlite_site):
    site, user = sqlite_site, sqlite_site.world.player.user
    site.back_up("monday.zip")
    site.say(site.world.player)
    set_password(user, "tuesday")
    site.back_up("wednesday.zip")
    set_password(user, "thursday")

    site.restore(name="monday.zip")
    site.restore(name="wednesday.zip")

    assert fresh(user).check_password("thursday")


def test_a_site_set_up_from_an_earlier_backup_brings_back_no_old_password_or_role(sqlite_site):
    site, world = sqlite_site, sqlite_site.world
    set_password(world.player.user, "monday")
    site.back_up("monday.zip")
    set_password(world.player.user, "tuesday")
    members.make_master(world.master.call, world.rival.member)
    members.pass_ownership(world.master.call, world.master2.member)
    site.back_up("wednesday.zip")
    site.lose()

    site.restore(name="monday.zip")
    site.say(world.player)
    site.restore(name="wednesday.zip")

    assert fresh(world.player.user).check_password("tuesday")
    assert (fresh(world.rival.member).is_master, fresh(world.master2.member).is_owner) == (True, True)


def test_another_site_that_is_replaced_gives_nothing_to_those_who_share_its_ids(sqlite_site):
    site, world = sqlite_site, sqlite_site.world
    set_password(world.master.user, "ours")
    site.back_up()
    site.lose()
    copy_migrated_database(site.folder)
    other = World()
    set_password(other.master.user, "theirs")
    deletion.delete_account(other.player.user)

    site.restore()

    assert (fresh(world.master.user).check_password("ours"), fresh(world.player.user).deleted_at) == (True, None)


def test_after_a_break_in_nothing_need_be_carried_over(sqlite_site):
    site, world = sqlite_site, sqlite_site.world
    token = tokens.create_token(world.master.user, "bot", Scope.MASTER)
    site.back_up()
    members.remove_member(world.master.call, world.player.member)

    site.restore("--no-carry-over")

    assert (fresh(world.player.member).left_at, access.use_token(token)) == (None, None)


def test_what_can_be_read_of_a_damaged_site_is_carried_over_and_its_keys_are_switched_off(sqlite_site):
    site, world = sqlite_site, sqlite_site.world
    token = tokens.create_token(world.master.user, "bot", Scope.MASTER)
    site.back_up()
    members.remove_member(world.master.call, world.rival.member)
    set_password(world.player.user, "second")
    connection.close()
    with closing(sqlite3.connect(site.folder / "site.sqlite3")) as database:
        ((size,),) = database.execute("PRAGMA page_size")
        pages = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name IN ('campaign_token', 'campaign_event')"
        )
        places = [(page - 1) * size for (page,) in pages]
    with (site.folder / "site.sqlite3").open("r+b") as file:
        for place in places:
            file.seek(place)
            file.write(b"\xff" * size)

    assert "could not be read in full" in site.restore()

    assert (fresh(world.rival.member).was_removed, access.use_token(token)) == (True, None)
    assert fresh(world.player.user).check_password("second")


def test_a_restore_that_was_cut_short_still_carries_over_when_it_is_run_again(sqlite_site):
    site, world = sqlite_site, sqlite_site.world
    site.back_up()
    members.remove_member(world.master.call, world.rival.member)
    cut_short = mock.patch.object(
        restoring, "_move", side_effect=[mock.DEFAULT, KeyboardInterrupt], wraps=restoring._move
    )
    with cut_short, pytest.raises(KeyboardInterrupt):
        site.restore()

    site.restore()

    assert fresh(world.rival.member).was_removed


def test_a_released_site_that_was_never_migrated_is_carried_over_into_its_released_backup(site_in, tmp_path):
    folder = unpacked(RELEASES[-1], tmp_path / "site")
    with closing(sqlite3.connect(folder / "site.sqlite3")) as database:
        database.executescript("""
            UPDATE campaign_user SET password = 'changed' WHERE username = 'player1';
            UPDATE campaign_member SET is_master = 0 WHERE NOT is_owner;
            UPDATE forum_attachment SET detached_by_id = 1;
            UPDATE forum_post SET revision = 2 WHERE id IN (SELECT post_id FROM forum_attachment);
            DELETE FROM campaign_token;
        """)
    with site_in(folder):
        said = run("restore", RELEASES[-1] / "backup.zip").stdout

        assert User.objects.get(username="player1").password == "changed"
        assert [member.is_owner for member in Member.objects.filter(is_master=True)] == [True]
        pictures = Picture.objects.filter(pk__in=Attachment.objects.values("picture"))
        assert {picture.audience_id is None for picture in pictures} == {False}
        assert "API tokens revoked: 1" in said
        assert "Clean" in run("audit").stdout


def test_what_is_carried_over_into_a_thread_for_masters_stays_among_them(sqlite_site):
    site, master, master2 = sqlite_site, sqlite_site.world.master, sqlite_site.world.master2
    site.thread = threads.start_thread(master.call, "talk", "舞台裏", "幽霊船 [[2D6]]", for_masters=True).post.thread
    edited, hidden = site.say(master2, "表[secret]裏[/secret]"), site.say(master2)
    site.back_up()
    editing.change_post(master2.call, edited, "表[secret=@master]別の話[/secret]")
    moderation.hide_post(master.call, hidden, "重複")
    threads.lock_thread(master.call, site.thread)
    members.unmake_master(master.call, master2.member)

    site.restore()

    assert (fresh(edited).revision, fresh(hidden).removal, bool(fresh(site.thread).locked_by)) == (2, "hidden", True)
    for person in (master2, site.world.player):
        assert not events(person.viewer).filter(data__thread_id=site.thread.pk).exists()


def test_a_restore_keeps_the_devices_that_still_get_pushes_and_no_others(site, settings):
    with running_service(settings) as service:
        kept, removed = (Phone(service, site.world.player.client) for _each in range(2))
        for phone in (kept, removed):
            phone.subscribe()
    site.back_up()
    PushDevice.objects.filter(endpoint=removed.endpoint).delete()

    assert "Devices that no longer get notices: 1" in site.restore()
    assert [device.endpoint for device in devices_of(site.world.player.user)] == [kept.endpoint]
    site.lose()
    assert "Devices that get notices: 2" in site.restore()
    assert not PushDevice.objects.exists()
