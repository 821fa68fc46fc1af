"""A Master prepares entries of the atlas, shares them with other Masters, and makes them known."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, ValidationError

from administration.members import ON_MASTER_STEPPED_DOWN
from campaign.images import CleanImage
from campaign.kinds import EventKind, Undo
from campaign.members import members
from campaign.models import Event, Member
from campaign.pictures import discard_picture, store_picture
from campaign.writing import Turn, private_audience, require_master
from fleet.catalog import require_valid_loot
from forum.markup import split_secrets
from rules import Refusal
from rules.typed import checked_name, checked_text
from rules.world.atlas import SHAPE_OF, Details, EntryKind, checked_details
from rules.world.effects import cost_for_any_fleet, for_any_fleet
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable
from web.api.fields import ImageFile, Input, Name, Prose, SeenVersion, TermField
from web.asks import ApiOnly, ManyRows
from web.forms import Question
from web.moves import move
from world.atlas import appear, entries, entry_named, kept_entries, make_entry
from world.effects import MarkRulesSerializer, with_entries
from world.models import AtlasEntry, PreparedExpedition
from world.npc_fleets import follow_edit
from world.shapes import NpcFleetSerializer, PlaceSerializer, ProjectSerializer, RandomTableSerializer

LONGEST_SIDE = 1200

# Only the Master who acted sees these three, because the entry may be hidden.
SAVED = EventKind("atlas.saved", gettext_noop("“%(name)s” was saved in the atlas."), undo=Undo.NOT_NEEDED)
DELETED = EventKind("atlas.deleted", gettext_noop("“%(name)s” was deleted from the atlas."), undo=Undo.NOT_NEEDED)
SHARED = EventKind("atlas.shared", gettext_noop("The Masters who keep “%(name)s” were changed."), undo=Undo.NOT_NEEDED)
PUBLISHED = EventKind(
    "atlas.published", gettext_noop("“%(name)s” is now known to all."), undo=Undo.STANDS, is_news=True
)


def _record(turn: Turn, kind: EventKind, entry: AtlasEntry) -> Event:
    return turn.record(kind, audience=private_audience(turn, [turn.actor]), entry_id=entry.pk, name=entry.name)


def _kept(turn: Turn, entry: AtlasEntry) -> AtlasEntry:
    """Return the entry as its keeper sees it under the lock, and refuse anyone else."""
    require_master(turn)
    kept = kept_entries(turn.actor).filter(pk=entry.pk).first()
    if kept is None:
        raise Refusal("not_your_entry", _("Another Master keeps this entry, and has not shared it with you."))
    return kept


def _free_name(master: Member, kind: EntryKind, name: str, own: AtlasEntry | None = None) -> str:
    """Refuse a name that is taken. Only entries that the Master sees count, or the refusal would tell of others."""
    name = checked_name(name)
    if not (own and own.name == name) and entry_named(master, name, [kind]) not in (None, own):
        raise Refusal("name_taken", _("The atlas has an entry called “%(name)s” already."), name=name)
    return name


def public_text(text: str) -> str:
    if any(part.is_secret for part in split_secrets(checked_text(text))):
        raise Refusal("secret_in_entry", _("Everyone who knows an entry reads this text. Put secrets in the Masters'."))
    return text


def _linked(master: Member, details: Details | None, before: Details | None = None) -> Details | None:
    """Check the items and the other entries that an entry's details name. A place may keep the faction that it had."""
    match details:
        case Place(faction_id=int(faction_id)) if not (isinstance(before, Place) and before.faction_id == faction_id):
            if not entries(master).filter(pk=faction_id, kind=EntryKind.FACTION).exists():
                raise Refusal("unknown_entry", _("This campaign has nothing with that id."))
        case NpcFleet():
            require_valid_loot(details.specs)
        case Project():
            effects = tuple(map(for_any_fleet, with_entries(master, details.effects)))
            return replace(details, effects=effects, cost=cost_for_any_fleet(details.cost))
        case RandomTable():
            rows = [replace(row, effects=with_entries(master, row.effects)) for row in details.rows]
            return replace(
                details, rows=tuple(replace(row, effects=tuple(map(for_any_fleet, row.effects))) for row in rows)
            )
    return details


def _publish(turn: Turn, entry: AtlasEntry) -> Event:
    if entry.kind is EntryKind.TABLE:
        raise Refusal("never_shown", _("Players never see a random table, only the row that is rolled."))
    if entry.kind is EntryKind.MARK:
        entry.stored_details["secret"] = False
        entry.save()
    event = turn.record(PUBLISHED, entry_id=entry.pk, name=entry.name)
    appear(entry, event, None)
    return event


class EntryTextsSerializer(Input):
    text = Prose(help_text="For all who know the entry.")
    masters_text = Prose(help_text="For the Masters who keep it.")
    place = PlaceSerializer(required=False)
    npc_fleet = NpcFleetSerializer(required=False)
    project = ProjectSerializer(required=False)
    mark = MarkRulesSerializer(required=False)
    table = RandomTableSerializer(required=False)

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        given = [fields.pop(kind) for kind in SHAPE_OF if kind in fields]
        if len(given) > 1:
            raise ValidationError(_("Give only the details of the entry's own kind."), "bad_details")
        return fields | {"details": next(iter(given), None)}


class NewAtlasEntrySerializer(EntryTextsSerializer):
    """A place, an NPC fleet, a project, a mark or a table needs the field of that name."""

    kind = TermField(EntryKind)
    name = Name()
    public = BooleanField(required=False, help_text="Everyone knows it from the start.")


class AtlasEntryChangeSerializer(EntryTextsSerializer):
    """What is left out stays as it is."""

    name = Name(required=False)
    make_good = BooleanField(required=False, help_text="An NPC fleet is whole again at its next meeting.")
    seen = SeenVersion()


@move(
    "campaigns/{campaign_id}/atlas-entries",
    body=NewAtlasEntrySerializer,
    example={"kind": "place", "name": "Whalebone Isle", "place": {"row": 4, "danger": 2}},
)
def add_atlas_entry(
    turn: Turn,
    kind: EntryKind,
    name: str,
    details: Details | None = None,
    *,
    text: str = "",
    masters_text: str = "",
    public: bool = False,
) -> Event:
    """Add an entry to the atlas

    For a Master, who keeps it. It is hidden from everyone else until it is shared or discovered.
    """
    require_master(turn)
    if public and isinstance(details, MarkRules) and details.secret:
        raise Refusal("bad_details", _("A secret mark cannot be known to all."))
    details = _linked(turn.actor, checked_details(kind, details))
    texts = {"text": public_text(text), "masters_text": checked_text(masters_text)}
    entry = make_entry(turn.actor, kind, _free_name(turn.actor, kind, name), details, **texts)
    return _publish(turn, entry) if public else _record(turn, SAVED, entry)


@move("atlas-entries/{atlas_entry_id}", method="PATCH", body=AtlasEntryChangeSerializer, example={"text": "Bones."})
def change_atlas_entry(
    turn: Turn,
    entry: AtlasEntry,
    details: Details | None = None,
    *,
    name: str | None = None,
    text: str | None = None,
    masters_text: str | None = None,
    make_good: bool = False,
    seen: int | None = None,
) -> Event:
    """Change an entry

    The name and the public text of a guest or a reference page are changed through the guest or the thread.
    """
    entry = _kept(turn, entry)
    if seen not in (None, entry.version):
        raise Refusal("moved_on", _("This was changed after you opened it. Check how it stands, then send it again."))
    name, text = entry.name if name is None else name, entry.text if text is None else public_text(text)
    if entry.is_edited_elsewhere and (name, text) != (entry.name, entry.text):
        raise Refusal(
            "edited_elsewhere", _("Change this name and text on the guest's or the reference page's own page.")
        )
    if name != entry.name and entry.appearances.exists():
        entry.former_names = "\n".join(dict.fromkeys(entry.names))
    entry.name, entry.text = _free_name(turn.actor, entry.kind, name, entry), text
    entry.masters_text = entry.masters_text if masters_text is None else checked_text(masters_text)
    if details and details != entry.details:
        set_details(turn, entry, _linked(turn.actor, checked_details(entry.kind, details), entry.details))
    entry.version += 1
    entry.save()
    if entry.kind is EntryKind.NPC_FLEET:
        follow_edit(entry, make_good=make_good)
    return _record(turn, SAVED, entry)


def set_details(turn: Turn, entry: AtlasEntry, details: Any) -> None:
    """Change an entry's details, and keep the old ones for the expeditions that are under way."""
    stored = asdict(details)
    is_changed = any(stored.get(name) != entry.stored_details.get(name) for name in ("secret", "shared"))
    if is_changed and (entry.held.exists() or (stored.get("secret") and entry.is_public)):
        raise Refusal(
            "mark_in_use", _("It is in use, so whether it is secret or shared can no longer be changed here.")
        )
    if details != entry.details:
        former = {"stored_details": entry.stored_details, "until": turn.campaign.event_count}
        entry.former_details.create(campaign=turn.campaign, kind=entry.kind, **former)
    entry.stored_details = stored


def has_a_history(entry: AtlasEntry) -> bool:
    in_story = entry.appearances.filter(Q(fleet__isnull=False) | Q(event__kind="call.posted"))
    return entry.is_edited_elsewhere or in_story.exists() or entry.held.exists()


# Each returns whether a voyage that is under way may still come to an entry.
IS_AHEAD_OF_A_VOYAGE: list[Callable[[AtlasEntry], bool]] = []


def _is_in_an_expedition(entry: AtlasEntry) -> bool:
    for prepared in PreparedExpedition.objects.filter(campaign=entry.campaign_id).select_related("script"):
        if entry.pk in prepared.script.whole().entry_ids:
            return True
    return any(is_ahead(entry) for is_ahead in IS_AHEAD_OF_A_VOYAGE)


def _ask_before_deleting(_viewer: Member, entry: AtlasEntry) -> Question:
    warning = _("Effects that name it will be skipped. This cannot be undone.")
    return Question(_("Delete “%(name)s”?") % {"name": entry.name}, _("Delete"), warning=warning)


@move("atlas-entries/{atlas_entry_id}", method="DELETE", ask_first=_ask_before_deleting)
def delete_atlas_entry(turn: Turn, entry: AtlasEntry) -> Event:
    """Delete an entry that no fleet has come across"""
    entry = _kept(turn, entry)
    if has_a_history(entry):
        raise Refusal("entry_in_use", _("It is part of the story, so it stays in the atlas."))
    if _is_in_an_expedition(entry):
        raise Refusal("entry_in_use", _("An expedition names it, so it stays in the atlas."))
    event = _record(turn, DELETED, entry)
    _drop_picture(entry)
    entry.appearances.all().delete()
    entry.delete()
    return event


def _ask_before_publishing(_viewer: Member, entry: AtlasEntry) -> Question:
    warning = _("Everyone then sees its name, its picture and its public text. This cannot be undone.")
    return Question(_("Make “%(name)s” known to all?") % {"name": entry.name}, _("Make it known"), warning=warning)


@move("atlas-entries/{atlas_entry_id}/publish", ask_first=_ask_before_publishing)
def publish_atlas_entry(turn: Turn, entry: AtlasEntry) -> Event:
    """Make an entry known to all

    A secret mark becomes a public one.
    """
    entry = _kept(turn, entry)
    if entry.is_public:
        raise Refusal("already_known", _("Everyone knows it already."))
    return _publish(turn, entry)


_Masters = ManyRows(gettext_lazy("Masters who may read and edit it"), of=members, api_name="master_ids")


@move("atlas-entries/{atlas_entry_id}/masters", method="PUT", body="EntryMasters", example={"master_ids": [2]})
def share_atlas_entry(turn: Turn, entry: AtlasEntry, masters: Annotated[Sequence[Member], _Masters]) -> Event:
    """Say which other Masters may read and edit an entry"""
    entry = _kept(turn, entry)
    if not all(master.is_master for master in masters):
        raise Refusal("not_a_master", _("An entry is shared only with Masters."))
    entry.shared_with.set(master for master in masters if master != entry.keeper)
    return _record(turn, SHARED, entry)


_Picture = Annotated[CleanImage, ApiOnly(make=lambda **_options: ImageFile(longest_side=LONGEST_SIDE))]
_IMAGE = {"file": "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"}


def _drop_picture(entry: AtlasEntry) -> None:
    if entry.picture:
        discard_picture(entry.picture)


@move("atlas-entries/{atlas_entry_id}/picture", method="PUT", body="NewAtlasPicture", example=_IMAGE)
def set_atlas_picture(turn: Turn, entry: AtlasEntry, file: _Picture) -> Event:
    """Give an entry a picture"""
    entry = _kept(turn, entry)
    event = _record(turn, SAVED, entry)
    _drop_picture(entry)
    AtlasEntry.objects.filter(pk=entry.pk).update(picture=store_picture(event, file))
    return event


@move("atlas-entries/{atlas_entry_id}/picture", method="DELETE")
def delete_atlas_picture(turn: Turn, entry: AtlasEntry) -> Event:
    """Take an entry's picture down"""
    entry = _kept(turn, entry)
    if entry.picture is None:
        raise Refusal("no_picture", _("There is no picture to remove."))
    _drop_picture(entry)
    return _record(turn, SAVED, entry)


def pass_entries_of(_turn: Turn, former: Member) -> None:
    """Hand a former Master's entries to a Master with whom they were shared, or else to the owner or another Master."""
    heirs = members(former).filter(is_master=True).exclude(pk=former.pk).order_by("-is_owner", "pk")
    theirs = AtlasEntry.objects.filter(keeper=former, guest=None)
    for heir in heirs:
        theirs.filter(shared_with=heir).update(keeper=heir)
    theirs.update(keeper=heirs.first())


ON_MASTER_STEPPED_DOWN.append(pass_entries_of)
