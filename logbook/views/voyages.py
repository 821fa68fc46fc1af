from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models import Member
from campaign.selectors.turns import turns_in
from campaign.views.acting import attempt, find, only, page, posted, viewer_of
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.selectors.formations import force_of
from forum.views.threads import news, reading
from logbook.forms import direction, entries, homecoming, play, retreats, stage
from logbook.forms.base import MoveForm
from logbook.models import Voyage
from logbook.selectors.play import actions_to_rule_on
from logbook.selectors.scenes import other_side
from logbook.selectors.voyages import moves_in, open_voyage_of, stage_to_inherit, voyage_numbered
from logbook.services.stage import open_voyage
from rules import Refusal
from rules.voyage import checks
from rules.voyage.flow import ROLLING, STEPS
from rules.voyage.formation import headcount
from rules.voyage.moves import Move

# In the order in which the page shows them.
MOVE_FORMS: dict[str, type[MoveForm]] = {
    form.move: form
    for form in (
        stage.ChooseStageForm,
        entries.SetSailForm,
        play.CasualtiesForm,
        play.PickForm,
        play.DeclineForm,
        play.WithdrawForm,
        entries.EntryForm,
        play.RetreatForm,
        homecoming.ReportForm,
        retreats.TakeBackRetreatForm,
        retreats.VoidRetreatForm,
        homecoming.ResultForm,
        homecoming.RepairForm,
        direction.DamageRulingForm,
        direction.ConditionsForm,
        direction.ConcludeForm,
        stage.SetStageForm,
        stage.VoidStageForm,
        stage.CancelForm,
        direction.GameOverForm,
    )
}


def new_voyage(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    if request.method != "POST" and Move.OPEN_VOYAGE not in moves_of(viewer, fleet):
        return redirect(open_voyage_of(fleet) or fleet)
    form = stage.OpenVoyageForm(posted(request), fleet, viewer)
    if event := attempt(request, viewer, form, lambda caller: open_voyage(caller, fleet, **form.cleaned_data)):
        return redirect("voyage", event.data["voyage_id"])
    return page(request, "logbook/new_voyage.html", {"fleet": fleet, "inherited": stage_to_inherit(fleet)}, form)


def _find(request: HttpRequest, voyage_id: int) -> tuple[Member, Voyage]:
    viewer = viewer_of(request, Voyage, voyage_id)
    return viewer, only(voyage_numbered(viewer, voyage_id))


def voyage_page(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = _find(request, voyage_id)
    other = other_side(voyage)
    if other and other.fleet.player_id == viewer.pk:
        return redirect(f"{other.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
    return _draw(request, viewer, voyage)


def live(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = _find(request, voyage_id)
    posts = news(request, viewer, voyage.thread)
    if posts is None:
        return HttpResponse(status=204)
    if max([posts.since, *(post.event.number for post in posts.posts)]) > viewer.campaign.event_count:
        # Something happened while the posts were read, and the panel must not be older than they are.
        voyage = only(voyage_numbered(viewer, voyage_id))
    return render(request, "logbook/live.html", {"page": posts, **_panel(viewer, voyage)})


def make_move(request: HttpRequest, voyage_id: int, move: str) -> HttpResponse:
    viewer, voyage = _find(request, voyage_id)
    if move not in MOVE_FORMS:
        raise Http404
    if request.method != "POST":
        return redirect(voyage)
    form = MOVE_FORMS[move](request.POST, voyage, viewer, request.FILES)
    if "preview" in request.POST or "recall" in request.POST:
        try:
            # The form's own key is kept for the move itself.
            form.keep_preview(Caller(viewer))
        except Refusal as refusal:
            form.refusal = refusal
        if "HX-Request" not in request.headers:
            return _draw(request, viewer, voyage, form, previewing=not form.refusal)
        if form.move not in moves_in(viewer, voyage):
            return HttpResponse(status=204)
        return render(request, form.template, {"form": form, "voyage": voyage})
    notes = form.notes()
    if attempt(request, viewer, form, form.submit):
        for note in notes:
            messages.warning(request, note)
        return redirect(f"{voyage.get_absolute_url()}#latest")
    voyage = only(voyage_numbered(viewer, voyage_id))
    refused = MOVE_FORMS[move](request.POST, voyage, viewer, request.FILES)
    refused.refusal = form.refusal
    return _draw(request, viewer, voyage, refused)


def _draw(
    request: HttpRequest, viewer: Member, voyage: Voyage, sent: MoveForm | None = None, *, previewing: bool = False
) -> HttpResponse:
    context = reading(request, viewer, voyage.thread)
    # Read after the posts. A panel that is older than they are would never be drawn again by a poll.
    context |= _panel(viewer, only(voyage_numbered(viewer, voyage.pk)), sent)
    return page(request, "logbook/voyage.html", context, None if previewing else sent)


def _panel(viewer: Member, voyage: Voyage, sent: MoveForm | None = None) -> dict[str, Any]:
    """Where the voyage stands, and a form for each move that the table gives this viewer."""
    moves = moves_in(viewer, voyage)
    force = force_of(voyage.fleet, voyage.formation)
    other = other_side(voyage)
    topics = [each.topic for each in (voyage, other, voyage.scene) if each]
    waiting = turns_in(viewer, topics)
    forms = [
        sent if sent and sent.move == move else form(None, voyage, viewer)
        for move, form in MOVE_FORMS.items()
        if move in moves
    ]
    for form in forms:
        form.force = force
    return {
        "voyage": voyage,
        "fleet": voyage.fleet,
        "moves": moves,
        "forms": forms,
        "homeless": sent.typed if sent and sent.move not in moves else [],
        "waiting": waiting,
        "owed": [row for row in waiting if row.is_mine],
        "fleet_moves": moves_of(viewer, voyage.fleet),
        "to_rule_on": actions_to_rule_on(voyage) if Move.OFFER in moves else [],
        "other": other,
        "rolling": any(side.phase in ROLLING for side in (voyage, other) if side),
        "steps": [(step, voyage.phase in phases) for step, phases in STEPS.items()],
        "slots": force.slots,
        "headcount": headcount(force.slots),
        "totals": checks.totals(force),
    }
