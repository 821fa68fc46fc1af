"""axe-core finds nothing serious on any page of the demo: in light, in dark, or with text at twice the size."""

import hashlib
import shutil
import subprocess
import tarfile

import pytest
from django.urls import reverse

from campaign.models import Campaign, User
from fleet.models import Fleet
from forum.models import Post
from logbook.models import Action, ActionState
from tables.models import Table
from tests.browser.pages import DESKTOP, PHONE
from tests.cast import signed_in
from tests.pages.routes import addresses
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
# Only these depend on the layout.
ENLARGED = {"runOnly": ["scrollable-region-focusable", "meta-viewport"]}
ENLARGE = """() => {
  const root = document.documentElement;
  root.style.fontSize = "200%";
  const beyond = (each) => each.getBoundingClientRect().right > root.clientWidth + 1;
  if (root.scrollWidth <= root.clientWidth) return [];
  const parts = [...document.querySelectorAll("body *")].filter((each) => !each.closest("svg, .scroll"));
  const widest = parts.findLast(beyond);
  return [`wider than the screen: ${widest?.outerHTML.slice(0, 120)}`];
}"""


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


def other_pages(main):
    """Every other page that the URLconf has, for the first of these people who may open it."""
    seen = {path for _username, _width, paths in main for path in paths}
    fleet = Fleet.objects.filter(player__user__username="player3").latest("pk")
    paths = [path for path, _names_a_row in addresses(Campaign.objects.get(), fleet) if not path.startswith("/api/v1")]
    for username in ("player3", "player1", "master"):
        client, found = signed_in(User.objects.get(username=username)), []
        for path in (each for each in paths if each not in seen):
            answer = client.get(path)
            if answer.status_code == 200 and b'<main id="main"' in answer.getvalue():
                found.append(path)
        seen |= set(found)
        yield username, PHONE, found


def faults_on(page, path, axe):
    assert page.goto(path).status == 200, path
    page.evaluate(axe)
    page.evaluate(UNFOLD)
    faults = []
    for scheme, options in (("dark", IN_THE_DARK), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        faults += [f"{path} ({scheme}) {fault}" for fault in page.evaluate(SCAN, options)]
    return faults + [f"{path} (200%) {fault}" for fault in page.evaluate(ENLARGE) + page.evaluate(SCAN, ENLARGED)]


def test_no_page_has_a_serious_fault(live_server, axe, visit):
    played_demo()
    main = main_pages()
    visits, faults = [*main, *other_pages(main)], []

    for username, width, paths in visits:
        page = visit(live_server, username, width=width)
        faults += [fault for path in paths for fault in faults_on(page, path, axe)]

    assert not faults, "\n".join(faults)
    assert sum(len(paths) for _username, _width, paths in visits) > 100
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split()[0] for fault in page.evaluate(SCAN, {"runOnly": ["button-name"]})] == ["button-name"]
