"""A Master makes something happen to a fleet in port, with the same effects that an outcome has."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.kinds import Drawn, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Fleet
from fleet.moves import fleet_move, fleets, log, moves_of
from logbook.effects import Occasion, apply_effects, checked_for
from rules.typed import chosen, required_text
from rules.voyage.moves import Move
from web.asks import Words
from web.moves import MoveForm
from web.pages import find, page, posted, submit
from world.effects import EffectList, EffectsField, catalog_of, effects_preview

HAPPENED = EventKind(
    "fleet.happening",
    gettext_noop("The Master told what happens."),
    "cards/body.html",
    undo=Reversal(is_ruling=True),
    is_only_words=True,
    drawn=Drawn.GATHERS,
    is_story=True,
)


@fleet_move(
    Move.APPLY_EFFECTS,
    "fleets/{fleet_id}/happenings",
    body="Happening",
    example={"text": "The harbour master calls.", "effects": [{"kind": "mark", "name": "Trusted", "amount": 1}]},
)
def make_happen(turn: Turn, fleet: Fleet, text: Annotated[str, Words()], *, effects: EffectList) -> Event:
    """Make something happen to a fleet in port

    For a Master. At sea, narrate instead.
    """
    checked = checked_for(Occasion(turn, fleet, turn.actor), effects)
    chosen(effect.kind for effect in checked)
    event = log(turn, fleet, HAPPENED, body=required_text(text))
    apply_effects(Occasion(turn, fleet, turn.actor, cause=event), checked)
    return event


class HappeningForm(MoveForm):
    makes = make_happen

    def prepare(self) -> None:
        self.fields["text"] = EffectsField(catalog_of(self.viewer), label=gettext_lazy("What happens"), required=True)

    def arguments(self) -> dict[str, Any]:
        written = self.cleaned_data["text"]
        return super().arguments() | {"text": written.text, "effects": written.effects}


def happening_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = HappeningForm(posted(request), viewer, fleet=fleet)
    if "HX-Request" in request.headers:
        return effects_preview(request, form)
    if event := submit(request, form):
        return redirect(event.post)
    return page(request, "logbook/happening.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)
