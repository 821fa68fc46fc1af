"""Who sees which entry of the atlas, and finding one by its name.

An entry is hidden until it appears in the story. Until then, only the Masters who keep it see it.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, Value
from django.utils.translation import gettext as _

from campaign.members import members
from campaign.models import Event, Member, Void
from fleet.models import Fleet
from forum.search import checked_terms
from forum.search_index import SearchIndex
from rules import Refusal
from rules.names import Names
from rules.typed import checked_name
from rules.voyage.moves import Phase
from rules.world.atlas import Details, EntryKind, checked_details
from rules.world.item_lines import nearest
from world.models import Appearance, AtlasEntry

MOST_ENTRIES = 5000
ATLAS_INDEX = SearchIndex("world_atlasentry", ("folded", "folded_masters_text"))


def standing_appearances() -> QuerySet[Appearance]:
    # `event__void=None` would join the log, inside every query that asks who sees an entry.
    return Appearance.objects.filter(~Exists(Void.objects.filter(event=OuterRef("event"))))


def _is_known(appeared: Q) -> Q:
    """Match the guests, the reference pages, and the entries that have a standing appearance of this kind."""
    shown = standing_appearances().filter(appeared, entry=OuterRef("pk"))
    return Q(guest__isnull=False) | Q(thread__isnull=False) | Q(Exists(shown))


@cache
def _is_public() -> Q:
    """Match the entries that everyone knows. It is built once, and a query that uses it makes its own copy."""
    return _is_known(Q(for_all=True))


def _is_kept_by(master: Member) -> Q:
    shared = AtlasEntry.shared_with.through.objects.filter(atlasentry=OuterRef("pk"), member=master.pk)
    return Q(keeper=None, pack=None) | Q(keeper=master.pk) | Q(Exists(shared))


def _is_shown_to(member: Member) -> Q:
    known = _is_known(Q(for_all=True) | Q(fleet__player=member.pk))
    return known | _is_kept_by(member) if member.is_master else known


def _lookers(viewer: Member) -> list[Member]:
    return [member for member in (viewer, viewer.viewed_by) if member]


def bare_entries(viewer: Member) -> QuerySet[AtlasEntry]:
    """Return the entries that the viewer may see. When a Master views as a player, both must be allowed to."""
    if viewer.left_at and not viewer.viewed_by:
        return AtlasEntry.objects.none()
    return AtlasEntry.objects.filter(*map(_is_shown_to, _lookers(viewer)), campaign=viewer.campaign_id)


def entries(viewer: Member) -> QuerySet[AtlasEntry]:
    """Return `bare_entries` with `is_public` and `is_kept`. They are costly, so a subquery does without them."""
    is_kept = _as_column(_is_kept_by(viewer)) if viewer.is_master else Value(False)
    found: Any = bare_entries(viewer)
    shown: QuerySet[AtlasEntry] = found.annotate(is_public=_as_column(_is_public()), is_kept=is_kept)
    return shown


def _as_column(condition: Q) -> ExpressionWrapper[Any]:
    return ExpressionWrapper(condition, output_field=BooleanField())


def kept_entries(viewer: Member) -> QuerySet[AtlasEntry]:
    """Return the entries whose preparation the viewer may read and edit."""
    return entries(viewer).filter(Q(is_kept=True))


def hidden_entries(viewer: Member) -> QuerySet[AtlasEntry]:
    """Return the entries that the viewer sees, and not everyone does."""
    return entries(viewer).exclude(_is_public())


def public_entries(campaign_id: int) -> QuerySet[AtlasEntry]:
    return AtlasEntry.objects.filter(_is_public(), campaign=campaign_id)


def known_to(fleet: Fleet) -> QuerySet[AtlasEntry]:
    """Return what the fleet's player has learnt of in play, whatever they have prepared as a Master."""
    return AtlasEntry.objects.filter(_is_shown_to(Member(pk=fleet.player_id)), campaign=fleet.campaign_id)


def places(viewer: Member) -> QuerySet[AtlasEntry]:
    return entries(viewer).filter(kind=EntryKind.PLACE)


def keepers_of(entry: AtlasEntry) -> list[Member]:
    """Return the Masters who may read what was prepared of an entry."""
    masters = members(Member(campaign_id=entry.campaign_id)).filter(is_master=True).select_related("campaign")
    if entry.keeper_id or entry.pack_id:
        masters = masters.filter(Q(pk=entry.keeper_id) | Q(pk__in=entry.shared_with.all()))
    return list(masters)


def entries_matching(viewer: Member, query: str) -> QuerySet[AtlasEntry]:
    """Return the entries that hold every word in what the viewer may read of them."""
    terms = checked_terms(query)
    if (likely := ATLAS_INDEX.worth_reading(viewer.campaign_id, terms)) is None:
        return AtlasEntry.objects.none()
    in_either = [Q(folded__contains=term) | Q(is_kept=True, folded_masters_text__contains=term) for term in terms]
    return entries(viewer).filter(likely, *in_either)


def entry_named(master: Member, name: str, kinds: Collection[EntryKind]) -> AtlasEntry | None:
    """Return the entry that a Master means by a name, or None if they see none. Refuse if they see several."""
    shown = entries(master).filter(kind__in=kinds)
    meant = Names(shown.values_list("name", "pk")).meant_by(name.removeprefix("@").removeprefix("＠"))
    if len(meant) > 1:
        raise Refusal("ambiguous_entry", _("Several entries are called “%(name)s”. Rename one of them."), name=name)
    return shown.get(pk=meant[0]) if meant else None


def no_such_entry(master: Member, name: str, kinds: Collection[EntryKind]) -> Refusal:
    near = nearest(name, entries(master).filter(kind__in=kinds).values_list("name", flat=True))
    message = _("The atlas has nothing called “%(name)s” that fits here. Nearest: %(near)s.")
    return Refusal("unknown_entry", message, name=name, near=near)


def has_room(campaign_id: int, more: int = 1) -> bool:
    return not more or AtlasEntry.objects.filter(campaign=campaign_id).count() + more <= MOST_ENTRIES


def require_atlas_room(campaign_id: int, more: int = 1) -> None:
    if not has_room(campaign_id, more):
        raise Refusal("atlas_full", _("An atlas holds at most %(limit)s entries."), limit=MOST_ENTRIES)


def make_entry(keeper: Member, kind: EntryKind, name: str, details: Details | None = None, **texts: str) -> AtlasEntry:
    require_atlas_room(keeper.campaign_id)
    details = checked_details(kind, details)
    return AtlasEntry.objects.create(
        campaign_id=keeper.campaign_id,
        keeper=keeper,
        kind=kind,
        name=checked_name(name),
        stored_details=asdict(details) if details else {},
        **texts,
    )


def appear(entry: AtlasEntry, event: Event, fleet: Fleet | None, *, for_all: bool = True) -> None:
    Appearance.objects.create(campaign_id=entry.campaign_id, entry=entry, event=event, fleet=fleet, for_all=for_all)


def _appeared_to(member: Member) -> Q:
    known = Q(for_all=True) | Q(fleet__player=member.pk)
    kept = AtlasEntry.objects.filter(_is_kept_by(member), campaign=member.campaign_id)
    return known | Q(entry__in=kept) if member.is_master else known


def appearances(viewer: Member) -> QuerySet[Appearance]:
    """Return the appearances that the viewer may know of: public ones, their own, and those of what they keep."""
    return standing_appearances().filter(*map(_appeared_to, _lookers(viewer)), entry__in=bare_entries(viewer))


def seen_to_know(viewer: Member, player_id: int) -> QuerySet[AtlasEntry]:
    """Return the entries that a player has learnt of in play, as far as the viewer may know that they have."""
    found = appearances(viewer).filter(fleet__player=player_id)
    return entries(viewer).filter(Q(is_public=True) | Q(pk__in=found.values("entry")))


def discoverers(viewer: Member, of: Iterable[AtlasEntry]) -> dict[int, Fleet]:
    """Return the first fleet that the viewer knows to have come across each entry, by the entry's id."""
    found = appearances(viewer).filter(entry__in=[entry.pk for entry in of]).exclude(fleet=None)
    first = found.filter(~Exists(found.filter(entry=OuterRef("entry"), pk__lt=OuterRef("pk"))))
    return {each.entry_id: each.fleet for each in first.select_related("fleet") if each.fleet}


def holders(viewer: Member, of: Sequence[AtlasEntry]) -> dict[int, Fleet | AtlasEntry]:
    """Return who holds each place, by its id: a fleet that is still in play, or a faction that the viewer knows."""
    shown = [entry for entry in of if entry.kind is EntryKind.PLACE]
    faction_of = {entry.pk: entry.details.faction_id for entry in shown}
    fleets = Fleet.objects.exclude(phase=Phase.ENDED).in_bulk({entry.holder_id for entry in shown} - {None})
    factions = entries(viewer).in_bulk(ids) if (ids := set(faction_of.values()) - {None}) else {}
    found = {entry.pk: fleets.get(entry.holder_id) or factions.get(faction_of[entry.pk]) for entry in shown}
    return {entry_id: holder for entry_id, holder in found.items() if holder}
