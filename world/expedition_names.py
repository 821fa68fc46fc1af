"""The entries of the atlas that an expedition names, as the Master who writes it may know them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaign.models import Member
from rules.names import Names, loose_name
from rules.world.atlas import NAMED_BY, Details, EntryKind, effects_held_by
from rules.world.drafts import requirements_in
from rules.world.effects import Effect, EffectKind, cost_for_any_fleet, for_any_fleet
from rules.world.expeditions import Expedition, Need, Requirement, Step
from rules.world.marks import MarkRules
from rules.world.packs import Pack, PackEntry
from rules.world.projects import Project
from rules.world.random_tables import RandomTable
from world.atlas import entries
from world.models import AtlasEntry

_MARK, _PLACE = (EntryKind.MARK,), (EntryKind.PLACE,)
# The effects whose result depends on the details of the entry that they name.
_PLAYED = (EffectKind.FOE, EffectKind.TABLE, EffectKind.PROGRESS, EffectKind.MARK)


def _links_in(expedition: Expedition) -> Iterator[tuple[str, int | None]]:
    yield expedition.place, expedition.entry_id
    yield from ((each.name, each.entry_id) for each in expedition.requires)
    for step in expedition.steps.values():
        yield from ((each.name, each.entry_id) for each in step.all_effects)
        yield from ((each.name, each.entry_id) for each in requirements_in(step))


class AtlasNames:
    """Links names to entries. A Master may name what they see, and what the expedition names already.

    So the expedition of a pack can be edited by someone who has not opened the pack's atlas.
    """

    def __init__(self, master: Member, *versions: Expedition) -> None:
        rows = AtlasEntry.objects.filter(campaign=master.campaign_id).only("kind", "name", "stored_details")
        self.rows = {row.pk: row for row in rows}
        visible: Any = entries(master)
        # For each entry that the Master sees, whether they keep it.
        self.seen: dict[int, bool] = dict(visible.values_list("pk", "is_kept"))
        self._visible = Names((row.name, pk) for pk, row in self.rows.items() if pk in self.seen)
        self._named_already = {
            (self.rows[pk].kind, loose_name(self._name(pk, name))): pk
            for version in versions
            for name, pk in _links_in(version)
            if pk is not None and pk in self.rows
        }

    def _name(self, entry_id: int, written: str) -> str:
        return self.rows[entry_id].name if entry_id in self.seen else written

    def find(self, name: str, kinds: Sequence[EntryKind]) -> int | None:
        name = name.lstrip("@＠")
        known = (self._named_already.get((kind, loose_name(name))) for kind in kinds)
        meant = [pk for pk in self._visible.meant_by(name) if self.rows[pk].kind in kinds]
        return next(filter(None, known), meant[0] if len(meant) == 1 else None)

    def seen_of(self, kinds: Sequence[EntryKind]) -> list[str]:
        return [row.name for pk, row in self.rows.items() if row.kind in kinds and pk in self.seen]

    def is_mark(self, name: str) -> bool:
        return self.find(name, _MARK) is not None

    def _link(self, name: str, entry_id: int | None, kinds: Sequence[EntryKind]) -> tuple[str, int | None]:
        if entry_id not in self.rows:
            entry_id = self.find(name, kinds) if name else None
        return (name, None) if entry_id is None else (self._name(entry_id, name), entry_id)

    def _effect(self, effect: Effect) -> Effect:
        if effect.kind not in NAMED_BY:
            return effect
        name, entry_id = self._link(effect.name, effect.entry_id, NAMED_BY[effect.kind])
        return replace(effect, name=name, entry_id=entry_id)

    def _requirement(self, each: Requirement) -> Requirement:
        if each.need is not Need.MARK:
            return each
        name, entry_id = self._link(each.name, each.entry_id, _MARK)
        return replace(each, name=name, entry_id=entry_id)

    def linked(self, expedition: Expedition) -> Expedition:
        """Return the expedition with the id of each entry that can be found, and the name that it has now."""
        place, entry_id = self._link(expedition.place, expedition.entry_id, _PLACE)
        requires = tuple(map(self._requirement, expedition.requires))
        steps = {key: step.changed(self._effect, self._requirement) for key, step in expedition.steps.items()}
        return replace(expedition, place=place, entry_id=entry_id, requires=requires, steps=steps)

    def by_name(self, step: Step) -> Step:
        """Return a step that was sent with names in place of its ids, which may be of what the sender does not see."""

        def named(effect: Effect) -> Effect:
            is_entry = effect.kind in NAMED_BY and effect.entry_id
            name = self._name(effect.entry_id or 0, effect.name) if is_entry else effect.name
            return replace(for_any_fleet(effect), name=name, entry_id=None)

        choices = tuple(replace(each, cost=cost_for_any_fleet(each.cost)) for each in step.choices)
        return replace(step, choices=choices).changed(named)

    def _details(self, row: AtlasEntry) -> Details | None:
        details: Details | None = row.details
        if isinstance(details, RandomTable):
            rows = (replace(each, effects=tuple(map(self._effect, each.effects))) for each in details.rows)
            return replace(details, rows=tuple(rows))
        if isinstance(details, Project):
            return replace(details, effects=tuple(map(self._effect, details.effects)))
        return details

    def pack_for(self, expedition: Expedition) -> tuple[Pack, list[str]]:
        """Return the entries that a linked expedition's effects reach, as a pack.

        With it come the names of those that the Master may not play with. One is listed only if the Master can read
        its name, in the expedition or in an entry that they keep.
        """
        queue = [(effect, True) for step in expedition.steps.values() for effect in step.all_effects]
        found: dict[tuple[EntryKind, str], PackEntry] = {}
        closed = []
        for effect, is_readable in queue:
            row = self.rows.get(effect.entry_id or 0) if effect.kind in _PLAYED else None
            if row is None and effect.kind is EffectKind.MARK:
                new = PackEntry(EntryKind.MARK, effect.name, effect.mark or MarkRules())
                found.setdefault((new.kind, new.name), new)
            elif row is None and effect.kind in (EffectKind.TABLE, EffectKind.PROGRESS):
                closed += [effect.name] * is_readable
            elif row and (row.kind, effect.name) not in found:
                entry = found[row.kind, effect.name] = PackEntry(row.kind, effect.name, self._details(row))
                is_open = row.pk in self.seen and (self.seen[row.pk] or row.kind is EntryKind.MARK)
                closed += [effect.name] * (is_readable and not is_open)
                queue += [(each, is_readable and is_open) for each in effects_held_by(entry.details)]
        return Pack("", "", entries=tuple(found.values())), closed
