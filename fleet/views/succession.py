from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.forms import Form
from campaign.models import Event, Member
from campaign.views.acting import attempt, find, page
from campaign.writing import Caller
from fleet.forms.founding import VerdictForm
from fleet.forms.succession import DisbandForm, SuccessionForm
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, living_fleet, moves_of
from fleet.selectors.guests import guests_of
from fleet.selectors.succession import ending_of, estate_of, leaders_of, plan_of, proposal_of, version_of
from fleet.services import succession as services
from forum.models import Post
from forum.selectors.posts import posts
from rules.voyage.moves import Move, Phase
from rules.voyage.succession import HALVED, LEADERLESS, settle, successor_problems
from rules.voyage.terms import Kind


def succession(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    sent = request.POST.get("move", "propose") if request.method == "POST" else ""
    verdict = VerdictForm(request.POST if sent == "rule" else None)
    farewell = DisbandForm(request.POST if sent == "disband" else None, fleet, viewer)
    steps = SuccessionForm(request.POST if sent in ("propose", "preview") else None, fleet, proposal_of(fleet))
    forms: dict[str, Form] = {"propose": steps, "rule": verdict, "disband": farewell}

    def carry_out(caller: Caller) -> Event:
        data = forms[sent].cleaned_data
        if sent == "disband":
            return services.disband(caller, fleet, data["farewell"], confirmed=data["confirmed"])
        if sent == "rule":
            decide = services.approve_succession if data["approve"] else services.return_succession
            # A form that does not say what it showed has shown nothing.
            return decide(caller, fleet, data["text"], seen=data["seen"] or 0)
        return services.propose_succession(
            caller,
            fleet,
            leader=data["leader"],
            profile=data["profile"],
            points=steps.points,
            repair=list(data["repair"]),
            give_up=list(data["give_up"]),
        )

    if sent in forms and (event := attempt(request, viewer, forms[sent], carry_out)):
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
        context |= _preview(fleet, steps)
        if proposal and fleet.phase is Phase.SUCCESSION_RULING:
            context["proposed"] = settle(context["estate"], plan_of(proposal))
        context["returned"] = _post_of(viewer, proposal.returned_id) if proposal else None
    return page(request, "succession/page.html", context, forms.get(sent))


@require_POST
def preview(request: HttpRequest, fleet_id: int) -> HttpResponse:
    _viewer, fleet = find(request, Fleet, fleet_id, fleets)
    steps = SuccessionForm(request.POST, fleet, None)
    return render(request, "succession/live.html", {"fleet": fleet, **_preview(fleet, steps)})


def _preview(fleet: Fleet, steps: SuccessionForm) -> dict[str, Any]:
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


def _post_of(viewer: Member, event_id: int | None) -> Post | None:
    return posts(viewer).filter(event=event_id).first() if event_id else None
