from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.selectors.waiting import waiting_on
from campaign.views.acting import attempt, find, page, posted
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from logbook.forms.scenes import ChallengeForm, SceneAnswerForm
from logbook.models import Scene, SceneState
from logbook.selectors.scenes import involving, scenes
from logbook.services import scenes as services


def challenge(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = ChallengeForm(posted(request), fleet, viewer)

    def propose(caller: Caller) -> Event:
        return services.propose_scene(caller, fleet, form.cleaned_data["opponent"], form.terms)

    if event := attempt(request, viewer, form, propose):
        return redirect("scene", event.data["scene_id"])
    proposed = scenes(viewer).filter(involving(fleet), state=SceneState.PROPOSED)
    context = {"fleet": fleet, "moves": moves_of(viewer, fleet), "proposed": proposed}
    return page(request, "logbook/challenge.html", context, form)


def scene_page(request: HttpRequest, scene_id: int) -> HttpResponse:
    viewer, scene = find(request, Scene, scene_id, scenes)
    form = SceneAnswerForm(posted(request), scene, viewer)

    def answer(caller: Caller) -> Event:
        data = form.cleaned_data
        if data["answer"] == "award":
            return services.award_wager(caller, scene, data["winner"], data["text"])
        return (services.accept_scene if data["answer"] == "accept" else services.drop_scene)(caller, scene)

    if attempt(request, viewer, form, answer):
        return redirect(scene.voyages.first() or scene)
    scene = scenes(viewer).get(pk=scene_id)
    context = {
        "scene": scene,
        "voyage": scene.voyages.first(),
        "is_party": any(fleet.player_id == viewer.pk for fleet in scene.fleets),
        "my_move": waiting_on([viewer]).filter(topic=scene.topic).exists(),
    }
    return page(request, "logbook/scene.html", context, form)
