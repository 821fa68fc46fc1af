"""NPC fleets: what they are made of, and how a Master types that."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules import Refusal
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.typed import checked_amount, checked_text
from rules.voyage.formation import room_for
from rules.voyage.founding import FlagshipClass, flagship
from rules.voyage.items import ItemSpec
from rules.voyage.terms import BASE_VALUES, UNITS, Kind, Stat
from rules.world.item_lines import Catalog
from rules.world.lines import COLON, plain, quoting, require_short

# Each unit goes by a letter, which gives nothing away.
LETTERS = "ABCDEFGHIJKL"


class Aim(Term):
    """Whom an NPC fleet shoots at first."""

    STRONGEST = "strongest", gettext_noop("The strongest units")
    WEAKEST = "weakest", gettext_noop("The weakest units")
    ONE_BY_ONE = "one_by_one", gettext_noop("All at the strongest unit")


class Nerve(Term):
    """When an NPC fleet flees."""

    NEVER = "never", gettext_noop("It fights to the last")
    AT_HALF = "at_half", gettext_noop("When it has lost half of its units")
    AT_FIRST_LOSS = "at_first_loss", gettext_noop("At its first loss")
    WITHOUT_LEADER = "without_leader", gettext_noop("When it has lost its first unit, A")


@dataclass(frozen=True)
class NpcUnit:
    spec: ItemSpec
    # Its equipment and its riders.
    load: tuple[ItemSpec, ...] = ()


@dataclass(frozen=True)
class NpcFleet:
    units: tuple[NpcUnit, ...]
    base_values: Mapping[Stat, int] = field(default_factory=dict)
    aim: Aim = Aim.STRONGEST
    nerve: Nerve = Nerve.NEVER
    # What the best scouting tells.
    weak_spot: str = ""
    # It stands for many alike, such as "pirates", so it is whole again at every meeting.
    is_template: bool = False

    @property
    def specs(self) -> list[ItemSpec]:
        return [spec for unit in self.units for spec in (unit.spec, *unit.load)]


def _wrong_size() -> Refusal:
    return Refusal("bad_npc_fleet", _("An NPC fleet has from 1 to %(limit)s units."), limit=len(LETTERS))


def checked_npc_fleet(fleet: NpcFleet) -> NpcFleet:
    if not 1 <= len(fleet.units) <= len(LETTERS):
        raise _wrong_size()
    for unit in fleet.units:
        if unit.spec.kind not in (*UNITS, Kind.INDIVIDUAL):
            raise Refusal("bad_npc_fleet", _("%(item)s is not a unit."), item=unit.spec.name)
        for kind, count in Counter(spec.kind for spec in unit.load).items():
            if count > room_for(kind, unit.spec):
                raise Refusal("bad_npc_fleet", _("%(unit)s has no room for all that it carries."), unit=unit.spec.name)
    values = {stat: checked_amount(fleet.base_values.get(stat, 0)) for stat in BASE_VALUES}
    return replace(fleet, base_values=values, weak_spot=checked_text(fleet.weak_spot))


def improvised(units: Iterable[ItemSpec], danger: int) -> NpcFleet:
    """Return a fleet that a Master makes up in mid-play. Its base values follow the place's danger."""
    return checked_npc_fleet(NpcFleet(tuple(map(NpcUnit, units)), dict.fromkeys(BASE_VALUES, danger + 1)))


def with_hulls(catalog: Catalog) -> Catalog:
    """Add the three classes of flagship to a catalogue, under their names in both languages."""
    hulls = (flagship(name, each) for each in FlagshipClass for name in each.spellings if not catalog.named(name))
    return Catalog([*catalog.specs, *hulls], catalog.entry_names)


def read_units(typed: str, catalog: Catalog) -> tuple[NpcUnit, ...]:
    """Read a line for each kind of unit, such as `砲艇×2：照準器`."""
    units: list[NpcUnit] = []
    for line in checked_text(typed).splitlines():
        with quoting(line):
            if plain(line).strip():
                units += _units_in(line, catalog)
        if len(units) > len(LETTERS):
            raise _wrong_size()
    return tuple(units)


def _units_in(line: str, catalog: Catalog) -> list[NpcUnit]:
    require_short(line)
    names, *carried = catalog.split(COLON, line, most=1)
    specs, load = catalog.read(names), catalog.read("".join(carried))
    if not specs:
        raise Refusal("bad_npc_fleet", _("Write what a unit carries on the same line as the unit."))
    return [NpcUnit(spec, load) for spec in specs]


def write_units(units: Iterable[NpcUnit], catalog: Catalog) -> str:
    return "\n".join(": ".join(filter(None, [catalog.write([each.spec]), catalog.write(each.load)])) for each in units)
