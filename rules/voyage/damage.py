"""How damage falls on a formation. Each point kills one person."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.limits import DICE_PER_TERM, DIE_SIDES
from rules.refusal import Refusal
from rules.text import fold_name
from rules.typed import checked_amount
from rules.voyage.formation import Slot, headcount, riders_of
from rules.voyage.house import Undermanned
from rules.voyage.terms import Kind

# Deaths by the item id of the unit that bears them.
Deaths = Mapping[int, int]

# No division, so that damage written beforehand can always be rolled.
_AMOUNT = re.compile(r"([0-9]{1,9})|([0-9]{0,9})d([0-9]{0,9})(\*[0-9]{1,4})?([+-][0-9]{1,8})?")


def read_amount(text: str) -> str:
    """Check the damage that a Master typed, and return it as a number or a dice command."""
    match = _AMOUNT.fullmatch(fold_name(text).replace("×", "*"))
    if match is None:
        raise Refusal("bad_damage", _("Damage is a number or dice, such as 3, 1D6 or 2D6+1."))
    if match[1]:
        return str(int(match[1]))
    count, sides = int(match[2] or 1), int(match[3] or 6)
    if not (1 <= count <= DICE_PER_TERM and 1 <= sides <= DIE_SIDES):
        message = _("Damage takes 1 to %(dice)s dice of 1 to %(sides)s sides.")
        raise Refusal("bad_damage", message, dice=DICE_PER_TERM, sides=DIE_SIDES)
    return f"{count}D{sides}{match[4] or ''}{match[5] or ''}"


def rolled(amount: str, die: Callable[[int], int]) -> int:
    """Return the total of an amount that `read_amount` gave. `die` gives the face of a die with so many sides."""
    match = _AMOUNT.fullmatch(amount.lower())
    assert match is not None
    if match[1]:
        return int(match[1])
    faces = sum(die(int(match[3])) for _each in range(int(match[2])))
    return faces * int((match[4] or "*1")[1:]) + int(match[5] or 0)


@dataclass(frozen=True)
class DamageSpread:
    """How damage falls: the deaths that the rules place, and `open` more that the player places within `room`."""

    fixed: Deaths
    open: int
    room: Deaths

    @property
    def has_choice(self) -> bool:
        return self.open > 0


def strike(slots: Sequence[Slot], amount: int, hit: int | None) -> DamageSpread:
    """Spread damage over the unit hit, then the other units, then the flagship. Any that is left over is lost."""
    crewed = [slot for slot in slots if slot.crew]
    others = [slot for slot in crewed if slot.item_id != hit]
    ranks = (
        [slot for slot in crewed if slot.item_id == hit],
        [slot for slot in others if not slot.is_flagship],
        [slot for slot in others if slot.is_flagship],
    )
    fixed: dict[int, int] = {}
    left = max(amount, 0)
    for rank in ranks:
        if len(rank) > 1 and 0 < left < headcount(rank):
            return DamageSpread(fixed, left, {slot.item_id: slot.crew for slot in rank})
        for slot in rank:
            if deaths := min(left, slot.crew):
                fixed[slot.item_id] = deaths
                left -= deaths
    return DamageSpread(fixed, 0, {})


def suggest(blow: DamageSpread, slots: Sequence[Slot]) -> dict[int, int]:
    """Suggest where the open deaths fall: on disabled units first, then the cheapest, and on individuals last."""
    candidates = [slot for slot in slots if slot.item_id in blow.room]
    candidates.sort(key=lambda slot: (not slot.disabled, slot.spec.kind is Kind.INDIVIDUAL, slot.spec.price))
    placed, left = {}, blow.open
    for slot in candidates:
        placed[slot.item_id] = min(left, slot.crew)
        left -= placed[slot.item_id]
    return placed


def place(blow: DamageSpread, chosen: Deaths) -> dict[int, int]:
    """Check the deaths that the player placed, and return them together with those that the rules placed."""
    if any(not 0 <= deaths <= blow.room.get(unit, 0) for unit, deaths in chosen.items()):
        raise Refusal("bad_casualties", _("A unit cannot lose more people than it has, and the flagship falls last."))
    if sum(chosen.values()) != blow.open:
        message = _("Place exactly %(open)s deaths; this report places %(placed)s.")
        raise Refusal("wrong_death_count", message, open=blow.open, placed=sum(chosen.values()))
    return {**blow.fixed, **{unit: deaths for unit, deaths in chosen.items() if deaths}}


def can_operate(crew: int, required: int, rule: Undermanned) -> bool:
    match rule:
        case Undermanned.BELOW_REQUIRED:
            return crew >= required
        case Undermanned.BELOW_HALF:
            return 2 * crew >= required
        case Undermanned.NO_CREW:
            return crew > 0 or required == 0


@dataclass(frozen=True)
class Aftermath:
    disabled: tuple[int, ...]
    dead_individuals: tuple[int, ...]
    # The flagship is short of crew. It is never disabled automatically, so a Master is asked.
    flagship_in_doubt: bool
    wiped_out: bool


def aftermath(slots: Sequence[Slot], deaths: Deaths, rule: Undermanned) -> Aftermath:
    disabled, dead, flagship_in_doubt = [], [], False
    for unit in slots:
        if not deaths.get(unit.item_id):
            continue
        crew = unit.crew - deaths[unit.item_id]
        # Riders outlive the rest of the crew, and the first listed lasts longest.
        dead += [rider.item_id for rider in riders_of(unit, slots)[crew:]]
        if unit.spec.kind is Kind.INDIVIDUAL:
            dead.append(unit.item_id)
        elif not can_operate(crew, unit.spec.required_crew, rule):
            flagship_in_doubt |= unit.is_flagship
            if not (unit.is_flagship or unit.disabled):
                disabled.append(unit.item_id)
    fallen = sum(deaths.values())
    return Aftermath(tuple(disabled), tuple(dead), flagship_in_doubt, wiped_out=0 < fallen == headcount(slots))


def recrew(slots: Sequence[Slot], unit: Slot, crew: int, rule: Undermanned) -> tuple[Aftermath, bool]:
    """Return what follows when a Master sets a unit's living crew, and whether the unit is then disabled."""
    required = unit.spec.required_crew
    checked_amount(crew, most=required)
    after = aftermath(slots, {unit.item_id: max(unit.crew - crew, 0)}, rule)
    return after, unit.item_id in after.disabled or (unit.disabled and not can_operate(crew, required, rule))
