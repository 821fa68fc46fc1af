"""Entering a fleet that was played elsewhere, with the balances that it had there."""

import hashlib
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import ListSerializer

from campaign.kinds import EventKind, Reversal
from campaign.members import members
from campaign.models import Event, Member
from campaign.writing import Caller, Turn, require_master
from fleet import ledger
from fleet.catalog import spec_problems
from fleet.catalog_files import check_spec
from fleet.catalog_files.columns import KINDS
from fleet.catalog_search import catalog_by_name
from fleet.forms import PointsForm, SpecForm
from fleet.founding import (
    EXAMPLE_NAMES,
    equip_new_fleet,
    events_since_in_port,
    members_without_fleet,
    save_unfounded_fleet,
    undo_approval,
)
from fleet.models import Fleet, Origin
from fleet.moves import living_fleet, log, may_rule_as_master, require, set_phase
from fleet.shapes import BaseValuesSerializer, MeansSerializer, StockSerializer
from fleet.voids import Voiding, fleet_of
from rules import Refusal
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS, POST_CHARACTERS
from rules.typed import checked_text
from rules.voyage.founding import (
    LAST_GENERATION,
    MOST_OPENING_ITEMS,
    FlagshipClass,
    Opening,
    flagship,
    opening_problems,
    too_many_items,
    usual_means,
)
from rules.voyage.inventory import Stock, read_inventory
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import Kind
from web.api.fields import Count, Input, Name, Prose, RowId, TermField
from web.forms import CountField, TermChoiceField, TextField
from web.moves import move
from web.pages import attempt, page, posted, viewer_in

MOST_ONE_OFFS = 100
_HULL = ("power", "crew", "slots")
_BALANCES = ("dsp", "assets", "people", "fuel")


def _undo_carrying_over(voiding: Voiding, event: Event) -> None:
    """Put the fleet back to before any application. The player may apply, or a Master enters it again."""
    undo_approval(voiding, event, Phase.FOUNDING)
    fleet_of(event).leaders.update(generation=1)


CARRIED_OVER = EventKind(
    "fleet.carried_over",
    gettext_noop("%(fleet)s moved in with its opening balances, and may sail."),
    undo=Reversal(_undo_carrying_over, events_since_in_port, is_ruling=True, is_exchange=True),
    is_story=True,
)


class RefitSerializer(Input):
    """Where the flagship differs from its class."""

    power = Count()
    crew = Count()
    slots = Count()


class OpeningMeansSerializer(MeansSerializer):
    people = Count(help_text="If it is left out, the flagship's crew and the house rules' spare people.")
    fuel = Count(help_text="If it is left out, that of the flagship's class.")


class OpeningBalancesSerializer(Input):
    name = Name()
    leader_name = Name(source="leader")
    profile = Prose(help_text="About the leader.")
    flagship_name = Name(source="flagship")
    flagship_class = TermField(FlagshipClass)
    player_id = RowId(members, source="player")
    generation = Count(min_value=1, max_value=LAST_GENERATION)
    refit = RefitSerializer(required=False)
    base_values = BaseValuesSerializer(source="points")
    means = OpeningMeansSerializer()
    items = ListSerializer[Any](child=StockSerializer(), required=False, max_length=MOST_OPENING_ITEMS)
    text = Prose(help_text="For the port log.")

    def validate(self, sheet: dict[str, Any]) -> dict[str, Any]:
        player, note, house = sheet.pop("player"), sheet.pop("text", ""), self.context["viewer"].campaign.house_rules
        sheet["flagship"] = replace(flagship(sheet["flagship"], sheet["flagship_class"]), **sheet.pop("refit", {}))
        means = usual_means(sheet["flagship"], sheet["flagship_class"], house) | sheet.pop("means")
        return {"player": player, "opening": Opening(**sheet, **means), "note": note}


@move(
    "campaigns/{campaign_id}/opening-balances",
    Move.CARRY_OVER,
    body=OpeningBalancesSerializer,
    example={**EXAMPLE_NAMES, "player_id": 3, "base_values": {"arms": 12}, "means": {"assets": 300, "people": 150}},
)
def enter_opening_balances(turn: Turn, player: Member, opening: Opening, note: str = "") -> Event:
    """Enter a fleet that was played elsewhere

    For a Master. It is in port at once, and takes the place of the player's application if there is one.
    """
    require_master(turn)
    if not may_rule_as_master(turn.actor, is_party=player == turn.actor):
        raise Refusal("own_fleet", _("Another Master must enter your own fleet, unless the campaign is played solo."))
    fleet = living_fleet(player) or Fleet(campaign=turn.campaign, player=player)
    if fleet.is_founded:
        raise Refusal("one_fleet_each", _("%(player)s already has a fleet in this campaign."), player=player.name)
    require(turn, fleet, Move.CARRY_OVER)
    specs = [opening.flagship, *(spec for spec, _count in opening.items)]
    if problems := [*opening_problems(opening), *(problem for spec in specs for problem in spec_problems(spec))]:
        raise Refusal("bad_opening", _("Please correct the following."), problems=problems)

    leader = {"leader": opening.leader, "profile": opening.profile}
    save_unfounded_fleet(turn, fleet, opening.name, opening.flagship_class, **leader, generation=opening.generation)
    event = log(turn, fleet, CARRIED_OVER, body=checked_text(note))
    fleet.application = asdict(opening.application) | {"event_number": event.number}
    fleet.save(update_fields=["application"])
    equip_new_fleet(event, fleet, opening.application)
    # No one can tell who first found these, so none of them is a find that earns the premium.
    ledger.make_items(event, fleet, [spec for spec, count in opening.items for _copy in range(count)], Origin.ISSUED)
    set_phase(turn, fleet, Phase.PORT)
    return event


def _optional_number(label: Any, help_text: Any = "") -> forms.IntegerField:
    """Return a number field that is None when left empty, so that the flagship's class decides."""
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=0, max_value=LARGEST_NUMBER)


class OneOffForm(SpecForm):
    """An item of the fleet that is not in the catalogue."""

    count = forms.IntegerField(label=gettext_lazy("How many"), min_value=1, max_value=MOST_OPENING_ITEMS)
    drop = forms.BooleanField(label=gettext_lazy("Leave this one out"), required=False)

    def __init__(self, data: QueryDict | None, row: int) -> None:
        initial = {"kind": Kind.TREASURE, "purchasable": False, "count": 1}
        super().__init__(
            data, prefix=f"one_off_{row}", initial=initial, empty_permitted=True, use_required_attribute=False
        )

    def has_changed(self) -> bool:
        """Count a row that is left out as unchanged, so that Django does not validate it."""
        return not self["drop"].value() and super().has_changed()


class OpeningForm(PointsForm):
    player = forms.ModelChoiceField(Member.objects.none(), label=gettext_lazy("Whose fleet it is"))
    name = forms.CharField(label=gettext_lazy("Fleet name"), max_length=NAME_CHARACTERS)
    leader = forms.CharField(label=gettext_lazy("Leader (統率者)"), max_length=NAME_CHARACTERS)
    generation = forms.IntegerField(label=gettext_lazy("Generation"), initial=1, min_value=1, max_value=LAST_GENERATION)
    profile = TextField(label=gettext_lazy("About the leader (optional)"), rows=2)
    flagship = forms.CharField(label=gettext_lazy("The flagship's name"))
    flagship_class = TermChoiceField(FlagshipClass, label=gettext_lazy("Class"))
    flagship_power = _optional_number(gettext_lazy("Power (戦力)"))
    flagship_crew = _optional_number(gettext_lazy("Required crew"))
    flagship_slots = _optional_number(gettext_lazy("Equipment slots"))
    dsp = CountField(label=gettext_lazy("Unspent DSP"))
    assets = CountField(label=gettext_lazy("Assets (資産)"))
    people = _optional_number(gettext_lazy("People (人員)"), gettext_lazy("If empty, as for a new fleet."))
    fuel = _optional_number(gettext_lazy("Fuel (燃料)"), gettext_lazy("If empty, that of its class."))
    items = TextField(
        label=gettext_lazy("Items from the catalogue"),
        rows=6,
        help_text=gettext_lazy("One a line, with ×2 for two. Bullets, 【】 and headings that name a kind can stay."),
    )
    note = TextField(label=gettext_lazy("A note for the port log (optional)"), rows=2)

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data, use_required_attribute=False)
        self.viewer = viewer
        # The field accepts any member, so that the move can say why one will not do.
        self.limit("player", members(viewer))
        self.candidates = list(members_without_fleet(viewer))
        self.fields["player"].widget.choices = [("", "—"), *((each.pk, each.name) for each in self.candidates)]
        sent = sum(f"one_off_{row}-kind" in self.data for row in range(MOST_ONE_OFFS))
        self.one_offs = [OneOffForm(data, row) for row in range(sent)]
        if "add_one_off" in self.data and sent < MOST_ONE_OFFS:
            self.one_offs.append(OneOffForm(None, sent))

    def clean_flagship(self) -> str:
        name: str = self.cleaned_data["flagship"]
        if problems := check_spec(flagship(name, FlagshipClass.KOU)):
            raise forms.ValidationError([problem.message for problem in problems])
        return name

    def clean_items(self) -> list[Stock]:
        text = self.cleaned_data["items"]
        if len(text) > POST_CHARACTERS:
            raise forms.ValidationError(too_many_items().message)
        stock, problems = read_inventory(text, catalog_by_name(self.viewer, text), headings=frozenset(KINDS))
        if problems:
            # To suggest the nearest names takes the whole catalogue.
            stock, problems = read_inventory(text, catalog_by_name(self.viewer), headings=frozenset(KINDS))
        if problems:
            raise forms.ValidationError([_with_line(problem) for problem in problems])
        return stock

    def clean(self) -> dict[str, Any]:
        self.made: list[Stock] = []
        for number, form in enumerate(self.one_offs, 1):
            if form.is_valid() and form.has_changed():
                self.made.append((form.spec, form.cleaned_data["count"]))
            for field in form:
                for error in field.errors:
                    details = {"number": number, "field": field.label, "error": error}
                    self.add_error(None, _("One-off %(number)s, %(field)s: %(error)s") % details)
        if sum(count for _spec, count in [*self.cleaned_data.get("items", ()), *self.made]) > MOST_OPENING_ITEMS:
            self.add_error("items", too_many_items().message)
        return self.cleaned_data

    @property
    def opening(self) -> Opening:
        data = self.cleaned_data
        refit = {name: data[f"flagship_{name}"] for name in _HULL if data[f"flagship_{name}"] is not None}
        hull = replace(flagship(data["flagship"], data["flagship_class"]), **refit)
        means = usual_means(hull, data["flagship_class"], self.viewer.campaign.house_rules)
        means |= {name: data[name] for name in _BALANCES if data[name] is not None}
        given = {name: data[name] for name in ("name", "leader", "generation", "profile", "flagship_class")}
        given.update(means)
        return Opening(flagship=hull, points=self.points, items=(*data["items"], *self.made), **given)

    @property
    def digest(self) -> str:
        """A hash of what the preview shows. It changes with the form, and with the catalogue entries named."""
        return hashlib.sha256(repr((self.cleaned_data["player"].pk, self.opening)).encode()).hexdigest()


def _with_line(problem: Refusal) -> str:
    return _("Line %(line)s: %(reason)s") % {"line": problem.line, "reason": problem.message}


def opening_balances(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = OpeningForm(posted(request), viewer)
    if "add_one_off" in request.POST:
        # The Master is still writing, so nothing is a mistake yet.
        form.errors.clear()
        return page(request, "house/opening.html", {}, form)

    def confirm(caller: Caller) -> Event:
        if request.POST["confirm"] != form.digest:
            raise Refusal("moved_on", _("The form or the catalogue changed after the preview. Check this new one."))
        return enter_opening_balances(caller, form.cleaned_data["player"], form.opening, form.cleaned_data["note"])

    if "confirm" in request.POST and (event := attempt(request, viewer, form, confirm)):
        messages.success(request, event.sentence)
        return redirect("fleet", event.data["fleet_id"])
    preview = {"opening": form.opening, "held": living_fleet(form.cleaned_data["player"])} if form.is_valid() else {}
    return page(request, "house/opening.html", preview, form)
