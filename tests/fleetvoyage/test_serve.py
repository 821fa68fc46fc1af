import json
import os
import signal
import socket
import stat
import sys
from pathlib import Path
from urllib.error import HTTPError

import pytest
from django.utils import translation

from operations.site import exclusive_lock
from rules import Refusal
from tests.support.site import PATIENCE, wait_for


def is_listening(site):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", int(site.port))) == 0


def test_a_first_start_serves_the_site_and_prints_the_owners_link(new_site):
    site = new_site().serve()
    assert json.loads(site.get("/healthz").text)["database"] == "ok"
    assert 'type="password"' in site.get(site.setup_link.removeprefix(site.url)).text
    assert site.get("/accounts/login/", {"Host": "living-room.local:8000"}).status == 200
    assert "--host 0.0.0.0" in site.output
    assert stat.S_IMODE(site.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_supervisor_holds_the_folder_and_keeps_the_link_off_its_command_line(new_site):
    site = new_site().serve()
    process = Path(f"/proc/{site.server.popen.pid}")
    assert site.setup_link.removeprefix(site.url) not in (process / "cmdline").read_text()
    with pytest.raises(Refusal, match="site is running"), translation.override("en"), exclusive_lock(site.data):
        pass


def test_a_restart_keeps_the_key_and_prints_no_link_once_there_is_an_owner(live_site):
    site = live_site()
    key = (site.data / "secret-key").read_text()
    site.python("from campaign.models import User; User.objects.create(username='owner', is_superuser=True)")
    site.server.stop()
    site.serve()
    assert site.setup_link is None
    assert (site.data / "secret-key").read_text() == key


def test_site_url_names_the_host_the_link_and_secure_cookies(live_site):
    site = live_site(SITE_URL="https://Voyage.example.org/")
    assert site.setup_link.startswith("https://voyage.example.org/")
    page = site.get("/accounts/login/", {"Host": "voyage.example.org", "X-Forwarded-Proto": "https"})
    assert "Secure" in page.headers["Set-Cookie"]
    with pytest.raises(HTTPError, match="400"):
        site.get("/accounts/login/", {"Host": "other.example.org"})


@pytest.mark.parametrize(
    ("send", "signal_number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGHUP)],
    ids=["ctrl-c", "terminate", "hang-up"],
)
def test_the_server_stops_cleanly_and_leaves_no_child(live_site, send, signal_number):
    site = live_site()
    site.get("/healthz")
    greeting = site.output
    send(site.server.popen.pid, signal_number)
    assert site.server.popen.wait(PATIENCE) == 0
    assert site.output == greeting
    assert not is_listening(site)


def test_a_port_that_another_site_holds_is_refused_before_anything_is_made_and_freed_by_killing_it(live_site, new_site):
    site, second = live_site(), new_site()
    result = second.run("serve", "--port", site.port)
    assert result.returncode == 1
    assert f"Port {site.port} is already in use" in result.stderr
    assert not second.data.exists()
    assert is_listening(site)
    site.server.stop(signal.SIGKILL)
    wait_for(lambda: not is_listening(site))


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["--port", "70000"], {}, "from 0 to 65535"),
        (["--port", "70000"], {"LANG": "ja_JP.UTF-8"}, "0〜65535"),
        (["--port", "0"], {"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "DATABASE_URL must start with postgres"),
        (["--port", "0"], {"FLEET_VOYAGE_DATA": f"{os.devnull}/data"}, "Cannot use the data folder"),
    ],
)
def test_a_bad_option_or_variable_is_named_without_a_traceback(new_site, arguments, variables, cause):
    result = new_site(**variables).run("serve", *arguments)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_a_damaged_database_is_named(new_site):
    site = new_site()
    site.data.mkdir()
    (site.data / "site.sqlite3").write_text("not a database " * 100)
    assert "Cannot open the database" in site.run("serve", "--port", "0").stderr


def test_commands_that_need_no_database_make_no_data_folder(new_site):
    site = new_site()
    (site.folder / "post.txt").write_text("【撤退】", encoding="utf-8")
    assert [site.run(*command).returncode for command in (["help"], ["parse", "post.txt"])] == [0, 0]
    assert not site.data.exists()


def test_a_command_that_needs_a_site_says_so_and_does_not_make_one(new_site):
    site = new_site()
    result = site.run("audit")
    assert result.returncode == 1
    assert "Check FLEET_VOYAGE_DATA" in result.stderr
    assert not site.data.exists()


def test_two_servers_can_start_together_on_one_empty_database(new_site, postgres_url):
    site = new_site(DATABASE_URL=postgres_url)
    servers = [site.start("serve", "--port", "0") for _ in range(2)]
    assert all(server.wait_for_output("Ctrl-C") for server in servers)
