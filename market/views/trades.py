from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.models import Event
from campaign.selectors.waiting import waiting_on
from campaign.views.acting import attempt, find, page, posted, query_number
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from market.forms import AnswerForm, CounterForm, TermsForm
from market.models import Trade
from market.selectors import trades as selectors
from market.selectors.bazaar import PAGE_SIZE
from market.services import trades as services
from rules.voyage.moves import Role, allowed_moves
from rules.voyage.trades import OPEN, Answer, obstacles

_ANSWERS = {
    Answer.ACCEPT: services.accept_trade,
    Answer.DECLINE: services.decline_trade,
    Answer.WITHDRAW: services.withdraw_trade,
    Answer.APPROVE: services.approve_trade,
    Answer.REJECT: services.reject_trade,
}


def trades(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    every = selectors.trades(viewer).filter(selectors.involving(fleet)).select_related("settled_by")
    past = every.exclude(state__in=OPEN)
    if before := query_number(request, "before"):
        past = past.filter(pk__lt=before)
    found = list(past[: PAGE_SIZE + 1])
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "partners": selectors.partners_for(viewer, fleet),
        "open": every.filter(state__in=OPEN),
        "mine": set(waiting_on([viewer]).values_list("topic", flat=True)),
        "past": found[:PAGE_SIZE],
        "older": found[-2].pk if len(found) > PAGE_SIZE else None,
    }
    return render(request, "market/trades.html", context)


def new_trade(request: HttpRequest, fleet_id: int, other_fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    partner = get_object_or_404(fleets(viewer), pk=other_fleet_id)
    form = TermsForm(posted(request), fleet, partner, viewer)
    if event := attempt(request, viewer, form, lambda call: services.propose_trade(call, fleet, partner, **form.terms)):
        return redirect("trade", event.data["trade_id"])
    return page(request, "market/new_trade.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)


def trade(request: HttpRequest, trade_id: int) -> HttpResponse:
    viewer, found = find(request, Trade, trade_id, selectors.trades)
    own = selectors.own_fleet_in(viewer, found)
    terms = selectors.current_terms(found)
    sides = selectors.sides_of(found, terms)
    countering = request.POST.get("answer") == Answer.COUNTER
    own_first = sides[::-1] if own == sides[1].fleet else sides
    answers = selectors.answers_of(viewer, found, terms)
    counter = CounterForm(posted(request) if countering else None, found, own_first, answers, viewer)
    answer = AnswerForm(None if countering else posted(request), found, own_first, answers)

    def send(caller: Caller) -> Event:
        if countering:
            return services.counter_trade(caller, found, counter.cleaned_data["version"], **counter.terms)
        data = answer.cleaned_data
        return _ANSWERS[data["answer"]](caller, found, data["version"], data["text"])

    form = counter if countering else answer
    if attempt(request, viewer, form, send):
        return redirect(found)
    if form.refusal:
        found = selectors.trades(viewer).get(pk=trade_id)
        terms = selectors.current_terms(found)
        sides = selectors.sides_of(found, terms)
        answers = selectors.answers_of(viewer, found, terms)
    context = {
        "trade": found,
        "sides": sides,
        "own": own,
        "answers": answers,
        "buttons": [each for each in _ANSWERS if each in answers],
        "recipient_moves": allowed_moves(sides[1].fleet.phase, [Role.PLAYER]),
        "my_move": waiting_on([viewer]).filter(topic=found.topic).exists(),
        "obstacles": obstacles([side.share for side in sides]) if found.state in OPEN else [],
        "story": selectors.story_of(viewer, found),
        "answer": answer,
        "counter": counter,
    }
    return page(request, "market/trade.html", context, form)
