from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.deletion import delete_account
from accounts.passwords import set_password
from accounts.tokens import make_feed_key
from administration import members, queue
from campaign.models import Event, FeedKey, User, Waiting
from fleet.guests import hand_over_guest, introduce_guest
from fleet.models import Guest
from forum.models import Draft, Post
from forum.posts import post_comment
from logbook.handover import hand_over_all
from notify.models import Subscription
from tests.pages.reading import open_page


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])


def test_nothing_of_the_person_is_left_and_all_of_the_history_is(world, master, master2, player):
    User.objects.filter(pk=master2.user.pk).update(display_name="旧名アホウドリ")
    voyage = player.sail()
    introduce_guest(master.call, "灯台守")
    hand_over_guest(master.call, Guest.objects.get(), master2.member)
    queue.claim(master2.call, Waiting.objects.get(owed_by=None))
    queue.claim(master.call, Waiting.objects.get(owed_by=None), take_over=True)
    hand_over_all(master2.call, master2.member, master.member)
    secret = post_comment(master2.call, voyage.thread, "内緒の話", readers=[player.member]).post
    User.objects.filter(pk=master2.user.pk).update(display_name="新名アホウドリ")
    Subscription.objects.create(user=master2.user, address="albatross@example.org")
    Draft.objects.create(user=master2.user, token="t", text="書きかけ")
    make_feed_key(master2.member)
    set_password(master2.user, "the old mooring")
    here, _elsewhere, posts = master2.client, master2.client, Post.objects.count()
    personal = ["旧名", "新名", "master2", "albatross", "書きかけ"]
    assert [word for word in personal if word in everything_stored()] == personal

    form = open_page(here, "/accounts/delete/").form("Delete my account for good")
    assert "not your password" in form.fill({"password": "no"}).send().failure
    form.fill({"password": "the old mooring"}).send()

    assert [word for word in personal if word in everything_stored()] == []
    assert not FeedKey.objects.exists()
    assert not [session for session in Session.objects.all() if "_auth_user_id" in session.get_decoded()]
    assert (Post.objects.count(), secret.audience.readers.count()) == (posts, 2)
    assert Event.objects.get(kind="claim.taken_over").data["master"] == "master"
    assert "Deleted account" in open_page(player.client, voyage.get_absolute_url()).html
    assert world.mismatches() == []


def test_owners_must_hand_on_first_unless_they_are_alone(world, master, master2, player, rival, refused):
    members.pass_ownership(master.call, master2.member)
    with refused("site_owner_stays"):
        delete_account(master.user)
    with refused("owner_stays"):
        delete_account(master2.user)

    for person in (master, player, rival):
        members.quit_campaign(person.call)
    delete_account(master2.user)

    assert master2.viewer.user.deleted_at
