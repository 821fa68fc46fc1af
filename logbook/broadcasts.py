"""A Master sends one outcome or one offer to many fleets. Each fleet gets a ruling of its own, to void on its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField

from campaign.kinds import Drawn, EventKind, Undo
from campaign.models import Event, Member
from campaign.writing import Caller, Turn, require_master
from fleet.formations import force_of
from fleet.formulas import formulas_by_key
from fleet.models import Fleet
from fleet.moves import fleets, log, moves_of, require
from forum.publishing import publish
from logbook.effects import Occasion, apply_effects
from logbook.happenings import HAPPENED
from logbook.models import Action, Voyage
from logbook.outcomes import EXAMPLE_TIERS, FormulaKey, OutcomeSerializer, Tiers, possible_outcome, possible_tiers
from logbook.port_offers import offer_in_port
from logbook.progress import advance
from logbook.rulings import NARRATED, make_offer, record_narration
from logbook.state import open_voyage_of, voyages
from rules import Refusal
from rules.typed import chosen, required_text
from rules.voyage import checks
from rules.voyage.checks import Formula
from rules.voyage.moves import Move, Phase
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import Outcome, Tier, checked_outcome, checked_tiers
from rules.world.effect_lines import Written
from web.api.fields import Input, Prose, RowId
from web.forms import CountField, Form
from web.moves import move
from web.pages import attempt, page, posted, query_number, viewer_in
from world.effects import EffectsField, catalog_of

TIER_ROWS = 3

SENT = EventKind("broadcast.sent", gettext_noop("Sent to several fleets. Fleets: %(count)s."), undo=Undo.NOT_NEEDED)
# Where fleets share a thread, the words are posted once, and each fleet's ruling follows without them.
TOLD_ALL = EventKind(
    "broadcast.told",
    gettext_noop("The Master told what happens."),
    "cards/body.html",
    undo=Undo.NOT_NEEDED,
    is_only_words=True,
    is_story=True,
)
REACHED = EventKind(
    "broadcast.reached",
    gettext_noop("So it goes for %(fleet)s."),
    "cards/narration.html",
    undo=NARRATED.undo,
    drawn=Drawn.GATHERS,
)


@contextmanager
def _naming(fleet: Fleet) -> Iterator[None]:
    """Add the fleet's name to a refusal."""
    try:
        yield
    except Refusal as refusal:
        message = _("Nothing was sent, because of %(fleet)s. %(why)s")
        raise Refusal(refusal.code, message, fleet=fleet.name, why=refusal.message) from None


def checked_for_each(turn: Turn, to: Sequence[Fleet], outcome: Outcome) -> dict[Fleet, Outcome]:
    """Refuse an outcome unless it could happen to every fleet. Return it for each, with the ids of what it names."""
    outcome = checked_outcome(outcome)
    required_text(outcome.text)
    checked = {}
    for fleet in to:
        voyage = open_voyage_of(fleet)
        with _naming(fleet):
            require(turn, fleet, Move.NARRATE if voyage else Move.APPLY_EFFECTS)
            checked[fleet] = possible_outcome(Occasion(turn, fleet, turn.actor, voyage), outcome)
    return checked


@dataclass(frozen=True)
class Share:
    """One fleet's part of an outcome for many. If the words `are_told` in its thread already, it has none."""

    voyage: Voyage
    outcome: Outcome
    are_told: bool
    actions: Sequence[Action] = ()


def rule_on_each(turn: Turn, shares: Sequence[Share]) -> None:
    """Give each fleet its ruling. Only then do the voyages go on, so that no fleet's foe or story overtakes another."""
    ruled = []
    for share in shares:
        # What happened to an earlier fleet may have changed this one's stage or its foe.
        share.voyage.refresh_from_db()
        # It has no cause, or a void of one fleet's ruling would take the others' with it.
        own = replace(turn, cause=None)
        kind, outcome = (REACHED, replace(share.outcome, text="")) if share.are_told else (NARRATED, share.outcome)
        record_narration(own, share.voyage, kind, outcome, share.actions)
        share.voyage.save()
        ruled.append((own, share.voyage))
    for own, voyage in ruled:
        voyage.refresh_from_db()
        advance(own, voyage)


def _record_sending(turn: Turn, to: Sequence[Fleet]) -> Event:
    return turn.record(SENT, fleet_ids=[fleet.pk for fleet in to], count=len(to))


class RecipientsSerializer(Input):
    fleet_ids = RowId.many(fleets, source="to", required=True)


class BroadcastOutcomeSerializer(RecipientsSerializer):
    outcome = OutcomeSerializer(help_text="It needs its `text`.")


@move(
    "campaigns/{campaign_id}/broadcast-outcomes",
    body=BroadcastOutcomeSerializer,
    example={"fleet_ids": [1], "outcome": {"text": "The harbour dues are collected.", "assets": -5}},
)
def broadcast_outcome(turn: Turn, to: Sequence[Fleet], outcome: Outcome) -> Event:
    """Make one outcome happen to many fleets

    For a Master. Each fleet must be in port or under way. If it cannot apply to one, nothing happens to any.
    """
    require_master(turn)
    to = list(dict.fromkeys(to))
    chosen(fleet.pk for fleet in to)
    checked = checked_for_each(turn, to, outcome)
    sent = _record_sending(turn, to)
    shared = {thread for thread, count in Counter(fleet.thread for fleet in to).items() if count > 1}
    for thread in sorted(shared, key=lambda thread: thread.pk):
        told = turn.record(TOLD_ALL, fleet_ids=[fleet.pk for fleet in to if fleet.thread == thread])
        publish(turn, thread, told, outcome.text, author=turn.actor, as_master=True)
    shares = []
    for fleet, its_outcome in checked.items():
        if voyage := open_voyage_of(fleet):
            shares.append(Share(voyage, its_outcome, are_told=voyage.thread in shared))
        else:
            # What happened to an earlier fleet may have changed this one.
            fleet.refresh_from_db()
            own = replace(turn, cause=None)
            event = log(own, fleet, HAPPENED, body=its_outcome.text)
            apply_effects(Occasion(own, fleet, turn.actor, cause=event), its_outcome.all_effects)
    rule_on_each(turn, shares)
    return sent


class BroadcastOfferSerializer(RecipientsSerializer):
    formula_key = FormulaKey(source="formula")
    tiers = Tiers()
    text = Prose(help_text="What you tell the players.")
    compulsory = BooleanField(required=False)


@move(
    "campaigns/{campaign_id}/broadcast-offers",
    body=BroadcastOfferSerializer,
    example={"fleet_ids": [1], "formula_key": "standard", "tiers": EXAMPLE_TIERS},
)
def broadcast_offer(
    turn: Turn,
    to: Sequence[Fleet],
    formula: Formula,
    tiers: Sequence[Tier],
    *,
    text: str = "",
    compulsory: bool = False,
) -> Event:
    """Offer the same targets to many fleets

    For a Master. Each fleet must be in port or under way, and picks and rolls for itself. If one cannot, none gets the
    offer. A fleet in port gets one of its `port-offers`.
    """
    require_master(turn)
    to, tiers = list(dict.fromkeys(to)), checked_tiers(tiers)
    chosen(fleet.pk for fleet in to)
    compulsory = formula.is_compulsory(asked=compulsory)
    under_way, in_port = [], {}
    for fleet in to:
        voyage = open_voyage_of(fleet)
        with _naming(fleet):
            require(turn, fleet, Move.OFFER if voyage else Move.APPLY_EFFECTS)
            force = force_of(fleet, voyage.formation if voyage else None)
            checks.require_usable(formula, force, in_combat=bool(voyage and voyage.in_combat), attacked=None)
            its_tiers = possible_tiers(Occasion(turn, fleet, turn.actor, voyage), tiers, compulsory=compulsory)
        if voyage:
            under_way.append(voyage)
        else:
            in_port[fleet] = its_tiers
    for voyage in under_way:
        caller = Caller(turn.actor, nonce=turn.nonce, by_bot=turn.by_bot)
        make_offer(caller, voyage, formula, tiers, text=text, compulsory=compulsory)
    # Each offer was a write within this one, and has counted its own events.
    turn.campaign.refresh_from_db(fields=["event_count"])
    for fleet, its_tiers in in_port.items():
        # It has no cause, or a void of one fleet's offer would take the others' with it.
        offer_in_port(replace(turn, cause=None), fleet, formula, its_tiers, text=text, compulsory=compulsory)
    return _record_sending(turn, to)


class BroadcastForm(Form):
    """With no target it sends an outcome, and with any it sends an offer."""

    to = forms.ModelMultipleChoiceField(Fleet.objects.none(), label=gettext_lazy("Fleets"))
    check = forms.ChoiceField(label=gettext_lazy("Check"), required=False)
    compulsory = forms.BooleanField(label=gettext_lazy("The player cannot decline"), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.viewer, catalog = viewer, catalog_of(viewer)
        self.formulas = {key: each for key, each in formulas_by_key(viewer.campaign_id).items() if not each.one_unit}
        self.limit("to", fleets(viewer))
        self.limit("check", [(key, formula.label) for key, formula in self.formulas.items()])
        self.fields["text"] = EffectsField(catalog, label=_("What happens"))
        self.rows = []
        for row in range(TIER_ROWS):
            fields = {
                f"target_{row}": CountField(label=_("Target"), min_value=1, max_value=HIGHEST_TARGET),
                f"hint_{row}": forms.CharField(label=_("Hint for the player"), required=False, max_length=200),
                f"success_{row}": EffectsField(catalog, takes_cost=True, label=_("On success (secret)"), rows=2),
                f"failure_{row}": EffectsField(catalog, label=_("On failure (secret)"), rows=2),
            }
            fields[f"target_{row}"].widget.attrs["placeholder"] = "–"
            self.fields |= fields
            self.rows.append([self[name] for name in fields])

    @property
    def recipients(self) -> list[tuple[Fleet, bool, bool]]:
        """Each fleet in play, whether the viewer may send it anything now, and whether it is ticked."""
        ticked = set(map(str, self["to"].value() or ()))
        return [
            (fleet, bool({Move.NARRATE, Move.APPLY_EFFECTS} & moves_of(self.viewer, fleet)), str(fleet.pk) in ticked)
            for fleet in fleets(self.viewer).exclude(phase=Phase.ENDED)
        ]

    @property
    def tier_rows(self) -> list[tuple[list[forms.BoundField], bool]]:
        """Each tier's fields, and whether anything is written in them."""
        return [(row, any(field.value() for field in row)) for row in self.rows]

    @property
    def holds_an_offer(self) -> bool:
        return any(is_written for _row, is_written in self.tier_rows)

    def clean(self) -> dict[str, Any]:
        data, self.tiers = self.cleaned_data, []
        if self.errors:
            return data
        for row in self.rows:
            target, hint, success, failure = (data[field.name] for field in row)
            if target:
                won, lost = (Outcome.of(each.text, each.effects) for each in (success, failure))
                self.tiers.append(Tier(target, hint, won, lost, success.cost))
            elif hint or success != Written() or failure != Written():
                self.add_error(row[0].name, _("This tier needs a target."))
        if self.tiers and data["text"].effects:
            self.add_error("text", _("In an offer, effects go under a target's success or failure."))
        return data

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        to, told = list(data["to"]), data["text"]
        if not self.tiers:
            return broadcast_outcome(caller, to, Outcome.of(told.text, told.effects))
        formula = self.formulas[data["check"] or next(iter(self.formulas))]
        return broadcast_offer(caller, to, formula, self.tiers, text=told.text, compulsory=data["compulsory"])


def broadcast_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    in_call = voyages(viewer).filter(call=query_number(request, "call") or 0, closed=None)
    form = BroadcastForm(posted(request), viewer, {"to": list(in_call.values_list("fleet", flat=True))})
    if event := attempt(request, viewer, form, form.submit):
        messages.success(request, event.sentence)
        voyage = in_call.first()
        return redirect(f"{voyage.get_absolute_url()}#latest" if voyage else viewer.campaign)
    return page(request, "calls/broadcast.html", {}, form)
