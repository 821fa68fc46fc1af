"""Running effects. Each is checked when it is written and again when it happens, and is then done whole or skipped."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event, Member
from campaign.writing import Turn
from fleet.models import Fleet
from fleet.moves import log, may_rule_as_master
from forum.composing import Directory
from forum.markup import split_secrets
from logbook.models import Voyage
from logbook.state import VOYAGE_THREAD
from rules import Refusal
from rules.i18n import Term
from rules.names import Names
from rules.voyage.flow import IN_PLAY
from rules.world.atlas import NAMED_BY
from rules.world.effect_lines import line_of
from rules.world.effects import IN_BATTLE, Effect, EffectKind
from world.atlas import entries, has_room
from world.effects import with_entries
from world.models import AtlasEntry

# An effect of these kinds may depend on an earlier one of the same outcome, which has yet to happen when it is checked.
_MADE_POSSIBLE_BY = {
    EffectKind.FLEE: (EffectKind.FOE,),
    EffectKind.PLACE: (EffectKind.CLAIM,),
    EffectKind.GIVE: (EffectKind.IDENTIFY, EffectKind.REFIT),
    EffectKind.IDENTIFY: (EffectKind.REFIT,),
}


class Hindrance(Term):
    """Why an effect cannot apply. Players read these, so `what` is never the name of an entry, which may be hidden."""

    NOT_OWNED = "not_owned", gettext_noop("The fleet does not have %(what)s.")
    SEVERAL = "several_items", gettext_noop("The fleet has several of %(what)s. Say which, by its number.")
    MUST_STAY = "item_must_stay", gettext_noop("%(what)s is the flagship, is disabled, or is a unit at sea.")
    CANNOT_PAY = "cannot_pay", gettext_noop("The fleet cannot spare %(what)s.")
    IDENTIFIED = "nothing_to_identify", gettext_noop("There is nothing more to find out about %(what)s.")
    NOT_IN_PLAY = "not_in_play", gettext_noop("The fleet is not under way.")
    NOT_A_UNIT = "not_a_unit", gettext_noop("That is not a unit of this formation.")
    NO_RIVAL = "no_rival", gettext_noop("There is no other fleet on this stage.")
    ENTRY_GONE = "unknown_entry", gettext_noop("What it names is no longer in the atlas.")
    ATLAS_FULL = "atlas_full", gettext_noop("The atlas is full, so nothing new can be added to it.")
    NOT_YOURS = "not_your_entry", gettext_noop("Another Master keeps this entry, and has not shared it with you.")
    NO_PLACE = "no_place", gettext_noop("The place has no name yet.")
    HELD_ALREADY = "held_already", gettext_noop("The fleet holds that place already.")
    NOT_HELD = "not_held", gettext_noop("The fleet does not hold that place.")
    NOT_FREE = "person_not_free", gettext_noop("That person is aboard a fleet already, or is dead.")
    NOT_ABOARD = "not_aboard", gettext_noop("That person is not aboard.")
    COMPLETE = "project_complete", gettext_noop("The project is complete already.")
    WORKED_ON = "project_worked_on", gettext_noop("A project advances only once in a voyage.")
    ENGAGED = "already_in_battle", gettext_noop("The fleet is facing another fleet already.")
    NO_BATTLE = "no_battle", gettext_noop("That battle is not under way.")
    FOE_DESTROYED = "foe_destroyed", gettext_noop("Nothing is left of that fleet.")
    NO_SUCH_FOE = "no_such_foe", gettext_noop("The foe has no such unit. Name it by its letter.")
    FOE_GONE = "foe_gone", gettext_noop("That unit is sunk or captured already.")
    TOO_MANY_ROLLS = "too_many_rolls", gettext_noop("Too many tables have led to one another.")


class Hindered(Refusal):
    def __init__(self, hindrance: Hindrance, what: str = "") -> None:
        super().__init__(hindrance.value, hindrance.label, what=what)
        self.hindrance, self.what = hindrance, what


def _describe_skip(data: EventData) -> str:
    why = Hindrance(data["hindrance"]).label % data
    return _("“%(effect)s” did not happen. %(why)s") % {"effect": EffectKind(data["effect"]).short, "why": why}


SKIPPED = EventKind("effect.skipped", _describe_skip, undo=Reversal())


@dataclass(frozen=True)
class Occasion:
    """To whom effects happen, and on whose word."""

    turn: Turn
    fleet: Fleet
    # The Master who wrote them.
    master: Member
    voyage: Voyage | None = None
    # The event that they follow from. It is None while they are only being checked.
    cause: Event | None = None
    # The tables that have been rolled on so far.
    rolled: list[int] = field(default_factory=list)
    # They are an expedition's own, told in the name of a Master who may never have read them.
    is_scripted: bool = False

    @property
    def is_trial(self) -> bool:
        return self.cause is None

    @property
    def is_in_play(self) -> bool:
        return self.voyage is not None and self.voyage.phase in IN_PLAY

    @property
    def under_way(self) -> Voyage:
        """The voyage, for an effect that makes sense only during play."""
        if self.voyage is None or not self.is_in_play:
            raise Hindered(Hindrance.NOT_IN_PLAY)
        return self.voyage

    @property
    def place(self) -> AtlasEntry | None:
        return self.voyage.location if self.voyage else None

    def details(self, entry: AtlasEntry) -> Any:
        """Return an entry's details. For an expedition's own effects, they are those that the voyage began with."""
        return entry.details_at(self.voyage.scripted_at) if self.voyage and self.is_scripted else entry.details

    def words(self, text: str) -> str:
        """Return a text as it is posted. An expedition leaves out each secret that would spoil it for its player."""
        secret_parts = [part for part in split_secrets(text) if part.is_secret] if self.is_scripted else []
        if not (secret_parts and self.voyage):
            return text
        players = VOYAGE_THREAD.parties(self.voyage.thread)
        would_read = {each.pk for each in players if each == self.master or may_rule_as_master(each, is_party=True)}
        directory = Directory(self.fleet.campaign_id)
        for part in reversed(secret_parts) if would_read else ():
            named: frozenset[int] = frozenset()
            with suppress(Refusal):
                named = directory.readers(part.readers or (), {}).member_ids
            if not would_read <= named:
                text = text[: part.start] + text[part.end :]
        return text.strip()

    def log(self, kind: EventKind, /, **details: Any) -> Event:
        """Record what an effect did, and post it with no author. Words are posted as the Master's."""
        about: dict[str, Any] = {"voyage_id": self.voyage.pk} if self.voyage else {}
        turn, has_words = replace(self.turn, written_earlier=self.cause), bool(details.get("body"))
        details = {"by_the_rules": not has_words, "speaker": self.master, "cause": self.cause, **details}
        return log(turn, self.fleet, kind, **about, **details)

    def find_entry(self, effect: Effect) -> AtlasEntry | None:
        """Return the entry that an effect names, or None if it is yet to be made."""
        if effect.entry_id is None:
            shown = entries(self.master).filter(kind__in=NAMED_BY[effect.kind])
            meant = Names(shown.values_list("name", "pk")).meant_by(effect.name)
            return shown.get(pk=meant[0]) if meant else None
        entry = AtlasEntry.objects.filter(campaign=self.fleet.campaign_id, pk=effect.entry_id).first()
        if entry is None:
            raise Hindered(Hindrance.ENTRY_GONE)
        return entry

    def entry_unless_new(self, effect: Effect) -> AtlasEntry | None:
        """As `find_entry`, for an effect that makes the entry if there is none. The atlas must then have room."""
        entry = self.find_entry(effect)
        if entry is None and not has_room(self.fleet.campaign_id):
            raise Hindered(Hindrance.ATLAS_FULL)
        return entry

    def entry(self, effect: Effect) -> AtlasEntry:
        entry = self.find_entry(effect)
        if entry is None:
            raise Hindered(Hindrance.ENTRY_GONE)
        return entry


def _as_written(_at: Occasion, effect: Effect) -> Effect:
    return effect


@dataclass(frozen=True)
class EffectRule:
    """How one kind of effect is carried out. Declaring it registers it."""

    kind: EffectKind
    # It may count on `check` having passed, and must not refuse.
    apply: Callable[[Occasion, Effect], object]
    # It changes nothing. It raises `Hindered`, or returns the effect with the ids of what it names.
    check: Callable[[Occasion, Effect], Effect] = _as_written

    def __post_init__(self) -> None:
        _RULES[self.kind] = self


_RULES: dict[EffectKind, EffectRule] = {}


def checked_for(at: Occasion, effects: Sequence[Effect]) -> list[Effect]:
    """Refuse effects that could not apply now, while their writer can correct them. Return them with their ids."""
    checked: list[Effect] = []
    for effect in with_entries(at.master, effects):
        if effect.kind in IN_BATTLE and any(earlier.kind is EffectKind.FOE for earlier in checked):
            # It is about a foe that has yet to appear, and not about one that the fleet faces now.
            checked.append(effect)
            continue
        try:
            checked.append(_RULES[effect.kind].check(at, effect))
        except Hindered as hindered:
            if not any(effect.kind in _MADE_POSSIBLE_BY.get(earlier.kind, ()) for earlier in checked):
                message = _("“%(line)s”: %(why)s")
                raise Refusal(hindered.code, message, line=line_of(effect), why=hindered.message) from None
            checked.append(effect)
    return checked


def apply_effects(at: Occasion, effects: Iterable[Effect]) -> None:
    for effect in _merged(effects, can_promise=at.is_in_play):
        rule = _RULES[effect.kind]
        try:
            checked = rule.check(at, effect)
        except Hindered as hindered:
            at.log(SKIPPED, effect=effect.kind, hindrance=hindered.hindrance, what=hindered.what)
        else:
            rule.apply(at, checked)


def _merged(effects: Iterable[Effect], *, can_promise: bool) -> list[Effect]:
    """Join loot to the assets that follow it, and DSP to a promise, so that the log tells each pair in one line."""
    merged: list[Effect] = []
    for effect in effects:
        last = merged[-1] if merged else effect
        if (last.kind, effect.kind) == (EffectKind.GIVE, EffectKind.ASSETS) and effect.amount > 0:
            merged[-1] = replace(last, amount=last.amount + effect.amount)
        elif can_promise and (last.kind, effect.kind) == (EffectKind.DSP, EffectKind.PROMISE) and not last.name:
            merged[-1] = replace(last, name=effect.name)
        else:
            merged.append(effect)
    return merged
