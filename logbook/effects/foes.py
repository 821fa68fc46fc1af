"""The effects of battle: a foe appears, is scouted, loses a unit, or flees."""

from dataclasses import asdict, replace

from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Reversal
from campaign.models import Event
from fleet.voids import Voiding, live_since, moved_on
from logbook.battle_ends import ENDED, end_battle
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion
from logbook.effects.means import add_loot
from logbook.models import Battle, Voyage
from logbook.state import rival_on_stage, voyage_to_restore
from rules.voyage.flow import IN_PLAY
from rules.world.atlas import EntryKind
from rules.world.battles import KNOWS_KIND, KNOWS_WEAK_SPOT, Condition, UnitState, letter_named
from rules.world.effects import Effect, EffectKind
from rules.world.npc_fleets import improvised
from world.atlas import appear, make_entry
from world.models import AtlasEntry, MetFleet
from world.npc_fleets import FOE_CHANGED, IS_FOUGHT_ON_AN_EXPEDITION, as_it_stands, change_foe


def _undo_beginning(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if live_since(event, FOE_CHANGED, "battle.volley", ENDED, battle_id=event.data["battle_id"]).exists():
        raise moved_on(voyage.fleet)
    Voyage.objects.filter(pk=voyage.pk).update(battle=None)


BEGAN = EventKind(
    "battle.began",
    gettext_noop("%(entry_name)s gives battle, %(count)s strong."),
    "cards/atlas_entry.html",
    undo=Reversal(_undo_beginning),
    is_story=True,
)


def _fleet_met(at: Occasion, entry: AtlasEntry) -> MetFleet:
    """Return the fleet that the voyage would meet. A template is a fresh one, unless the voyage's call has met it.

    A call has one such fleet from start to end if that is its shared foe, and otherwise while any fleet is fighting it.
    """
    voyage, details = at.under_way, at.details(entry)
    if voyage.call and details.is_template:
        fought = Battle.objects.filter(voyage__call=voyage.call, met__entry=entry, began__void=None)
        if entry.pk != voyage.call.foe_id:
            fought = fought.filter(ended=None, voyage__phase__in=IN_PLAY)
        for battle in fought.select_related("met"):
            if battle.met.foe.working or entry.pk == voyage.call.foe_id:
                return battle.met
    return as_it_stands(entry, details)


def _check_foe(at: Occasion, effect: Effect) -> Effect:
    if at.under_way.battle_id or rival_on_stage(at.under_way):
        raise Hindered(Hindrance.ENGAGED)
    entry = at.entry_unless_new(effect) if effect.specs else at.entry(effect)
    if entry and not _fleet_met(at, entry).foe.working:
        raise Hindered(Hindrance.FOE_DESTROYED)
    return effect


def _begin_battle(at: Occasion, effect: Effect) -> None:
    voyage = at.under_way
    entry = at.find_entry(effect)
    entry = entry or make_entry(at.master, EntryKind.NPC_FLEET, effect.name, improvised(effect.specs, voyage.danger))
    met = _fleet_met(at, entry)
    met.save()
    battle = Battle.objects.create(campaign=at.turn.campaign, voyage=voyage, met=met, master=at.master)
    letters = met.foe.working
    about = {"battle_id": battle.pk, "entry_id": entry.pk, "entry_name": entry.name}
    battle.began = at.log(BEGAN, **about, letters=letters, count=len(letters))
    battle.save(update_fields=["began"])
    appear(entry, battle.began, at.fleet)
    voyage.battle = battle


def _battle_meant(at: Occasion, effect: Effect) -> Battle:
    battle = at.under_way.battle
    if battle is None or effect.entry_id not in (None, battle.met.entry_id):
        raise Hindered(Hindrance.NO_BATTLE)
    return battle


def _check_unit(at: Occasion, effect: Effect) -> Effect:
    met = _battle_meant(at, effect).met
    letter = letter_named(effect.name, met.foe) if effect.name else ""
    if letter is None:
        raise Hindered(Hindrance.NO_SUCH_FOE)
    if letter and letter not in met.foe.working:
        raise Hindered(Hindrance.FOE_GONE)
    return replace(effect, name=letter, entry_id=met.entry_id)


def _change_units(at: Occasion, effect: Effect) -> None:
    battle = _battle_meant(at, effect)
    foe = battle.met.foe
    letters = [effect.name] if effect.name else foe.working
    match effect.kind:
        case EffectKind.SCOUT:
            change = UnitState(scouted=effect.amount)
        case EffectKind.CAPTURE:
            change = UnitState(Condition.CAPTURED, KNOWS_KIND)
        case EffectKind.HIT if foe.state(effect.name).condition is Condition.WHOLE:
            change = UnitState(Condition.DAMAGED)
        case _:
            change = UnitState(Condition.SUNK)
    after = foe.after(dict.fromkeys(letters, change))
    prize = foe.specs_of(effect.name) if effect.kind is EffectKind.CAPTURE else []
    event = at.log(
        FOE_CHANGED,
        battle_id=battle.pk,
        foe_id=battle.met_id,
        **asdict(change),
        units=[asdict(after.shown(letter)) for letter in letters],
        weak_spot=foe.fleet.weak_spot if change.scouted >= KNOWS_WEAK_SPOT else "",
        loot=[spec.name for spec in prize],
    )
    change_foe(battle.met, event)
    add_loot(event, at.fleet, at.voyage, prize)


def _flee(at: Occasion, _effect: Effect) -> None:
    end_battle(replace(at.turn, cause=at.cause), at.under_way, fled=True, by_order=True)


IS_FOUGHT_ON_AN_EXPEDITION.append(
    lambda met: Voyage.objects.filter(battle__met=met, phase__in=IN_PLAY).exclude(script=None).exists()
)
EffectRule(EffectKind.FOE, _begin_battle, _check_foe)
EffectRule(EffectKind.FLEE, _flee, _check_unit)
for _kind in (EffectKind.SCOUT, EffectKind.HIT, EffectKind.SINK, EffectKind.CAPTURE):
    EffectRule(_kind, _change_units, _check_unit)
