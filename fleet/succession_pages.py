"""The succession page: the player's proposal with its live preview, a Master's verdict, and disbanding."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from fleet.forms import PointsForm, verdict_form
from fleet.guests import (
    guests_of,
)
from fleet.models import Fleet, Item
from fleet.moves import fleets, items, living_fleet, moves_of
from fleet.succession import (
    approve_succession,
    disband_fleet,
    ending_of,
    estate_of,
    leaders_of,
    plan_from,
    plan_of,
    proposal_of,
    propose_succession,
    return_succession,
    version_of,
)
from forum.reading import posts
from rules.limits import NAME_CHARACTERS
from rules.voyage.moves import Move, Phase
from rules.voyage.succession import (
    HALVED,
    LEADERLESS,
    Plan,
    settle,
    successor_problems,
)
from rules.voyage.terms import BASE_VALUES, Kind
from web.forms import TextField
from web.moves import MoveForm
from web.pages import find, page, posted_id, submit


class SuccessionForm(MoveForm, PointsForm):
    """The player's proposal. No field is required, so that the rules can list every problem at once."""

    makes = propose_succession
    leader = forms.CharField(
        label=gettext_lazy("The new leader"), required=False, widget=forms.TextInput({"maxlength": NAME_CHARACTERS})
    )
    profile = TextField(label=gettext_lazy("About the leader (optional)"), rows=2)
    repair = forms.ModelMultipleChoiceField(Item.objects.none(), label=gettext_lazy("Units repaired"), required=False)
    give_up = forms.ModelMultipleChoiceField(Item.objects.none(), label=gettext_lazy("Given up"), required=False)

    def prepare(self) -> None:
        for name in ("repair", "give_up"):
            self.limit(name, items(self.viewer))
        self.proposal = None if self.is_bound else proposal_of(self.subjects["fleet"])
        if proposal := self.proposal:
            points = {stat: amount or None for stat, amount in proposal.points.items()}
            self.initial = {"leader": proposal.name, "profile": proposal.profile, **points}

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = {"points": self.points, "repair": list(data["repair"]), "give_up": list(data["give_up"])}
        return super().arguments() | {"leader": data["leader"], "profile": data["profile"], **chosen}

    @property
    def plan(self) -> Plan:
        """The plan for the preview, made of whichever fields are valid."""
        if not self.is_bound:
            return plan_of(self.proposal)
        self.is_valid()
        points = {stat: self.cleaned_data.get(stat, 0) for stat in BASE_VALUES}
        return plan_from(points, self.cleaned_data.get("repair", ()), self.cleaned_data.get("give_up", ()))

    @property
    def successor(self) -> tuple[str, str]:
        return self["leader"].value() or "", self["profile"].value() or ""


def succession_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    sent = request.POST.get("move", "propose") if request.method == "POST" else ""
    # A verdict that does not say which version its page showed is refused as stale.
    known = {"fleet": fleet, "seen": posted_id(request, "seen")}
    verdict = verdict_form(
        request.POST if sent == "rule" else None, viewer, approve_succession, return_succession, **known
    )
    farewell = MoveForm(request.POST if sent == "disband" else None, viewer, makes=disband_fleet, fleet=fleet)
    steps = SuccessionForm(request.POST if sent in ("propose", "preview") else None, viewer, fleet=fleet)
    form = {"propose": steps, "rule": verdict, "disband": farewell}.get(sent)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect("succession", fleet.pk)
    proposal, moves = proposal_of(fleet), moves_of(viewer, fleet)
    context: dict[str, Any] = {
        "fleet": fleet,
        "moves": moves,
        "leaders": leaders_of(viewer, fleet),
        "ending": ending_of(fleet),
        "may_found": fleet.player_id == viewer.pk and living_fleet(viewer) is None,
        "guests": guests_of(viewer, fleet).filter(death=None),
        "steps": steps,
        "verdict": verdict,
        "farewell": farewell,
        "still_open": (Move.APPROVE_SUCCESSION if sent == "rule" else Move.SUCCEED) in moves,
    }
    if fleet.phase in LEADERLESS:
        # The version is read first, so that it is never newer than what the page shows.
        context |= {"proposal": proposal, "version": version_of(proposal) if proposal else None}
        context |= _preview_context(fleet, steps)
        if proposal and fleet.phase is Phase.SUCCESSION_RULING:
            context["proposed"] = settle(context["estate"], plan_of(proposal))
        if proposal and proposal.returned_id:
            context["returned"] = posts(viewer).filter(event=proposal.returned_id).first()
    return page(request, "succession/page.html", context, form)


@require_POST
def live_preview(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    steps = SuccessionForm(request.POST, viewer, fleet=fleet)
    return render(request, "succession/live.html", {"fleet": fleet, **_preview_context(fleet, steps)})


def _preview_context(fleet: Fleet, steps: SuccessionForm) -> dict[str, Any]:
    estate, plan = estate_of(fleet), steps.plan
    settlement = settle(estate, plan)
    shelves = [
        (kind, [holding for holding in estate.holdings if holding.spec.kind is kind], settlement.shares.get(kind))
        for kind in Kind
        if kind in HALVED
    ]
    return {
        "estate": estate,
        "plan": plan,
        "settlement": settlement,
        "problems": [*successor_problems(*steps.successor), *settlement.problems],
        "shelves": [shelf for shelf in shelves if shelf[1]],
    }
