import re
from datetime import datetime, timedelta
from unittest import mock

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.passwords import reset_path, set_password
from accounts.tokens import create_token, make_feed_key
from administration.invitations import invite
from campaign.models import FeedKey, Invitation, Scope, User
from notify.inbox import broken_webhooks
from notify.models import Delivery, Mail, Subscription
from notify.webhooks import Setup, create_webhook, live_webhooks
from tests.pages.reading import open_page
from web.api.access import use_token

OLD, NEW = "the old mooring", "a new anchorage"
TWICE = {"new_password": NEW, "new_password_again": NEW}


@pytest.fixture
def user(player):
    set_password(player.user, OLD)
    return player.user


@pytest.fixture
def mail(settings, user):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://voyage.example.org"
    Subscription.objects.create(user=user, address="gull@example.org")


def has_password(user, password):
    return User.objects.get(pk=user.pk).check_password(password)


def ask_for_link(typed, **headers):
    return Client().post("/accounts/forgot/", {"account": typed}, headers=headers)


def test_changing_a_password_keeps_this_device_signed_in_and_no_other(player, user):
    here, elsewhere = player.client, player.client

    open_page(here, "/accounts/password/").form("Change the password").fill({"password": OLD, **TWICE}).send()

    assert has_password(user, NEW)
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"password": "a guess"}, "not your password"),
        ({"new_password_again": "another thing"}, "differ"),
        ({"new_password": "short", "new_password_again": "short"}, "too short"),
    ],
)
def test_a_bad_change_says_why(player, user, typed, cause):
    form = open_page(player.client, "/accounts/password/").form("Change the password")

    assert cause in form.fill({"password": OLD, **TWICE, **typed}).send().failure
    assert has_password(user, OLD)


def test_guessing_at_the_current_password_is_locked_out(player, user):
    client = player.client
    for guess in [*"abcde", OLD]:
        response = client.post("/accounts/password/", {"password": guess, **TWICE})

    assert response.status_code == 429
    assert has_password(user, OLD)


def test_a_mailed_link_is_built_from_the_site_url_and_works_once(user, mail):
    ask_for_link("GULL@example.org", Host="elsewhere.example.net")
    sent = Mail.objects.get()
    path = re.search(r"^https://voyage\.example\.org(/\S+)$", sent.body, re.MULTILINE)[1]

    visitor = Client()
    visitor.post(path, TWICE)

    assert sent.to == "gull@example.org"
    assert has_password(user, NEW)
    assert (visitor.get("/").status_code, Client().get(path).status_code) == (200, 410)


def test_the_answer_is_the_same_for_the_known_the_unknown_and_the_too_frequent(user, rival, mail):
    Subscription.objects.create(user=rival.user, unconfirmed_address="otter@example.org")
    asked = ["gull@example.org", "player", "nobody@example.org", "otter@example.org", "rival"]

    answers = {(each.status_code, each["Location"], each.content) for each in map(ask_for_link, asked)}

    assert (len(answers), Mail.objects.count()) == (1, 1)
    User.objects.update(reset_mailed_at=timezone.now() - timedelta(minutes=15))
    ask_for_link("player")
    assert Mail.objects.count() == 2


def test_without_a_site_url_nothing_is_mailed_and_the_page_points_to_the_owner(settings, mail):
    settings.SITE_URL = ""
    ask_for_link("player")

    assert not Mail.objects.exists()
    assert "Ask the site" in open_page(Client(), "/accounts/forgot/").html


def test_only_the_sites_owner_makes_links(master, master2, user):
    asked = {"account": user.pk}
    path = re.search(r"/accounts/reset/\?token=[\w-]+", master.client.post("/accounts/", asked).text)[0]
    Client().post(path, TWICE)

    assert has_password(user, NEW)
    assert master2.client.post("/accounts/", asked).status_code == 404


def test_a_link_that_is_old_mangled_or_for_another_is_closed(user, rival):
    path = reset_path(user)
    signature = path.partition("-")[2]
    anothers = f"{reset_path(rival.user).partition('-')[0]}-{signature}"
    for bad in (path[:-1], anothers, "/accounts/reset/", "/accounts/reset/?token=zzzzzzzzzzzzz-%00"):
        assert Client().get(bad).status_code == 410, bad
    assert Client().get(path).status_code == 200
    with mock.patch.object(default_token_generator, "_now", return_value=datetime.now() + timedelta(hours=25)):
        assert Client().get(path).status_code == 410


def test_the_owner_sets_their_own_with_the_command_which_revokes_their_tokens(master, player):
    own, anothers = (create_token(person.user, "bot", Scope.MASTER) for person in (master, player))
    with mock.patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", "master")

    assert has_password(master.user, NEW)
    assert (use_token(own), use_token(anothers).user) == (None, player.user)


def test_the_site_can_be_handed_over(master, rival):
    set_password(master.user, OLD)
    master.client.post("/accounts/hand-over/", {"account": rival.user.pk, "password": OLD})

    assert list(User.objects.filter(is_superuser=True)) == [rival.user]


def set_up_keys(person):
    """All that someone who knew the password could have left behind. Returns a function that says what still works."""
    set_password(person.user, OLD)
    token = create_token(person.user, "bot", Scope.MASTER)
    make_feed_key(person.member)
    create_webhook(person.call, Setup("https://bot.example/hook", with_secrets=True))
    invite(person.call, as_master=False)
    address = {"address": f"{person.user.username}@example.org", "unconfirmed_address": "next@example.org"}
    Subscription.objects.create(user=person.user, delivery=Delivery.AT_ONCE, **address)

    def working():
        subscription = Subscription.objects.get(user=person.user)
        works = {
            "token": use_token(token),
            "feed": FeedKey.objects.filter(member=person.member),
            "webhook": live_webhooks().filter(member=person.member),
            "invitation": Invitation.objects.filter(created_by=person.member, closed=False),
            "mail": subscription.address,
            "next address": subscription.unconfirmed_address,
        }
        return [name for name, found in works.items() if found]

    return working


def by_command(person):
    with mock.patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", person.user.username.upper())


def by_the_owners_link(person):
    Client().post(reset_path(person.user), TWICE)


def on_the_page(person, **more):
    person.client.post("/accounts/password/", {"password": OLD, **TWICE, **more})


@pytest.mark.parametrize("replace", [by_command, by_the_owners_link, on_the_page])
def test_a_new_password_stops_all_that_the_old_one_could_have_set_up(master, master2, replace):
    own, anothers = set_up_keys(master2), set_up_keys(master)

    replace(master2)

    assert has_password(master2.user, NEW)
    assert (own(), len(anothers())) == ([], 6)
    assert len(broken_webhooks([master2.member])) == 1


def test_someone_who_knows_their_password_may_choose_to_keep_their_keys(master2):
    working = set_up_keys(master2)
    on_the_page(master2, keep_keys="on")
    assert (has_password(master2.user, NEW), len(working())) == (True, 6)


@pytest.mark.parametrize(("address_by_then", "kept"), [("master2@example.org", ["mail"]), ("thief@example.org", [])])
def test_a_mailed_link_keeps_only_the_address_that_it_was_mailed_to(master2, mail, address_by_then, kept):
    working = set_up_keys(master2)
    ask_for_link("master2")
    Subscription.objects.filter(user=master2.user).update(address=address_by_then)

    Client().post(re.search(r"example\.org(/\S+)", Mail.objects.get().body)[1], TWICE)

    assert working() == kept


@pytest.mark.parametrize("typed", ["Player", "ｐｌａｙｅｒ", "　pla yer ", "ＧＵＬＬ＠example.org"])
def test_a_link_is_mailed_whatever_the_case_width_or_spacing(mail, typed):
    ask_for_link(typed)
    assert [each.to for each in Mail.objects.all()] == ["gull@example.org"]


def sign_in_as(name, password):
    return Client().post("/accounts/login/", {"username": name, "password": password})


def test_signing_in_takes_any_case_and_the_exact_name_comes_first(user, rival):
    assert sign_in_as("Ｐlayer", OLD).status_code == 302
    User.objects.filter(pk=rival.user.pk).update(username="Player")
    assert [sign_in_as(name, OLD).status_code for name in ("player", "Player", "PLAYER")] == [302, 200, 200]


@pytest.mark.parametrize("name", ["player", "nobody"])
def test_all_spellings_of_a_name_share_one_lockout_that_says_how_long_it_lasts(user, name):
    for place in range(5):
        sign_in_as(name[:place] + name[place:].capitalize(), "a guess")

    locked = sign_in_as(name, OLD)

    assert (locked.status_code, locked.get("Retry-After")) == (429, "900")


def test_a_new_password_lifts_the_lockout_of_a_name_with_capitals(user):
    user.username = "Taro"
    user.save()
    for _guess in range(5):
        sign_in_as("Taro", "a guess")
    set_password(user, NEW)
    assert sign_in_as("taro", NEW).status_code == 302


def test_no_one_signs_up_under_another_spelling_of_a_name_that_is_taken(master, user):
    User.objects.filter(pk=user.pk).update(username="Ωmega")
    link = Invitation.objects.get(pk=invite(master.call, as_master=False).data["invitation_id"]).get_absolute_url()
    before = User.objects.count()
    Client().post(link, {"username": "ωmega", "password1": NEW, "password2": NEW})
    assert User.objects.count() == before
