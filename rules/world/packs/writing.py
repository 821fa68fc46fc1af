"""Writing a pack as the YAML that `read_pack` reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import yaml

from rules.voyage.items import ItemSpec
from rules.world.effect_lines import line_of
from rules.world.effects import Effect
from rules.world.expeditions import Choice, Expedition, Requirement, Step, Way
from rules.world.item_lines import Catalog
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet, write_units
from rules.world.packs import FORMAT, SECTIONS, VERSION, Pack, PackEntry
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    # YAML takes these three for line breaks, unless they are escaped.
    style = '"' if set(text) & set("\x85\u2028\u2029") else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(str, _represent_text)
# The game's terms are subclasses of `str`.
_Dumper.add_multi_representer(str, _represent_text)


def write_pack(pack: Pack) -> str:
    """An item that is not among the pack's is written out in full, so that the pack needs no catalogue."""
    writer = _Writer(Catalog(pack.items))
    document = _filled(
        format=FORMAT,
        version=VERSION,
        name=pack.name,
        language=pack.language,
        description=pack.description,
        items=[_item(spec) | _filled(secret=spec.name in pack.secret_items) for spec in pack.items],
        **{
            section: [writer.entry(entry) for entry in pack.entries if entry.kind is kind]
            for kind, section in SECTIONS.items()
        },
        expeditions=[writer.expedition(each) for each in pack.expeditions if not each.rows],
        encounters=[writer.expedition(each) for each in pack.expeditions if each.rows],
    )
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120)


def _filled(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _item(spec: ItemSpec) -> dict[str, Any]:
    changed = {each.name: getattr(spec, each.name) for each in fields(spec) if getattr(spec, each.name) != each.default}
    return changed | {"purchasable": spec.purchasable}


def _requirements(requirements: Iterable[Requirement]) -> list[dict[str, Any]]:
    return [
        {each.need: each.name}
        | {key: bound for key in ("at_least", "at_most") if (bound := getattr(each, key)) is not None}
        for each in requirements
    ]


class _Writer:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def _effects(self, effects: Sequence[Effect]) -> list[Mapping[str, str]]:
        return [{each.kind: line_of(each, self.catalog).removeprefix(each.kind.short).strip()} for each in effects]

    def entry(self, entry: PackEntry) -> dict[str, Any]:
        written = _filled(name=entry.name, text=entry.text, masters_text=entry.masters_text, public=entry.public)
        match entry.details:
            case Place() as place:
                where = {"row": place.row, "danger": place.danger, "by_dice": place.by_dice}
                return written | where | _filled(spot=place.spot, faction=entry.faction)
            case MarkRules() as mark:
                return written | _filled(**asdict(mark))
            case NpcFleet() as fleet:
                return written | _filled(
                    units=write_units(fleet.units, self.catalog).splitlines(),
                    values={stat: value for stat, value in fleet.base_values.items() if value},
                    aim=fleet.aim,
                    nerve=fleet.nerve,
                    weak_spot=fleet.weak_spot,
                    template=fleet.is_template,
                )
            case RandomTable() as table:
                rows = [
                    _filled(roll=row.lowest, to=row.highest, text=row.text, effects=self._effects(row.effects))
                    for row in table.rows
                ]
                return written | _filled(dice=table.dice, rows=rows)
            case Project() as project:
                return written | _filled(
                    goal=project.goal,
                    check=project.check,
                    danger=project.danger,
                    cost=project.cost.text,
                    shared=project.shared,
                    done=_filled(text=project.text, effects=self._effects(project.effects)),
                )
        return written

    def expedition(self, expedition: Expedition) -> dict[str, Any]:
        offered = _filled(
            main_action=expedition.main_action,
            summary=expedition.summary,
            danger=expedition.danger,
            place=expedition.place,
            repeatable=expedition.repeatable,
        )
        return {
            "key": expedition.key,
            "title": expedition.title,
            **({"rows": list(expedition.rows)} if expedition.rows else offered),
            **_filled(requires=_requirements(expedition.requires)),
            "start": expedition.start,
            "steps": {key: self._step(step) for key, step in expedition.steps.items()},
        }

    def _step(self, step: Step) -> dict[str, Any]:
        battle = step.battle
        written = _filled(
            text=step.text,
            effects=self._effects(step.effects),
            choices=list(map(self._choice, step.choices)),
            battle=battle and {"foe": battle.foe.name, "won": battle.won, "fled": battle.fled},
            branches=[{"requires": _requirements(each.requires), "go": each.go} for each in step.branches],
            draw=list(step.draw),
            go=step.go,
        )
        return written | ({"end": _filled(**asdict(step.end))} if step.end else {})

    def _choice(self, choice: Choice) -> dict[str, Any]:
        tiers = [
            _filled(
                target=tier.target, hint=tier.hint, success=self._way(tier.success), failure=self._way(tier.failure)
            )
            for tier in choice.tiers
        ]
        asked = _filled(label=choice.label, requires=_requirements(choice.requires), cost=choice.cost.text)
        return asked | (
            self._way(choice.way) if choice.way else _filled(text=choice.text, check=choice.check, tiers=tiers)
        )

    def _way(self, way: Way) -> dict[str, Any]:
        return _filled(text=way.text, effects=self._effects(way.effects), go=way.go)
