"""Moving a call on: one narration answers every fleet that has posted, and the others hold their place."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo
from campaign.models import Event
from campaign.writing import Turn
from fleet.moves import log
from forum.publishing import publish
from logbook.broadcasts import Share, checked_for_each, rule_on_each
from logbook.calls import about_call, calls, may_run, require_runner, version_of
from logbook.models import Action, ActionState, Call, Voyage
from logbook.outcomes import OutcomeSerializer
from logbook.state import waiting_actions
from rules import Refusal
from rules.voyage.flow import ON_STAGE
from rules.voyage.moves import MOVES, Move
from rules.voyage.offers import Outcome
from rules.voyage.terms import ActionKind
from rules.world.effects import EffectKind
from web.asks import ApiOnly, Seen
from web.moves import MoveForm, move
from web.pages import find, page, posted, submit
from world.effects import EffectsField, catalog_of

MOVED_ON = EventKind(
    "call.moved_on",
    gettext_noop("The Master moves on."),
    "cards/body.html",
    undo=Undo.NOT_NEEDED,
    is_only_words=True,
    is_story=True,
)
HELD = EventKind("call.held", gettext_noop("%(fleet)s holds its place."), undo=Undo.NOT_NEEDED)


def moving_with(call: Call) -> list[Voyage]:
    """Return the voyages that have declared something since the Master last moved on, and can take a ruling now."""
    moves = Event.objects.filter(campaign=call.campaign_id, kind=MOVED_ON.name, data__call_id=call.pk)
    last = moves.order_by("number").last()
    declared = Action.objects.filter(voyage__call=call).exclude(state=ActionState.WITHDRAWN)
    since = declared.filter(post__event__number__gt=last.number if last else 0)
    have_posted = (since | declared.filter(state=ActionState.WAITING)).values("voyage")
    phases = [phase for phase, row in MOVES.items() if Move.NARRATE in row.master]
    return list(call.voyages.filter(pk__in=have_posted, phase__in=phases).select_related("fleet"))


def answered_by_moving_on(voyage: Voyage) -> list[Action]:
    """Return the waiting actions. A contested retreat is left for a ruling of its own."""
    return list(waiting_actions(voyage).exclude(kind=ActionKind.RETREAT))


_OUTCOME = ApiOnly(make=OutcomeSerializer, doc="It needs its `text`. Its effects happen to each fleet that posted.")


@move("calls/{call_id}/move-on", body="MovingOn", example={"outcome": {"text": "The convoy rounds the cape."}})
def move_call_on(turn: Turn, call: Call, outcome: Annotated[Outcome, _OUTCOME], *, seen: Seen = None) -> Event:
    """Move on, with one narration for all the fleets of a call

    For a Master. It answers what each fleet has declared. A fleet that has not posted holds its place.
    """
    require_runner(turn, call)
    sailing = list(call.voyages.select_related("fleet"))
    on_stage = [voyage for voyage in sailing if voyage.phase in ON_STAGE]
    if not on_stage:
        raise Refusal("not_in_play", _("No fleet is on this call's stage."))
    if seen not in (None, version_of(sailing)):
        raise Refusal(
            "moved_on", _("A fleet has moved since this page was drawn. Read what is new, then send it again.")
        )
    checked = checked_for_each(turn, [voyage.fleet for voyage in moving_with(call)], outcome)
    if outcome.all_effects and not checked:
        raise Refusal("no_one_posted", _("No fleet has posted, so the effects would happen to none."))
    event = turn.record(MOVED_ON, **about_call(call), fleet_ids=[voyage.fleet_id for voyage in on_stage])
    publish(turn, on_stage[0].thread, event, outcome.text, author=turn.actor, as_master=True)
    moving = [voyage for voyage in on_stage if voyage.fleet in checked]
    shares = [Share(each, checked[each.fleet], are_told=True, actions=answered_by_moving_on(each)) for each in moving]
    rule_on_each(turn, shares)
    for voyage in on_stage:
        if voyage.fleet not in checked:
            log(turn, voyage.fleet, HELD, by_the_rules=True, voyage_id=voyage.pk)
    return event


class MoveOnForm(MoveForm):
    makes = move_call_on

    def prepare(self) -> None:
        self.fields["text"] = EffectsField(catalog_of(self.viewer), label=_("What happens"), required=True)

    def arguments(self) -> dict[str, Any]:
        told = self.cleaned_data["text"]
        return super().arguments() | {"outcome": Outcome.of(told.text, told.effects)}


def move_on_page(request: HttpRequest, call_id: int) -> HttpResponse:
    viewer, call = find(request, Call, call_id, calls)
    form = MoveOnForm(posted(request), viewer, call=call)
    if submit(request, form):
        return redirect(f"{call.voyages.earliest('pk').get_absolute_url()}#latest")
    # The version is read before what it stands for, so that a move between the two is refused and not missed.
    sailing = list(call.voyages.select_related("fleet"))
    moving = moving_with(call)
    on_stage = [
        (voyage, voyage in moving, answered_by_moving_on(voyage)) for voyage in sailing if voyage.phase in ON_STAGE
    ]
    context = {
        "call": call,
        "on_stage": on_stage,
        "progress_word": EffectKind.PROGRESS.short,
        "version": version_of(sailing),
        "may_run": may_run(viewer, call),
    }
    return page(request, "calls/move_on.html", context, form)
