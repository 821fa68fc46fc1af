"""A character's sheet and its form. The book has no rules for making one, so the budget is a house rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.table import Answers, Ask, Flag, Number, Text
from rules.table.common_moves import need

STARTING_ABILITY, HIGHEST_AT_START, HIGHEST = 3, 5, 20
EXPERIENCES = 3
ITEM_SLOTS = 4
MOST_ITEM_DICE = 5


class Ability(Term):
    BODY = "body", gettext_noop("Body (体力)")
    AGILITY = "agility", gettext_noop("Agility (敏捷)")
    INTELLECT = "intellect", gettext_noop("Intellect (知性)")
    SENSE = "sense", gettext_noop("Sense (感覚)")


class Gauge(Term):
    """The numbers that go up and down during a scenario."""

    FATIGUE = "fatigue", gettext_noop("Fatigue (消耗)")
    POINTS = "points", gettext_noop("Experience points (経験点)")
    RESOLVES = "resolves", gettext_noop("Resolves left (決意)")


@dataclass(frozen=True)
class Experience:
    name: str
    level: int = 1


@dataclass(frozen=True)
class Item:
    name: str
    dice: int = 1
    weight: int = 1
    information: bool = False
    equipped: bool = False

    @property
    def usable(self) -> bool:
        return self.equipped or self.information

    @property
    def is_ordinary(self) -> bool:
        """Whether a new character may bring it unapproved: one die at most, and Body or Intellect limits it."""
        return self.dice <= min(self.weight + self.information, 1)


@dataclass(frozen=True)
class Sheet:
    abilities: dict[Ability, int] = field(default_factory=lambda: dict.fromkeys(Ability, STARTING_ABILITY))
    experiences: tuple[Experience, ...] = ()
    items: tuple[Item, ...] = ()
    points: int = 0

    @property
    def load(self) -> int:
        return sum(item.weight for item in self.items if item.equipped)

    def carrying(self, items: Iterable[Item]) -> "Sheet":
        """Return the sheet with these items. Any that Body cannot bear is unequipped."""
        room, kept = self.abilities[Ability.BODY], []
        for item in items:
            worn = item.equipped and not item.information and item.weight <= room
            room -= item.weight * worn
            kept.append(replace(item, equipped=worn))
        return replace(self, items=tuple(kept))


def _experience_slots(sheet: Sheet, npc: bool) -> list[Experience]:
    blanks = max(EXPERIENCES - len(sheet.experiences), npc)
    return [*sheet.experiences, *[Experience("")] * blanks]


def _item_slots(sheet: Sheet) -> list[Item]:
    return [*sheet.items, *[Item("")] * max(ITEM_SLOTS - len(sheet.items), 1)]


def sheet_asks(sheet: Sheet | None, *, npc: bool) -> list[Ask]:
    sheet = sheet or Sheet()
    budget = "" if npc else _("The four abilities share %(total)s points.") % {"total": sum(sheet.abilities.values())}
    asks: list[Ask] = []
    for ability in Ability:
        value = sheet.abilities[ability]
        most, help = HIGHEST if npc else max(HIGHEST_AT_START, value), "" if asks else budget
        asks.append(Number(name=ability.value, label=ability.label, help=help, least=1, most=most, default=value))
    for slot, experience in enumerate(_experience_slots(sheet, npc), 1):
        name, label = f"experience{slot}", _("Experience (経験) no. %(slot)s") % {"slot": slot}
        asks.append(Text(name=name, label=label, required=False, default=experience.name))
        if npc:
            label = f"{label}: {_('Dice it adds')}"
            asks.append(Number(name=f"{name}_level", label=label, least=1, most=HIGHEST, default=experience.level))
    for slot, item in enumerate(_item_slots(sheet), 1):
        asks += item_asks(f"item{slot}", _("Item %(slot)s") % {"slot": slot}, item, rare=slot > 1 and not item.name)
    return asks


def item_asks(name: str, label: str, item: Item, *, rare: bool = False, required: bool = False) -> list[Ask]:
    dice, weight, information = (
        f"{label}: {part}" for part in (_("Dice it adds"), _("Weight (重量)"), _("Information item (情報アイテム)"))
    )
    return [
        Text(name=name, label=label, required=required, default=item.name, rare=rare),
        Number(name=f"{name}_dice", label=dice, most=MOST_ITEM_DICE, default=item.dice, rare=rare),
        Number(name=f"{name}_weight", label=weight, most=HIGHEST, default=item.weight, rare=rare),
        Flag(name=f"{name}_information", label=information, default=item.information, rare=rare),
    ]


def answered_item(answers: Answers, name: str) -> Item:
    parts = (answers[f"{name}_{part}"] for part in ("dice", "weight", "information"))
    return replace(Item(answers[name], *parts), equipped=True)


def make_sheet(answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
    before = before or Sheet()
    abilities = {ability: answers[ability] for ability in Ability}
    total, given = sum(before.abilities.values()), sum(abilities.values())
    message = _("The four abilities must add up to %(total)s, and these come to %(given)s.")
    need(npc or given == total, "ability_budget", message, total=total, given=given)
    experiences = tuple(
        Experience(answers[f"experience{slot}"], answers.get(f"experience{slot}_level", old.level))
        for slot, old in enumerate(_experience_slots(before, npc), 1)
        if answers[f"experience{slot}"]
    )
    distinct = len({each.name for each in experiences}) == len(experiences)
    need(distinct, "same_name", _("Give each experience its own name."))
    items = []
    for slot, held in enumerate(_item_slots(before), 1):
        item = answered_item(answers, f"item{slot}")
        # The form does not ask what is equipped, so an item that was put away stays so.
        items.append(held if replace(held, equipped=True) == item else item)
    return Sheet(abilities, experiences, points=before.points).carrying(item for item in items if item.name)


def sheet_lines(sheet: Sheet) -> list[tuple[str, str]]:
    lines = [(each.label, str(sheet.abilities[each])) for each in Ability]
    lines.append((Gauge.POINTS.label, str(sheet.points)))
    lines += [(_("Experience (経験)"), f"{each.name} +{each.level}D10") for each in sheet.experiences]
    for item in sheet.items:
        notes = [_("+%(dice)sD10, weight %(weight)s") % {"dice": item.dice, "weight": item.weight}]
        notes += [_("Information item (情報アイテム)")] * item.information
        lines.append((_("Carried item"), f"{item.name} ({listed(notes)})"))
    return lines
