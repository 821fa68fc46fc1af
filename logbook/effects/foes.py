"""The effects of battle: a foe appears, is scouted, loses a unit, or flees."""

from dataclasses import asdict, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet.voids import Voiding, live_since, moved_on
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion
from logbook.effects.means import add_loot
from logbook.models import Battle, OfferState, Voyage
from logbook.state import log_voyage, open_offers, rival_on_stage, voyage_to_restore
from rules.world.atlas import EntryKind
from rules.world.battles import KNOWS_KIND, KNOWS_WEAK_SPOT, Condition, UnitState, letter_named
from rules.world.effects import Effect, EffectKind
from rules.world.npc_fleets import improvised
from world.atlas import appear, make_entry
from world.npc_fleets import FOE_CHANGED, as_it_stands, change_foe


def _undo_beginning(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if live_since(event, FOE_CHANGED, "battle.volley", ENDED, battle_id=event.data["battle_id"]).exists():
        raise moved_on(voyage.fleet)
    Voyage.objects.filter(pk=voyage.pk).update(battle=None)


def _describe_ending(data: EventData) -> str:
    return (
        _("%(entry_name)s has fled. The battle is over.") if data["fled"] else _("%(entry_name)s is beaten.")
    ) % data


def _undo_ending(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if voyage.battle_id:
        raise moved_on(voyage.fleet)
    Battle.objects.filter(pk=event.data["battle_id"]).update(ended=None)
    Voyage.objects.filter(pk=voyage.pk).update(battle=event.data["battle_id"])
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)


BEGAN = EventKind(
    "battle.began",
    gettext_noop("%(entry_name)s gives battle, %(count)s strong."),
    "cards/atlas_entry.html",
    undo=Reversal(_undo_beginning),
)
ENDED = EventKind("battle.ended", _describe_ending, undo=Reversal(_undo_ending), is_news=True)


def end_battle(turn: Turn, voyage: Voyage, *, fled: bool, by_order: bool = False) -> None:
    """End the voyage's battle. Offers for combat lapse with it, and a retreat that it held up goes ahead."""
    battle = voyage.battle
    assert battle is not None
    entry = battle.met.entry
    about = {"battle_id": battle.pk, "foe_id": battle.met_id, "entry_id": entry.pk, "entry_name": entry.name}
    battle.ended = log_voyage(turn, voyage, ENDED, by_the_rules=True, fled=fled, by_order=by_order, **about)
    battle.save(update_fields=["ended"])
    appear(entry, battle.ended, voyage.fleet)
    voyage.battle = None
    voyage.retreat_cleared |= not voyage.retreat_contested
    is_moot = [
        offer.pk
        for offer in open_offers(voyage)
        if offer.formula.combat_only or (offer.for_retreat and voyage.retreat_cleared)
    ]
    voyage.offers.filter(pk__in=is_moot).update(state=OfferState.LAPSED, settled_by=battle.ended)


def _check_foe(at: Occasion, effect: Effect) -> Effect:
    if at.under_way.battle_id or rival_on_stage(at.under_way):
        raise Hindered(Hindrance.ENGAGED)
    entry = at.find_entry(effect) if effect.specs else at.entry(effect)
    if entry and not as_it_stands(entry).foe.working:
        raise Hindered(Hindrance.FOE_DESTROYED)
    return effect


def _begin_battle(at: Occasion, effect: Effect) -> None:
    voyage = at.under_way
    entry = at.find_entry(effect)
    entry = entry or make_entry(at.master, EntryKind.NPC_FLEET, effect.name, improvised(effect.specs, voyage.danger))
    met = as_it_stands(entry)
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


EffectRule(EffectKind.FOE, _begin_battle, _check_foe)
EffectRule(EffectKind.FLEE, _flee, _check_unit)
for _kind in (EffectKind.SCOUT, EffectKind.HIT, EffectKind.SINK, EffectKind.CAPTURE):
    EffectRule(_kind, _change_units, _check_unit)
