"""Effects on marks and on the gauges of projects, and marks that lapse as voyages close."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn, private_audience
from fleet.models import Fleet
from fleet.moves import may_rule_as_master
from fleet.voids import Obstacle, Stop, Voiding, live_since
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion, apply_effects
from logbook.models import Voyage
from logbook.progress import AT_CLOSE
from logbook.state import log_voyage
from rules.world.atlas import EntryKind
from rules.world.effects import Effect, EffectKind
from rules.world.marks import MarkRules, MarkStep
from rules.world.projects import Project
from world.atlas import appear, keepers_of, make_entry
from world.marks import change_mark, held_mark, of_fleet, undo_mark_changes
from world.models import AtlasEntry, HeldMark


def _describe_mark(data: EventData) -> str:
    words = {**data, "amount": f"{data['amount']:+}"}
    if not data["value"]:
        return _("“%(entry_name)s” is gone.") % words
    if data["voyages_left"]:
        return _("“%(entry_name)s” %(amount)s, now %(value)s. Voyages until it lapses: %(voyages_left)s.") % words
    return _("“%(entry_name)s” %(amount)s, now %(value)s.") % words


def _undo(_voiding: Voiding, event: Event) -> None:
    undo_mark_changes(event)


def _undo_progress(_voiding: Voiding, event: Event) -> None:
    """Take the work off the gauge, unless another fleet has since completed the project with it."""
    is_shared = HeldMark.objects.filter(changes__event=event, fleet=None).exists()
    if is_shared and (completed := live_since(event, COMPLETED, entry_id=event.data["entry_id"]).first()):
        raise Stop(Obstacle.BUILT_ON, completed.data["fleet_id"], completed.data["fleet"], event.data["entry_name"])
    undo_mark_changes(event)


def _completion(_voiding: Voiding, event: Event) -> Iterable[Event]:
    return live_since(event, COMPLETED, entry_id=event.data["entry_id"], fleet_id=event.data["fleet_id"])


MARKED = EventKind("effect.mark_changed", _describe_mark, undo=Reversal(_undo))
LAPSED = EventKind("effect.mark_lapsed", gettext_noop("“%(entry_name)s” has lapsed."), undo=Reversal())
PROGRESSED = EventKind(
    "effect.project_advanced",
    gettext_noop("“%(entry_name)s” has come to %(value)s of %(goal)s."),
    undo=Reversal(_undo_progress, _completion),
)
COMPLETED = EventKind(
    "effect.project_completed",
    gettext_noop("“%(entry_name)s” is complete."),
    undo=Reversal(),
    is_news=True,
    is_story=True,
)


def _readers_of(turn: Turn, entry: AtlasEntry, fleet: Fleet) -> dict[str, object]:
    """Return the `audience` of an event about a secret mark: its keepers, but not one whose fleet it is on."""
    if not entry.details.secret:
        return {}
    readers = [each for each in keepers_of(entry) if may_rule_as_master(each, is_party=each.pk == fleet.player_id)]
    return {"audience": private_audience(turn, readers)}


def _check_mark(at: Occasion, effect: Effect) -> Effect:
    at.entry_unless_new(effect)
    return effect


def _mark(at: Occasion, effect: Effect) -> None:
    written = effect.mark or MarkRules()
    entry = at.find_entry(effect) or make_entry(at.master, EntryKind.MARK, effect.name, written)
    held = held_mark(entry, at.fleet)
    step = at.details(entry).step(held.standing, effect.amount, effect.mark)
    about = {"entry_id": entry.pk, "entry_name": entry.name, "amount": step.amount, **vars(held.standing.after(step))}
    event = at.log(MARKED, **about, **_readers_of(at.turn, entry, at.fleet))
    change_mark(event, held, step)
    if not event.is_secret:
        appear(entry, event, at.fleet)


def _count_voyage(turn: Turn, voyage: Voyage) -> None:
    """Count a voyage that has sailed towards the lapse of each mark that the fleet had when it opened."""
    if voyage.formation_id is None:
        return
    assert voyage.closed is not None
    for held in HeldMark.objects.filter(of_fleet(voyage.fleet), voyages_left__gt=0).select_related("entry"):
        if held.changes.filter(lasts__gt=0, event__gt=voyage.opened_id, event__void=None).exists():
            continue
        change_mark(voyage.closed, held, MarkStep(ends_voyage=True))
        if not held.value:
            about = {"entry_id": held.entry_id, "entry_name": held.entry.name}
            about |= _readers_of(turn, held.entry, voyage.fleet)
            log_voyage(turn, voyage, LAPSED, by_the_rules=True, cause=voyage.closed, **about)


def _about_project(entry: AtlasEntry, kind: EventKind) -> QuerySet[Event]:
    shown_in = entry.appearances.values("event")
    return Event.objects.filter(pk__in=shown_in, kind=kind.name, void=None)


def is_complete(entry: AtlasEntry, fleet: Fleet) -> bool:
    completions = _about_project(entry, COMPLETED)
    return (completions if entry.details.shared else completions.filter(data__fleet_id=fleet.pk)).exists()


def was_worked_on(entry: AtlasEntry, voyage: Voyage) -> bool:
    return _about_project(entry, PROGRESSED).filter(data__voyage_id=voyage.pk).exists()


def _check_progress(at: Occasion, effect: Effect) -> Effect:
    entry = at.entry(effect)
    if is_complete(entry, at.fleet):
        raise Hindered(Hindrance.COMPLETE)
    if at.voyage and was_worked_on(entry, at.voyage):
        raise Hindered(Hindrance.WORKED_ON)
    return effect


def _progress(at: Occasion, effect: Effect) -> None:
    entry = at.entry(effect)
    project: Project = at.details(entry)
    held, about = held_mark(entry, at.fleet), {"entry_id": entry.pk, "entry_name": entry.name}
    amount = min(effect.amount, max(project.goal - held.value, 0))
    event = at.log(PROGRESSED, **about, amount=amount, value=held.value + amount, goal=project.goal)
    change_mark(event, held, MarkStep(amount))
    appear(entry, event, at.fleet)
    if held.value >= project.goal:
        completed = at.log(COMPLETED, **about, body=at.words(project.text), cause=event)
        appear(entry, completed, at.fleet)
        apply_effects(replace(at, cause=completed), project.effects)


AT_CLOSE.append(_count_voyage)
EffectRule(EffectKind.MARK, _mark, _check_mark)
EffectRule(EffectKind.PROGRESS, _progress, _check_progress)
