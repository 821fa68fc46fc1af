"""Reading a pack: its items, entries and expeditions, with every name in them checked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from rules import Refusal
from rules.i18n import gettext as _
from rules.names import Names, loose_name
from rules.stored import restore
from rules.text import fold, fold_name
from rules.typed import checked_name
from rules.voyage.item_checks import check_spec
from rules.voyage.items import ItemSpec, is_on_sale
from rules.voyage.naming import FLAGSHIP_WORDS
from rules.voyage.terms import Check, Kind, MainAction, Stat
from rules.world.atlas import NAMED_BY, Details, EntryKind, checked_details
from rules.world.effect_lines import Word, Written, read_outcome
from rules.world.effects import FREE, Cost, Effect, EffectKind, checked_effects, specs_in
from rules.world.expeditions import (
    Branch,
    Choice,
    ChoiceTier,
    End,
    Expedition,
    Need,
    Requirement,
    Step,
    StepBattle,
    Way,
    choice_named,
)
from rules.world.item_lines import Catalog
from rules.world.marks import MarkRules
from rules.world.npc_fleets import Aim, Nerve, NpcFleet, NpcUnit, checked_npc_fleet, read_units, with_hulls
from rules.world.packs import SECTIONS, Pack, PackEntry
from rules.world.packs.loading import Keyed, Listed, Problems, load, nearest_of_many
from rules.world.packs.routes import Routes
from rules.world.places import DANGER_OF_ROW, Place, checked_place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable, TableRow

_NAMES_AN_ITEM = (EffectKind.TAKE, EffectKind.IDENTIFY, EffectKind.REFIT, EffectKind.DAMAGE)


def read_pack(data: bytes, catalog_in: Callable[[str], Iterable[ItemSpec]]) -> Pack:
    """Read a pack, or refuse it whole. `catalog_in` gives the items that a pack of some language may count on."""
    problems = Problems()
    root = load(data, problems)
    pack = _Reader(root, problems, catalog_in(root.get("language", "ja"))).pack()
    problems.require_none()
    written = [*root.get("expeditions", ()), *root.get("encounters", ())]
    routes = Routes(pack)
    for expedition, keyed in zip(pack.expeditions, written, strict=True):
        for key, problem in routes.problems(expedition):
            problems.add(keyed["steps"].line_of(key), problem.code, problem.message)
    problems.require_none()
    return pack


def _valid(spec: ItemSpec) -> ItemSpec:
    for problem in check_spec(spec):
        raise problem
    return spec


class _Reader:
    def __init__(self, root: Keyed, problems: Problems, catalog: Iterable[ItemSpec]) -> None:
        self.root, self.problems = root, problems
        self._require_distinct(root.get("items", ()), "name")
        self.items = tuple(spec for item in root.get("items", ()) for spec in self._item(item))
        # Or else each use of a faulty item would be a problem too.
        problems.require_none()
        self.catalog = Catalog({fold_name(spec.name): spec for spec in (*catalog, *self.items)}.values())
        self.names = {
            kind: Names((entry["name"], entry["name"]) for entry in root.get(section, ()))
            for kind, section in SECTIONS.items()
        }
        # An effect may give an item that another takes, so the names that are taken are checked last.
        self.given: list[str] = [spec.name for spec in self.catalog.specs]
        self.wanted: list[tuple[str, int]] = []
        self.steps = Keyed()
        self.lines_read: dict[tuple[str, str], Written] = {}

    def pack(self) -> Pack:
        root = self.root
        for section in SECTIONS.values():
            self._require_distinct(root.get(section, ()), "name")
        entries = [self._entry(kind, entry) for kind, section in SECTIONS.items() for entry in root.get(section, ())]
        written = [*root.get("expeditions", ()), *root.get("encounters", ())]
        self._require_distinct(written, "key")
        expeditions = tuple(map(self._expedition, written))
        given = dict.fromkeys(self.given)
        known = set(map(loose_name, given))
        for name, line in self.wanted:
            if loose_name(name) not in known and fold(name) not in FLAGSHIP_WORDS:
                message = _("There is no item “%(name)s”. Nearest: %(near)s.")
                self.problems.add(line, "unknown_item", message, name=name, near=nearest_of_many(name, given))
        secret = tuple(item["name"] for item in root.get("items", ()) if item.get("secret"))
        with self.problems.at(root.line_of("name")):
            checked_name(root["name"])
        about = (root["name"], root.get("language", "ja"), root.get("description", ""))
        return Pack(*about, self.items, secret, tuple(entries), expeditions)

    def _require_distinct(self, listed: Sequence[Keyed], key: str) -> None:
        seen = set()
        for each in listed:
            with self.problems.at(each.line_of(key)):
                name = loose_name(checked_name(each[key]))
                if name in seen:
                    raise Refusal("repeated_name", _("“%(key)s” is here twice."), key=each[key])
                seen.add(name)

    def _item(self, item: Keyed) -> list[ItemSpec]:
        with self.problems.at(item.line):
            on_sale = is_on_sale(Kind(item["kind"]), item.get("price"), item.get("purchasable"))
            spec = restore(ItemSpec, {"price": 0, **item, "purchasable": on_sale})
            for problem in check_spec(spec):
                self.problems.add(item.line_of(str(problem.details["column"])), problem.code, problem.message)
            return [spec]
        return []

    def _entry_name(self, name: str, kinds: Sequence[EntryKind], line: int) -> str:
        """Return a name as the pack's entry spells it."""
        if found := next(filter(None, (self.names[kind].only(name) for kind in kinds)), None):
            return str(found)
        names = (entry["name"] for kind in kinds for entry in self.root.get(SECTIONS[kind], ()))
        message = _("The pack has no “%(name)s” under %(section)s. Nearest: %(near)s.")
        section = "/".join(SECTIONS[kind] for kind in kinds)
        self.problems.add(line, "unknown_entry", message, name=name, section=section, near=nearest_of_many(name, names))
        return name

    def _read_line(self, word: str, rest: str, line: int) -> Written:
        if (word, rest) not in self.lines_read:
            with self.problems.at(line):
                read = read_outcome(f"＋{word.replace('_', ' ')}: {' '.join(rest.split())}", self.catalog)
                self.given += [_valid(spec).name for spec in dict.fromkeys(specs_in(read.effects))]
                self.lines_read[word, rest] = read
        written = self.lines_read.get((word, rest), Written())
        costs = [written.cost, *(effect.cost for effect in written.effects)]
        self.wanted += [(owned.name, line) for cost in costs for owned in dict.fromkeys(cost.items)]
        return written

    def _cost(self, holder: Keyed) -> Cost:
        return self._read_line(Word.COST, holder["cost"], holder.line_of("cost")).cost if "cost" in holder else FREE

    def _effects(self, holder: Keyed) -> tuple[Effect, ...]:
        effects = []
        for written in holder.get("effects", ()):
            for kind, rest in written.items():
                line = written.line_of(kind)
                for effect in self._read_line(kind, rest, line).effects:
                    self.given += [effect.refit.name] if effect.refit else []
                    self.wanted += [(effect.name, line)] if effect.name and effect.kind in _NAMES_AN_ITEM else []
                    if effect.name and effect.kind in NAMED_BY:
                        effect = replace(effect, name=self._entry_name(effect.name, NAMED_BY[effect.kind], line))
                    effects.append(effect)
        if len(effects) > 1:
            with self.problems.at(holder.line_of("effects")):
                return checked_effects(effects)
            return ()
        return tuple(effects)

    def _requirements(self, holder: Keyed) -> tuple[Requirement, ...]:
        requirements = []
        for written in holder.get("requires", ()):
            needs = [need for need in Need if need in written]
            if len(needs) != 1:
                self.problems.add(written.line, "bad_requirement", _("A requirement names one item, mark or value."))
                continue
            need, name, line = needs[0], written[needs[0]], written.line_of(needs[0])
            if need is Need.MARK:
                name = self._entry_name(name, [EntryKind.MARK], line)
            self.wanted += [(name, line)] * (need is Need.ITEM)
            at_least = written.get("at_least", None if "at_most" in written else 1)
            if at_least is not None and at_least > written.get("at_most", at_least):
                self.problems.add(written.line_of("at_most"), "bad_requirement", _("“at_most” is below “at_least”."))
            requirements.append(Requirement(need, name, at_least, written.get("at_most")))
        return tuple(requirements)

    def _entry(self, kind: EntryKind, entry: Keyed) -> PackEntry:
        details = None
        with self.problems.at(entry.line):
            details = self._details(kind, entry)
            details = details and checked_details(kind, details)
        if entry.get("public") and (kind is EntryKind.TABLE or entry.get("secret")):
            message = _("A random table or a secret mark cannot be public.")
            self.problems.add(entry.line_of("public"), "bad_details", message)
        faction = entry.get("faction", "")
        faction = faction and self._entry_name(faction, [EntryKind.FACTION], entry.line_of("faction"))
        return PackEntry(kind, entry["name"], details, faction=faction, **entry.only("text", "masters_text", "public"))

    @cached_property
    def _units(self) -> Catalog:
        return with_hulls(self.catalog)

    def _units_in(self, text: str, line: int) -> tuple[NpcUnit, ...]:
        with self.problems.at(line):
            fleet = checked_npc_fleet(NpcFleet(read_units(text, self._units)))
            self.given += [_valid(spec).name for spec in dict.fromkeys(fleet.specs)]
            return fleet.units
        return ()

    def _details(self, kind: EntryKind, entry: Keyed) -> Details | None:
        match kind:
            case EntryKind.PLACE:
                spot = fold(entry.get("spot", "")).upper()
                danger = entry.get("danger", DANGER_OF_ROW[entry["row"]])
                with self.problems.at(entry.line_of("spot")):
                    return checked_place(Place(entry["row"], danger, spot, **entry.only("by_dice")))
            case EntryKind.MARK:
                return restore(MarkRules, entry)
            case EntryKind.NPC_FLEET:
                lines = [self._units_in(text, line) for text, line in entry["units"].with_lines()]
                if not all(lines):
                    return None
                units = tuple(unit for of_line in lines for unit in of_line)
                values = {Stat(stat): value for stat, value in entry.get("values", {}).items()}
                temper = Aim(entry.get("aim", Aim.STRONGEST)), Nerve(entry.get("nerve", Nerve.NEVER))
                return NpcFleet(units, values, *temper, entry.get("weak_spot", ""), entry.get("template", False))
            case EntryKind.TABLE:
                rows: list[TableRow] = []
                for row in entry["rows"]:
                    lowest = row.get("roll", rows[-1].highest + 1 if rows else 1)
                    rows.append(TableRow(lowest, row.get("to", lowest), row.get("text", ""), self._effects(row)))
                return RandomTable(tuple(rows), entry.get("dice", ""))
            case EntryKind.PROJECT:
                done = entry.get("done", Keyed())
                project = restore(Project, entry.only("goal", "check", "danger", "shared"))
                return replace(project, cost=self._cost(entry), text=done.get("text", ""), effects=self._effects(done))
        return None

    def _expedition(self, written: Keyed) -> Expedition:
        self.steps = written["steps"]
        for key in self.steps:
            with self.problems.at(self.steps.line_of(key)):
                checked_name(key)
        with self.problems.at(written.line_of("title")):
            checked_name(written["title"])
        if "rows" in written and not written["rows"]:
            self.problems.add(written.line_of("rows"), "missing_key", _("“%(key)s” is missing here."), key="rows")
        place = written.get("place", "")
        return Expedition(
            start=self._step_key(written["start"], written.line_of("start")),
            steps={key: self._step(step, self.steps.line_of(key)) for key, step in self.steps.items()},
            main_action=MainAction(written.get("main_action", MainAction.EXPLORE)),
            place=place and self._entry_name(place, [EntryKind.PLACE], written.line_of("place")),
            requires=self._requirements(written),
            rows=tuple(written.get("rows", ())),
            **written.only("key", "title", "summary", "danger", "repeatable"),
        )

    def _step_key(self, key: str, line: int) -> str:
        if not key:
            self.problems.add(line, "no_way_on", _("This leads nowhere. Name the next step with “go”."))
        elif key not in self.steps:
            message = _("There is no step “%(key)s”. Nearest: %(near)s.")
            self.problems.add(line, "unknown_step", message, key=key, near=nearest_of_many(key, self.steps))
        return key

    def _go(self, holder: Keyed, key: str = "go") -> str:
        return self._step_key(holder.get(key, ""), holder.line_of(key))

    def _step(self, step: Keyed, line: int) -> Step:
        leads_on = any(step.get(key) for key in ("branches", "draw", "go"))
        ways_on = [bool(step.get("choices")), "battle" in step, "end" in step, leads_on].count(True)
        if ways_on != 1:
            message = _("A step has one way on: “choices”, a “battle”, an “end” or “go”. This one has %(count)s.")
            self.problems.add(line, "no_way_on", message, count=ways_on)
        choices: list[Choice] = []
        for written in step.get("choices", ()):
            with self.problems.at(written.line_of("label")):
                if choice_named(checked_name(written["label"]), choices):
                    raise Refusal("repeated_name", _("“%(key)s” is here twice."), key=written["label"])
            choices.append(self._choice(written))
        return Step(
            step.get("text", ""),
            self._effects(step),
            tuple(choices),
            self._battle(step["battle"]) if "battle" in step else None,
            End(**step["end"]) if "end" in step else None,
            tuple(Branch(self._requirements(each), self._go(each)) for each in step.get("branches", ())),
            tuple(dict.fromkeys(self._step_key(*drawn) for drawn in step.get("draw", Listed()).with_lines())),
            self._go(step) if leads_on else "",
        )

    def _battle(self, battle: Keyed) -> StepBattle:
        foe = self._entry_name(battle["foe"], [EntryKind.NPC_FLEET], battle.line_of("foe"))
        won = self._go(battle, "won")
        return StepBattle(Effect(EffectKind.FOE, foe), won, self._go(battle, "fled") if "fled" in battle else won)

    def _choice(self, choice: Keyed) -> Choice:
        asked: dict[str, Any] = {"requires": self._requirements(choice), "cost": self._cost(choice)}
        if any(bracket in choice["label"] for bracket in "【】"):
            self.problems.add(choice.line_of("label"), "bad_label", _("Write a label without 【】. Players add them."))
        if not (choice.get("tiers") or "check" in choice):
            return Choice(choice["label"], self._way(choice), **asked)
        tiers = sorted(choice.get("tiers", ()), key=lambda tier: tier["target"])
        faults = [tier.line_of("target") for lower, tier in pairwise(tiers) if lower["target"] == tier["target"]]
        faults += [choice.line_of("effects")] if choice.get("effects") else []
        for line in faults if tiers else [choice.line_of("check")]:
            message = _("A check has tiers with different targets, and its effects go under “success” and “failure”.")
            self.problems.add(line, "bad_check", message)
        check = Check(choice.get("check", Check.STANDARD))
        go = self._go(choice) if "go" in choice else None
        read = tuple(self._tier(tier, go) for tier in tiers)
        return Choice(choice["label"], None, check, read, choice.get("text", ""), **asked)

    def _tier(self, tier: Keyed, go: str | None) -> ChoiceTier:
        success, failure = (self._way(tier.get(key, Keyed(tier.line)), go) for key in ("success", "failure"))
        return ChoiceTier(tier["target"], success, failure, tier.get("hint", ""))

    def _way(self, way: Keyed, go: str | None = None) -> Way:
        """Read an outcome. With no `go` of its own, it leads where its choice does."""
        go = self._go(way) if go is None or "go" in way else go
        return Way(go, way.get("text", ""), self._effects(way))
