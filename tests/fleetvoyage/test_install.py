"""The product as a stranger gets it: built from the sources alone, and run far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.packages import PACKAGES
from tests.support.site import ROOT

pytestmark = pytest.mark.slow

UV = (sys.executable, "-m", "uv")
NOT_SOURCES = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "data", "dist")


def run(*command, cwd):
    # Inside a git hook these would point git at the real repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def built_wheel(sources):
    run(*UV, "build", "--python", sys.executable, "--out-dir", sources.parent, cwd=sources)
    (wheel,) = sources.parent.glob("*.whl")
    return wheel


def git_url(sources):
    if shutil.which("git") is None:
        pytest.skip("needs git")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Sources"]):
        run(*git, *arguments, cwd=sources)
    return f"git+{sources.as_uri()}"


@pytest.fixture
def sources(tmp_path):
    copy = shutil.copytree(ROOT, tmp_path / "sources", ignore=NOT_SOURCES)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


def test_installing_from_git_gives_the_very_files_of_the_wheel(sources, tmp_path):
    target = tmp_path / "installed"
    run(
        *UV,
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        target,
        git_url(sources),
        cwd=tmp_path,
    )

    with zipfile.ZipFile(built_wheel(sources)) as wheel:
        packed = {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/RECORD")}
    assert "fleetvoyage/locale/ja/LC_MESSAGES/django.mo" in packed
    assert {name.partition("/")[0] for name in packed if ".dist-info/" not in name} == set(PACKAGES)
    assert [name for name, content in packed.items() if (target / name).read_bytes() != content] == []


def test_an_installed_copy_serves_the_demo_in_japanese_with_its_stylesheet(sources, new_site, tmp_path):
    venv = tmp_path / "venv"
    run(*UV, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    run(*UV, "pip", "install", "--python", venv, "-c", ROOT / "requirements.txt", built_wheel(sources), cwd=tmp_path)
    shutil.rmtree(sources)
    # Loaded only with REDIS_URL, and the development tools would hide a dependency that it lacks.
    run(venv / "bin" / "python", "-c", "import kombu.transport.redis, psycopg_pool", cwd=tmp_path)

    site = new_site(command=[venv / "bin" / "fleet-voyage"], LANG="ja_JP.UTF-8")
    (site.folder / "market.py").write_text("raise SystemExit('imported from the working folder')")
    site.serve(demo=True)

    assert "データフォルダー" in site.output
    page = site.get("/accounts/login/").text
    assert '<html lang="ja"' in page
    assert "ログイン" in page
    assets = re.findall(r'(?:href|src)="(/static/[^"]+\.(?:css|js))', page)
    assert all(site.get(asset).text for asset in assets)
    assert "最初の航海まで" in site.get("/guides/player-guide/").text
    assert "/static/site.css" in assets
    assert site.get("/static/site.css").text == (ROOT / "static" / "site.css").read_text(encoding="utf-8")
