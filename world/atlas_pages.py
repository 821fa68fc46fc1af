"""Reading the atlas, on its pages and in the API."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListSerializer

from campaign.members import members
from campaign.models import Campaign, Event, Member
from campaign.pictures import CONTENT_TYPE
from campaign.visibility import events
from campaign.writing import Caller
from fleet.fleets import PictureForm
from fleet.guests import notes_on
from fleet.models import Fleet
from fleet.moves import living_fleet, moves_of
from forum.posts import PostSerializer
from forum.reading import post_numbered
from rules.voyage.moves import Move
from rules.world.atlas import DISCOVERABLE, SHAPE_OF, EntryKind
from web.api.fields import EventSerializer, Extended, Ids, Input, Output, Search, TermField
from web.api.operations import listing, read, subject
from web.forms import Form
from web.moves import DeclaredMove
from web.pages import attempt, chosen_form, find, page, posted, query_number, submit, viewer_in
from web.pictures import file_of, served
from world import preparing
from world.atlas import appearances, discoverers, entries, entries_matching, holders, keepers_of, kept_entries, known_to
from world.effects import MarkRulesSerializer
from world.entry_forms import entry_form
from world.links import linked_html, posts_linking
from world.marks import marks
from world.models import AtlasEntry
from world.npc_fleets import as_it_stands
from world.shapes import (
    FoeUnitSerializer,
    NpcFleetSerializer,
    PlaceSerializer,
    ProjectSerializer,
    ProjectTermsSerializer,
    RandomTableSerializer,
)

PAGE_SIZE = 60
MOST_EVENTS = 50


def history_of(viewer: Member, entry: AtlasEntry) -> QuerySet[Event]:
    """Return the events in which the entry came into the story."""
    found = events(viewer).filter(pk__in=appearances(viewer).filter(entry=entry).values("event"))
    return found.select_related("post__thread", "void", "audience")


def _details_by_kind(entry: AtlasEntry) -> dict[str, Any]:
    return {kind.value: entry.details if kind is entry.kind else None for kind in SHAPE_OF}


subject("atlas_entry_id", AtlasEntry, entries)


class PreparedSerializer(Output):
    """What only an entry's keepers read."""

    masters_text = CharField()
    keeper_id = IntegerField(allow_null=True, help_text="Null if every Master keeps it.")
    master_ids = Ids(help_text="The other Masters with whom it is shared.")
    version = IntegerField()
    npc_fleet = NpcFleetSerializer(allow_null=True)
    project = ProjectSerializer(allow_null=True)
    table = RandomTableSerializer(allow_null=True)


class AtlasEntrySerializer(Output):
    """Something in the world that you know of. Of `place`, `project` and `mark`, only that of its kind is set."""

    id = IntegerField()
    campaign_id = IntegerField()
    kind = TermField(EntryKind)
    name = CharField()
    text = CharField(help_text="A reference page's text is the first post of `thread_id`.")
    public = BooleanField(source="is_public", help_text="Everyone knows it.")
    has_picture = BooleanField()
    guest_id = IntegerField(allow_null=True)
    thread_id = IntegerField(allow_null=True)
    discoverer_id = IntegerField(allow_null=True, help_text="The fleet that came across it first.")
    holder_id = IntegerField(allow_null=True, help_text="The fleet that holds the place.")
    place = PlaceSerializer(allow_null=True)
    project = ProjectTermsSerializer(allow_null=True)
    mark = MarkRulesSerializer(allow_null=True)
    prepared = PreparedSerializer(allow_null=True, help_text="Null unless you keep the entry.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[AtlasEntry]) -> list[Extended]:
        first, held = discoverers(viewer, rows), holders(viewer, rows)
        factions = set(entries(viewer).filter(kind=EntryKind.FACTION).values_list("pk", flat=True))
        shares = list(AtlasEntry.shared_with.through.objects.filter(atlasentry__in=[row.pk for row in rows]))
        shown = []
        for entry in rows:
            details, holder = _details_by_kind(entry), held.get(entry.pk)
            if details["place"] and details["place"].faction_id not in factions:
                details["place"] = replace(details["place"], faction_id=None)
            masters = sorted(share.member_id for share in shares if share.atlasentry_id == entry.pk)
            shown.append(
                Extended(
                    entry,
                    has_picture=bool(entry.picture_id),
                    discoverer_id=first[entry.pk].pk if entry.pk in first else None,
                    holder_id=holder.pk if isinstance(holder, Fleet) else None,
                    prepared=Extended(entry, master_ids=masters, **details) if entry.is_kept else None,
                    **details,
                )
            )
        return shown


class AtlasFilterSerializer(Input):
    kind = TermField(EntryKind, required=False)
    q = Search("Every word must be in what you may read of the entry.")


class LinkingPostsSerializer(Output):
    posts = ListSerializer[Any](child=PostSerializer())


class NpcFleetStateSerializer(Output):
    units = FoeUnitSerializer(many=True, help_text="Empty for one that has not been met, unless you keep it.")


def _units_of(entry: AtlasEntry) -> list[Any]:
    if entry.kind is not EntryKind.NPC_FLEET:
        return []
    met = as_it_stands(entry)
    is_met = met.pk and entry.is_public
    return [met.foe.shown(letter, in_full=entry.is_kept) for letter in met.foe.letters if is_met or entry.is_kept]


@listing("campaigns/{campaign_id}/atlas-entries", AtlasEntrySerializer, AtlasFilterSerializer)
def list_atlas_entries(viewer: Member, campaign: Campaign, q: str = "", **filters: Any) -> QuerySet[AtlasEntry]:
    """The entries that you know of"""
    return entries_matching(viewer, q).filter(**filters)


@read("atlas-entries/{atlas_entry_id}", AtlasEntrySerializer)
def get_atlas_entry(viewer: Member, entry: AtlasEntry) -> AtlasEntry:
    """An entry of the atlas"""
    return entry


@read("atlas-entries/{atlas_entry_id}/picture", None, media_type=CONTENT_TYPE)
def get_atlas_picture(viewer: Member, entry: AtlasEntry) -> HttpResponse:
    """An entry's picture"""
    if entry.picture is None:
        raise Http404
    return file_of(entry.picture)


@read("atlas-entries/{atlas_entry_id}/units", NpcFleetStateSerializer)
def get_npc_fleet_units(viewer: Member, entry: AtlasEntry) -> dict[str, Any]:
    """An NPC fleet's units, with its losses and what has been scouted of it"""
    return {"units": _units_of(entry)}


@listing("atlas-entries/{atlas_entry_id}/events", EventSerializer)
def list_atlas_entry_events(viewer: Member, entry: AtlasEntry) -> QuerySet[Event]:
    """The events in which an entry came into the story"""
    return history_of(viewer, entry)


@read("atlas-entries/{atlas_entry_id}/posts", LinkingPostsSerializer)
def get_atlas_entry_posts(viewer: Member, entry: AtlasEntry) -> dict[str, Any]:
    """The latest posts that link an entry with `@`"""
    return {"posts": PostSerializer.prepare(viewer, posts_linking(viewer, entry))}


def atlas_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kinds = list(EntryKind) if viewer.is_master else [*DISCOVERABLE, EntryKind.MARK]
    kind = next((each for each in kinds if each == request.GET.get("kind")), None)
    form, found = Form(request.GET), entries(viewer).none()
    with form.catching_refusal():
        found = entries_matching(viewer, request.GET.get("q", ""))
    found = found.filter(kind__in=[kind] if kind else kinds).order_by("-pk")
    listed = Paginator(found, PAGE_SIZE).get_page(query_number(request, "page"))
    held = holders(viewer, list(listed))
    rows = [(entry, held.get(entry.pk)) for entry in listed]
    return page(request, "world/atlas.html", {"kinds": kinds, "kind": kind, "listed": listed, "rows": rows}, form)


_BUTTONS: dict[str, DeclaredMove[...]] = {
    "publish": preparing.publish_atlas_entry,
    "share": preparing.share_atlas_entry,
    "delete": preparing.delete_atlas_entry,
}


def entry_page(request: HttpRequest, entry_id: int) -> HttpResponse:
    viewer, entry = find(request, AtlasEntry, entry_id, entries)
    form = chosen_form(request, "move", _BUTTONS, viewer, entry=entry)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect(entry) if entries(viewer).filter(pk=entry_id) else redirect("atlas", viewer.campaign_id)
    history = list(history_of(viewer, entry).order_by("-number")[:MOST_EVENTS])
    context = {
        "entry": entry,
        "details": entry.details,
        "html": linked_html(viewer, entry.text),
        "reference": post_numbered(viewer, entry.thread, 1) if entry.thread else [],
        "discoverer": discoverers(viewer, [entry]).get(entry.pk),
        "holder": holders(viewer, [entry]).get(entry.pk),
        "places": _places_held_by(viewer, entry),
        "return_with": _fleet_that_may_sail_to(viewer, entry),
        "units": _units_of(entry),
        "values": marks(viewer).filter(entry=entry).exclude(value=0).select_related("fleet"),
        "history": history,
        "linking": posts_linking(viewer, entry),
        "guest_notes": notes_on(viewer, entry.guest) if entry.guest else None,
    }
    return page(request, "world/entry.html", context | (_keeper_context(viewer, entry) if entry.is_kept else {}), form)


def _fleet_that_may_sail_to(viewer: Member, entry: AtlasEntry) -> Fleet | None:
    fleet = living_fleet(viewer) if entry.kind is EntryKind.PLACE and viewer.campaign.house_rules.choose_stage else None
    may_sail = fleet and Move.OPEN_VOYAGE in moves_of(viewer, fleet) and known_to(fleet).filter(pk=entry.pk).exists()
    return fleet if may_sail else None


def _places_held_by(viewer: Member, faction: AtlasEntry) -> list[AtlasEntry]:
    if faction.kind is not EntryKind.FACTION:
        return []
    claimed = list(entries(viewer).filter(kind=EntryKind.PLACE, stored_details__faction_id=faction.pk))
    held = holders(viewer, claimed)
    return [place for place in claimed if held.get(place.pk) == faction]


def _seems_unused(viewer: Member, entry: AtlasEntry) -> bool:
    """Whether to offer to delete an entry. A missing button must not tell of a secret mark on the viewer's fleet."""
    if entry.kind is EntryKind.MARK and entry.details.secret:
        return not marks(viewer).filter(entry=entry).exists()
    return not preparing.has_a_history(entry)


def _keeper_context(viewer: Member, entry: AtlasEntry) -> dict[str, Any]:
    keepers = keepers_of(entry)
    others = members(viewer).filter(is_master=True).exclude(pk=entry.keeper_id) if entry.keeper_id else []
    return {
        "masters_html": linked_html(viewer, entry.masters_text),
        "other_masters": [(master, master in keepers) for master in others],
        "may_delete": _seems_unused(viewer, entry),
        "picture_form": PictureForm(),
    }


def new_entry(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kind = next((each for each in EntryKind if each == request.GET.get("kind")), EntryKind.PLACE)
    if not viewer.is_master and request.method != "POST":
        raise PermissionDenied
    return _form_page(request, viewer, kind, None)


def edit_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    viewer, entry = find(request, AtlasEntry, entry_id, kept_entries)
    return _form_page(request, viewer, entry.kind, entry)


def _form_page(request: HttpRequest, viewer: Member, kind: EntryKind, entry: AtlasEntry | None) -> HttpResponse:
    form = entry_form(posted(request), viewer, kind, entry)
    if event := attempt(request, viewer, form, form.submit):
        return redirect("atlas_entry", event.data["entry_id"])
    if entry and form.refusal and form.refusal.code == "moved_on":
        # The page shows the other wording, so sending the form again replaces it knowingly.
        form.data = request.POST.copy()
        form.data["seen"] = str(entry.version)
    return page(request, "world/entry_form.html", {"kind": kind, "entry": entry}, form)


def entry_picture(request: HttpRequest, entry_id: int) -> HttpResponse:
    """Serve an entry's picture to whoever may see the entry, or take a new one from its keeper."""
    viewer, entry = find(request, AtlasEntry, entry_id, entries)
    if request.method != "POST":
        if entry.picture is None:
            raise Http404
        return served(request, entry.picture)
    form = PictureForm(request.POST, request.FILES or None)

    def change(caller: Caller) -> Event:
        if form.cleaned_data["remove"]:
            return preparing.delete_atlas_picture(caller, entry)
        return preparing.set_atlas_picture(caller, entry, form.image(preparing.LONGEST_SIDE))

    if attempt(request, viewer, form, change):
        return redirect(entry)
    return page(request, "world/entry_picture.html", {"entry": entry, "picture_form": form}, form)
