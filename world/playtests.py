"""Trying an expedition with one of the campaign's fleets. Nothing here takes the lock or changes the game."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import cached_property, partial
from statistics import fmean
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField

from campaign.models import Member
from campaign.writing import Caller
from fleet.formations import owned_by
from fleet.models import Fleet, SavedFormation
from fleet.moves import fleets
from fleet.saved_formations import own_formations
from rules import Refusal
from rules.stored import restore
from rules.voyage.flow import Ending
from rules.voyage.formation import Placement, SavedSlot, as_slots, recall
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase
from rules.world.atlas import SHAPE_OF, EntryKind
from rules.world.expeditions import Expedition
from rules.world.marks import MarkRules
from rules.world.packs import Pack, PackEntry
from rules.world.simulation import SimulatedFleet
from rules.world.trials import MOST_ANSWERS, Bar, Result, Setting, Trial, ending_bars, play_once, spread_bars, try_out
from web.api.fields import Count, Input, Output, RowId, TermField
from web.api.operations import act, preview, read
from world.effects import Effects
from world.expedition_drafts import Manuscript, require_no_problem
from world.marks import marks_of
from world.models import Playtest, PreparedExpedition

logger = logging.getLogger(__name__)

RUNS = 1000
# After this long, a playtest stores what it has and goes to the back of the queue, so that no die waits for it.
SLICE_SECONDS = 0.3
RESEND_AFTER = timedelta(seconds=10)
# A trial stops by itself at whatever else is wrong.
_STOP_A_TRIAL = ("unknown_entry", "endless_loop")


def testable_fleets(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).exclude(flagship=None).exclude(phase=Phase.ENDED)


def _lineup(fleet: Fleet, saved: SavedFormation | None) -> list[SavedSlot]:
    if saved and saved.fleet_id != fleet.pk:
        raise Refusal("other_fleets_formation", _("That formation is another fleet's."))
    if saved:
        return saved.lineup
    last = fleet.formations.order_by("pk").last()
    rows = last.slots.select_related("item") if last else ()
    return [SavedSlot(row.item_id, row.parent_item_id, row.item.name) for row in rows]


def setting_for(manuscript: Manuscript, fleet: Fleet, saved: SavedFormation | None) -> Setting:
    """Return the expedition and the fleet with only what the Master may see: no other mark, and no true form."""
    pack, closed = manuscript.reached
    if closed:
        message = _("Something here names “%(name)s”, which you do not keep. Open its pack, or have it shared.")
        raise Refusal("not_your_entry", message, name=closed[0])
    held = {item.pk: item.spec for item in fleet.items.all()}
    working = owned_by(fleet)
    slots = as_slots(recall(_lineup(fleet, saved), working)[0], working, fleet.flagship_id)
    if not any(slot.is_unit for slot in slots):
        slots = as_slots([Placement(fleet.flagship_id or 0)], held, fleet.flagship_id)
    at_sea = {slot.item_id for slot in slots}
    marks = marks_of(manuscript.master, fleet)
    simulated = SimulatedFleet(
        dict(fleet.base_values),
        slots,
        fleet.assets,
        fleet.people,
        fleet.fuel,
        hold=[(spec, None) for item_id, spec in held.items() if item_id not in at_sea],
        marks={mark.entry.name: mark.standing for mark in marks},
    )
    # A mark that the expedition does not name may still add to a check.
    bonuses = [
        PackEntry(EntryKind.MARK, mark.entry.name, mark.entry.details)
        for mark in marks
        if isinstance(mark.entry.details, MarkRules)
    ]
    pack = Pack("", "", entries=(*bonuses, *pack.entries))
    return Setting(pack, manuscript.expedition, simulated, manuscript.master.campaign.house_rules)


def trial_of(
    manuscript: Manuscript,
    fleet: Fleet,
    saved: SavedFormation | None = None,
    answers: Sequence[int] = (),
    seed: int = 0,
) -> Trial:
    require_no_problem([each for each in manuscript.problems if each.code in _STOP_A_TRIAL])
    return try_out(setting_for(manuscript, fleet, saved), answers, seed)


def _stored(setting: Setting) -> dict[str, Any]:
    entries = [[each.kind, each.name, each.details and asdict(each.details)] for each in setting.pack.entries]
    return {"entries": entries, **{name: asdict(getattr(setting, name)) for name in ("expedition", "fleet", "house")}}


def _restored(stored: Mapping[str, Any]) -> Setting:
    entries = [
        PackEntry(EntryKind(kind), name, details and restore(SHAPE_OF[kind], details))
        for kind, name, details in stored["entries"]
    ]
    return Setting(
        Pack("", "", entries=tuple(entries)),
        restore(Expedition, stored["expedition"]),
        restore(SimulatedFleet, stored["fleet"]),
        restore(HouseRules, stored["house"]),
    )


def begin_playtest(manuscript: Manuscript, fleet: Fleet, saved: SavedFormation | None = None) -> Playtest:
    """Start a playtest in place of the Master's last one of this expedition."""
    require_no_problem(manuscript.problems)
    stored, master = _stored(setting_for(manuscript, fleet, saved)), manuscript.master
    with transaction.atomic():
        # The new one gets an id of its own, so that a worker which is busy with the old one cannot write to it.
        Playtest.objects.filter(expedition=manuscript.row, master=master).delete()
        playtest, _is_new = Playtest.objects.get_or_create(
            campaign_id=master.campaign_id,
            expedition=manuscript.row,
            master=master,
            defaults={"fleet": fleet, "stored_setting": stored, "runs": RUNS, "progressed_at": timezone.now()},
        )
        transaction.on_commit(partial(_send, playtest))
    return playtest


def _send(playtest: Playtest) -> None:
    try:
        current_app.send_task("world.tasks.run_playtest", [playtest.pk, playtest.done])
    except Exception as error:
        logger.warning("Playtest %s was not sent, and waits until it is next read: %s", playtest.pk, error)


def play_slice(playtest_id: int, done: int) -> None:
    """Play the runs that follow the first `done`. If the message comes twice, only one of the two counts."""
    unchanged = Playtest.objects.filter(pk=playtest_id, done=done, has_failed=False)
    playtest = unchanged.first()
    if playtest is None or not playtest.is_running:
        return
    results = playtest.stored_results
    try:
        setting, until = _restored(playtest.stored_setting), time.monotonic() + SLICE_SECONDS
        for number in range(done, playtest.runs):
            results.append(asdict(play_once(setting, f"{playtest_id}:{number}")))
            if time.monotonic() >= until:
                break
    except Exception:
        logger.exception("Playtest %s failed", playtest_id)
        unchanged.update(has_failed=True)
        return
    playtest.done = len(results)
    if (
        unchanged.update(done=playtest.done, stored_results=results, progressed_at=timezone.now())
        and playtest.is_running
    ):
        _send(playtest)


@dataclass(frozen=True)
class Report:
    """What a playtest has found so far."""

    playtest: Playtest

    @cached_property
    def _results(self) -> list[Result]:
        return [restore(Result, each) for each in self.playtest.stored_results]

    @property
    def endings(self) -> list[Bar]:
        return ending_bars(self._results)

    @property
    def deaths(self) -> list[Bar]:
        return spread_bars([each.dead for each in self._results], bad_sign=1)

    @property
    def profit(self) -> list[Bar]:
        return spread_bars([each.assets for each in self._results], bad_sign=-1)

    @cached_property
    def means(self) -> dict[str, float]:
        return {
            name: fmean([getattr(each, name) for each in self._results] or [0]) for name in ("assets", "dsp", "dead")
        }

    def is_of(self, expedition: Expedition) -> bool:
        return restore(Expedition, self.playtest.stored_setting["expedition"]) == expedition


def latest_report(manuscript: Manuscript) -> Report | None:
    """Return the report of the Master's playtest. If that has stalled, its message was lost, and is sent again."""
    own = Playtest.objects.filter(expedition=manuscript.row, master=manuscript.master)
    playtest = own.select_related("fleet").first()
    if playtest and playtest.is_running and playtest.progressed_at < timezone.now() - RESEND_AFTER:
        _send(playtest)
    return Report(playtest) if playtest else None


class TestedFleetSerializer(Input):
    fleet_id = RowId(testable_fleets, source="fleet")
    saved_formation_id = RowId(
        own_formations,
        source="saved",
        required=False,
        allow_null=True,
        help_text="One of your own. Left out, it is the fleet's last formation, or else its flagship.",
    )


class TrialAnswersSerializer(TestedFleetSerializer):
    answers = ListField(child=Count(), required=False, max_length=MOST_ANSWERS, help_text="The options taken so far.")
    seed = Count(help_text="The same seed gives the same damage, table rows and draws.")


class TrialOptionSerializer(Output):
    answer = IntegerField(allow_null=True, help_text="Add it to `answers` to go this way. Null if the fleet cannot.")
    label = CharField()  # type: ignore[assignment]
    notes = ListField(child=CharField(), help_text="Its cost, and the requirements that the fleet does not meet.")
    value = IntegerField(allow_null=True)
    target = IntegerField(allow_null=True)
    success = BooleanField(allow_null=True, help_text="Which outcome of a check it is.")
    percent = IntegerField(allow_null=True, help_text="The chance of that outcome.")


class TrialPassageSerializer(Output):
    step = CharField()
    taken = TrialOptionSerializer(allow_null=True)
    text = CharField()
    effects = Effects()


class TrialSerializer(Output):
    passages = TrialPassageSerializer(many=True)
    options = TrialOptionSerializer(many=True, help_text="Empty once it is over.")
    ending = TermField(Ending, allow_null=True, help_text="Null while it goes on, and at what is not written yet.")
    assets = IntegerField(help_text="The change so far.")
    dsp = IntegerField()
    dead = IntegerField()


@preview("expeditions/{expedition_id}/trial", TrialAnswersSerializer, TrialSerializer, example={"fleet_id": 1})
def try_expedition(viewer: Member, expedition: PreparedExpedition, **fields: Any) -> Trial:
    """Step through an expedition's draft, changing nothing

    For a Master who has opened it. You say how each check and battle goes.
    """
    return trial_of(Manuscript(viewer, expedition), **fields)


class PlaytestBarSerializer(Output):
    label = CharField()  # type: ignore[assignment]
    runs = IntegerField()
    percent = IntegerField()


class PlaytestSerializer(Output):
    """Its figures are of the runs that are done."""

    fleet_id = IntegerField(source="playtest.fleet_id")
    runs = IntegerField(source="playtest.runs")
    done = IntegerField(source="playtest.done")
    failed = BooleanField(source="playtest.has_failed")
    endings = PlaytestBarSerializer(many=True)
    deaths = PlaytestBarSerializer(many=True)
    profit = PlaytestBarSerializer(many=True, help_text="The change in assets, with nothing sold or repaired.")
    mean_assets = FloatField(source="means.assets")
    mean_dsp = FloatField(source="means.dsp")
    mean_dead = FloatField(source="means.dead")


class LatestPlaytestSerializer(Output):
    playtest = PlaytestSerializer(allow_null=True)


@act("expeditions/{expedition_id}/playtest", TestedFleetSerializer, returns=PlaytestSerializer, example={"fleet_id": 1})
def start_playtest(caller: Caller, expedition: PreparedExpedition, **fields: Any) -> Report:
    """Simulate an expedition's draft 1,000 times

    For a Master who has opened it. It runs in the background, in place of your last one, and makes no event.
    """
    return Report(begin_playtest(Manuscript(caller.member, expedition), **fields))


@read("expeditions/{expedition_id}/playtest", LatestPlaytestSerializer)
def get_playtest(viewer: Member, expedition: PreparedExpedition) -> dict[str, Report | None]:
    """Your latest playtest of an expedition, as far as it has got"""
    return {"playtest": latest_report(Manuscript(viewer, expedition))}
