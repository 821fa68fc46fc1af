"""Reading a fleet in the API, spending its DSP, its flag and portrait, and its port log."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.images import LARGEST_FILE, MEGABYTES, MEGAPIXELS, CleanImage, clean_image
from campaign.kinds import EventData, EventKind, Reversal, Undo
from campaign.models import Campaign, Event, Member, Picture
from campaign.pictures import discard_picture, store_picture
from campaign.waiting import waiting_in_campaign
from campaign.writing import Caller, Turn
from fleet.forms import PointsForm
from fleet.ledger import raise_base_values
from fleet.models import Flag, Fleet, Leader, Portrait
from fleet.moves import fleet_move, fleets, log, moves_of
from fleet.shapes import AllowedMoves, BaseValuesSerializer, LeaderSerializer, MeansSerializer
from forum.layout import FACES, Speaker
from forum.thread_page import thread_context
from rules import Refusal
from rules.i18n import listed
from rules.typed import chosen
from rules.voyage.founding import FlagshipClass, allocation_cost
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import Stat
from web.api.fields import Extended, ImageFile, Input, Output, TermField, WaitingSerializer
from web.api.operations import listing, read, subject
from web.asks import ApiOnly
from web.forms import Form, ImageInput, Question
from web.moves import MoveForm
from web.pages import attempt, find, page, posted, submit

# A flag or a portrait is shrunk to this many pixels, which is enough for a dense screen.
LONGEST_SIDE = 600

FLAG_RAISED = EventKind("fleet.flag_raised", gettext_noop("%(fleet)s raised a new flag."), undo=Undo.NOT_NEEDED)
FLAG_LOWERED = EventKind(
    "fleet.flag_lowered", gettext_noop("%(fleet)s went back to its signal flag."), undo=Undo.NOT_NEEDED
)
PORTRAIT_HUNG = EventKind(
    "fleet.portrait_hung", gettext_noop("A portrait of %(leader)s was hung."), undo=Undo.NOT_NEEDED
)
PORTRAIT_REMOVED = EventKind(
    "fleet.portrait_removed", gettext_noop("The portrait of %(leader)s was taken down."), undo=Undo.NOT_NEEDED
)


def _allocated(data: EventData) -> str:
    points = listed(f"{Stat(stat).label} +{amount}" for stat, amount in data["points"].items())
    return _("DSP was allocated: %(points)s.") % {"points": points}


ALLOCATED = EventKind("fleet.allocated", _allocated, undo=Reversal(is_exchange=True, is_spending=True))


def flags_in(campaign_id: int) -> dict[int, Picture]:
    """Return the campaign's uploaded flags, by fleet id."""
    flags = Flag.objects.filter(fleet__campaign=campaign_id).select_related("picture")
    return {flag.fleet_id: flag.picture for flag in flags}


def _take_down(old: Flag | Portrait | None, *, is_replaced: bool = False) -> None:
    if old:
        discard_picture(old.picture)
    elif not is_replaced:
        raise Refusal("no_picture", _("There is no picture to remove."))


def _ask_before_allocating(fleet: Fleet, points: Mapping[Stat, int]) -> Question:
    cost, base = allocation_cost(points, fleet.dsp), fleet.base_values
    raised = chosen((stat, amount) for stat, amount in points.items() if amount)
    return Question(
        _("Allocate this DSP?"),
        _("Allocate"),
        [(stat.label, f"{base[stat]} → {base[stat] + amount}") for stat, amount in raised],
        (_("Total DSP spent"), cost),
        _("This cannot be undone."),
    )


@fleet_move(
    Move.ALLOCATE,
    "fleets/{fleet_id}/allocations",
    body="Allocation",
    example={"points": {"wit": 1}},
    ask_first=_ask_before_allocating,
)
def allocate_dsp(
    turn: Turn,
    fleet: Fleet,
    points: Annotated[Mapping[Stat, int], ApiOnly(make=BaseValuesSerializer, doc="What to add to each base value.")],
) -> Event:
    """Spend DSP on base values

    In port, one DSP a point, and for good.
    """
    allocation_cost(points, fleet.dsp)
    raised = chosen((stat, amount) for stat, amount in points.items() if amount)
    event = log(turn, fleet, ALLOCATED, points=dict(raised))
    raise_base_values(event, fleet, points)
    return event


_IMAGE = {"file": "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"}
_Picture = Annotated[CleanImage, ApiOnly(make=lambda **_options: ImageFile(longest_side=LONGEST_SIDE))]


@fleet_move(Move.DRESS, "fleets/{fleet_id}/flag", method="PUT", body="NewPicture", example=_IMAGE)
def set_flag(turn: Turn, fleet: Fleet, file: _Picture) -> Event:
    """Raise a flag"""
    _take_down(Flag.objects.filter(fleet=fleet).first(), is_replaced=True)
    event = log(turn, fleet, FLAG_RAISED)
    Flag.objects.create(fleet=fleet, picture=store_picture(event, file))
    return event


@fleet_move(Move.DRESS, "fleets/{fleet_id}/flag", method="DELETE")
def delete_flag(turn: Turn, fleet: Fleet) -> Event:
    """Lower the flag"""
    _take_down(Flag.objects.filter(fleet=fleet).first())
    return log(turn, fleet, FLAG_LOWERED)


@fleet_move(Move.DRESS, "fleets/{fleet_id}/portrait", method="PUT", body="NewPicture", example=_IMAGE)
def set_portrait(turn: Turn, fleet: Fleet, file: _Picture) -> Event:
    """Hang a portrait of the present leader"""
    leader = fleet.leaders.get(pk=fleet.leader_id or 0)
    _take_down(Portrait.objects.filter(leader=leader).first(), is_replaced=True)
    event = log(turn, fleet, PORTRAIT_HUNG, leader=leader.name)
    Portrait.objects.create(leader=leader, picture=store_picture(event, file))
    return event


@fleet_move(Move.DRESS, "fleets/{fleet_id}/portrait", method="DELETE")
def delete_portrait(turn: Turn, fleet: Fleet) -> Event:
    """Take the portrait down"""
    leader = fleet.leaders.get(pk=fleet.leader_id or 0)
    _take_down(Portrait.objects.filter(leader=leader).first())
    return log(turn, fleet, PORTRAIT_REMOVED, leader=leader.name)


subject("fleet_id", Fleet, fleets)


class FleetSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    player_id = IntegerField()
    name = CharField()
    phase = TermField(Phase, help_text="From `stage` to `repair` it is that of its open voyage.")
    leader = LeaderSerializer(allow_null=True)
    flagship_class = TermField(FlagshipClass)
    flagship_id = IntegerField(allow_null=True, help_text="An item. Null until the fleet is approved.")
    means = MeansSerializer(source="*")
    base_values = BaseValuesSerializer()
    picture_id = IntegerField(allow_null=True, help_text="Its flag.")
    port_thread_id = IntegerField()
    voyage_id = IntegerField(allow_null=True, help_text="Its open voyage.")
    allowed_moves = AllowedMoves()
    waiting_on = WaitingSerializer(many=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Fleet]) -> list[Extended]:
        ids = [fleet.pk for fleet in rows]
        owed = waiting_in_campaign(viewer).filter(Q(fleet_id__in=ids) | Q(other_fleet_id__in=ids))
        waiting, flags = list(owed), flags_in(viewer.campaign_id)
        at_sea = dict(fleets(viewer).filter(voyages__closed=None).values_list("pk", "voyages"))
        return [
            Extended(
                fleet,
                picture_id=flags[fleet.pk].pk if fleet.pk in flags else None,
                voyage_id=at_sea.get(fleet.pk),
                allowed_moves=moves_of(viewer, fleet),
                waiting_on=[row for row in waiting if fleet.pk in (row.fleet_id, row.other_fleet_id)],
            )
            for fleet in rows
        ]


class FleetFilterSerializer(Input):
    yours = BooleanField(required=False, help_text="You are its player.")
    ended = BooleanField(required=False)


@listing("campaigns/{campaign_id}/fleets", FleetSerializer, FleetFilterSerializer)
def list_fleets(viewer: Member, campaign: Campaign, **filters: bool) -> QuerySet[Fleet]:
    """A campaign's fleets

    Applications and memorials too. `?yours=true&ended=false` finds the one that you play.
    """
    tests = {"yours": Q(player=viewer), "ended": Q(phase=Phase.ENDED)}
    wanted = [tests[name] if is_so else ~tests[name] for name, is_so in filters.items()]
    return fleets(viewer).filter(*wanted).select_related("leader__portrait")


@read("fleets/{fleet_id}", FleetSerializer)
def get_fleet(viewer: Member, fleet: Fleet) -> Fleet:
    """A fleet, with what you may do and whose move it is"""
    return fleet


class AllocationForm(MoveForm, PointsForm):
    makes = allocate_dsp

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"points": self.points}


class PictureForm(Form):
    file = forms.FileField(label=gettext_lazy("Image file"), required=False, widget=ImageInput)
    remove = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["remove"]):
            self.add_error("file", _("Choose an image file first."))
        return self.cleaned_data

    def image(self, longest_side: int = LONGEST_SIDE) -> CleanImage:
        return clean_image(self.cleaned_data["file"].read(LARGEST_FILE + 1), longest_side=longest_side)


def allocate(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = AllocationForm(posted(request), viewer, fleet=fleet)
    if submit(request, form):
        return redirect(fleet)
    return page(request, "fleet/allocate.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)


def pictures_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    sent, put_up, take_down = (
        ("portrait", set_portrait, delete_portrait) if "portrait" in request.POST else ("flag", set_flag, delete_flag)
    )
    forms = {name: PictureForm(auto_id=f"{name}_%s") for name in ("flag", "portrait")}
    form = forms[sent] = PictureForm(posted(request), request.FILES or None, auto_id=f"{sent}_%s")

    def change(caller: Caller) -> Event:
        return take_down(caller, fleet) if form.cleaned_data["remove"] else put_up(caller, fleet, form.image())

    if attempt(request, viewer, form, change):
        return redirect("dress", fleet_id)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "forms": forms,
        "megabytes": MEGABYTES,
        "megapixels": MEGAPIXELS,
    }
    return page(request, "sheet/dress.html", context, form)


def port_log(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    return render(
        request, "fleet/port_log.html", {"fleet": fleet, **thread_context(request, viewer, fleet.port_thread)}
    )


def _portraits(viewer: Member, speakers: Collection[Speaker]) -> dict[Speaker, str]:
    leaders = Leader.objects.filter(fleet__campaign=viewer.campaign_id, name__in={name for _author, name in speakers})
    return {
        (player_id, name): reverse("picture", args=[picture_id]) if picture_id else ""
        for player_id, name, picture_id in leaders.order_by("pk").values_list(
            "fleet__player", "name", "portrait__picture"
        )
    }


# A leader's own portrait, or the lack of one, counts before the picture of a namesake in the atlas.
FACES.insert(0, _portraits)
