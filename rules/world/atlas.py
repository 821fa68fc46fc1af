"""The kinds of entry in the atlas, and what each holds besides its name and its texts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules import Refusal
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.world.effects import Effect, EffectKind
from rules.world.marks import MarkRules, checked_mark
from rules.world.npc_fleets import NpcFleet, checked_npc_fleet
from rules.world.places import Place, checked_place
from rules.world.projects import Project, checked_project
from rules.world.random_tables import RandomTable, checked_table


class EntryKind(Term):
    PLACE = "place", gettext_noop("Place (場所)")
    FACTION = "faction", gettext_noop("Faction (勢力)")
    PERSON = "person", gettext_noop("Person (人物)")
    NPC_FLEET = "npc_fleet", gettext_noop("NPC fleet (敵船団)")
    PAGE = "page", gettext_noop("Page (資料)")
    PROJECT = "project", gettext_noop("Project (計画)")
    MARK = "mark", gettext_noop("Mark (称号・状態・関係)")
    TABLE = "table", gettext_noop("Random table (ランダム表)")


Details = Place | NpcFleet | Project | MarkRules | RandomTable
SHAPE_OF: Mapping[EntryKind, type[Details]] = {
    EntryKind.PLACE: Place,
    EntryKind.NPC_FLEET: NpcFleet,
    EntryKind.PROJECT: Project,
    EntryKind.MARK: MarkRules,
    EntryKind.TABLE: RandomTable,
}
_CHECKS: Mapping[EntryKind, Callable[[Any], Details]] = {
    EntryKind.PLACE: checked_place,
    EntryKind.NPC_FLEET: checked_npc_fleet,
    EntryKind.PROJECT: checked_project,
    EntryKind.MARK: checked_mark,
    EntryKind.TABLE: checked_table,
}
# A table is never shown, and a mark shows once it is given.
DISCOVERABLE = tuple(kind for kind in EntryKind if kind not in (EntryKind.MARK, EntryKind.TABLE))
# The kinds of entry that an effect can name.
NAMED_BY: Mapping[EffectKind, tuple[EntryKind, ...]] = {
    **dict.fromkeys((EffectKind.PLACE, EffectKind.CLAIM, EffectKind.LOSE_PLACE), (EntryKind.PLACE,)),
    **dict.fromkeys((EffectKind.BOARD, EffectKind.LEAVE), (EntryKind.PERSON,)),
    EffectKind.MARK: (EntryKind.MARK,),
    EffectKind.PROGRESS: (EntryKind.PROJECT,),
    EffectKind.DISCOVER: DISCOVERABLE,
    EffectKind.FOE: (EntryKind.NPC_FLEET,),
    EffectKind.TABLE: (EntryKind.TABLE,),
}


def effects_held_by(details: Details | None) -> Sequence[Effect]:
    """Return the effects in a table's rows, or those that complete a project."""
    if isinstance(details, RandomTable):
        return [effect for row in details.rows for effect in row.effects]
    return details.effects if isinstance(details, Project) else ()


def checked_details(kind: EntryKind, details: Details | None) -> Details | None:
    if not isinstance(details, SHAPE_OF.get(kind, type(None))):
        raise Refusal("bad_details", _("The details do not fit an entry of the kind “%(kind)s”."), kind=kind.short)
    return _CHECKS[kind](details) if details else None
