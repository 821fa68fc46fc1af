"""The pages on which a Master writes an expedition, tries it and playtests it."""

import hashlib
import secrets
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.models import Member
from rules.world.drafts import Problem
from rules.world.step_graph import NODE_HEIGHT, NODE_WIDTH, lay_out
from web.api.fields import Extended
from web.moves import DeclaredMove, MoveForm
from web.pages import chosen_form, find, page, posted, submit
from world.effects import effects_preview
from world.expedition_drafts import Manuscript, delete_expedition_step, discard_expedition_draft, publish_expedition
from world.expedition_forms import DraftForm, OutlineForm, StepForm, TestedFleetForm, TrialForm
from world.expeditions import expeditions
from world.models import PreparedExpedition
from world.playtests import begin_playtest, latest_report, trial_of


def _opened(viewer: Member) -> QuerySet[PreparedExpedition]:
    found: Any = expeditions(viewer)
    opened: QuerySet[PreparedExpedition] = found.filter(is_opened=True)
    return opened


def _manuscript(request: HttpRequest, expedition_id: int) -> Manuscript:
    return Manuscript(*find(request, PreparedExpedition, expedition_id, _opened))


def _context(manuscript: Manuscript, **more: Any) -> dict[str, Any]:
    return {"manuscript": manuscript, "expedition": manuscript.row, "outline": manuscript.expedition, **more}


def _graph(manuscript: Manuscript) -> dict[str, Any]:
    expedition = manuscript.expedition
    leads_to = {key: step.leads_to for key, step in expedition.steps.items()}
    graph = lay_out(expedition.start, leads_to | {key: [] for key in manuscript.missing_steps})
    at_fault = {each.step for each in _problems_to_show(manuscript)}
    nodes = [
        Extended(node, step=expedition.steps.get(node.key), has_problem=node.key in at_fault)
        for node in (graph.nodes if graph else ())
    ]
    return {"graph": graph, "nodes": nodes, "node_width": NODE_WIDTH, "node_height": NODE_HEIGHT}


def _problems_to_show(manuscript: Manuscript) -> list[Problem]:
    """A step that is not written yet is shown as a button that creates it, and not as a fault."""
    return [each for each in manuscript.problems if each.code != "unknown_step"]


def editor_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    manuscript = _manuscript(request, expedition_id)
    buttons: dict[str, DeclaredMove[...]] = {"publish": publish_expedition, "discard": discard_expedition_draft}
    form = chosen_form(request, "do", buttons, manuscript.master, expedition=manuscript.row)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        if form.makes is discard_expedition_draft and manuscript.is_new:
            return redirect("expeditions", manuscript.master.campaign_id)
        return redirect(manuscript.row)
    steps = manuscript.expedition.steps.items()
    context = _context(manuscript, steps=steps, problems=_problems_to_show(manuscript), **_graph(manuscript))
    return page(request, "world/editor/draft.html", context, form)


def _is_saved(request: HttpRequest, form: DraftForm) -> bool:
    """To save what has not changed is no mistake, since saving is also the way on to the next page."""
    if event := submit(request, form):
        messages.success(request, event.sentence)
    form.catch_up()
    return bool(event or (form.refusal and form.refusal.code == "nothing_changed"))


def outline_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    manuscript = _manuscript(request, expedition_id)
    form = OutlineForm(posted(request), manuscript)
    if _is_saved(request, form):
        return redirect("edit_expedition", expedition_id)
    context = _context(manuscript)
    return page(request, "world/editor/outline.html", context, form)


def step_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    manuscript, key = _manuscript(request, expedition_id), request.GET.get("step", "").strip()
    deleting = None
    if request.POST.get("do") == "delete":
        subjects: dict[str, Any] = {"expedition": manuscript.row, "name": key}
        deleting = MoveForm(request.POST, manuscript.master, makes=delete_expedition_step, **subjects)
        if submit(request, deleting):
            return redirect("edit_expedition", expedition_id)
    # The browser keeps what is typed under the ids of the boxes, so each step needs its own.
    auto_id = f"step_{hashlib.sha256(key.encode()).hexdigest()[:8]}_%s"
    form = StepForm(None if deleting else posted(request), manuscript, was=key, auto_id=auto_id)
    if "HX-Request" in request.headers:
        return effects_preview(request, form)
    if _is_saved(request, form):
        if request.POST.get("do") != "stay":
            return redirect("edit_expedition", expedition_id)
        here = reverse("edit_expedition_step", args=[expedition_id])
        return redirect(f"{here}?{urlencode({'step': form.cleaned_data['name']})}")
    step = manuscript.expedition.steps.get(key)
    context = _context(
        manuscript,
        form=form,
        key=key,
        step=step,
        problems=[each for each in _problems_to_show(manuscript) if step and each.step == key],
        missing=[other for other in manuscript.missing_steps if step and other in step.leads_to],
    )
    return page(request, "world/editor/step.html", context, deleting or form)


def trial_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    manuscript, trial = _manuscript(request, expedition_id), None
    form = TrialForm(request.GET if "fleet" in request.GET else None, manuscript.master)
    if form.is_valid():
        answers = [int(each) for each in form.cleaned_data["answers"].split(".")[1:]]
        with form.catching_refusal():
            trial = trial_of(manuscript, *form.chosen, answers=answers, seed=form.cleaned_data["seed"])
    so_far = form.cleaned_data["answers"] if trial else ""
    context = _context(manuscript, trial=trial, so_far=so_far, one_back=so_far.rpartition(".")[0])
    return page(request, "world/editor/trial.html", context | {"new_seed": secrets.randbelow(10**6)}, form)


def playtest_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    manuscript = _manuscript(request, expedition_id)
    report = latest_report(manuscript)
    context = _context(manuscript, report=report, is_outdated=report and not report.is_of(manuscript.expedition))
    if request.method == "GET" and "HX-Request" in request.headers:
        return render(request, "world/editor/report.html", context)
    form = TestedFleetForm(posted(request), manuscript.master, initial={"fleet": report and report.playtest.fleet_id})
    if form.is_valid():
        with form.catching_refusal():
            begin_playtest(manuscript, *form.chosen)
            return redirect("playtest_expedition", expedition_id)
    return page(request, "world/editor/playtest.html", context, form)
