"""A fighter's sheet and its form. The book gives no numbers, so every default is a house rule."""

from dataclasses import dataclass, field

from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.table import Answers, Ask, Flag, Number, One, Text
from rules.table.asks import term_choices
from rules.table.common_moves import need


class BattleRow(Term):
    FRONT = "front", gettext_noop("Front row (前列)")
    BACK = "back", gettext_noop("Back row (後列)")


class Stat(Term):
    MAX_HP = "max_hp", gettext_noop("Full HP")
    ATTACK = "attack", gettext_noop("Attack power (攻撃力)")
    PHYSICAL_GUARD = "physical_guard", gettext_noop("Physical guard (物理防御)")
    MAGIC_GUARD = "magic_guard", gettext_noop("Magic guard (魔法防御)")
    PHYSICAL_ARMOUR = "physical_armour", gettext_noop("Physical armour (物理軽減)")
    MAGIC_ARMOUR = "magic_armour", gettext_noop("Magic armour (魔法軽減)")
    CHAIN_BONUS = "chain_bonus", gettext_noop("Chain bonus (チェインボーナス)")


class SkillKind(Term):
    PHYSICAL_ATTACK = "physical_attack", gettext_noop("Physical attack (物理攻撃)")
    MAGIC_ATTACK = "magic_attack", gettext_noop("Magic attack (魔法攻撃)")
    OTHER = "other", gettext_noop("Other skill")
    OTHER_MAGIC = "other_magic", gettext_noop("Other magic")


class Tempo(Term):
    """Speed effects. The book says of them only that they bar an all-out action."""

    SLOW = "slow", gettext_noop("Slow (スロウ)")
    INSTANT = "instant", gettext_noop("Instant (刹那)")
    HASTE = "haste", gettext_noop("Haste (ヘイスト)")


HAND = 7
SKILL_SLOTS = 4
ITEM_SLOTS = 4
MOST_DICE = 20
DEFAULT_STATS = dict(zip(Stat, (20, 3, 3, 3, 1, 1, 2), strict=True))


@dataclass(frozen=True)
class Skill:
    """A skill, or with no name the basic attack. Where a number is None, the character's own is used."""

    name: str = ""
    kind: SkillKind = SkillKind.PHYSICAL_ATTACK
    attack: int | None = None
    chain_bonus: int | None = None
    dice: int = 1
    cost: int = 1
    ranged: bool = False
    tempo: Tempo | None = None

    @property
    def label(self) -> str:
        return self.name or _("Basic attack")

    @property
    def attacks(self) -> bool:
        return self.kind in (SkillKind.PHYSICAL_ATTACK, SkillKind.MAGIC_ATTACK)

    @property
    def magic(self) -> bool:
        return self.kind in (SkillKind.MAGIC_ATTACK, SkillKind.OTHER_MAGIC)


BASIC_ATTACK = Skill()


@dataclass(frozen=True)
class Sheet:
    stats: dict[Stat, int] = field(default_factory=DEFAULT_STATS.copy)
    row: BattleRow = BattleRow.FRONT
    skills: tuple[Skill, ...] = ()
    items: tuple[str, ...] = ()


def sheet_asks(sheet: Sheet | None, *, npc: bool) -> list[Ask]:
    sheet = sheet or Sheet()
    asks: list[Ask] = [
        Number(name=stat.value, label=stat.label, least=int(stat is Stat.MAX_HP), default=sheet.stats[stat])
        for stat in Stat
    ]
    asks.append(One(name="row", label=_("Starting row"), choices=term_choices(*BattleRow), default=sheet.row.value))
    for slot, skill in enumerate([*sheet.skills, *[Skill()] * SKILL_SLOTS][:SKILL_SLOTS], 1):
        asks += _skill_asks(slot, skill)
    for slot, item in enumerate([*sheet.items, *[""] * ITEM_SLOTS][: _item_slots(sheet)], 1):
        label = _("Item %(slot)s") % {"slot": slot}
        asks.append(Text(name=f"item{slot}", label=label, required=False, default=item, rare=not item))
    return asks


def _item_slots(sheet: Sheet) -> int:
    return max(ITEM_SLOTS, len(sheet.items) + 1)


def _skill_asks(slot: int, skill: Skill) -> list[Ask]:
    name, rare = f"skill{slot}", slot > 1 and not skill.name
    title = _("Skill %(slot)s") % {"slot": slot}
    own = _("Blank means the character's own number.")

    def label(part: str) -> str:
        return f"{title}: {part}"

    def override(stat: Stat, value: int | None) -> Number:
        return Number(
            name=f"{name}_{stat}", label=label(stat.label), help=own, required=False, default=value, rare=True
        )

    kinds, tempos = term_choices(*SkillKind), term_choices(*Tempo)
    return [
        Text(name=name, label=title, required=False, default=skill.name, rare=rare),
        One(name=f"{name}_kind", label=label(_("Kind of skill")), choices=kinds, default=skill.kind, rare=rare),
        Flag(name=f"{name}_ranged", label=label(_("Reaches any row")), default=skill.ranged, rare=rare),
        Number(name=f"{name}_cost", label=label(_("Stamina cost")), least=1, most=HAND, default=skill.cost, rare=rare),
        Number(name=f"{name}_dice", label=label(_("Damage dice")), most=MOST_DICE, default=skill.dice, rare=True),
        override(Stat.ATTACK, skill.attack),
        override(Stat.CHAIN_BONUS, skill.chain_bonus),
        One(
            name=f"{name}_tempo",
            label=label(_("Speed effect")),
            choices=tempos,
            required=False,
            default=skill.tempo,
            rare=True,
        ),
    ]


def make_sheet(answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
    skills = tuple(_skill(answers, f"skill{slot}") for slot in range(1, SKILL_SLOTS + 1) if answers[f"skill{slot}"])
    need(len({skill.name for skill in skills}) == len(skills), "same_name", _("Give each skill its own name."))
    items = (answers[f"item{slot}"] for slot in range(1, _item_slots(before or Sheet()) + 1))
    return Sheet({stat: answers[stat] for stat in Stat}, BattleRow(answers["row"]), skills, tuple(filter(None, items)))


def _skill(answers: Answers, name: str) -> Skill:
    numbers = {part: answers[f"{name}_{part}"] for part in ("attack", "chain_bonus", "dice", "cost", "ranged")}
    tempo = answers[f"{name}_tempo"]
    return Skill(answers[name], SkillKind(answers[f"{name}_kind"]), tempo=Tempo(tempo) if tempo else None, **numbers)


def sheet_lines(sheet: Sheet) -> list[tuple[str, str]]:
    lines = [(stat.label, str(sheet.stats[stat])) for stat in Stat]
    lines.append((_("Starting row"), sheet.row.label))
    lines += [(_("Skill (スキル)"), _skill_in_words(skill, sheet)) for skill in sheet.skills]
    return lines + [(_("Carried item"), item) for item in sheet.items]


def _skill_in_words(skill: Skill, sheet: Sheet) -> str:
    attack = sheet.stats[Stat.ATTACK] if skill.attack is None else skill.attack
    notes = [
        skill.kind.short + f" {skill.dice}D6+{attack}" * skill.attacks,
        _("Stamina %(cost)s") % {"cost": skill.cost},
    ]
    notes += [_("Reaches any row")] * skill.ranged
    notes += [f"{Stat.CHAIN_BONUS.short} {skill.chain_bonus}"] * (skill.chain_bonus is not None)
    notes += [skill.tempo.short] if skill.tempo else []
    return f"{skill.name} ({listed(notes)})"
