"""The demo's passwords are public, so it and a real site never share a folder, a database or a network."""

from unittest import mock
from urllib.error import HTTPError

import pytest
from django.core.management import CommandError
from django.utils.translation import get_language, override

from campaign.models import User
from operations import datafolder, site
from operations.models import DemoMark


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    # The test database is migrated already.
    with override("en"), mock.patch.object(site, "call_command"):
        yield tmp_path


@pytest.fixture
def play_demo():
    with mock.patch("operations.site.play_demo") as play:
        play.side_effect = lambda: User.objects.create(username="master", language=get_language())
        yield play


def test_the_demo_is_played_once_and_in_the_sites_language(folder, play_demo):
    site.prepare(demo=True)
    site.prepare(demo=True)
    assert play_demo.call_count == 1
    assert User.objects.get().language == "ja"


def test_a_demo_that_breaks_halfway_leaves_nothing_and_is_played_again(folder, play_demo):
    play = play_demo.side_effect
    play_demo.side_effect = lambda: (play(), 1 / 0)
    with pytest.raises(ZeroDivisionError):
        site.prepare(demo=True)
    assert (User.objects.count(), DemoMark.objects.count()) == (0, 0)
    play_demo.side_effect = play
    site.prepare(demo=True)
    assert (User.objects.count(), DemoMark.objects.count()) == (1, 1)


def test_the_demo_refuses_a_database_with_real_people(folder):
    User.objects.create(username="captain")
    with pytest.raises(CommandError, match=r"The database .* holds a real site"):
        site.prepare(demo=True)
    assert list(folder.iterdir()) == []


def test_the_demo_refuses_the_folder_of_a_real_site_that_has_no_people_yet(folder):
    site.prepare(demo=False)
    with pytest.raises(CommandError, match="holds a real site"):
        site.prepare(demo=True)
    assert not datafolder.is_demo(folder)


def test_a_real_site_refuses_the_demos_database_from_any_folder(folder, play_demo, settings):
    site.prepare(demo=True)
    settings.DATA_DIR = folder / "elsewhere"
    with pytest.raises(CommandError, match="passwords are public"):
        site.prepare(demo=False)


def test_the_demo_listens_on_loopback_only(new_site):
    demo = new_site()
    result = demo.run("serve", "--demo", "--host", "0.0.0.0", "--port", "0")
    assert result.returncode == 1
    assert "loopback" in result.stderr
    assert not demo.data.exists()


def test_the_demo_has_its_own_folder_and_cookies_and_only_the_demo_may_serve_them(new_site, tmp_path):
    demo = new_site(FLEET_VOYAGE_DATA=None, HOME=tmp_path, XDG_DATA_HOME=None).serve(demo=True)
    (folder,) = tmp_path.rglob("fleet-voyage*")
    assert folder.name == "fleet-voyage-demo"
    assert demo.setup_link is None
    assert demo.get("/accounts/login/").headers["Set-Cookie"].startswith("demo_csrftoken=")
    with pytest.raises(HTTPError, match="400"):
        demo.get("/accounts/login/", {"Host": "rebound.example.org"})

    same_folder = new_site(FLEET_VOYAGE_DATA=folder)
    assert same_folder.run("audit").returncode == 0
    refused = same_folder.run("serve", "--port", "0")
    assert refused.returncode == 1
    assert "passwords are public" in refused.stderr
