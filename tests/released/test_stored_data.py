"""Whatever a release wrote, this code opens whole. `scripts/keep-release` adds a release; no fixture is ever edited."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.db import connection
from django.db.models import F
from django.urls import reverse

from accounts.joining import claim_place
from campaign import jobs
from campaign.dice import roll_log_of
from campaign.models import Campaign, Member, Picture, SeedChain
from campaign.writing import Caller
from fleet.models import Fleet, Guest
from fleetvoyage import settings as real_settings
from forum.models import Thread
from logbook import offers
from logbook.models import Offer, OfferState
from operations.archive.layout import tables_of
from rules.roll_log import verify
from tables.models import Table
from tests.archive.moving import exported, files_in, imported, rows_in, token_in
from tests.archive.sites import RELEASES, run, unpacked
from tests.cast import signed_in
from tests.support.packages import PACKAGES
from web.api.access import use_token
from world.atlas import entries, entries_matching

pytestmark = pytest.mark.slow

SECRET = "霧笛岬の隠し入江"
# Replacing the seeds adds to these.
GROWING = {"campaign.Event", "campaign.Seed", "forum.Post"}
# And it changes these, in the database and in an archive.
RETIRED_COLUMNS = {
    ("campaign_campaign", "event_count"),
    ("campaign_seed", "revealed_at"),
    ("forum_thread", "post_count"),
}
# A restore onto an empty site also ends reset links, switches the keys off and shuffles the undrawn cards.
RESTORED_COLUMNS = RETIRED_COLUMNS | {
    ("campaign_user", "last_login"),
    ("campaign_token", "expires_at"),
    ("notify_webhook", "stopped"),
    ("notify_webhookdelivery", "state"),
    ("notify_webhookdelivery", "retry_at"),
    ("tables_table", "stored_state"),
}
# Only some releases have these. A migration moves the first into another column.
SOMETIMES_RESTORED = {("forum_draft", "choices"), ("campaign_campaign", "restored_at")}
# Migrating works out again what search reads.
SEARCHED_COLUMNS = {
    ("forum_post", "folded"),
    ("forum_secret", "folded"),
    ("forum_thread", "folded_title"),
    ("market_lot", "search_text"),
}


def each_with(name):
    found = [release for release in RELEASES if (release / name).exists()]
    assert found, name
    return pytest.mark.parametrize("release", found, ids=lambda release: release.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def assert_has_its_rows(release, labels=None, growing=()):
    models = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
    models["campaign.Cup"] = models["campaign.SeedChain"]
    had = {label: count for label, count in facts_of(release)["rows"].items() if labels is None or label in labels}
    has = {label: models[label].objects.count() for label in had}
    assert {label: min(count, had[label]) if label in growing else count for label, count in has.items()} == had


def cells_in(folder):
    with closing(sqlite3.connect(folder / "site.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            (table, row["id"], column): value
            for table in tables
            if table.partition("_")[0] in PACKAGES
            for row in database.execute(f"SELECT * FROM {table}")
            for column, value in dict(row).items()
        }


def assert_lets_its_owner_in(release, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    owner = Member.objects.get(is_owner=True).user
    assert owner.check_password("demo")
    # The first release's data has no token.
    if release != RELEASES[0]:
        assert use_token(facts_of(release)["token"]).user == owner


def assert_its_guests_and_pages_are_in_the_atlas(reader, client):
    people = [("person", each.name, each.profile, each.pk, None) for each in Guest.objects.all()]
    pages = [("page", each.title, "", None, each.pk) for each in Thread.objects.filter(kind="reference")]
    assert people
    assert pages
    carried = entries(reader).exclude(guest=None, thread=None).order_by("-kind", "pk")
    assert list(carried.values_list("kind", "name", "text", "guest", "thread")) == [*people, *pages]
    assert entries(reader).exclude(keeper=F("guest__master")).exclude(guest=None).count() == 0
    for entry in (entries(reader).first(), entries(reader).last()):
        assert list(entries_matching(reader, entry.name).filter(pk=entry.pk)) == [entry]
        assert entry.name in client.get(entry.get_absolute_url(), follow=True).text


def assert_its_outcome_happened(offer):
    """The outcome is read as that release stored it, before it had a list of effects."""
    (tier,) = (each for each in offer.stored_tiers if each["target"] == offer.target)
    stored = tier[{OfferState.SUCCEEDED: "success", OfferState.FAILED: "failure"}[offer.state]]
    checked = offer.settled_by.effects.get(kind="voyage.checked")
    gains = [event.data for event in checked.effects.filter(kind="voyage.looted")]
    assert checked.post.body == stored["text"]
    assert [name for data in gains for name in data["loot"]] == [spec["name"] for spec in stored["loot"]]
    assert sum(data["assets"] for data in gains) == stored["assets"]
    assert offer.voyage.damages.filter(cause=checked).exists() == bool(stored["damage"])


def assert_reads_and_plays(*, every_page=False):
    campaign = Campaign.objects.get()
    master, reader, other = (Member.objects.get(user__username=name) for name in ("master", "player1", "player2"))
    clients = {member: signed_in(member.user) for member in (master, reader, other)}
    rows = [campaign, *Picture.objects.filter(audience=None), Table.objects.earliest("pk")]
    if every_page:
        rows += [*Thread.objects.all(), *Fleet.objects.all()]
    for address in [reverse("desk"), *(row.get_absolute_url() for row in rows)]:
        assert clients[master].get(address, follow=True).status_code == 200, address
    search = reverse("search", args=[campaign.pk])
    assert ["隠し入江" in clients[each].get(search, {"q": SECRET[:3]}).text for each in (reader, other)] == [
        True,
        False,
    ]
    for query in ("隠シ入江", "黒眞珠"):
        assert clients[reader].get(search, {"q": query}).context["hits"], query

    assert_its_guests_and_pages_are_in_the_atlas(other, clients[other])

    offer = Offer.objects.get(state=OfferState.OPEN, voyage__fleet__player=reader)
    offers.pick_target(Caller(reader), offer.voyage, offer, max(offer.tiers))
    jobs.run_pending()
    assert_its_outcome_happened(Offer.objects.get(pk=offer.pk))
    assert "Clean. Campaigns audited: 1" in run("audit").stdout
    verdicts = [verify(roll_log_of(master, seed_chain)) for seed_chain in SeedChain.objects.all()]
    assert [fault for verdict in verdicts for fault in verdict.faults] == []
    assert sum(verdict.verified for verdict in verdicts) > 0


@each_with("data.tar.xz")
def test_its_data_folder_migrates(release, site_in, tmp_path, settings):
    before = cells_in(unpacked(release, tmp_path))
    assert any(SECRET in str(value) for value in before.values())
    with site_in(tmp_path):
        run("migrate", "--skip-checks")
        changed = dict(before.items() - cells_in(tmp_path).items())
        # A migration that is meant to change a column names it here.
        assert {(table, column) for table, _id, column in changed} <= {("forum_draft", "choices"), *SEARCHED_COLUMNS}
        assert_has_its_rows(release)
        assert_lets_its_owner_in(release, settings)
        assert_reads_and_plays(every_page=True)


def test_a_backup_of_the_first_releases_tables_restores_and_migrates(site_in, tmp_path):
    with site_in(unpacked(RELEASES[0], tmp_path / "old")):
        run("backup", tmp_path / "old.zip")
    with site_in(tmp_path / "new"):
        run("restore", tmp_path / "old.zip")
        assert_has_its_rows(RELEASES[0], growing={*GROWING, "campaign.Roll"})
        assert_reads_and_plays()


@each_with("backup.zip")
def test_its_backup_restores(release, site_in, tmp_path):
    before = cells_in(unpacked(release, tmp_path / "old"))
    with site_in(tmp_path / "new") as folder:
        run("restore", release / "backup.zip")
        changed = dict(before.items() - cells_in(folder).items())
        # Whether an invitation was still open depends on the day.
        changed = {cell: value for cell, value in changed.items() if cell[::2] != ("campaign_invitation", "closed")}
        assert {
            (table, column) for table, _id, column in changed
        } - SEARCHED_COLUMNS - SOMETIMES_RESTORED == RESTORED_COLUMNS
        assert_has_its_rows(release, growing={*GROWING, "campaign.Roll"})
        assert_reads_and_plays()


@each_with("campaign.zip")
def test_its_archive_imports(release, db, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path / "data", tmp_path / "data" / "media"
    settings.DATA_DIR.mkdir()
    for member, link in imported(release / "campaign.zip").links.items():
        claim_place(token_in(link), member, member.user)
    connection.check_constraints()
    carried = [table.model for table in tables_of(1)]
    carried += [field.remote_field.through for model in carried for field in model._meta.many_to_many]
    assert_has_its_rows(release, {model._meta.label for model in carried}, GROWING)
    kept, again = files_in(release / "campaign.zip"), files_in(exported(Campaign.objects.get()))
    changed = {
        (table.model._meta.db_table, column)
        for table in tables_of(1)
        for old, new in zip(rows_in(kept, table.name), rows_in(again, table.name), strict=False)
        for column in old
        if old[column] != new[column]
    }
    assert changed == RETIRED_COLUMNS
    assert all(again[name] == content for name, content in kept.items() if name.startswith("pictures/"))
    assert_reads_and_plays()


@each_with("rolls.json")
def test_its_roll_log_verifies(release, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert f"Rolls verified: {facts_of(release)['rolls_in_the_log']}." in run("verify", release / "rolls.json").stdout


def test_a_session_of_an_earlier_release_stays_signed_in(player):
    client = player.client
    session = client.session
    session[BACKEND_SESSION_KEY] = "campaign.sessions.Accounts"
    session.save()

    migration = import_module("campaign.migrations.0005_keep_sessions_signed_in")
    migration.name_djangos_backend(apps, SimpleNamespace(connection=connection))

    assert client.get(reverse("inbox")).status_code == 200
