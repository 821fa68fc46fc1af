"""Each test has a site of its own, with the demo in it."""

import json
import shutil
import sqlite3
import stat
from contextlib import closing
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.models import Campaign, Picture, Seed
from operations import datafolder, site
from operations.backups import databases, restoring
from operations.backups.databases import SQLITE_FILES
from operations.bundles import ARCHIVE
from operations.datafolder import LOCK
from tests.archive.moving import files_in, signed, zipped
from tests.archive.sites import RELEASES, run, unpacked

pytestmark = pytest.mark.slow


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.zip"


@pytest.fixture
def folder(site_in, tmp_path):
    with site_in(unpacked(RELEASES[-1], tmp_path / "site")) as folder:
        datafolder.secret_key(folder)
        call_command(migrate.Command(), verbosity=0)
        yield folder


def contents(folder):
    kept = (path for path in folder.rglob("*") if path.is_file() and "backups" not in path.parts)
    return {path: path.read_bytes() for path in kept if path.name not in (LOCK, *SQLITE_FILES)}


def live_secrets():
    return set(Seed.objects.filter(revealed_at=None).values_list("secret", flat=True))


def name_in(database):
    with closing(sqlite3.connect(database)) as opened:
        return opened.execute("SELECT name FROM campaign_campaign").fetchone()[0]


def restore(backup):
    connection.close()
    return run("restore", backup)


def test_a_restore_brings_back_rows_uploads_and_key_with_new_seeds_and_keeps_what_it_replaced(folder, backup):
    files, seeds = contents(folder), live_secrets()
    run("backup", backup)
    assert live_secrets() == seeds
    Campaign.objects.update(name="その後")
    shutil.rmtree(folder / "media/pictures")
    (folder / "media/later.webp").write_text("later")
    (folder / "secret-key").write_text("another")

    said = restore(backup).stdout

    assert (Campaign.objects.get().name, contents(folder)) == ("霧笛海域航海記", files)
    assert len(live_secrets() - seeds) == len(seeds)
    assert "Clean" in run("audit").stdout
    (kept,) = (folder / "backups").glob("before-restore-*")
    assert str(kept) in said
    assert (name_in(kept / "site.sqlite3"), (kept / "media/later.webp").read_text()) == ("その後", "later")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (backup, folder / "secret-key")} == {0o600}


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(folder, backup, tmp_path):
    dump, flag = databases.dump_sqlite, folder / "media" / Picture.objects.first().file

    def after_a_write(*arguments):
        with closing(sqlite3.connect(folder / "site.sqlite3", timeout=0, isolation_level=None)) as other:
            other.execute("UPDATE campaign_campaign SET name = 'その後'")
        flag.unlink()
        dump(*arguments)

    Campaign.objects.update(name="直前")
    with mock.patch.object(databases, "dump_sqlite", after_a_write):
        run("backup", backup)

    (tmp_path / "copy").write_bytes(files_in(backup)["site.sqlite3"])
    assert (name_in(tmp_path / "copy"), Campaign.objects.get().name) == ("直前", "その後")
    assert flag.relative_to(folder).as_posix() in files_in(backup)


def test_a_site_that_is_running_is_not_restored_and_one_being_restored_does_not_start(folder, backup):
    run("backup", backup)
    site.mark_running()
    with pytest.raises(CommandError, match="The site is running"):
        restore(backup)
    with closing(sqlite3.connect(folder / "site.sqlite3")) as of_another_release:
        of_another_release.execute("SELECT * FROM campaign_campaign").fetchall()
        with pytest.raises(CommandError, match="The site is running"):
            restore(backup)
    with site.exclusive_lock(folder), pytest.raises(CommandError):
        site.mark_running()
    assert not (folder / "backups").exists()


def test_a_real_server_is_backed_up_while_it_runs_and_restored_once_it_is_killed(live_site, site_in, backup):
    running = live_site()
    with site_in(running.data):
        run("backup", backup)
        with pytest.raises(CommandError, match="The site is running"):
            restore(backup)
        running.server.kill_group()
        assert "Restored" in restore(backup).stdout


def test_a_backup_that_cannot_be_restored_changes_nothing(folder, backup):
    run("backup", backup)
    files, before, seeds = files_in(backup), contents(folder), live_secrets()
    later = [*json.loads(files["manifest.json"])["migrations"], "campaign.9999_later"]
    database = files["site.sqlite3"]
    for content, cause in [
        (zipped(files, 0)[:-100], "cut short"),
        (zipped(files | {"secret-key": b"x"}, 0), "'secret-key' does not match its checksum"),
        (zipped(signed(files | {"media/../../x": b"x"}), 0), "does not belong"),
        (zipped(signed(files | {"settings.py": b"x"}), 0), "does not belong"),
        (zipped(signed(files | {"site.sqlite3": database[:100_000]}), 0), "damaged.*site.sqlite3"),
        (zipped(signed(files | {"site.sqlite3": b""}), 0), "damaged.*site.sqlite3"),
        (zipped(signed(files, migrations=later), 0), "newer release"),
        (zipped(signed(files, release="999.0.0"), 0), "newer release"),
        (zipped(signed(files, migrations=[1]), 0), "incomplete"),
        (zipped(signed(files, database="postgresql"), 0), "on PostgreSQL, and this site is on SQLite"),
        (zipped(signed(files, format=ARCHIVE), 0), "`fleet-voyage import`"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            restore(backup)
    assert (contents(folder), live_secrets()) == (before, seeds)
    assert not (folder / "backups").exists()


def test_a_ruined_database_replaces_no_backup_and_is_itself_replaced_by_one(folder, backup):
    run("backup", backup)
    connection.close()
    with (folder / "site.sqlite3").open("r+b") as file:
        file.seek(-200_000, 2)
        file.write(b"\xff" * 200_000)

    with pytest.raises(CommandError, match=r"damaged|malformed"):
        run("backup", backup, "--overwrite")
    restore(backup)

    assert "Clean" in run("audit").stdout


def test_a_restore_that_is_cut_short_keeps_the_site_from_starting_until_it_is_run_again(folder, backup):
    run("backup", backup)
    move = restoring._move
    with mock.patch.object(restoring, "_move", side_effect=[mock.DEFAULT, KeyboardInterrupt], wraps=move):  # noqa: SIM117
        with pytest.raises(KeyboardInterrupt):
            restore(backup)

    with pytest.raises(CommandError, match="cut short"):
        site.prepare(demo=True)
    assert not (folder / "site.sqlite3").exists()
    restore(backup)
    site.prepare(demo=True)
    assert Campaign.objects.get().name == "霧笛海域航海記"


@pytest.mark.parametrize("upgrade", [lambda: run("migrate", "--skip-checks"), lambda: site.prepare(demo=True)])
def test_a_backup_precedes_a_migration_and_none_is_made_without_one(site_in, tmp_path, upgrade):
    with site_in(unpacked(RELEASES[0], tmp_path / "old")) as folder:
        applied = sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))
        run("migrate", "--plan", "--skip-checks")
        assert not (folder / "backups").exists()

        upgrade()

        (kept,) = (folder / "backups").iterdir()
        assert sorted(json.loads(files_in(kept)["manifest.json"])["migrations"]) == applied
        kept.unlink()
        upgrade()
        assert list((folder / "backups").iterdir()) == []


def test_nothing_is_migrated_when_that_backup_fails(site_in, tmp_path):
    with site_in(unpacked(RELEASES[0], tmp_path / "old")) as folder:
        (folder / "backups").write_text("in the way")
        applied = set(MigrationRecorder(connection).applied_migrations())
        with pytest.raises(CommandError, match="Nothing was migrated"):
            run("migrate", "--skip-checks")
        assert set(MigrationRecorder(connection).applied_migrations()) == applied
