"""A backup, an archive or a data folder must not be left where `git add` or an image's build would take it."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
WRITES_SECRETS = re.compile(r"(?:fleet-voyage (?:backup|export [^\s#]+)|compose cp (?:\"[^\"]*\"|\S+)) +\"?([^\s#]+)")


def test_no_documented_command_writes_a_backup_or_an_archive_into_the_current_folder():
    pages = [page.read_text(encoding="utf-8") for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]]
    scripts = [script for page in pages for script in re.findall(r"```sh\n(.*?)```", page, re.DOTALL)]
    targets = [target for script in scripts for target in WRITES_SECRETS.findall(script)]
    assert len(targets) >= 4
    assert [target for target in targets if not target.startswith(("/", "~/"))] == []


def test_git_ignores_them_if_they_are_put_in_the_checkout_anyway(tmp_path):
    secret = ["2027-01-31.zip", "docs/foghorn.zip", "site/site.sqlite3-wal", "site/secret-key", ".env"]
    source = ["tests/released/0.2.0/backup.zip", "operations/backups/making.py"]
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.run(["git", "check-ignore", *secret, *source], cwd=tmp_path, capture_output=True, text=True)
    assert ignored.stdout.split() == secret
