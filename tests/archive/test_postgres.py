import json
from unittest import mock

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Campaign, Seed, User
from forum.models import Post
from operations.backups import databases
from tests.archive.moving import files_in, signed, zipped
from tests.archive.sites import RELEASED, run, unpacked


def words():
    return list(Post.objects.exclude(body="").order_by("pk").values_list("body", "folded", "created_at"))


def restore(backup):
    connection.close()
    return run("restore", backup)


def test_a_campaign_goes_from_sqlite_through_a_restored_postgresql_site_and_back(postgres_url, site_in, tmp_path):
    there, back, backup, spoiled = (tmp_path / f"{name}.zip" for name in ("there", "back", "backup", "spoiled"))
    with site_in(unpacked(RELEASED / "0.3.0", tmp_path / "sqlite")):
        run("migrate", "--skip-checks")
        written = words()
        run("export", 1, there)

    with site_in(tmp_path / "postgres", postgres_url) as folder:
        run("import", there)
        # The backup is of the first version's tables, which is why the campaign is one with no atlas.
        for name in ("0002_job_request_id", "0001_initial"):
            MigrationExecutor(connection).migrate([("campaign", name)])
        seeds, dump = set(Seed.objects.filter(revealed_at=None).values_list("pk", flat=True)), databases.dump_postgres
        with psycopg.connect(postgres_url, autocommit=True) as other:
            other.execute("CREATE TABLE of_another_program AS SELECT 1")

            def after_a_write(*arguments):
                other.execute("UPDATE campaign_campaign SET name = 'その後'")
                dump(*arguments)

            with mock.patch.object(databases, "dump_postgres", after_a_write):
                run("backup", backup)
            with pytest.raises(CommandError, match="The site is running"):
                restore(backup)

        spoiled.write_bytes(zipped(signed(files_in(backup) | {"tables/campaign_member.copy": b""})))
        with pytest.raises(CommandError, match="damaged"):
            restore(spoiled)
        assert Campaign.objects.values_list("name", flat=True).get() == "その後"
        assert list(folder.glob("backups/*")) == []

        restore(backup)
        assert (Campaign.objects.get().name, words()) == ("霧笛海域航海記", written)
        assert not Seed.objects.filter(pk__in=seeds, revealed_at=None).exists()
        assert User.objects.create(username="next").pk == User.objects.count()
        assert "of_another_program" in connection.introspection.table_names()
        (kept,) = folder.glob("backups/*")
        assert "その後" in files_in(kept)["tables/campaign_campaign.copy"].decode()
        assert json.loads(files_in(kept)["manifest.json"])["database"] == "postgresql"
        run("export", 1, back)

    with site_in(tmp_path / "sqlite"):
        run("import", back)
        assert words() == written * 2
        assert "Campaigns audited: 2" in run("audit").stdout
