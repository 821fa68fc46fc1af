"""axe-core finds nothing serious on the main pages of the demo, in light or in dark."""

import hashlib
import shutil
import subprocess
import tarfile

import pytest
from django.urls import reverse

from campaign.models import Campaign
from fleet.models import Fleet
from forum.models import Post
from logbook.models import Action, ActionState
from tables.models import Table
from tests.browser.pages import DESKTOP, PHONE
from tests.support.snapshots import played_demo

AXE_VERSION = "4.14.1"
AXE_SHA256 = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
UNFOLD = "for (const fold of document.querySelectorAll('main details')) fold.open = true"
SCAN = """async (options) => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...options });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Only these depend on the colours.
IN_THE_DARK = {"runOnly": ["color-contrast", "link-in-text-block"]}


@pytest.fixture
def axe(tmp_path):
    """Its source, from its makers' package. npm keeps the download, so only the first run needs the registry."""
    npm = shutil.which("npm") or pytest.skip("needs npm on PATH, to fetch axe-core")
    command = [npm, "pack", "--prefer-offline", "--fetch-retries=0", "--loglevel=error", f"axe-core@{AXE_VERSION}"]
    fetched = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    if fetched.returncode:
        pytest.skip(f"npm could not fetch axe-core: {fetched.stderr}")
    (package,) = tmp_path.glob("*.tgz")
    assert hashlib.sha256(package.read_bytes()).hexdigest() == AXE_SHA256
    with tarfile.open(package) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def main_pages():
    """Who looks, how wide their screen is, and the paths."""
    campaign = Campaign.objects.get()
    fleet = Fleet.objects.filter(player__user__username="player1").latest("pk")
    edited = Post.objects.filter(author=fleet.player, revision__gt=1).first()
    action = Action.objects.filter(state=ActionState.WAITING, voyage__fleet=fleet).first()
    table = Table.objects.filter(places__character__player=fleet.player).last()
    players = [
        reverse("inbox"),
        *(reverse(name, args=[campaign.pk]) for name in ("campaign", "board", "new_thread", "bazaar")),
        reverse("search", args=[campaign.pk], query={"q": "島"}),
        *(row.get_absolute_url() for row in (edited.thread, fleet, fleet.voyages.latest("pk"), table)),
        *(reverse(name, args=[edited.pk]) for name in ("edit_post", "post_history")),
        reverse("replay", args=[fleet.voyages.earliest("pk").pk]),
    ]
    masters = [reverse("desk"), reverse("rule_on_action", args=[action.pk]), reverse("members", args=[campaign.pk])]
    return [(None, PHONE, [reverse("login")]), ("player1", PHONE, players), ("master", DESKTOP, masters)]


def test_the_main_pages_have_no_serious_fault(live_server, axe, visit):
    played_demo()
    faults = []

    for username, width, paths in main_pages():
        page = visit(live_server, username, width=width)
        for path in paths:
            assert page.goto(path).status == 200, path
            page.evaluate(axe)
            page.evaluate(UNFOLD)
            for scheme, options in (("light", {}), ("dark", IN_THE_DARK)):
                page.emulate_media(color_scheme=scheme)
                faults += [f"{path} ({scheme}) {fault}" for fault in page.evaluate(SCAN, options)]

    assert not faults, "\n".join(faults)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split()[0] for fault in page.evaluate(SCAN, {"runOnly": ["button-name"]})] == ["button-name"]
