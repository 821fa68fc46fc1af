"""The value that a fleet submits to a check, by the book's formulas or by a Master's own."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_name
from rules.voyage.formation import Slot
from rules.voyage.items import ItemSpec
from rules.voyage.terms import ActionKind, Check, Kind, MainAction, Stat

# How many formulas of its own a campaign may have. The ruling screen lists them all.
MOST_FORMULAS = 30


@dataclass(frozen=True)
class Formula:
    """The values that a check adds up. It is one of the book's six checks, or a Master's own, which has a `name`."""

    stats: tuple[Stat, ...]
    check: Check | None = None
    name: str = ""
    combat_only: bool = False
    # Power counts for the attacked unit alone.
    one_unit: bool = False

    @property
    def label(self) -> str:
        return self.check.label if self.check else self.name

    def is_usable(self, *, in_combat: bool) -> bool:
        return in_combat or not self.combat_only

    def is_compulsory(self, *, asked: bool) -> bool:
        """Whether the offer must be taken: if the Master `asked` for that, and always for a defence."""
        return asked or self.one_unit


FORMULAS = {
    formula.check: formula
    for formula in (
        Formula((Stat.CULTURE, Stat.WIT), Check.STANDARD),
        Formula((Stat.CULTURE, Stat.CRAFT), Check.RESEARCH),
        Formula((Stat.INTEL, Stat.CRAFT), Check.DEVELOPMENT),
        Formula((Stat.INTEL, Stat.WIT), Check.SCOUTING, combat_only=True),
        Formula((Stat.POWER, Stat.ARMS, Stat.WIT), Check.ATTACK, combat_only=True),
        Formula((Stat.ARMS, Stat.POWER, Stat.CRAFT), Check.DEFENCE, combat_only=True, one_unit=True),
    )
    if formula.check
}

_SUGGESTED = {
    ActionKind.RESEARCH: Check.RESEARCH,
    ActionKind.DEVELOP: Check.DEVELOPMENT,
    ActionKind.SCOUT: Check.SCOUTING,
    ActionKind.ATTACK: Check.ATTACK,
    ActionKind.DEFEND: Check.DEFENCE,
}


@dataclass(frozen=True)
class Bonus:
    """What a mark adds to one check."""

    name: str
    check: Check
    amount: int


@dataclass(frozen=True)
class Force:
    """Everything that can add to a check."""

    base: Mapping[Stat, int]
    slots: Sequence[Slot] = ()
    world_items: Sequence[ItemSpec] = ()
    bonuses: Sequence[Bonus] = ()


@dataclass(frozen=True)
class Part:
    """One term of a value: a base value if `source` is empty, else an item's bonus or a mark's."""

    source: str
    # A mark adds to the check as a whole, and is counted with the formula's last value.
    stat: Stat
    amount: int
    is_mark: bool = False


def is_combat(main_action: MainAction, *, engaged: bool) -> bool:
    return engaged or main_action is MainAction.COMBAT


def suggested_check(kind: ActionKind, *, in_combat: bool) -> Check:
    check = _SUGGESTED.get(kind, Check.STANDARD)
    return check if FORMULAS[check].is_usable(in_combat=in_combat) else Check.STANDARD


def require_usable(formula: Formula, force: Force, *, in_combat: bool, attacked: int | None) -> None:
    if not formula.is_usable(in_combat=in_combat):
        raise Refusal(
            "combat_only", _("%(check)s is for combat only. Declare an engagement first."), check=formula.label
        )
    if formula.one_unit and attacked is None and any(slot.is_unit for slot in force.slots):
        raise Refusal("attacked_unit_needed", _("Name the unit that is attacked."))


def may_leave_out(slot: Slot) -> bool:
    """Whether an item can be left out of a check. Equipment, riders and world items cannot."""
    return slot.parent_id is None and slot.spec.kind is not Kind.WORLD_ITEM


def breakdown(
    formula: Formula,
    force: Force,
    *,
    attacked: int | None = None,
    left_out: Collection[int] = (),
    rider_gear: bool = False,
) -> list[Part]:
    """Return the terms of a check's value: each base value and each working item's bonus, once each.

    `rider_gear` lets riders' own equipment count.
    """
    by_id = {slot.item_id: slot for slot in force.slots}
    if not all(item_id in by_id and may_leave_out(by_id[item_id]) for item_id in left_out):
        raise Refusal("cannot_leave_out", _("Only a whole unit or a treasure of the formation can be left out."))

    used: list[tuple[str, ItemSpec, bool]] = [(spec.name, spec, False) for spec in force.world_items]
    for slot in force.slots:
        root, depth = slot, 0
        while root.parent_id is not None:
            root, depth = by_id[root.parent_id], depth + 1
        works = not root.disabled and root.item_id not in left_out and (depth < 2 or rider_gear)
        if works and slot.spec.kind is not Kind.WORLD_ITEM:
            used.append((slot.label, slot.spec, root.item_id == attacked))

    parts = [Part("", stat, force.base[stat]) for stat in formula.stats if stat is not Stat.POWER]
    for label, spec, is_attacked in used:
        if spec.only_for in (None, formula.check):
            stats = [stat for stat in formula.stats if stat is not Stat.POWER or is_attacked or not formula.one_unit]
            parts += [Part(label, stat, spec.bonus(stat)) for stat in stats if spec.bonus(stat)]
    bonuses = [bonus for bonus in force.bonuses if bonus.check is formula.check]
    return parts + [Part(bonus.name, formula.stats[-1], bonus.amount, is_mark=True) for bonus in bonuses]


def total(parts: Sequence[Part]) -> int:
    return sum(part.amount for part in parts)


def totals(force: Force) -> dict[Check, int]:
    """Return the fleet's value for each of the six checks. Defence omits power, which depends on the unit attacked."""
    return {check: total(breakdown(formula, force)) for check, formula in FORMULAS.items()}


def own_formula(name: str, stats: Iterable[Stat], *, combat_only: bool, one_unit: bool) -> Formula:
    chosen = set(stats)
    summed = tuple(stat for stat in Stat if stat in chosen)
    if not summed:
        raise Refusal("empty_formula", _("Choose at least one value to add up."))
    if one_unit and Stat.POWER not in summed:
        raise Refusal("one_unit_needs_power", _("Only a formula with power in it can count one unit's power."))
    return Formula(summed, name=checked_name(name), combat_only=combat_only, one_unit=one_unit)
