from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from campaign.models import Member
from forum.kinds import ThreadKind
from forum.models import Thread
from rules.stored import restore
from rules.voyage.checks import Formula
from rules.voyage.flow import Ending
from rules.voyage.places import place_label, time_label
from rules.voyage.terms import ActionKind, MainAction
from rules.wording import gains, listed


def _opened(data: EventData) -> str:
    sentence = _("%(fleet)s opened voyage %(number)s: %(main_action)s.")
    return sentence % {**data, "main_action": MainAction(data["main_action"]).label}


def _staged(data: EventData) -> str:
    place = data["place_name"] or place_label(data["place"])
    return _("The stage: %(place)s, %(time)s.") % {"place": place, "time": time_label(data["time"])}


def _offered(data: EventData) -> str:
    targets = listed(str(tier["target"]) for tier in data["tiers"])
    check = restore(Formula, data["formula"]).label
    return _("%(check)s offered, with targets %(targets)s.") % {"check": check, "targets": targets}


def _reclassified(data: EventData) -> str:
    kinds = {key: ActionKind(data[key]).short for key in ("was", "now")}
    return _("【%(action)s】 now counts as “%(now)s”, not “%(was)s”.") % {**data, **kinds}


def _bracketed(data: EventData) -> str:
    return "".join(f"【{part}】" for part in data["parts"])


def _split(data: EventData) -> str:
    return _("【%(action)s】 was split into %(parts)s.") % {**data, "parts": _bracketed(data)}


def _merged(data: EventData) -> str:
    return _("%(parts)s now count as one action.") % {"parts": _bracketed(data)}


def _checked(data: EventData) -> str:
    sentence = _("Target %(target)s: success.") if data["success"] else _("Target %(target)s: failure.")
    return sentence % data


def _value_overruled(data: EventData) -> str:
    sentence = _("%(check)s: the Master overruled the submitted value, from %(before)s to %(after)s.")
    return sentence % {**data, "check": restore(Formula, data["formula"]).label}


def _crew_overruled(data: EventData) -> str:
    return _("The Master overruled the crew of %(name)s, from %(before)s to %(after)s.") % dict(data["units"][0])


def _looted(data: EventData) -> str:
    return _("Gained: %(gains)s.") % {"gains": gains(data)}


def _promised(data: EventData) -> str:
    return _("Promised for the result: %(gains)s.") % {"gains": gains(data)}


def _result(data: EventData) -> str:
    return _("The result: %(gains)s.") % {"gains": gains(data) or _("nothing")}


def _conditions(data: EventData) -> str:
    combat = _("The fleet is in combat.") if data["in_combat"] else _("The fleet is not in combat.")
    retreat = _("A retreat needs a ruling.") if data["retreat_contested"] else _("The fleet may retreat freely.")
    return f"{combat} {retreat}"


def _ended(data: EventData) -> str:
    return {
        Ending.RETREAT: _("The fleet retreated, and makes for the market."),
        Ending.CONCLUDED: _("The Master concluded the voyage. The fleet makes for the market."),
        Ending.WIPED_OUT: _("No one of the formation is left. The fleet retreats by force, and gets no result."),
    }[Ending(data["ending"])]


OPENED = EventKind("voyage.opened", _opened, "cards/opened.html", undo=Undo.STANDS)
CHART_USED = EventKind("voyage.chart_used", gettext_noop("The chart %(chart)s was used."), undo=Undo.REVERSED)
STAGE_CHOSEN = EventKind("voyage.stage_chosen", gettext_noop("The stage is decided anew."), undo=Undo.STANDS)
STAGED = EventKind("voyage.staged", _staged, "cards/stage.html", undo=Undo.REVERSED)
STAGE_VOIDED = EventKind("voyage.stage_voided", gettext_noop("The stage was voided."), undo=Undo.STANDS)
CANCELLED = EventKind("voyage.cancelled", gettext_noop("The voyage was cancelled."), undo=Undo.STANDS)
SET_SAIL = EventKind(
    "voyage.set_sail",
    gettext_noop("%(fleet)s set sail with %(headcount)s people."),
    "cards/sail.html",
    undo=Undo.STANDS,
)
ENTRY = EventKind("voyage.entry", gettext_noop("%(fleet)s wrote in the logbook."), "cards/entry.html", undo=Undo.STANDS)
WITHDRAWN = EventKind("voyage.action_withdrawn", gettext_noop("Withdrew 【%(action)s】."), undo=Undo.STANDS)
RECLASSIFIED = EventKind("voyage.action_reclassified", _reclassified, undo=Undo.REVERSED)
SPLIT = EventKind("voyage.action_split", _split, undo=Undo.REVERSED)
MERGED = EventKind("voyage.actions_merged", _merged, undo=Undo.REVERSED)
NARRATED = EventKind(
    "voyage.narrated", gettext_noop("The Master told what happens."), "cards/narration.html", undo=Undo.REVERSED
)
REFUSED = EventKind(
    "voyage.action_refused", gettext_noop("The Master refused an action."), "cards/refusal.html", undo=Undo.REVERSED
)
OFFERED = EventKind("voyage.offered", _offered, "cards/offer.html", undo=Undo.REVERSED)
OUTCOMES_WRITTEN = EventKind(
    "voyage.outcomes_written",
    gettext_noop("Outcomes were written for an offer."),
    "cards/outcomes.html",
    undo=Undo.REVERSED,
)
CONDITIONS_SET = EventKind("voyage.conditions_set", _conditions, undo=Undo.REVERSED)
PICKED = EventKind(
    "voyage.picked",
    gettext_noop("Picked target %(target)s, submitting %(submitted)s."),
    "cards/pick.html",
    undo=Undo.REVERSED,
)
LEFT_OUT = EventKind(
    "voyage.left_out", gettext_noop("Chose what to leave out of a check. The value is %(value)s."), undo=Undo.NOT_NEEDED
)
DECLINED = EventKind("voyage.declined", gettext_noop("Declined the offer."), undo=Undo.REVERSED)
CHECKED = EventKind("voyage.checked", _checked, "cards/check.html", undo=Undo.REVERSED)
LOOTED = EventKind("voyage.looted", _looted, undo=Undo.REVERSED)
PROMISED = EventKind("voyage.promised", _promised, undo=Undo.REVERSED)
DAMAGED = EventKind(
    "voyage.damaged", gettext_noop("The fleet takes %(amount)s damage."), "cards/damage.html", undo=Undo.REVERSED
)
CASUALTIES = EventKind(
    "voyage.casualties", gettext_noop("Casualty report: %(dead)s dead."), "cards/casualties.html", undo=Undo.REVERSED
)
DAMAGE_RULED = EventKind(
    "voyage.damage_ruled",
    gettext_noop("The Master ruled on the damage."),
    "cards/damage_ruling.html",
    undo=Undo.REVERSED,
)
VALUE_OVERRULED = EventKind("voyage.value_overruled", _value_overruled, undo=Undo.REVERSED)
CREW_OVERRULED = EventKind("voyage.crew_overruled", _crew_overruled, "cards/crew_overruled.html", undo=Undo.REVERSED)
RETREAT_DECLARED = EventKind("voyage.retreat_declared", gettext_noop("The retreat was sounded."), undo=Undo.STANDS)
RETREAT_TAKEN_BACK = EventKind(
    "voyage.retreat_taken_back", gettext_noop("The retreat was taken back, and play goes on."), undo=Undo.STANDS
)
CONCLUDED = EventKind("voyage.concluded", gettext_noop("The Master brings the voyage to its end."), undo=Undo.REVERSED)
PLAY_ENDED = EventKind("voyage.play_ended", _ended, undo=Undo.REVERSED)
REPORTED = EventKind(
    "voyage.reported", gettext_noop("%(fleet)s sent its report."), "cards/report.html", undo=Undo.REVERSED
)
RESULT_GIVEN = EventKind("voyage.result_given", _result, undo=Undo.REVERSED)
CLOSED = EventKind("voyage.closed", gettext_noop("The voyage is closed."), "cards/closed.html", undo=Undo.REVERSED)
REOPENED = EventKind(
    "voyage.reopened", gettext_noop("The voyage is open again, with new dice."), "cards/opened.html", undo=Undo.STANDS
)
SCENE_PROPOSED = EventKind(
    "scene.proposed", gettext_noop("%(fleet)s proposed a scene to %(opponent)s."), "cards/scene.html", undo=Undo.STANDS
)
SCENE_DROPPED = EventKind("scene.dropped", gettext_noop("%(fleet)s called the scene off."), undo=Undo.STANDS)
SCENE_ACCEPTED = EventKind(
    "scene.accepted", gettext_noop("%(fleet)s agreed to the terms."), "cards/scene.html", undo=Undo.STANDS
)
SEALED = EventKind("scene.sealed", gettext_noop("%(fleet)s handed in a sealed entry."), undo=Undo.STANDS)
RESEALED = EventKind("scene.resealed", gettext_noop("%(fleet)s rewrote its sealed entry."), undo=Undo.STANDS)
ROUND_OPENED = EventKind("scene.round_opened", gettext_noop("Round %(round)s: the seals are broken."), undo=Undo.STANDS)
WAGER_WON = EventKind("scene.wager_won", gettext_noop("%(winner)s wins the wager: assets %(pot)s."), undo=Undo.REVERSED)
WAGER_RETURNED = EventKind("scene.wager_returned", gettext_noop("Each fleet gets its wager back."), undo=Undo.REVERSED)

HANDED_OVER = EventKind(
    "voyage.handed_over", gettext_noop("%(master)s is now this voyage's Master."), undo=Undo.NOT_NEEDED
)
LEFT_TO_ALL = EventKind(
    "voyage.left_to_all", gettext_noop("Any Master may now rule on this voyage."), undo=Undo.NOT_NEEDED
)
NOTED = EventKind(
    "voyage.noted", gettext_noop("Your private notes on a voyage of %(fleet)s were saved."), undo=Undo.NOT_NEEDED
)
ALL_HANDED_OVER = EventKind(
    "member.work_handed_over",
    gettext_noop("%(master)s took over the voyages and guests of %(former)s."),
    undo=Undo.NOT_NEEDED,
)

ACTION = WaitKind("action", gettext_noop("An action to rule on"), "rule_on_action")
CONTESTED_RETREAT = WaitKind("contested_retreat", gettext_noop("A contested retreat"), "rule_on_action")
PLACE = WaitKind("place", gettext_noop("A place to name"), "voyage")
DAMAGE_QUESTION = WaitKind("damage_question", gettext_noop("A question about damage"), "voyage")
RESULT = WaitKind("result", gettext_noop("A report awaiting its result"), "voyage")
STAGE = WaitKind("stage", gettext_noop("A stage to roll or choose"), "voyage")
FORMATION = WaitKind("formation", gettext_noop("A formation to submit"), "voyage")
NEXT_ENTRY = WaitKind("entry", gettext_noop("The next logbook entry"), "voyage")
PICK = WaitKind("pick", gettext_noop("A target to pick"), "voyage")
CASUALTY_REPORT = WaitKind("casualties", gettext_noop("A casualty report to file"), "voyage")
REPORT = WaitKind("report", gettext_noop("The market, and the report"), "voyage")
REPAIR = WaitKind("repair", gettext_noop("Units to repair or scrap"), "voyage")
CHALLENGE = WaitKind("challenge", gettext_noop("A scene to agree to"), "scene")
WAGER = WaitKind("wager", gettext_noop("A wager to award"), "scene")


def _voyage_url(thread: Thread) -> str:
    return thread.voyages.earliest("pk").get_absolute_url()


def _voyage_parties(thread: Thread) -> list[Member]:
    return [voyage.fleet.player for voyage in thread.voyages.select_related("fleet__player")]


VOYAGE_THREAD = ThreadKind("voyage", _voyage_url, _voyage_parties, gettext_noop("Voyage"))
