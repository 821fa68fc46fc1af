import json
import stat
from datetime import timedelta
from unittest import mock

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from accounts import deletion
from accounts.deletion import NAME_KEYS
from accounts.tokens import create_token, make_feed_key
from campaign import jobs
from campaign.dice import roll_log_of
from campaign.images import clean_image
from campaign.models import Campaign, Job, Picture, Roll, Scope, Seed, User
from fleet.corrections import adjust_fleet, recorded_stops
from fleet.models import Account, Fleet
from fleet.rulings import try_void, void_ruling
from fleet.templatetags.game import signal_flag
from forum.models import Post
from forum.posts import post_comment
from forum.publishing import Upload
from logbook.handover import hand_over_voyage
from logbook.models import OfferState
from logbook.rulings import NARRATED
from notify.models import Notice, Subscription
from notify.notices import catch_up
from notify.webhooks import Setup, create_webhook
from operations.archive import exporting
from operations.archive.layout import SIGNALS
from rules.roll_log import verify
from tests.archive.moving import Moved, everything, exported, files_in, imported, rows_in
from tests.cast import ASSETS
from tests.images import plain


def live_secrets(campaign):
    return set(Seed.objects.filter(seed_chain__campaign=campaign, revealed_at=None).values_list("secret", flat=True))


def test_a_die_that_was_pending_falls_alike_on_both_sites_and_play_goes_on(world, player):
    player.sail()
    player.is_offered(10)
    player.pick(10)

    moved = Moved(exported(world.campaign))

    assert Job.objects.filter(done_at=None).count() == 2
    assert world.mismatches() == moved.mismatches() == []
    jobs.run_pending()
    here, there = (each.player.voyage.offers.get() for each in (world, moved))
    assert here.state in (OfferState.SUCCEEDED, OfferState.FAILED)
    assert (here.face, here.state) == (there.face, there.state)
    moved.player.reach_market(price_die=None)
    moved.roll()
    moved.player.come_home()
    verdict = verify(roll_log_of(moved.player.viewer, moved.player.voyage.thread.seed_chain))
    assert (verdict.verified, verdict.sealed, verdict.faults) == (2, 0, [])
    assert world.mismatches() == moved.mismatches() == []
    assert (player.fleet.phase, moved.player.fleet.phase) == ("play", "port")


def test_no_seed_in_an_archive_rolls_again_on_either_site(world, player):
    player.sail()
    before = live_secrets(world.campaign)

    path = exported(world.campaign)
    twin = imported(path).campaign

    carried = {seed["secret"] for seed in rows_in(files_in(path), "seeds")}
    here, there = live_secrets(world.campaign), live_secrets(twin)
    assert before <= carried
    assert len(before) == len(here) == len(there) > 1
    assert len(carried | here | there) == len(carried) + 2 * len(before)


def test_a_voyage_is_told_its_new_hash_and_a_port_log_is_left_unposted(world, player):
    voyage = player.sail()
    old, port_posts = Seed.objects.get(seed_chain=voyage.thread.seed_chain), player.fleet.port_thread.post_count

    exported(world.campaign)

    told = voyage.thread.posts.last().event.data
    assert (told["seed"], told["commitment"]) == (old.secret, old.seed_chain.seeds.get(revealed_at=None).commitment)
    assert player.fleet.port_thread.post_count == port_posts
    assert told["commitment"] in player.client.get(voyage.get_absolute_url()).text


def test_a_voyages_roll_log_shows_its_new_hash_before_any_die_has_used_it(world, player):
    post_comment(player.call, player.sail().thread, "[[2D6]]")
    moved = Moved(exported(world.campaign))

    for person in (player, moved.player):
        thread = person.voyage.thread
        old, new = thread.seed_chain.seeds.order_by("pk")
        page = person.client.get(reverse("rolls", args=[thread.pk])).text
        assert (old.roll_count > 0, new.roll_count) == (True, 0)
        assert [each in page for each in (old.secret, new.commitment, new.secret)] == [True, True, False]


def test_a_stop_that_was_compensated_before_the_move_is_not_compensated_after_it(world, player, master, refused):
    gift = adjust_fleet(master.call, player.found(), "贈り物", give=[world.entry("測量艇").spec])
    player.sail("１【測量艇】")
    void_ruling(master.call, gift, "誤り。")
    charge = {"reason": "代金。", "changes": {Account.ASSETS: -1}}
    adjust_fleet(
        master.call, player.fleet, **charge, compensates=(world.campaign.events.get(kind="ruling.void_stopped"), 1)
    )
    moved = Moved(exported(world.campaign))
    stopped = moved.campaign.events.get(kind="ruling.void_stopped")

    with refused("already_compensated"):
        adjust_fleet(moved.master.call, moved.player.fleet, **charge, compensates=(stopped, 1))

    (recorded,) = recorded_stops(stopped)
    (sheet,) = try_void(moved.master.viewer, recorded.compensation).sheets
    assert (sheet.fleet_id, sheet.changes[0].after) == (moved.player.fleet.pk, ASSETS)


def test_a_ruling_from_before_the_move_is_voided_after_it(world, player):
    player.sail()
    player.is_told(assets=7)
    moved = Moved(exported(world.campaign))

    void_ruling(moved.master.call, moved.campaign.events.get(kind=NARRATED.name), "誤り。")

    assert (moved.player.fleet.assets, player.fleet.assets) == (ASSETS, ASSETS + 7)
    assert moved.mismatches() == []
    for page in ("replay", "replay_text"):
        assert moved.player.client.get(reverse(page, args=[moved.player.voyage.pk])).status_code == 200


def test_a_secret_roll_stays_sealed_though_its_seed_is_revealed(world, master, player):
    post_comment(master.call, player.found().port_thread, "[[S1D100]] [[2D6]]")

    moved = Moved(exported(world.campaign))

    for side in (world, moved):
        seed_chain = side.player.fleet.port_thread.seed_chain
        log = roll_log_of(side.player.viewer, seed_chain)
        assert (verify(log).verified, verify(log).sealed, verify(log).faults) == (1, 1, [])
        assert Roll.objects.get(seed__seed_chain=seed_chain, audience__isnull=False).salt not in json.dumps(log)
        assert verify(roll_log_of(side.master.viewer, seed_chain)).verified == 2


def test_an_archive_is_private_and_holds_no_password_key_or_address(world, master, player):
    User.objects.filter(pk=player.user.pk).update(
        username="ann@post.example", email="ann@home.example", password="h4sh"
    )
    subscription = Subscription.objects.create(user=player.user, address="ann@mail.example")
    create_token(player.user, "bot", Scope.PLAY)
    make_feed_key(player.member)
    create_webhook(master.call, Setup("https://hook.example/"))
    tokens = [invitation.token for invitation in world.campaign.invitations.all()]

    path = exported(world.campaign)

    text = b"".join(files_in(path).values()).decode()
    assert [
        trace for trace in (".example", "h4sh", "whsec_", subscription.unsubscribe_key, *tokens) if trace in text
    ] == []
    assert '"username":"ann"' in text
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_address_that_served_as_a_name_is_cut_wherever_the_site_copied_it(world, master, player):
    User.objects.filter(pk=master.user.pk).update(username="bo@post.example", display_name="")
    voyage = player.sail()
    hand_over_voyage(master.call, voyage, master.member)
    post_comment(master.call, voyage.thread, "風")
    assert "bo@post.example" in json.dumps(list(world.campaign.events.values_list("data")))

    files = files_in(exported(world.campaign))

    assert [name for name, content in files.items() if b".example" in content] == []
    assert "bo" in {event["data"].get(key) for event in rows_in(files, "events") for key in NAME_KEYS}


def test_the_same_archive_makes_a_campaign_of_its_own_each_time(world, master, player):
    chart = Upload(clean_image(plain()), "海図")
    post_comment(master.call, player.found().port_thread, ">>1 @player", pictures=[chart])
    User.objects.filter(pk=player.user.pk).update(username="renamed")
    path = exported(world.campaign)

    twins = [imported(path).campaign for _time in range(2)]

    assert Campaign.objects.count() == Fleet.objects.count() == 3
    assert [[member.user.username for member in twin.members.order_by("pk")][:2] for twin in twins] == [
        ["master-2", "master2-2"],
        ["master-3", "master2-3"],
    ]
    assert twins[1].members.get(is_owner=True).name == "master"
    files = [picture.file for picture in Picture.objects.all()]
    assert len(set(files)) == 3
    assert {default_storage.open(name).read() for name in files} == {chart.image.content}
    for post in Post.objects.filter(body=">>1 @player"):
        assert f'href="/threads/{post.thread_id}/1/"' in post.html
        assert '<b class="mention">@player</b>' in post.html


def test_a_fleet_keeps_its_signal_flag(world, player, rival):
    for owner in (rival, player):
        owner.found()
    path = exported(world.campaign)
    flags = [
        [signal_flag(fleet.pk) for fleet in Fleet.objects.filter(campaign=campaign)]
        for campaign in (world.campaign, imported(path).campaign)
    ]
    assert flags[0] == flags[1]
    assert {signal_flag(pk) == signal_flag(pk + SIGNALS) for pk in range(SIGNALS)} == {True}


def test_ids_do_not_grow_faster_than_rows_however_often_a_campaign_moves(world):
    # PostgreSQL's sequences are not rolled back between tests, so the count starts at the first move.
    campaign = first = imported(exported(world.campaign)).campaign
    for _time in range(3):
        campaign = imported(exported(campaign)).campaign
    assert campaign.pk == first.pk + 3
    assert campaign.events.latest("pk").pk - first.events.earliest("pk").pk < 4 * campaign.event_count


def test_the_past_of_an_imported_campaign_is_no_news_and_what_follows_is(world, master, player):
    post_comment(master.call, player.found().port_thread, "@player 昔の話")
    moved = Moved(exported(world.campaign))
    theirs = Notice.objects.filter(member__campaign=moved.campaign_id, event__isnull=False)

    catch_up()
    assert not theirs.exists()

    event = post_comment(moved.master.call, moved.player.fleet.port_thread, "@player 今の話")
    catch_up()
    assert [notice.event for notice in theirs.all()] == [event]


def test_a_deleted_account_stays_deleted_and_gets_no_link(world, rival):
    deletion.delete_account(rival.user)
    arrival = imported(exported(world.campaign))
    assert [member.name for member in arrival.links] == ["master", "master2", "player"]
    assert arrival.campaign.members.latest("pk").user.deleted_at > timezone.now() - timedelta(hours=1)


def test_an_export_that_fails_leaves_no_file_and_replaces_no_seed(world, master, player, refused, tmp_path):
    post_comment(master.call, player.found().port_thread, "図", pictures=[Upload(clean_image(plain()), "海図")])
    before = everything()

    with mock.patch.object(exporting, "retire_seeds", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        exported(world.campaign)
    Fleet.objects.update(assets=1)
    with refused("audit_failed"):
        exported(world.campaign)

    assert everything() == before
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
