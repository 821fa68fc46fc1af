"""A Master's rulings: narrating, refusing, offering targets, setting conditions and concluding a voyage."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField

from campaign import writing
from campaign.kinds import Drawn, EventData, EventKind, Reversal
from campaign.models import Audience, Event, Member
from campaign.writing import Turn
from fleet.formations import force_of, slots_of, use_chart
from fleet.models import Fleet, Item
from fleet.moves import items, log
from fleet.voids import Voiding, live_since
from forum.kinds import THREADS
from forum.models import Thread
from forum.publishing import hold_readers
from logbook.declarations import settle_actions
from logbook.effects import Occasion, apply_effects
from logbook.effects.items import pay
from logbook.models import Action, ActionState, BaseOffer, Offer, OfferState, Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.outcomes import (
    EXAMPLE_TIERS,
    FormulaKey,
    OutcomeSerializer,
    Tiers,
    possible_outcome,
    possible_tiers,
    public_tiers,
    require_unit,
)
from logbook.progress import PLAY_ENDED, end_play
from logbook.stage import CHART_USED
from logbook.state import (
    actions,
    actions_to_rule_on,
    log_voyage,
    open_offers,
    voyage_to_restore,
)
from rules import Refusal
from rules.i18n import listed
from rules.limits import FORMATION_LINES
from rules.stored import restore
from rules.typed import chosen, required_text
from rules.voyage import checks
from rules.voyage.checks import Formula
from rules.voyage.flow import Ending
from rules.voyage.formation import Slot, descriptions
from rules.voyage.moves import Move, Role
from rules.voyage.naming import charts_named, units_named
from rules.voyage.offers import Outcome, Tier, aimed_at, checked_outcome, checked_tiers
from rules.voyage.terms import ActionKind
from rules.world.battles import unit_label
from rules.world.effects import FREE, Cost, Effect, EffectKind, checked_cost
from web.api.fields import Id, Ids, Input, Prose, RowId
from web.asks import ManyRows, Reason, Tick, Words
from world.atlas import hidden_entries, keepers_of
from world.effects import CostSerializer


def describe_offer(data: EventData) -> str:
    if shooter := data.get("shooter"):
        words = {"foe": unit_label(**shooter), "unit": data["attacked"] or data["fleet"]}
        return _("%(foe)s fires at %(unit)s.") % words
    targets = listed(str(tier["target"]) for tier in data["tiers"])
    check = restore(Formula, data["formula"]).label
    return _("%(check)s offered, with targets %(targets)s.") % {"check": check, "targets": targets}


def _describe_conditions(data: EventData) -> str:
    combat = _("The fleet is in combat.") if data["in_combat"] else _("The fleet is not in combat.")
    retreat = _("A retreat needs a ruling.") if data["retreat_contested"] else _("The fleet may retreat freely.")
    return f"{combat} {retreat}"


def _retreat_it_allowed(voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the end of play that this ruling brought about by allowing a retreat, if it did."""
    voyage = voyage_to_restore(voiding, event)
    if not voyage.actions.filter(settled_by=event, kind=ActionKind.RETREAT, state=ActionState.RULED).exists():
        return ()
    retreated = live_since(event, PLAY_ENDED, voyage_id=voyage.pk, ending=Ending.RETREAT)
    is_last = not voyage.actions.filter(kind=ActionKind.RETREAT, post__number__gt=event.post.number).exists()
    return retreated if is_last else ()


def _what_it_led_to(voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return what followed from a ruling without being caused by it: a retreat, or the foe's turn of that round."""
    return [*_retreat_it_allowed(voiding, event), *(_foes_answer_to(event) if event.data["actions"] else ())]


def _foes_answer_to(ruling: Event) -> list[Event]:
    """Return the volley, or the flight by temper, that ended the ruling's round."""
    kinds = ["battle.began", "battle.volley", "battle.ended"]
    turns = ruling.campaign.events.filter(kind__in=kinds, data__voyage_id=ruling.data["voyage_id"])
    since = ruling.number
    for each in turns.filter(number__gt=since).select_related("void__by").order_by("number"):
        is_answer = each.kind == "battle.volley" or (each.data.get("fled") and not each.data["by_order"])
        if each.number < since:
            continue
        if not hasattr(each, "void"):
            return [each] if is_answer else []
        if is_answer:
            # The round is open again since that void. The turns up to then belong to later rounds.
            since = each.void.by.number
    return []


def _undo_ruling(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    voyage.actions.filter(settled_by=event).update(state=ActionState.WAITING, settled_by=None)
    voyage.offers.filter(event=event).update(state=OfferState.VOID, settled_by=voiding.event)
    if not event.data.get("scripted") or voyage.offers.filter(event=event).exclude(target=None).exists():
        voyage.ruling_count -= 1
    voyage.save(update_fields=["ruling_count"])
    if event.data.get("automatic"):
        # Otherwise the foe would make the same offer again at once.
        voyage.battles.update(automatic=False)


_UNDO_RULING = Reversal(_undo_ruling, _what_it_led_to, is_ruling=True)
NARRATED = EventKind(
    "voyage.narrated",
    gettext_noop("The Master told what happens."),
    "cards/narration.html",
    undo=_UNDO_RULING,
    is_only_words=True,
    drawn=Drawn.GATHERS,
    is_story=True,
)
REFUSED = EventKind(
    "voyage.action_refused",
    gettext_noop("The Master refused an action."),
    "cards/refusal.html",
    undo=_UNDO_RULING,
    is_story=True,
)
OFFERED = EventKind(
    "voyage.offered",
    describe_offer,
    "cards/offer.html",
    undo=_UNDO_RULING,
    drawn=Drawn.GATHERS,
    is_story=True,
)
OUTCOMES_WRITTEN = EventKind(
    "voyage.outcomes_written",
    gettext_noop("Outcomes were written for an offer."),
    "cards/outcomes.html",
    undo=Reversal(),
    drawn=Drawn.QUIET,
)


def _undo_conditions(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if live_since(event, CONDITIONS_SET, voyage_id=voyage.pk).exists():
        return
    assert voyage.opened is not None
    earlier = live_since(voyage.opened, CONDITIONS_SET, voyage_id=voyage.pk).exclude(pk=event.pk)
    before = earlier.order_by("number").last()
    voyage.engaged = bool(before and before.data["in_combat"])
    voyage.retreat_contested = bool(before and before.data["retreat_contested"])
    voyage.save(update_fields=["engaged", "retreat_contested"])
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)


CONDITIONS_SET = EventKind(
    "voyage.conditions_set", _describe_conditions, undo=Reversal(_undo_conditions, is_ruling=True)
)
CONCLUDED = EventKind(
    "voyage.concluded",
    gettext_noop("The Master brings the voyage to its end."),
    undo=Reversal(is_ruling=True),
    is_story=True,
)


def uncounted_units(
    slots: Sequence[Slot], actions: Sequence[Action], unit_ids: Collection[int] | None, attacked_id: int | None
) -> set[int]:
    """Return the ids of all units but the attacked one and `unit_ids`, which default to those the actions name."""
    for unit_id in unit_ids or ():
        require_unit(unit_id, slots)
    counted = units_named([(each.kind, each.text) for each in actions], slots) if unit_ids is None else unit_ids
    return {slot.item_id for slot in slots if slot.is_unit} - {*counted, attacked_id}


def charts_used_by(actions: Sequence[Action], slots: Sequence[Slot]) -> list[Item]:
    return list(Item.objects.filter(pk__in=charts_named([(action.kind, action.text) for action in actions], slots)))


def _record_ruling(
    turn: Turn,
    voyage: Voyage,
    kind: EventKind,
    text: str,
    actions: Sequence[Action],
    state: ActionState = ActionState.RULED,
    *,
    charts: Sequence[Item] = (),
    **data: Any,
) -> Event:
    """Log a ruling, settle the actions that it answers, and use up its charts."""
    retreat = voyage.retreat
    if (
        retreat
        and retreat in actions
        and retreat.state is ActionState.WAITING
        and retreat not in actions_to_rule_on(voyage)
    ):
        raise Refusal("retreat_goes_last", _("A retreat is ruled on only when it is contested, and after all else."))
    answered = [action.text for action in actions]
    event = log_voyage(turn, voyage, kind, body=text, actions=answered, **data)
    settle_actions(voyage, actions, state, event)
    # The check of an expedition's choice counts only once a target is picked, since the player can ask for it at will.
    voyage.ruling_count += not data.get("scripted")
    for chart in dict.fromkeys(charts):
        used = log_voyage(turn, voyage, CHART_USED, chart=chart.label)
        use_chart(used, voyage.fleet, chart, voyage.formation)
    return event


class AnswersSerializer(Input):
    action_ids = RowId.many(actions, source="actions", help_text="The actions that it answers. None is unprompted.")
    chart_ids = RowId.many(
        items, source="charts", help_text="The charts that it uses up. Left out: those that the actions use."
    )
    chart_id = RowId(
        items, source="chart", required=False, allow_null=True, help_text="The same for one chart; null for none."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if "chart" in fields:
            chart: Item | None = fields.pop("chart")
            fields["charts"] = [*fields.get("charts", ()), *([chart] if chart else [])]
        return fields


class NarrationSerializer(AnswersSerializer):
    outcome = OutcomeSerializer(help_text="It needs its `text`, unless it has effects.")
    cost = CostSerializer(required=False, help_text="If the fleet cannot pay it, nothing happens.")


@voyage_move(
    Move.NARRATE,
    "voyages/{voyage_id}/narrations",
    body=NarrationSerializer,
    example={"action_ids": [5], "outcome": {"text": "A chest lies in the sand.", "assets": 10}},
    has_own_page=True,
)
def narrate(
    turn: Turn,
    voyage: Voyage,
    outcome: Outcome,
    *,
    actions: Sequence[Action] = (),
    charts: Sequence[Item] | None = None,
    cost: Cost = FREE,
) -> Event:
    """Tell what happens, with no check

    To narrate a contested retreat is to let the fleet go.
    """
    outcome = possible_outcome(Occasion(turn, voyage.fleet, turn.actor, voyage), checked_outcome(outcome))
    if not outcome.all_effects:
        outcome = replace(outcome, text=required_text(outcome.text))
    return record_narration(turn, voyage, NARRATED, outcome, actions, charts=charts, cost=checked_cost(cost))


def record_narration(
    turn: Turn,
    voyage: Voyage,
    kind: EventKind,
    outcome: Outcome,
    actions: Sequence[Action],
    *,
    charts: Sequence[Item] | None = None,
    cost: Cost = FREE,
) -> Event:
    """Log an outcome that has been checked as a ruling, and make it happen."""
    charts = charts_used_by(actions, slots_of(voyage.fleet, voyage.formation)) if charts is None else charts
    event = _record_ruling(turn, voyage, kind, outcome.text, actions, charts=charts)
    voyage.retreat_cleared |= voyage.retreat in actions
    at = Occasion(turn, voyage.fleet, turn.actor, voyage, event)
    pay(at, cost)
    apply_effects(at, outcome.all_effects)
    return event


@voyage_move(
    Move.REFUSE,
    "voyages/{voyage_id}/refusals",
    body="Refusal",
    example={"action_ids": [5], "reason": "No boat can land."},
    has_own_page=True,
)
def refuse_actions(
    turn: Turn,
    voyage: Voyage,
    reason: Reason,
    *,
    actions: Annotated[Sequence[Action], ManyRows(of=actions, api_name="action_ids")],
) -> Event:
    """Refuse actions"""
    event = _record_ruling(turn, voyage, REFUSED, reason, chosen(actions), ActionState.REFUSED)
    if voyage.retreat in actions:
        voyage.retreat = None
    return event


class NewOfferSerializer(AnswersSerializer):
    formula_key = FormulaKey(source="formula")
    tiers = Tiers()
    text = Prose(help_text="What you tell the player.")
    attacked_id = Id(required=False, allow_null=True, help_text="The unit attacked, which a defence needs.")
    compulsory = BooleanField(required=False, help_text="A defence always is.")
    rider_gear = BooleanField(required=False, help_text="Riders' own equipment counts.")
    unit_ids = Ids(
        required=False,
        max_length=FORMATION_LINES,
        help_text="The units that count. Left out: those that the actions name, or all if they name none.",
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        attacked_id = fields.get("attacked_id") if fields["formula"].one_unit else None
        tiers = [aimed_at(attacked_id, tier) for tier in fields["tiers"]]
        return super().validate(fields) | {"attacked_id": attacked_id, "tiers": tiers}


@voyage_move(
    Move.OFFER,
    "voyages/{voyage_id}/offers",
    body=NewOfferSerializer,
    example={"action_ids": [5], "formula_key": "standard", "tiers": EXAMPLE_TIERS},
    has_own_page=True,
)
def make_offer(
    turn: Turn,
    voyage: Voyage,
    formula: Formula,
    tiers: Sequence[Tier],
    *,
    text: str = "",
    actions: Sequence[Action] = (),
    attacked_id: int | None = None,
    compulsory: bool = False,
    rider_gear: bool = False,
    unit_ids: Collection[int] | None = None,
    charts: Sequence[Item] | None = None,
) -> Event:
    """Offer targets

    The outcome of the picked tier applies as soon as the die falls. Only the preview warns of bad odds.
    """
    tiers, force = checked_tiers(tiers), force_of(voyage.fleet, voyage.formation)
    checks.require_usable(formula, force, in_combat=voyage.in_combat, attacked=attacked_id)
    require_unit(attacked_id, force.slots)
    compulsory = formula.is_compulsory(asked=compulsory)
    tiers = possible_tiers(Occasion(turn, voyage.fleet, turn.actor, voyage), tiers, compulsory=compulsory)
    offer = Offer(
        voyage=voyage,
        attacked_id=attacked_id,
        rider_gear=rider_gear,
        compulsory=compulsory,
        for_retreat=voyage.retreat in actions,
    )
    offer.leave_out(Role.MASTER, uncounted_units(force.slots, actions, unit_ids, attacked_id))
    charts = charts_used_by(actions, force.slots) if charts is None else charts
    event = record_offer(turn, offer, formula, tiers, actions, text=text, charts=charts)
    record_outcomes(turn, voyage.fleet, offer, voyage_id=voyage.pk)
    return event


def record_outcomes(turn: Turn, fleet: Fleet, offer: BaseOffer, **about: Any) -> None:
    """Log what a Master wrote under an offer's targets, for the Masters alone."""
    outcomes = [outcome for tier in offer.tiers.values() for outcome in (tier.success, tier.failure)]
    hold_readers(offer.event, [outcome.text for outcome in outcomes])
    if any(outcome != Outcome() for outcome in outcomes):
        readers = _readers_of_outcomes(turn, fleet.thread, outcomes)
        log(turn, fleet, OUTCOMES_WRITTEN, cause=offer.event, audience=readers, tiers=offer.stored_tiers, **about)


def record_offer(
    turn: Turn,
    offer: Offer,
    formula: Formula,
    tiers: Sequence[Tier],
    actions: Sequence[Action] = (),
    *,
    text: str = "",
    by: Member | None = None,
    **details: Any,
) -> Event:
    """Log an offer that has been checked, and save it. Give `by` if a foe makes it in that Master's name."""
    voyage, uncounted = offer.voyage, offer.left_out_by(Role.MASTER)
    force = force_of(voyage.fleet, voyage.formation)
    options: dict[str, Any] = {"attacked": offer.attacked_id, "left_out": uncounted, "rider_gear": offer.rider_gear}
    value = checks.total(checks.breakdown(formula, force, **options))
    counted = [slot.label for slot in force.slots if slot.is_unit and slot.item_id not in uncounted]
    offer.event = _record_ruling(
        turn,
        voyage,
        OFFERED,
        text,
        actions,
        speaker=by,
        formula=asdict(formula),
        value=value,
        tiers=public_tiers(voyage.house_rules, value, tiers),
        attacked=descriptions(force.slots)[offer.attacked_id] if offer.attacked_id else "",
        compulsory=offer.compulsory,
        # None when every unit counts.
        units=counted if uncounted else None,
        **details,
    )
    offer.campaign, offer.stored_formula = turn.campaign, asdict(formula)
    offer.stored_tiers = [asdict(tier) for tier in tiers]
    offer.save()
    return offer.event


def _makes_a_secret(effect: Effect) -> bool:
    """Whether it holds what will be its writer's alone: a true form, a new secret mark, or a new foe's units."""
    is_secret_entry = effect.kind is EffectKind.FOE or bool(effect.mark and effect.mark.secret)
    return effect.true_form is not None or (is_secret_entry and effect.entry_id is None)


def _readers_of_outcomes(turn: Turn, thread: Thread, outcomes: Sequence[Outcome]) -> Audience:
    """Return the Masters who have no fleet on the stage. If a hidden entry is named, only those who keep it too."""
    if any(_makes_a_secret(effect) for outcome in outcomes for effect in outcome.effects):
        return writing.private_audience(turn, [turn.actor])
    parties = THREADS[thread.kind].parties(thread)
    named = {effect.entry_id for outcome in outcomes for effect in outcome.effects if effect.entry_id}
    hidden = list(hidden_entries(turn.actor).filter(pk__in=named)) if named else []
    if not hidden:
        return writing.masters_audience(turn, parties=parties)
    keep_all = set.intersection(*(set(keepers_of(entry)) for entry in hidden))
    return writing.private_audience(turn, {turn.actor, *keep_all.difference(parties)})


@voyage_move(
    Move.SET_CONDITIONS,
    "voyages/{voyage_id}/conditions",
    method="PUT",
    body="Conditions",
    example={"engaged": True, "retreat_contested": False},
)
def set_conditions(
    turn: Turn,
    voyage: Voyage,
    *,
    engaged: Annotated[
        bool,
        Tick(
            gettext_lazy("An engagement is under way"),
            hint=gettext_lazy("Allows scouting, attack and defence checks."),
            doc="Allows scouting, attack and defence checks.",
        ),
    ],
    retreat_contested: Annotated[
        bool,
        Tick(
            gettext_lazy("The retreat is contested"),
            hint=gettext_lazy("A retreat then waits for your ruling."),
            doc="A retreat that is declared from now on waits for a ruling.",
        ),
    ],
) -> Event:
    """Declare combat, or contest the retreat"""
    # A retreat that was already sounded is not contested after the fact, but lifting the mark does free it.
    voyage.engaged, voyage.retreat_contested = engaged, retreat_contested
    voyage.retreat_cleared |= not voyage.is_retreat_contested
    in_combat = checks.is_combat(voyage.main_action, engaged=engaged)
    event = log_voyage(turn, voyage, CONDITIONS_SET, in_combat=in_combat, retreat_contested=retreat_contested)
    if not voyage.is_retreat_contested:
        open_offers(voyage).filter(for_retreat=True).update(state=OfferState.LAPSED, settled_by=event)
    return event


@voyage_move(
    Move.CONCLUDE,
    "voyages/{voyage_id}/conclude",
    body="Words",
    example={"text": "Night falls."},
    about=gettext_lazy("Waiting actions and open offers lapse, and the fleet goes on to the market and its result."),
)
def conclude_voyage(
    turn: Turn, voyage: Voyage, text: Annotated[str, Words(gettext_lazy("Closing words"))] = ""
) -> Event:
    """End play, as a Master

    Whatever is open lapses, and the fleet goes to market.
    """
    event = log_voyage(turn, voyage, CONCLUDED, body=text)
    end_play(turn, voyage, Ending.CONCLUDED)
    return event


class ConditionsForm(VoyageForm):
    makes = set_conditions

    def prepare(self) -> None:
        engaged = checks.is_combat(self.voyage.main_action, engaged=self.voyage.engaged)
        self.initial = {"engaged": engaged, "retreat_contested": self.voyage.retreat_contested}
