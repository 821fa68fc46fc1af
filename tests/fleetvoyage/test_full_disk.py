"""On a full disk the site can be read and backed up, and says why nothing can be saved."""

import base64
import errno
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from urllib.error import HTTPError
from zipfile import ZipFile

import psycopg
import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from PIL import Image

from campaign.images import clean_image
from campaign.models import Picture
from forum.models import ReadMark
from forum.posts import post_comment
from forum.publishing import Upload
from notify.notices import catch_up
from operations.datafolder import DATABASE, MEDIA
from tests.api.client import Api
from tests.images import plain, saved
from tests.pages.reading import ENGLISH
from tests.pages.routes import addresses
from tests.support.migrated import copy_migrated_database
from tests.support.site import wait_for
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

NAMED = "disk is full"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own."""
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs, which root has on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with (disk / "filler").open("ab", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(4096))


def noise():
    return saved(Image.frombytes("RGB", (500, 500), os.urandom(750_000)))


@contextmanager
def refusing_writes():
    """The database answers every write as it does when its disk is full."""

    def refuse(execute, sql, *query):
        if not sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *query)
        cause = sqlite3.OperationalError()
        cause.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise OperationalError from cause

    with connection.execute_wrapper(refuse):
        yield


def test_a_site_whose_disk_fills_is_read_backed_up_and_restarted_and_then_goes_on(disk, new_site, tmp_path):
    (disk / "tmp").mkdir()
    site = new_site(FLEET_VOYAGE_DATA=disk / "data", TMPDIR=disk / "tmp")
    copy_migrated_database(disk / "data")
    wire = Wire(site.serve())
    large = b'{"name": "Kept"}'.ljust(1_000_000)
    assert wire.send("POST", "/api/v1/campaigns", large).status == 200

    fill(disk)
    refusal = wait_for(
        lambda: (answer := wire.send("POST", "/api/v1/campaigns", b'{"name": "x"}')).status != 200 and answer
    )
    assert (refusal.status, NAMED in refusal.text) == (503, True)
    upload = wire.send("POST", "/api/v1/campaigns", large)
    assert (upload.status, NAMED in upload.text) == (503, True)
    acknowledged = wire.campaigns()
    assert "Kept" in acknowledged
    assert json.loads(wire.send("GET", "/healthz").text)["database"] == "disk_full"
    assert NAMED in site.get("/accounts/login/", ENGLISH).text
    assert site.run("backup", tmp_path / "running.zip").returncode == 0

    assert site.server.stop() == 0
    fill(disk)
    assert site.run("backup", tmp_path / "stopped.zip").returncode == 0
    for name in ("running", "stopped"):
        with ZipFile(tmp_path / f"{name}.zip") as zipped:
            copy = zipped.extract(DATABASE, tmp_path / name)
        with closing(sqlite3.connect(copy)) as database:
            assert database.execute("SELECT count(*) FROM campaign_campaign").fetchone() == (len(acknowledged),)

    fill(disk)
    site.serve()
    assert wire.campaigns() == acknowledged
    with pytest.raises(HTTPError, match="503"):
        site.get("/healthz")
    (disk / "filler").unlink()
    wire.api("POST", "campaigns", name="After")
    assert site.get("/healthz").status == 200
    assert not any("Traceback" in process.output for process in site.processes)


def test_an_image_that_does_not_fit_names_the_cause_and_leaves_no_file(disk, player, settings):
    settings.DATA_DIR, settings.MEDIA_ROOT = disk, disk / MEDIA
    fleet, api = player.found(), Api(player)
    api.client.raise_request_exception = False
    fill(disk)
    os.truncate(disk / "filler", (disk / "filler").stat().st_size - 8192)
    answer = api.client.put(
        f"/api/v1/fleets/{fleet.pk}/flag", {"file": base64.b64encode(noise()).decode()}, "application/json"
    )
    assert (answer.status_code, NAMED in answer.text) == (503, True)
    assert (list(disk.rglob("*.webp")), Picture.objects.count()) == ([], 0)


def test_an_image_whose_post_cannot_be_saved_leaves_no_file(player, settings, tmp_path):
    settings.MEDIA_ROOT, thread = tmp_path, player.found().port_thread

    def refuse_receipt(execute, sql, *query):
        if sql.startswith('INSERT INTO "campaign_receipt"'):
            raise OSError(errno.ENOSPC, "No space left on device")
        return execute(sql, *query)

    post_comment(player.call, thread, "Kept", pictures=[Upload(clean_image(plain()), "A flag")])
    with connection.execute_wrapper(refuse_receipt), pytest.raises(OSError, match="No space"):
        post_comment(player.call, thread, "Lost", pictures=[Upload(clean_image(plain()), "A flag")])
    assert list(tmp_path.rglob("*.webp")) == [tmp_path / Picture.objects.get().file]


@pytest.mark.django_db(transaction=True)
def test_no_page_or_operation_needs_to_write_in_order_to_be_read(player, master):
    voyage = player.sail()
    post_comment(master.call, voyage.thread, f"@{player.user.username} 霧が出た。")
    catch_up()
    failed = []
    for person in (player, master):
        client, api = person.client, Api(person)
        client.raise_request_exception = api.client.raise_request_exception = False
        session = client.session
        session["_messages"] = '[["__json_message", 0, 20, "Done"]]'
        session.save()
        for address, _names_a_row in list(addresses(voyage, voyage.thread)):
            if address != "/api/v1/schema":
                with refusing_writes():
                    answer = (api.client if address.startswith("/api/") else client).get(address)
                failed += [address] * (answer.status_code >= 500)
        with refusing_writes():
            assert "霧が出た" in client.get(reverse("thread", args=[voyage.thread.pk]), follow=True).text
            assert api.send("GET", "campaigns").status_code == 200
    assert failed == []


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_thread_is_read_while_a_long_write_holds_the_database(player, master):
    thread, client = player.found().port_thread, player.client
    post_comment(master.call, thread, "霧が出た。")
    marks = list(ReadMark.objects.values())
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert "霧が出た" in client.get(reverse("thread", args=[thread.pk]), follow=True).text
    assert list(ReadMark.objects.values()) == marks
    assert connection.cursor().execute("PRAGMA busy_timeout").fetchone() == (30_000,)


def test_a_full_disk_under_postgresql_is_named_by_the_page_and_then_by_the_health_check(player, monkeypatch):
    monkeypatch.setattr("campaign.outages._database_full_until", 0)
    thread, client = player.found().port_thread, player.client
    client.raise_request_exception = False

    def refuse(execute, sql, *query):
        if sql.startswith("INSERT"):
            raise OperationalError from psycopg.errors.DiskFull()
        return execute(sql, *query)

    with connection.execute_wrapper(refuse):
        page = client.post(reverse("comment", args=[thread.pk]), {"text": "やあ"}, headers=ENGLISH)
    health = client.get("/healthz")
    assert (page.status_code, NAMED in page.text) == (503, True)
    assert (health.status_code, health.json()["database"]) == (503, "disk_full")
