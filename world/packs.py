"""Installing a pack in a campaign, updating it, and exporting what a Master has prepared."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from administration.campaigns import WITH_STARTER_WORLD
from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Member
from campaign.writing import Turn, masters_audience, require_master
from fleet.catalog import add_entries, require_room
from fleet.moves import catalog
from rules import Refusal
from rules.names import loose_name
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.world.atlas import NAMED_BY, Details, EntryKind
from rules.world.effects import Effect
from rules.world.expeditions import Expedition, Requirement
from rules.world.packs import Pack, PackEntry
from rules.world.packs.reading import read_pack
from rules.world.packs.writing import write_pack
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable
from web.api.fields import File, Input, Output
from web.api.operations import listing, preview, read, subject
from web.asks import ApiOnly
from web.forms import Question
from web.moves import move
from world.atlas import appear, entries, kept_entries, require_atlas_room
from world.expeditions import expeditions, linked, linked_effect, require_not_playing, require_postable, store_script
from world.models import AtlasEntry, ExpeditionDraft, InstalledPack, PackUpload, PreparedExpedition
from world.npc_fleets import follow_edit
from world.preparing import public_text, set_details
from world.starter import starter_world

YAML = "application/yaml"
_EXAMPLE = {"file": "e2Zvcm1hdDogZmxlZXQtdm95YWdlLXBhY2ssIHZlcnNpb246IDEsIG5hbWU6IEVtcHR5fQ=="}

INSTALLED = EventKind("pack.installed", gettext_noop("The pack “%(name)s” was installed."), undo=Undo.STANDS)
OPENED = EventKind("pack.opened", gettext_noop("The inside of “%(name)s” was opened."), undo=Undo.NOT_NEEDED)


def packs(viewer: Member) -> QuerySet[InstalledPack]:
    opened = InstalledPack.opened_by.through.objects.filter(installedpack=OuterRef("pk"), member=viewer.pk)
    found: Any = InstalledPack.objects.filter(campaign=viewer.campaign_id).annotate(is_opened=Exists(opened))
    shown: QuerySet[InstalledPack] = found if viewer.is_master and viewer.in_person else found.none()
    return shown


def read_for(master: Member, file: bytes) -> Pack:
    """Read a pack against the campaign's catalogue."""
    if not master.is_master:
        raise Refusal("masters_only", _("Only a Master can do that."))
    return read_pack(file, lambda _language: [entry.spec for entry in catalog(master)])


def keep_upload(master: Member, file: bytes) -> PackUpload:
    """Keep a sound pack for its preview, in place of this Master's last."""
    read_for(master, file)
    with transaction.atomic():
        PackUpload.objects.filter(master=master).delete()
        return PackUpload.objects.create(campaign_id=master.campaign_id, master=master, data=file)


def _key(kind: EntryKind, name: str) -> tuple[EntryKind, str]:
    return kind, loose_name(name)


@dataclass
class Installation:
    """What installing a pack finds in a campaign. A preview shows its counts, and so gives nothing away."""

    master: Member
    pack: Pack
    installed: InstalledPack = field(init=False)

    def __post_init__(self) -> None:
        campaign_id = self.master.campaign_id
        same_name = (each for each in packs(self.master) if fold_name(each.name) == fold_name(self.pack.name))
        self.installed = next(same_name, InstalledPack(campaign_id=campaign_id))
        own = AtlasEntry.objects.filter(campaign=campaign_id, pack=self.installed.pk or 0)
        # An entry of the same name that the Master sees is taken to be the one that the pack means, and is left alone.
        self.found = {_key(entry.kind, name): entry for entry in (*entries(self.master), *own) for name in entry.names}
        earlier = expeditions(self.master).filter(pack=self.installed.pk or 0)
        self.earlier = {each.outline.key: each for each in earlier}
        self.stocked = {fold_name(entry.name): entry for entry in catalog(self.master)}

    @property
    def name(self) -> str:
        return self.pack.name

    @property
    def description(self) -> str:
        return self.pack.description

    @property
    def is_update(self) -> bool:
        return self.installed.pk is not None

    @property
    def new_items(self) -> list[ItemSpec]:
        listed = [spec for spec in self.pack.items if spec.name not in self.pack.secret_items]
        return [spec for spec in listed if fold_name(spec.name) not in self.stocked]

    @property
    def new_entries(self) -> list[PackEntry]:
        return [entry for entry in self.pack.entries if _key(entry.kind, entry.name) not in self.found]

    @property
    def replaced_entries(self) -> list[PackEntry]:
        found = ((entry, self.found.get(_key(entry.kind, entry.name))) for entry in self.pack.entries)
        return [entry for entry, row in found if row and row.pack_id and row.pack_id == self.installed.pk]

    @property
    def counts(self) -> dict[str, int]:
        new, replaced = len(self.new_entries), len(self.replaced_entries)
        return {
            "new_items": len(self.new_items),
            "new_entries": new,
            "replaced_entries": replaced,
            "kept_entries": len(self.pack.entries) - new - replaced,
            "encounters": sum(bool(each.rows) for each in self.pack.expeditions),
        }

    @property
    def titles(self) -> list[str]:
        return [each.title for each in self.pack.expeditions if not each.rows]

    @property
    def dropped(self) -> list[PreparedExpedition]:
        keys = {each.key for each in self.pack.expeditions}
        return [row for key, row in self.earlier.items() if key not in keys and row.is_offered]

    @property
    def dropped_titles(self) -> list[str]:
        return [row.outline.title for row in self.dropped]

    def carry_out(self, turn: Turn) -> Event:
        installed, new_items = self.installed, self.new_items
        require_room(len(self.stocked) + len(new_items))
        require_atlas_room(turn.campaign.pk, len(self.new_entries))
        for spec in self.pack.items:
            if spec.name in installed.item_names and (stocked := self.stocked.get(fold_name(spec.name))):
                catalog(self.master).filter(pk=stocked.pk).update(**stocked.columns_for(spec))
        add_entries(turn, new_items)
        installed.name, installed.description = self.pack.name, self.pack.description
        installed.item_names = [*installed.item_names, *(spec.name for spec in new_items)]
        installed.save()
        event = turn.record(INSTALLED, pack_id=installed.pk, name=installed.name)
        openers = list(installed.opened_by.all())
        self._store_entries(turn, event, openers)
        self._store_expeditions(openers)
        return event

    def _find(self, name: str, kinds: Sequence[EntryKind]) -> int | None:
        entry = self.pack.entry(name, *kinds)
        return self.found[_key(entry.kind, entry.name)].pk if entry else None

    def _linked(self, entry: PackEntry) -> Details | None:
        def effects(named: Sequence[Effect]) -> tuple[Effect, ...]:
            return tuple(linked_effect(effect, self._find) for effect in named)

        match entry.details:
            case Place() as place if entry.faction:
                return replace(place, faction_id=self._find(entry.faction, [EntryKind.FACTION]))
            case Project() as project:
                return replace(project, effects=effects(project.effects))
            case RandomTable() as table:
                return replace(table, rows=tuple(replace(row, effects=effects(row.effects)) for row in table.rows))
        return entry.details

    def _store_entries(self, turn: Turn, event: Event, openers: Sequence[Member]) -> None:
        new, replaced = self.new_entries, self.replaced_entries
        # They name one another, so all of them need ids before any gets its details.
        for entry in new:
            row = AtlasEntry(campaign_id=event.campaign_id, pack=self.installed, kind=entry.kind, name=entry.name)
            row.stored_details = asdict(entry.details) if entry.details else {}
            row.save()
            row.shared_with.add(*openers)
            self.found[_key(entry.kind, entry.name)] = row
        for entry in new:
            if details := self._linked(entry):
                self.found[_key(entry.kind, entry.name)].stored_details = asdict(details)
        for entry in (*new, *replaced):
            row = self.found[_key(entry.kind, entry.name)]
            row.is_public = row.appearances.filter(for_all=True, event__void=None).exists()
            row.text, row.masters_text = row.text if row.guest_id else public_text(entry.text), entry.masters_text
            if details := self._linked(entry):
                set_details(turn, row, details)
            row.version += 1
            row.save()
            if row.kind is EntryKind.NPC_FLEET:
                follow_edit(row, make_good=False)
            if entry.public and not row.is_public:
                appear(row, event, None)

    def _store_expeditions(self, openers: Sequence[Member]) -> None:
        campaign_id = self.master.campaign_id
        for dropped in self.dropped:
            PreparedExpedition.objects.filter(pk=dropped.pk).update(is_offered=False, is_dropped=True)
        for written in self.pack.expeditions:
            require_postable(campaign_id, written)
            expedition = linked(written, self._find)
            row = self.earlier.get(expedition.key)
            if row and row.is_dropped:
                row.is_offered, row.is_dropped = True, False
                row.save(update_fields=["is_offered", "is_dropped"])
            if row and row.script.whole() == expedition:
                continue
            row = row or PreparedExpedition(campaign_id=campaign_id, pack=self.installed, keeper=self.master)
            row.script, row.is_encounter = store_script(campaign_id, expedition), bool(expedition.rows)
            row.save()
            row.opened_by.add(*openers if row.is_encounter else ())


def _pack_file(**options: Any) -> File:
    return File("A pack, in YAML")


@move("campaigns/{campaign_id}/packs", body="PackFile", example=_EXAMPLE)
def install_pack(turn: Turn, file: Annotated[bytes, ApiOnly(make=_pack_file)]) -> Event:
    """Install a pack, or update the one of that name

    For a Master. It is opened by no one. Voyages that are under way play on as they began.
    """
    PackUpload.objects.filter(master=turn.actor).delete()
    return Installation(turn.actor, read_for(turn.actor, file)).carry_out(turn)


def install_starter_world(turn: Turn) -> Event:
    return Installation(turn.actor, starter_world(turn.campaign.language)).carry_out(turn)


WITH_STARTER_WORLD.append(install_starter_world)


@move("campaigns/{campaign_id}/starter-world")
def add_starter_world(turn: Turn) -> Event:
    """Install the starter world, or update it"""
    require_master(turn)
    return install_starter_world(turn)


subject("pack_id", InstalledPack, packs)


def _ask_before_opening(viewer: Member, pack: InstalledPack) -> Question:
    warning = _("You will read its hidden places, its Masters' text and its encounters. Its expeditions stay closed.")
    if not viewer.campaign.house_rules.solo_play:
        warning += " " + _("Your own fleet will then meet none of its encounters.")
    return Question(_("Open “%(name)s”?") % {"name": pack.name}, _("Open it"), warning=warning)


@move("packs/{pack_id}/open", ask_first=_ask_before_opening)
def open_pack(turn: Turn, pack: InstalledPack) -> Event:
    """Open a pack's atlas and its encounters

    For a Master, who then keeps its entries. Its expeditions are opened one by one.
    """
    require_master(turn)
    encounters = list(pack.expeditions.filter(is_encounter=True))
    require_not_playing(turn, encounters)
    pack.opened_by.add(turn.actor)
    for encounter in encounters:
        encounter.opened_by.add(turn.actor)
    for entry in pack.entries.all():
        entry.shared_with.add(turn.actor)
    return turn.record(OPENED, audience=masters_audience(turn), pack_id=pack.pk, name=pack.name)


class _Export:
    """All that a Master keeps and has opened, under the names that its entries have now."""

    def __init__(self, master: Member) -> None:
        self.master = master
        self.rows = {entry.pk: entry for entry in kept_entries(master).filter(thread=None)}
        self.names = dict(entries(master).values_list("pk", "name"))

    def pack(self) -> Pack:
        unpublished = ExpeditionDraft.objects.filter(based_on=None).values("expedition")
        opened = [row for row in expeditions(self.master).exclude(pk__in=unpublished) if row.is_opened]
        played = [self._expedition(row.script.whole(), row.pk) for row in opened]
        campaign = self.master.campaign
        items = tuple(entry.spec for entry in catalog(self.master))
        prepared = tuple(map(self._entry, self.rows.values()))
        return Pack(campaign.name, campaign.language, campaign.description, items, (), prepared, tuple(played))

    def _name(self, entry_id: int | None, written: str) -> str:
        if entry_id is not None and entry_id not in self.rows:
            message = _("Something here names “%(name)s”, which you do not keep. Open its pack, or have it shared.")
            raise Refusal("not_your_entry", message, name=self.names.get(entry_id, written))
        return written if entry_id is None else self.rows[entry_id].name

    def _effect(self, effect: Effect) -> Effect:
        return replace(effect, name=self._name(effect.entry_id, effect.name)) if effect.kind in NAMED_BY else effect

    def _requirement(self, requirement: Requirement) -> Requirement:
        return replace(requirement, name=self._name(requirement.entry_id, requirement.name))

    def _expedition(self, expedition: Expedition, number: int) -> Expedition:
        return replace(
            expedition,
            # Two packs may use one key.
            key=f"{number}-{expedition.key}"[:60],
            place=self._name(expedition.entry_id, expedition.place),
            requires=tuple(map(self._requirement, expedition.requires)),
            steps={key: step.changed(self._effect, self._requirement) for key, step in expedition.steps.items()},
        )

    def _entry(self, row: AtlasEntry) -> PackEntry:
        details, faction = row.details, ""
        match details:
            case Place(faction_id=int(faction_id)) if faction_id in self.rows:
                faction = self.rows[faction_id].name
            case Project():
                details = replace(details, effects=tuple(map(self._effect, details.effects)))
            case RandomTable():
                rows = (replace(each, effects=tuple(map(self._effect, each.effects))) for each in details.rows)
                details = replace(details, rows=tuple(rows))
        return PackEntry(row.kind, row.name, details, row.text, row.masters_text, faction=faction)


@read("campaigns/{campaign_id}/pack", None, media_type=YAML)
def export_pack(viewer: Member, campaign: Campaign) -> HttpResponse:
    """The catalogue, the entries that you keep and the expeditions that you have opened, as a pack"""
    if not (viewer.is_master and viewer.in_person):
        raise Refusal("masters_only", _("Only a Master can do that."))
    return HttpResponse(write_pack(_Export(viewer).pack()), f"{YAML}; charset=utf-8")


class PackSerializer(Output):
    id = IntegerField()
    name = CharField()
    description = CharField()
    opened = BooleanField(source="is_opened", help_text="You have opened its atlas and its encounters.")


class PackPreviewFileSerializer(Input):
    file = _pack_file()


class PackPreviewSerializer(Output):
    name = CharField()
    description = CharField()
    updates = BooleanField(source="is_update", help_text="A pack of this name is installed.")
    new_items = IntegerField(source="counts.new_items")
    new_entries = IntegerField(source="counts.new_entries")
    replaced_entries = IntegerField(source="counts.replaced_entries", help_text="From its earlier version.")
    kept_entries = IntegerField(source="counts.kept_entries", help_text="The campaign has its own of that name.")
    encounters = IntegerField(source="counts.encounters")
    expeditions = ListField(child=CharField(), source="titles")
    dropped_expeditions = ListField(child=CharField(), source="dropped_titles", help_text="No longer offered.")


@listing("campaigns/{campaign_id}/packs", PackSerializer)
def list_packs(viewer: Member, campaign: Campaign) -> QuerySet[InstalledPack]:
    """The installed packs

    It is empty unless you are a Master.
    """
    return packs(viewer)


@preview("campaigns/{campaign_id}/packs/preview", PackPreviewFileSerializer, PackPreviewSerializer, example=_EXAMPLE)
def preview_pack(viewer: Member, campaign: Campaign, file: bytes) -> Installation:
    """What installing a pack would add and replace"""
    return Installation(viewer, read_for(viewer, file))
