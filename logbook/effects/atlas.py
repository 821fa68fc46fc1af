"""Effects on the atlas: discovering an entry, naming, taking and losing a place, and people coming aboard."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext_noop

from campaign.audit import AUDITS
from campaign.kinds import EventKind, Reversal
from campaign.models import Campaign, Event
from campaign.writing import private_audience
from fleet import guests
from fleet.models import Guest
from fleet.voids import Voiding, live_since, moved_on
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion
from logbook.models import Voyage
from logbook.state import voyage_to_restore
from rules.voyage.moves import Phase
from rules.world.atlas import EntryKind
from rules.world.effects import Effect, EffectKind
from rules.world.places import DANGER_OF_ROW, Place
from world.atlas import appear, keepers_of, make_entry, public_entries
from world.holdings import HOLDER_CHANGED
from world.models import Appearance, AtlasEntry


def _undo_naming(voiding: Voiding, event: Event) -> None:
    voyage, before = voyage_to_restore(voiding, event), event.data["before"]
    if live_since(event, PLACE_NAMED).filter(post__thread=voyage.thread_id).exists():
        raise moved_on(voyage.fleet)
    sides = Voyage.objects.filter(thread=voyage.thread_id)
    sides.update(location=before["entry_id"], place=before["place"], place_name=before["name"])


_CARD = "cards/atlas_entry.html"
DISCOVERED = EventKind(
    "atlas.discovered", gettext_noop("Discovered: %(entry_name)s."), _CARD, undo=Reversal(), is_news=True, is_story=True
)
PLACE_NAMED = EventKind(
    "atlas.place_named",
    gettext_noop("This place is %(entry_name)s."),
    _CARD,
    undo=Reversal(_undo_naming),
    is_story=True,
)


def _check_entry(at: Occasion, effect: Effect) -> Effect:
    at.entry(effect)
    return effect


def _discover(at: Occasion, effect: Effect) -> None:
    entry = at.entry(effect)
    for_all = effect.for_all or public_entries(entry.campaign_id).filter(pk=entry.pk).exists()
    audience = None if for_all else private_audience(at.turn, [at.fleet.player, *keepers_of(entry)])
    event = at.log(DISCOVERED, audience=audience, entry_id=entry.pk, entry_name=entry.name)
    appear(entry, event, at.fleet, for_all=for_all)


def _check_place(at: Occasion, effect: Effect) -> Effect:
    if at.voyage is None:
        raise Hindered(Hindrance.NOT_IN_PLAY)
    at.entry_unless_new(effect)
    return effect


def _name_place(at: Occasion, effect: Effect) -> None:
    voyage = at.voyage
    assert voyage is not None
    row = voyage.place or 0
    place = Place(row, effect.amount or DANGER_OF_ROW[row])
    entry = at.find_entry(effect) or make_entry(at.master, EntryKind.PLACE, effect.name, place)
    before = {"entry_id": voyage.location_id, "place": voyage.place, "name": voyage.place_name}
    appear(entry, at.log(PLACE_NAMED, entry_id=entry.pk, entry_name=entry.name, before=before), at.fleet)
    voyage.arrive_at(entry)
    Voyage.objects.filter(thread=voyage.thread_id).update(location=entry, place=voyage.place, place_name=entry.name)


def _place_meant(at: Occasion, effect: Effect) -> AtlasEntry:
    if effect.name or effect.entry_id:
        return at.entry(effect)
    if at.place is None:
        raise Hindered(Hindrance.NO_PLACE)
    return at.entry(replace(effect, entry_id=at.place.pk))


def _check_holding(at: Occasion, effect: Effect) -> Effect:
    is_ours = _place_meant(at, effect).holder_id == at.fleet.pk
    if is_ours == (effect.kind is EffectKind.CLAIM):
        raise Hindered(Hindrance.HELD_ALREADY if is_ours else Hindrance.NOT_HELD)
    return effect


def _change_holder(at: Occasion, effect: Effect) -> None:
    place, is_taken = _place_meant(at, effect), effect.kind is EffectKind.CLAIM
    former = place.holder
    event = at.log(
        HOLDER_CHANGED,
        entry_id=place.pk,
        place_name=place.name,
        is_taken=is_taken,
        taken_from=former.name if former and former.phase is not Phase.ENDED else "",
        fleet_ids=[former.pk] if former else [],
    )
    AtlasEntry.objects.filter(pk=place.pk).update(holder=at.fleet if is_taken else None)
    appear(place, event, at.fleet)


def _check_person(at: Occasion, effect: Effect) -> Effect:
    person = at.entry_unless_new(effect) if effect.kind is EffectKind.BOARD else at.find_entry(effect)
    guest = person.guest if person else None
    if at.is_trial and person and at.master not in keepers_of(person):
        raise Hindered(Hindrance.NOT_YOURS)
    if effect.kind is EffectKind.BOARD and guest and (guest.host or guest.death_id):
        raise Hindered(Hindrance.NOT_FREE)
    if effect.kind is EffectKind.LEAVE and not (guest and guest.host == at.fleet and guest.death_id is None):
        raise Hindered(Hindrance.NOT_ABOARD)
    return effect


def _make_guest(at: Occasion, person: AtlasEntry) -> Guest:
    """Make a guest of a person. The person's keeper runs the guest, unless the fleet is that Master's own."""
    master = person.keeper if person.keeper and guests.could_run(person.keeper, at.fleet) else at.master
    guest = Guest(campaign_id=person.campaign_id, name=person.name, profile=person.text, master=master)
    person.guest = guest
    guest.save()
    # The guest remains if the boarding is voided, so this follows from nothing.
    as_master = replace(at.turn, member=master, cause=None)
    guest.introduced = as_master.record(guests.INTRODUCED, guest_id=guest.pk, guest=guest.name, text="")
    guest.save(update_fields=["introduced"])
    return guest


def _board(at: Occasion, effect: Effect) -> None:
    person = at.find_entry(effect) or make_entry(at.master, EntryKind.PERSON, effect.name)
    guest = person.guest or _make_guest(at, person)
    appear(person, guests.come_aboard(replace(at.turn, member=None, cause=at.cause), guest, at.fleet), at.fleet)


def _leave(at: Occasion, effect: Effect) -> None:
    person = at.entry(effect)
    assert person.guest is not None
    event = at.log(guests.LEFT, guest_id=person.guest.pk, guest=person.guest.name)
    guests.end_stay(person.guest, event)
    guests.wait_for_fates(at.turn, at.fleet)
    appear(person, event, at.fleet)


EffectRule(EffectKind.DISCOVER, _discover, _check_entry)
EffectRule(EffectKind.PLACE, _name_place, _check_place)
EffectRule(EffectKind.CLAIM, _change_holder, _check_holding)
EffectRule(EffectKind.LOSE_PLACE, _change_holder, _check_holding)
EffectRule(EffectKind.BOARD, _board, _check_person)
EffectRule(EffectKind.LEAVE, _leave, _check_person)


# Each of these events brings the entry that it names into the story, unless it is about a secret mark.
_BRING_THEIR_ENTRY = (
    *(DISCOVERED.name, PLACE_NAMED.name, HOLDER_CHANGED.name, "atlas.published", "voyage.staged"),
    *("effect.mark_changed", "effect.project_advanced", "effect.project_completed", "battle.began", "battle.ended"),
)
# These may bring one without naming it: a person who comes or goes, a place that a fleet makes for, or what a pack or a
# call makes known.
_MAY_BRING_AN_ENTRY = (
    *(guests.ARRIVED.name, guests.LEFT.name, "voyage.opened", "voyage.stage_chosen"),
    *("pack.installed", "call.posted"),
)


def audit_discovery(campaign: Campaign) -> Iterator[str]:
    entry_ids = set(AtlasEntry.objects.filter(campaign=campaign).values_list("pk", flat=True))
    told = {
        (event.data["entry_id"], event.pk, event.data.get("fleet_id"), not event.is_secret)
        for event in campaign.events.filter(kind__in=_BRING_THEIR_ENTRY).iterator()
        if event.data.get("entry_id") in entry_ids and (event.kind == DISCOVERED.name or not event.is_secret)
    }
    stored = Appearance.objects.filter(campaign=campaign).exclude(event__kind__in=_MAY_BRING_AN_ENTRY)
    for entry_id in sorted({row[0] for row in told ^ set(stored.values_list("entry", "event", "fleet", "for_all"))}):
        yield f"atlas entry {entry_id} is known or hidden where its history says otherwise"


AUDITS.append(audit_discovery)
