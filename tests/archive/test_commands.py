import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from operations import site
from tests.archive.moving import files_in
from tests.archive.sites import RELEASES, run, unpacked


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.mark.parametrize(
    ("named", "cause"), [([], "Name a campaign and a file"), (["x.zip"], "Name a"), (["霧", "x.zip"], "or name “霧”")]
)
def test_export_lists_the_campaigns_when_none_or_a_wrong_one_is_named(world, named, cause):
    with pytest.raises(CommandError, match=rf"{cause}.*\n +{world.campaign_id}  試験海域$"):
        run("export", *named)


def test_export_asks_for_the_number_of_a_name_that_two_campaigns_share(world, tmp_path):
    Campaign.objects.create(name="試験海域")
    with pytest.raises(CommandError, match="Several campaigns"):
        run("export", "試験海域", tmp_path / "x.zip")


def test_export_replaces_a_file_only_when_told_to(world, tmp_path):
    file = tmp_path / "x.zip"
    file.write_text("notes")
    for target, cause in [(file, "add --overwrite"), (tmp_path, "is not a file"), (tmp_path / "a/b.zip", "no folder")]:
        with pytest.raises(CommandError, match=cause):
            run("export", world.campaign_id, target)
    assert file.read_text() == "notes"

    assert "Writing the campaign…" in run("export", "試験海域", file, "--overwrite").stderr
    assert "manifest.json" in files_in(file)


def test_import_prints_a_link_for_each_person_in_the_operators_language(world, tmp_path, settings, monkeypatch):
    Campaign.objects.update(name="海\x1b[2J")
    run("export", world.campaign_id, tmp_path / "x.zip")
    monkeypatch.setattr(site, "prepare", lambda demo: None)
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    settings.SITE_URL = "https://voyage.example"

    said = run("import", tmp_path / "x.zip")

    assert said.stdout.startswith("「海?[2J」をキャンペーン")
    assert said.stdout.count("  https://voyage.example/join/place-") == 4
    assert "/  master (主催者)" in said.stdout
    assert "ファイルを検査しています…" in said.stderr


def test_export_asks_for_a_migration_first_on_the_database_of_an_older_release(site_in, tmp_path):
    with site_in(unpacked(RELEASES[0], tmp_path / "old")), pytest.raises(CommandError, match="of an older version"):
        run("export", 1, tmp_path / "x.zip")


def test_a_command_that_is_refused_makes_no_site(site_in, tmp_path):
    (tmp_path / "notes.txt").write_text("notes")
    with site_in(tmp_path / "none"):
        for arguments, cause in [
            (["export", 1, tmp_path / "x.zip"], "There is no site"),
            (["backup", tmp_path / "x.zip"], "There is no site"),
            (["import", tmp_path / "x.zip"], "x.zip: No such file"),
            (["import", tmp_path / "notes.txt"], "not a zip file"),
            (["restore", tmp_path / "notes.txt"], "not a zip file"),
        ]:
            with pytest.raises(CommandError, match=cause):
                run(*arguments)
    assert not (tmp_path / "none").exists()
