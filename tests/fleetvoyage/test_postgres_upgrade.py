"""PostgreSQL is backed up before it is migrated, as SQLite is."""

import json
from zipfile import ZipFile

from django.db.migrations.loader import MigrationLoader

from operations import site
from tests.archive.sites import run, site_in  # noqa: F401


def test_a_start_backs_up_a_database_that_needs_migrating_and_says_so(postgres_url, site_in, tmp_path, capsys):  # noqa: F811
    with site_in(tmp_path, postgres_url):
        first = MigrationLoader(None).graph.root_nodes("campaign")[0]
        run("migrate", *first)
        assert not (tmp_path / "backups").exists()
        site.prepare(demo=False)
        site.prepare(demo=False)
    (backup,) = (tmp_path / "backups").iterdir()
    assert capsys.readouterr().err.count(str(backup)) == 1
    with ZipFile(backup) as zipped:
        manifest = json.loads(zipped.read("manifest.json"))
    assert (manifest["database"], "campaign_user" in manifest["tables"]) == ("postgresql", True)
    assert not any(name.startswith("forum.") for name in manifest["migrations"])
