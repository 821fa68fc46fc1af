"""A battle with an NPC fleet: its numbers by the book's formulas, what scouting shows of them, and its fire."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.i18n import Term, gettext_noop, with_load
from rules.i18n import gettext as _
from rules.limits import DIE_SIDES
from rules.text import fold
from rules.voyage import checks
from rules.voyage.checks import FORMULAS, Force, Formula
from rules.voyage.formation import Slot
from rules.voyage.items import ItemSpec
from rules.voyage.naming import mentions
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.terms import Check, Stat
from rules.world.npc_fleets import LETTERS, Aim, Nerve, NpcFleet

# What each level of scouting reveals of a unit.
KNOWS_KIND, KNOWS_POWER, KNOWS_WEAK_SPOT = 1, 2, 3
WEAK_SPOT_PERCENT = 75
_POWER_PER_FACE = 3
_LETTER = f"([{LETTERS.lower()}])(?![a-z0-9])"
# 敵A, 敵艦B, A艦を, "enemy C", or a letter alone. In English "a" is an article, so a bare one must end its clause.
_BY_LETTER = re.compile(
    rf"(?:敵[艦船艇]?の?|\b(?:enemy|foe|ship|unit) )\s*\(?{_LETTER}"
    rf"|(?<![a-z0-9]){_LETTER}(?=\)?[艦船をにへの]|[.,!)]|$| with\b)"
)
_AS_TARGET = re.compile(r"\)?[艦船]?(?:\([^()]*\))?[をにへ](?!無視|は|目も)")
_BY_NUMBER = re.compile(r"敵[艦船艇]?の?\s*([0-9]{1,2})(?![0-9隻艘])")


class Condition(Term):
    """How a foe's unit stands. Each is worse than the one before."""

    WHOLE = "whole", gettext_noop("Unharmed")
    DAMAGED = "damaged", gettext_noop("Damaged")
    SUNK = "sunk", gettext_noop("Sunk")
    CAPTURED = "captured", gettext_noop("Captured")


class Stance(Term):
    TEMPER = "temper", gettext_noop("As its temper says")
    FIGHT = "fight", gettext_noop("It stands and fights")
    FLEE = "flee", gettext_noop("It flees")


@dataclass(frozen=True)
class UnitState:
    condition: Condition = Condition.WHOLE
    scouted: int = 0

    @property
    def works(self) -> bool:
        return self.condition in (Condition.WHOLE, Condition.DAMAGED)

    def after(self, change: "UnitState") -> "UnitState":
        """Return the worse condition and the better knowledge of the two, so the order of changes does not matter."""
        condition = max(self.condition, change.condition, key=list(Condition).index)
        return UnitState(condition, max(self.scouted, change.scouted))


@dataclass(frozen=True)
class ShownUnit:
    """A foe's unit as far as its viewer knows it. What is not known is empty or None."""

    letter: str
    condition: Condition
    name: str = ""
    power: int | None = None
    attack: int | None = None
    defence: int | None = None
    weak_spot_known: bool = False

    @property
    def works(self) -> bool:
        return UnitState(self.condition).works

    @property
    def label(self) -> str:
        return unit_label(self.letter, self.name)


@dataclass(frozen=True)
class Order:
    """What a Master has one of the foe's units do this round. With no `item_id` it holds its fire."""

    letter: str
    item_id: int | None = None


@dataclass(frozen=True)
class Orders:
    stance: Stance = Stance.TEMPER
    # A unit that has no order follows the foe's temper.
    units: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Shot:
    letter: str
    # The unit that it is aimed at. It is None if the formation has none.
    item_id: int | None
    target: int
    damage: str


def unit_label(letter: str, name: str = "") -> str:
    return with_load(_("Enemy %(letter)s") % {"letter": letter}, [name] * bool(name))


@dataclass(frozen=True)
class Foe:
    """An NPC fleet with its losses, and with what has been scouted of it."""

    fleet: NpcFleet
    # By letter. A unit that is left out is unharmed and unknown.
    states: Mapping[str, UnitState] = field(default_factory=dict)

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.fleet.units)]

    @property
    def working(self) -> list[str]:
        return [letter for letter in self.letters if self.state(letter).works]

    def state(self, letter: str) -> UnitState:
        return self.states.get(letter, UnitState())

    def specs_of(self, letter: str) -> list[ItemSpec]:
        """Return a unit, and then what it carries."""
        unit = self.fleet.units[LETTERS.index(letter)]
        return [unit.spec, *unit.load]

    def after(self, changes: Mapping[str, UnitState]) -> "Foe":
        changed = {letter: self.state(letter).after(change) for letter, change in changes.items()}
        return replace(self, states={**self.states, **changed})

    def _value(self, formula: Formula, letters: Collection[str], attacked: str = "") -> int:
        """Return what the book's formula gives for these units. A damaged one has half its power, rounded up."""
        slots: list[Slot] = []
        attacked_id = None
        for letter in letters:
            unit_id = len(slots) + 1
            attacked_id = unit_id if letter == attacked else attacked_id
            for place, spec in enumerate(self.specs_of(letter)):
                is_damaged = self.state(letter).condition is Condition.DAMAGED
                counted = replace(spec, power=(spec.power + 1) // 2) if is_damaged else spec
                slots.append(Slot(unit_id + place, counted, unit_id if place else None))
        return checks.total(checks.breakdown(formula, Force(self.fleet.base_values, slots), attacked=attacked_id))

    def power(self, letter: str) -> int:
        return self._value(Formula((Stat.POWER,), Check.ATTACK), letter)

    def attack(self, letter: str) -> int:
        return self._value(FORMULAS[Check.ATTACK], letter)

    def defence(self, letter: str) -> int:
        value = self._value(FORMULAS[Check.DEFENCE], sorted({*self.working, letter}), letter)
        return value * WEAK_SPOT_PERCENT // 100 if self.state(letter).scouted >= KNOWS_WEAK_SPOT else value

    @property
    def watchfulness(self) -> int:
        """Its own scouting value, which scouting it must match."""
        return self._value(FORMULAS[Check.SCOUTING], self.working)

    @property
    def wit(self) -> int:
        return self._value(Formula((Stat.WIT,)), self.working)

    def shown(self, letter: str, *, in_full: bool = False) -> ShownUnit:
        state = self.state(letter)
        level = KNOWS_POWER if in_full else state.scouted
        shown = ShownUnit(letter, state.condition, weak_spot_known=state.scouted >= KNOWS_WEAK_SPOT)
        if level >= KNOWS_KIND:
            shown = replace(shown, name=self.specs_of(letter)[0].name)
        if level >= KNOWS_POWER and state.works:
            shown = replace(shown, power=self.power(letter), attack=self.attack(letter), defence=self.defence(letter))
        return shown

    @property
    def weak_spot_known(self) -> bool:
        return any(state.scouted >= KNOWS_WEAK_SPOT for state in self.states.values())

    def flees(self, stance: Stance, *, began_with: Collection[str]) -> bool:
        """Whether it flees now. Only its losses in this battle count, which it began with the units `began_with`."""
        if stance is not Stance.TEMPER:
            return stance is Stance.FLEE
        lost = set(began_with) - set(self.working)
        return {
            Nerve.NEVER: False,
            Nerve.AT_HALF: 2 * len(lost) >= len(began_with),
            Nerve.AT_FIRST_LOSS: bool(lost),
            Nerve.WITHOUT_LEADER: LETTERS[0] in lost,
        }[self.fleet.nerve]


def letter_named(text: str, foe: Foe) -> str | None:
    """Return the unit that a text names as its target: by its letter, or by a name that scouting has revealed."""
    said = fold(text).strip()
    # In 敵Aは無視して敵Bを攻撃, the target is the one that has a target's particle.
    if found := max(_BY_LETTER.finditer(said), key=lambda each: bool(_AS_TARGET.match(said, each.end())), default=None):
        letter = (found[1] or found[2]).upper()
        return letter if letter in foe.letters else None
    if (found := _BY_NUMBER.search(said)) and 1 <= int(found[1]) <= len(foe.letters):
        return LETTERS[int(found[1]) - 1]
    known = [Slot(LETTERS.index(each), foe.specs_of(each)[0]) for each in foe.working if foe.state(each).scouted]
    named = [each for each in mentions(text, known) if not each.acts or (each.start, each.end) == (0, len(said))]
    return LETTERS[named[-1].candidates[0].item_id] if named else None


def damage_by(power: int) -> str:
    return f"1D{min(max(-(-power // _POWER_PER_FACE), 2), DIE_SIDES)}"


def volley(foe: Foe, force: Force, orders: Orders) -> list[Shot]:
    """Return a shot for each working unit of the foe that does not hold its fire."""
    manned = [slot for slot in force.slots if slot.is_unit and slot.crew]
    marks = _in_order_of_aim(foe.fleet.aim, [slot for slot in manned if not slot.disabled] or manned, force)
    ordered = {order.letter: order.item_id for order in orders.units}
    shots = []
    for place, letter in enumerate(foe.working):
        if letter in ordered and ordered[letter] is None:
            continue
        item_id = ordered.get(letter)
        if item_id not in [slot.item_id for slot in manned]:
            item_id = marks[place % len(marks)] if marks else None
        target = min(max(foe.attack(letter), 1), HIGHEST_TARGET)
        shots.append(Shot(letter, item_id, target, damage_by(foe.power(letter))))
    return shots


def _in_order_of_aim(aim: Aim, units: Sequence[Slot], force: Force) -> list[int]:
    def defence(unit_id: int) -> int:
        return checks.total(checks.breakdown(FORMULAS[Check.DEFENCE], force, attacked=unit_id))

    ranked = sorted((slot.item_id for slot in units), key=defence, reverse=aim is not Aim.WEAKEST)
    return ranked[:1] if aim is Aim.ONE_BY_ONE else ranked
