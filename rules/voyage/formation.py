"""Who and what goes on a voyage, and recalling a formation that was saved."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.i18n import gettext as _
from rules.i18n import numbered, with_load
from rules.limits import FORMATION_LINES
from rules.refusal import Refusal
from rules.voyage.items import ItemSpec
from rules.voyage.terms import CARRY_RIDERS, UNITS, Kind, MainAction

NEED_NO_UNITS = frozenset({MainAction.AUDIENCE, MainAction.TRADE, MainAction.DAILY})
UNNUMBERED: Mapping[int, int] = {}


@dataclass(frozen=True)
class Placement:
    """An item that a player sends: by itself, or on the item `parent_id`. `line` is where it was typed."""

    item_id: int
    parent_id: int | None = None
    line: int | None = None


@dataclass(frozen=True)
class Slot:
    """An item's place in a formation under way. A unit's `crew` counts its living people, riders included."""

    item_id: int
    spec: ItemSpec
    parent_id: int | None = None
    crew: int = 0
    disabled: bool = False
    is_flagship: bool = False
    number: int = 0

    @property
    def label(self) -> str:
        return numbered(self.spec.name, self.number)

    @property
    def is_unit(self) -> bool:
        return self.parent_id is None and (self.spec.kind in UNITS or self.spec.kind is Kind.INDIVIDUAL)


@dataclass(frozen=True)
class SavedSlot:
    """An item in a saved formation. Its name is kept so that a spare can stand in for it."""

    item_id: int
    parent_id: int | None
    name: str


def headcount(slots: Sequence[Slot]) -> int:
    return sum(slot.crew for slot in slots)


def riders_of(unit: Slot, slots: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in slots if slot.parent_id == unit.item_id and slot.spec.kind is Kind.INDIVIDUAL]


def loads(slots: Sequence[Slot]) -> dict[int, list[str]]:
    """Return, by each unit's item id, the names of its equipment, its riders and the riders' own equipment."""
    parents = {slot.item_id: slot.parent_id for slot in slots}
    carried: dict[int, list[str]] = {}
    for slot in slots:
        if slot.parent_id is not None:
            carried.setdefault(parents.get(slot.parent_id) or slot.parent_id, []).append(slot.spec.name)
    return carried


def descriptions(slots: Sequence[Slot]) -> dict[int, str]:
    """Return, by item id, each item's label followed by what it carries."""
    carried = loads(slots)
    return {slot.item_id: with_load(slot.label, carried.get(slot.item_id, ())) for slot in slots}


def room_for(kind: Kind, parent: ItemSpec) -> int:
    """Return how many pieces of equipment, or how many riders, `parent` takes."""
    if kind is Kind.EQUIPMENT and (parent.kind in UNITS or parent.kind is Kind.INDIVIDUAL):
        return parent.slots
    if kind is Kind.INDIVIDUAL and parent.kind in CARRY_RIDERS:
        return parent.crew
    return 0


def as_slots(
    placements: Sequence[Placement],
    owned: Mapping[int, ItemSpec],
    flagship_id: int | None,
    numbers: Mapping[int, int] = UNNUMBERED,
) -> list[Slot]:
    """Turn placements into slots, each unit with its required crew. Riders are part of that crew, and add none."""
    return [
        Slot(
            each.item_id,
            owned[each.item_id],
            each.parent_id,
            crew=owned[each.item_id].required_crew if each.parent_id is None else 0,
            is_flagship=each.item_id == flagship_id,
            number=numbers.get(each.item_id, 0),
        )
        for each in placements
        if each.item_id in owned
    ]


def by_line(problems: Sequence[Refusal]) -> list[Refusal]:
    return sorted(problems, key=lambda problem: (problem.line is None, problem.line or 0))


def require_legal(problems: Sequence[Refusal]) -> None:
    if problems:
        raise Refusal("illegal_formation", _("This formation cannot sail yet."), problems=problems)


def placement_problems(
    placements: Sequence[Placement], owned: Mapping[int, ItemSpec], numbers: Mapping[int, int] = UNNUMBERED
) -> Iterator[Refusal]:
    if len(placements) > FORMATION_LINES:
        yield too_long()
        return
    owned = {key: replace(spec, name=numbered(spec.name, numbers.get(key, 0))) for key, spec in owned.items()}
    sent = {placement.item_id for placement in placements}
    seen: set[int] = set()
    taken: Counter[tuple[int, Kind]] = Counter()
    for placement in placements:
        spec, parent_id, line = owned.get(placement.item_id), placement.parent_id, placement.line
        if spec is None or (parent_id is not None and parent_id not in owned):
            yield Refusal("not_owned", _("The fleet no longer has one of these items."), line=line)
        elif placement.item_id in seen:
            yield Refusal("item_twice", _("%(item)s can be in only one place."), item=spec.name, line=line)
        elif parent_id is None:
            if spec.kind is Kind.EQUIPMENT:
                message = _("%(item)s is equipment: put it on a unit.")
                yield Refusal("loose_equipment", message, item=spec.name, line=line)
        elif parent_id not in sent:
            message = _("%(item)s is on %(unit)s, which is not being sent.")
            yield Refusal("unit_not_sent", message, item=spec.name, unit=owned[parent_id].name, line=line)
        else:
            taken[parent_id, spec.kind] += 1
            if taken[parent_id, spec.kind] > room_for(spec.kind, owned[parent_id]):
                yield _no_room(spec, owned[parent_id], line)
        seen.add(placement.item_id)


def too_long() -> Refusal:
    return Refusal("formation_too_long", _("A formation holds at most %(limit)s items."), limit=FORMATION_LINES)


def _no_room(spec: ItemSpec, parent: ItemSpec, line: int | None) -> Refusal:
    if spec.kind is Kind.EQUIPMENT:
        code, message = "no_free_slot", _("%(item)s does not fit: %(unit)s takes %(room)s equipment.")
    elif spec.kind is not Kind.INDIVIDUAL:
        code, message = "not_attachable", _("%(item)s is neither equipment nor a rider: give it a line of its own.")
    elif parent.kind in CARRY_RIDERS:
        code, message = "no_free_seat", _("%(item)s does not fit: %(unit)s has %(room)s seats.")
    else:
        code, message = "not_a_vehicle", _("%(item)s cannot ride %(unit)s, which is not a vehicle.")
    return Refusal(code, message, item=spec.name, unit=parent.name, room=room_for(spec.kind, parent), line=line)


def crew_problems(
    crew: int, *, people: int, main_action: MainAction, stated: int | None = None, line: int | None = None
) -> Iterator[Refusal]:
    """Yield what is wrong with a formation's crew. `stated` is any headcount that the player typed, on `line`."""
    if stated is not None and stated != crew:
        message = _("The headcount must be exactly the units' required crews: %(crew)s, not %(stated)s.")
        yield Refusal("wrong_headcount", message, crew=crew, stated=stated, line=line)
    if crew > people:
        message = _("These units need %(crew)s people, and the fleet has %(people)s.")
        yield Refusal("not_enough_people", message, crew=crew, people=people, line=line)
    if crew == 0 and main_action not in NEED_NO_UNITS:
        yield Refusal("empty_formation", _("Send at least one unit with a crew to explore or fight."))


def recall(lineup: Sequence[SavedSlot], owned: Mapping[int, ItemSpec]) -> tuple[list[Placement], list[str]]:
    """Return a saved formation's placements among what the fleet owns now, and the names of what it lacks.

    An item that is gone is replaced by a spare of the same name. What was on a missing unit stays behind.
    """
    stand_ins = {kept.item_id: kept.item_id for kept in lineup if kept.item_id in owned}
    spares: dict[str, deque[int]] = defaultdict(deque)
    for item_id, spec in owned.items():
        if item_id not in stand_ins:
            spares[spec.name].append(item_id)
    for kept in lineup:
        if kept.item_id not in stand_ins and spares[kept.name]:
            stand_ins[kept.item_id] = spares[kept.name].popleft()
    parents = {kept.item_id: kept.parent_id for kept in lineup}

    def can_go(item_id: int | None) -> bool:
        return item_id is None or (item_id in stand_ins and can_go(parents[item_id]))

    placements = [
        Placement(stand_ins[kept.item_id], stand_ins[kept.parent_id] if kept.parent_id else None)
        for kept in lineup
        if can_go(kept.item_id)
    ]
    return placements, [kept.name for kept in lineup if kept.item_id not in stand_ins]
