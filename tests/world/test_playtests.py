"""Trial runs and playtests."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from campaign.models import Event
from rules.voyage.flow import Ending
from rules.world.atlas import EntryKind
from rules.world.expeditions import Choice, Step, Way
from rules.world.marks import MarkRules
from tests.api.client import Api
from tests.pages.reading import open_page
from tests.world.setting_out import install, prepared
from world import playtests
from world.atlas import make_entry
from world.expedition_drafts import Manuscript, save_expedition_step
from world.expeditions import open_expedition
from world.models import HeldMark, InstalledPack, Playtest
from world.packs import open_pack
from world.tasks import run_playtest

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def sent(monkeypatch):
    """The messages that are sent to the worker."""
    monkeypatch.setattr(playtests, "RUNS", 60)
    with mock.patch.object(playtests, "current_app") as celery:
        yield celery.send_task


@pytest.fixture
def reef(world, master, player):
    player.found()
    install(master)
    open_expedition(master.call, prepared(world))
    open_pack(master.call, InstalledPack.objects.get())
    return prepared(world)


def trial(master, reef, fleet, *answers):
    return playtests.trial_of(Manuscript(master.viewer, reef), fleet, answers=answers)


def finish():
    while (playtest := Playtest.objects.get()).is_running:
        run_playtest(playtest.pk, playtest.done)


def test_a_trial_follows_the_answers_and_changes_nothing(master, player, reef, refused):
    before = Event.objects.count(), player.fleet.assets
    options = {(each.label, each.target, each.success): each for each in trial(master, reef, player.fleet).options}
    won, lost = options["門を調べる", 10, True], options["門を調べる", 10, False]
    assert 0 < won.percent < 100
    assert options["碑文を読む", None, None].answer is None

    assert trial(master, reef, player.fleet, lost.answer).dead > 0
    ended = trial(master, reef, player.fleet, won.answer, 0)
    assert (ended.passages[-1].step, ended.ending, ended.assets, ended.dsp) == ("home", Ending.COMPLETED, 20, 2)
    assert trial(master, reef, player.fleet, won.answer, 1, 1).passages[-2].step == "fork"
    with refused("no_such_answer"):
        trial(master, reef, player.fleet, lost.answer, 0)
    assert (Event.objects.count(), player.fleet.assets) == before


def test_a_trial_stops_at_what_is_not_written_and_a_playtest_is_refused(master, player, reef, refused):
    save_expedition_step(master.call, reef, "shore", Step(choices=(Choice("On", Way("nowhere")),)))
    page = open_page(master.client, f"/expeditions/{reef.pk}/trial/?fleet={player.fleet.pk}&answers=.0")
    assert "What follows is not written yet" in page.html
    with refused("has_problems"):
        playtests.begin_playtest(Manuscript(master.viewer, reef), player.fleet)


def test_a_fleet_is_tried_in_its_last_formation(master, player, reef):
    def units():
        return len(playtests.setting_for(Manuscript(master.viewer, reef), player.fleet, None).fleet.slots)

    assert units() == 1
    assert player.sail().formation.slots.count() == units() > 1


def test_a_playtest_goes_on_in_slices_and_a_repeated_message_counts_once(master, player, reef, sent, monkeypatch):
    api, path = Api(master), f"expeditions/{reef.pk}/playtest"
    api.post(path, fleet_id=player.fleet.pk)
    playtest_id = Playtest.objects.get().pk
    with monkeypatch.context() as patched:
        patched.setattr(playtests, "SLICE_SECONDS", 0)
        for _twice in range(2):
            run_playtest(playtest_id, 0)
    assert (api.get(path)["playtest"]["done"], sent.call_args_list) == (
        1,
        [mock.call(run_playtest.name, [playtest_id, 1])],
    )

    finish()
    report = api.get(path)["playtest"]
    assert [sum(bar["runs"] for bar in report[chart]) for chart in ("endings", "deaths", "profit")] == [60] * 3
    assert {"home", "thanked"} <= {bar["label"] for bar in report["endings"]}


def test_a_playtest_whose_message_was_lost_is_sent_again_when_it_is_read(master, player, reef, sent):
    page = open_page(master.client, f"/expeditions/{reef.pk}/playtest/").form("Run the playtest").send()
    assert ("0 of 60 runs played" in page.html, sent.call_count) == (True, 0)
    Playtest.objects.update(progressed_at=timezone.now() - timedelta(minutes=1))
    open_page(master.client, page.path)
    assert sent.call_count == 1

    finish()
    save_expedition_step(master.call, reef, "fork", Step(go="thanked"))
    assert "has changed since this playtest" in open_page(master.client, page.path).html


def test_a_playtest_uses_no_foe_and_no_mark_that_the_master_may_not_see(master, master2, player, reef, refused):
    open_expedition(master2.call, reef)
    with refused("not_your_entry"):
        playtests.begin_playtest(Manuscript(master2.viewer, reef), player.fleet)

    open_pack(master2.call, InstalledPack.objects.get())
    luck = make_entry(master.viewer, EntryKind.MARK, "Luck", MarkRules(secret=True))
    HeldMark.objects.create(campaign_id=luck.campaign_id, entry=luck, fleet=player.fleet, value=2)
    keeper, other = (
        playtests.setting_for(Manuscript(each.viewer, reef), player.fleet, None) for each in (master, master2)
    )
    assert (list(keeper.fleet.marks), list(other.fleet.marks)) == (["Luck"], [])
