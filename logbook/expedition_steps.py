"""An expedition in play: the step that a fleet is at, its choices, and going on from step to step with no Master."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

from django import forms
from django.db.models import F, QuerySet
from django.template.defaultfilters import truncatechars
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign import dice
from campaign.audit import AUDITS
from campaign.kinds import Drawn, EventKind, Reversal
from campaign.models import Campaign, Event, Member
from campaign.writing import Turn
from fleet.formations import force_of
from fleet.voids import Voiding, live_since
from logbook.declarations import CHOICE_NAMED, EntryReading, record_entry, settle_actions
from logbook.effects import Occasion, apply_effects
from logbook.effects.applying import Hindered
from logbook.effects.items import pay, payable
from logbook.models import Action, ActionState, Offer, OfferState, Voyage, Waypoint
from logbook.moves import VoyageForm, require_fresh, voyage_move
from logbook.offers import CHECKED, make_pick
from logbook.outcomes import ChanceSerializer
from logbook.parser import Declaration, parse
from logbook.progress import AUTOMATIC_STEPS, PLAY_ENDED, end_play
from logbook.rulings import OFFERED, record_offer
from logbook.state import ShownTier, log_voyage, open_offers, shown_tier, voyage_to_restore, waiting_actions
from rules import Refusal
from rules.dice import plain_die
from rules.voyage import checks
from rules.voyage.checks import FORMULAS
from rules.voyage.declarations import Fate
from rules.voyage.flow import Ending
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import ActionKind, Check
from rules.world.expeditions import (
    AT_SEA,
    HOME,
    Choice,
    End,
    Step,
    choice_named,
    encounter_of,
    is_shown,
    sailing_free,
    step_after,
    unmet,
)
from rules.world.sure_gains import has_a_sure_gain
from web.api.fields import Output, TermField
from web.api.operations import read
from web.asks import Line, Seen, Text, Words
from world.expeditions import expeditions, standing_of, store_script, unspoilt_for

_SETTLED = (OfferState.SUCCEEDED, OfferState.FAILED)


def _what_came_after(_voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the rest of the expedition. Its steps are not made to cause each other, which would nest without limit."""
    kinds: list[EventKind | str] = [ARRIVED, CHOSE, SENT]
    kinds += [OFFERED, "battle.volley", "battle.ended"] if event.data.get("battle") else []
    later = live_since(event, *kinds, voyage_id=event.data["voyage_id"])
    return [*later, *live_since(event, PLAY_ENDED, voyage_id=event.data["voyage_id"], ending=Ending.COMPLETED)]


def _undo_choice(voiding: Voiding, event: Event) -> None:
    if not event.data.get("has_check"):
        Voyage.objects.filter(pk=event.data["voyage_id"]).update(ruling_count=F("ruling_count") - 1)
    if hasattr(event, "post"):
        voyage_to_restore(voiding, event)


def _undo_sending(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)
    voyage.actions.filter(settled_by=event).update(state=ActionState.WAITING, settled_by=None)


# The keys of steps stay out of these events, since a key may give a story away.
ARRIVED = EventKind(
    "expedition.arrived",
    gettext_noop("The story goes on."),
    "cards/body.html",
    undo=Reversal(followers=_what_came_after),
    is_only_words=True,
    drawn=Drawn.GATHERS,
    is_story=True,
)
# A step that has effects is told by this event, so that a Master can void them and leave the fleet at the step.
HAPPENED = EventKind(
    "expedition.happened",
    gettext_noop("The story goes on."),
    "cards/body.html",
    undo=Reversal(is_ruling=True),
    is_only_words=True,
    drawn=Drawn.GATHERS,
    is_story=True,
)
CHOSE = EventKind(
    "expedition.chose",
    gettext_noop("The fleet chose 【%(label)s】."),
    "cards/narration.html",
    undo=Reversal(_undo_choice, _what_came_after, is_ruling=True),
    drawn=Drawn.GATHERS,
    is_story=True,
)
SENT = EventKind(
    "expedition.sent",
    gettext_noop("The Master takes the story another way."),
    "cards/narration.html",
    undo=Reversal(_undo_sending, _what_came_after, is_ruling=True),
    drawn=Drawn.GATHERS,
    is_story=True,
)


def waypoints_of(voyage: Voyage) -> QuerySet[Waypoint]:
    return voyage.waypoints.filter(event__void=None).select_related("event", "offer")


def end_reached(voyage: Voyage) -> End | None:
    last = waypoints_of(voyage).last() if voyage.ending is Ending.COMPLETED else None
    return voyage.script.step(last.step).end if voyage.script and last else None


@dataclass(frozen=True)
class ShownChoice:
    """What a player may see of a choice: nothing of what follows from it."""

    label: str
    cost: str
    check: Check | None
    value: int | None
    tiers: list[ShownTier]
    # The base values that the fleet lacks for it.
    needs: list[str]
    can_pay: bool

    @property
    def is_open(self) -> bool:
        return self.can_pay and not self.needs

    @property
    def best_chance(self) -> Fraction:
        return max((tier.chance for tier in self.tiers), default=Fraction(1))


def _can_pay(voyage: Voyage, choice: Choice) -> bool:
    try:
        payable(voyage.fleet, choice.cost)
    except Hindered:
        return False
    return True


def _step_to_choose_in(voyage: Voyage) -> Step | None:
    """Return the step whose choices are before the fleet, unless a battle, a check or a retreat comes first."""
    if voyage.script is None or voyage.phase is not Phase.PLAY or voyage.battle_id or open_offers(voyage).exists():
        return None
    last = waypoints_of(voyage).last()
    return voyage.script.step(last.step) if last else None


def _open_choices(voyage: Voyage, step: Step | None) -> list[Choice]:
    standing = standing_of(voyage.fleet)
    return [
        each for each in (step.choices if step else ()) if not unmet(each.requires, standing) and _can_pay(voyage, each)
    ]


def shown_choices(voyage: Voyage) -> list[ShownChoice]:
    step = _step_to_choose_in(voyage)
    if step is None:
        return []
    standing, force, shown = standing_of(voyage.fleet), force_of(voyage.fleet, voyage.formation), []
    for choice in step.choices:
        if is_shown(choice.requires, standing):
            attacked = choice.attacked_in(force.slots)
            formula = FORMULAS[choice.check] if choice.check else None
            value = checks.total(checks.breakdown(formula, force, attacked=attacked)) if formula else None
            tiers = [shown_tier(voyage.house_rules, value or 0, tier) for tier in choice.offered(attacked)]
            needs = [each.text for each in unmet(choice.requires, standing)]
            shown.append(
                ShownChoice(choice.label, choice.cost.text, choice.check, value, tiers, needs, _can_pay(voyage, choice))
            )
    return shown


CHOICE_NAMED.append(lambda voyage, text: bool(choice_named(text, _open_choices(voyage, _step_to_choose_in(voyage)))))


def _leave_waypoint(voyage: Voyage, event: Event, key: str, **choice: Any) -> None:
    Waypoint.objects.create(campaign_id=voyage.campaign_id, voyage=voyage, event=event, step=key, **choice)


def _scripted(turn: Turn, voyage: Voyage) -> Occasion:
    assert voyage.narrator is not None
    return Occasion(turn, voyage.fleet, voyage.narrator, voyage, is_scripted=True)


def _arrive(turn: Turn, voyage: Voyage, key: str, cause: Event | None) -> None:
    assert voyage.script is not None
    # A void would take an event whose cause is of its own kind for a copy of that one.
    step, turn = voyage.script.step(key), replace(turn, cause=None if cause and cause.kind == ARRIVED.name else cause)
    at = _scripted(turn, voyage)
    text = at.words(step.text)
    told: dict[str, Any] = {"body": text, "speaker": at.master}
    is_posted = bool(text and not step.effects)
    event = log_voyage(turn, voyage, ARRIVED, **told, is_posted=is_posted, battle=bool(step.battle))
    _leave_waypoint(voyage, event, key)
    if step.effects:
        apply_effects(replace(at, cause=log_voyage(turn, voyage, HAPPENED, **told, cause=event)), step.effects)
    apply_effects(replace(at, cause=event), [step.battle.foe] if step.battle else [])
    if step.battle and voyage.battle:
        voyage.battle.automatic = True
        voyage.battle.save(update_fields=["automatic"])


def _choose(turn: Turn, voyage: Voyage, key: str, choice: Choice, action: Action) -> None:
    at, way = _scripted(turn, voyage), choice.way
    text = at.words(way.text if way else choice.text)
    # A choice from which nothing but the next step follows needs no post of its own.
    is_posted = bool(way and (text or way.effects or choice.cost))
    told: dict[str, Any] = {"body": text if way else "", "speaker": at.master, "is_posted": is_posted}
    event = log_voyage(turn, voyage, CHOSE, **told, label=choice.label, has_check=not way)
    settle_actions(voyage, [action], ActionState.RULED, event)
    if way:
        voyage.ruling_count += 1
        _leave_waypoint(voyage, event, key, label=choice.label)
        at = replace(at, cause=event)
        pay(at, choice.cost)
        apply_effects(at, way.effects)
        return
    assert choice.check is not None
    offer = Offer(voyage=voyage, attacked_id=choice.attacked_in(force_of(voyage.fleet, voyage.formation).slots))
    tiers = choice.offered(offer.attacked_id)
    record_offer(turn, offer, FORMULAS[choice.check], tiers, text=text, by=at.master, scripted=True)
    _leave_waypoint(voyage, event, key, label=choice.label, offer=offer)
    if len(tiers) == 1:
        make_pick(turn, voyage, offer, tiers[0].target)


def _encounters_met_before(voyage: Voyage) -> set[int | None]:
    earlier = Waypoint.objects.filter(voyage__fleet=voyage.fleet_id, voyage__expedition=None, event__void=None)
    steps = earlier.filter(label="").values_list("step", "voyage__script__stored_outline__expedition_ids")
    return {encounter_of(key, expedition_ids or ()) for key, expedition_ids in steps}


def _script_for_sailing_free(voyage: Voyage) -> None:
    solo_play = voyage.campaign.house_rules.solo_play
    encounters = unspoilt_for(voyage.fleet.player, solo_play=solo_play)
    in_row = [row for row in encounters.filter(is_encounter=True) if voyage.place in row.outline.rows]
    standing = standing_of(voyage.fleet)
    here = {row.pk: row.script.whole() for row in in_row if not unmet(row.outline.requires, standing)}
    if solo_play:
        met, force = _encounters_met_before(voyage), force_of(voyage.fleet, voyage.formation)
        here = {pk: each for pk, each in here.items() if not (pk in met and has_a_sure_gain(each, force))}
    with translation.override(voyage.campaign.language):
        joined = sailing_free(list(here.values()))
    voyage.script = store_script(voyage.campaign_id, replace(joined, expedition_ids=tuple(here)))


def _next_key(turn: Turn, voyage: Voyage, last: Waypoint, step: Step) -> tuple[str, Event] | None:
    """Return the step that comes next, and the event that leads to it, unless the fleet has first to choose."""
    if step.battle:
        battle = voyage.battles.filter(began__cause=last.event_id).select_related("ended").first()
        ended = battle and battle.ended
        return (step.battle.fled if ended and ended.data["fled"] else step.battle.won), ended or last.event
    if not step.choices:

        def roll(sides: int) -> int:
            return int(dice.roll_now(turn, voyage.thread.seed_chain, last.event, "draw", plain_die(sides)).dice[0][1])

        visited = set(waypoints_of(voyage).values_list("step", flat=True))
        return step_after(step, standing_of(voyage.fleet), visited, roll), last.event
    choice, offer = next((each for each in step.choices if each.label == last.label), None), last.offer
    if choice and choice.way:
        return choice.way.go, last.event
    if choice and offer and offer.target and offer.state in _SETTLED:
        way = choice.way_after(offer.target, success=offer.state is OfferState.SUCCEEDED)
        return way.go, live_since(last.event, CHECKED, offer_id=offer.pk).get()
    return None


def take_expeditions_step(turn: Turn, voyage: Voyage) -> bool:
    """Do the next thing in an expedition that needs no one's decision. Return whether there was one."""
    if voyage.narrator_id is None or voyage.phase is not Phase.PLAY or voyage.battle_id or open_offers(voyage).exists():
        return False
    # What the rules do here is no one's move.
    turn = replace(turn, member=None, as_master=False, by_bot=False, cause=None)
    if voyage.script_id is None:
        _script_for_sailing_free(voyage)
    assert voyage.script is not None
    last = waypoints_of(voyage).last()
    if last is None:
        _arrive(turn, voyage, voyage.script.outline.start, None)
        return True
    step = voyage.script.step(last.step)
    if step.end:
        end_play(replace(turn, cause=last.event), voyage, Ending.COMPLETED)
        return True
    if onward := _next_key(turn, voyage, last, step):
        _arrive(turn, voyage, *onward)
        return True
    waiting = list(waiting_actions(voyage)[:2])
    choice = choice_named(waiting[0].text, _open_choices(voyage, step)) if len(waiting) == 1 else None
    if choice:
        _choose(turn, voyage, last.step, choice, waiting[0])
    return choice is not None


AUTOMATIC_STEPS.append(take_expeditions_step)


@voyage_move(Move.CHOOSE, "voyages/{voyage_id}/choices", body="TakenChoice", example={"label": "Climb the cliff"})
def take_choice(turn: Turn, voyage: Voyage, label: Annotated[str, Line()], *, seen: Seen = None) -> Event:
    """Take one of an expedition's choices

    An entry that ends with its label in 【】 does the same. It is refused while an action waits for a Master.
    """
    require_fresh(voyage, seen)
    choice = choice_named(label, _open_choices(voyage, _step_to_choose_in(voyage)))
    if choice is None:
        raise Refusal("no_such_choice", _("That choice is not open to the fleet now."))
    if waiting_actions(voyage).exists():
        raise Refusal("action_waits", _("An action waits for the Master. Withdraw it to take a choice."))
    declared = Declaration(ActionKind.FREE, choice.label, 1)
    return record_entry(turn, voyage, f"【{choice.label}】", EntryReading(parse(""), [(declared, Fate.CHOOSES)], []))


@dataclass(frozen=True)
class KnownStep:
    key: str
    label: str


def steps_known_to(master: Member, voyage: Voyage) -> list[KnownStep]:
    """Return the steps that a Master may send a fleet to: those of an expedition or an encounter that they have opened.

    Any Master may send a fleet that sails free on to its next encounter, or home.
    """
    if voyage.script is None or not (master.is_master and master.in_person):
        return []
    joined = voyage.script.outline.expedition_ids
    rows = expeditions(master).filter(pk__in=[voyage.expedition_id or 0, *joined])
    titles = {row.pk: row.outline.title for row in rows if row.is_opened}
    known = [] if voyage.expedition_id else [KnownStep(AT_SEA, _("Sail on")), KnownStep(HOME, _("Make for home"))]
    for key, text in voyage.script.steps.values_list("key", "stored_step__text") if titles else ():
        if (source := voyage.expedition_id or encounter_of(key, joined)) in titles:
            name = key if voyage.expedition_id else f"{titles[source]} / {key.split('.', 2)[-1]}"
            known.append(KnownStep(key, f"{name} {truncatechars(str(text), 24)}"))
    return known


@voyage_move(Move.SEND_TO_STEP, "voyages/{voyage_id}/step", method="PUT", body="NextStep", example={"step": "beach"})
def send_to_step(
    turn: Turn,
    voyage: Voyage,
    step: Annotated[str, Text(gettext_lazy("Step"), doc="Its `key`, from the `steps` of the voyage's `choices`.")],
    text: Annotated[str, Words(gettext_lazy("What happens"))] = "",
) -> Event:
    """Send a fleet to any step of its expedition

    For a Master who has opened the expedition, or the encounter if the fleet sails free. It answers the actions that
    wait, and open offers lapse.
    """
    if step not in [known.key for known in steps_known_to(turn.actor, voyage)]:
        raise Refusal("unknown_step", _("The voyage has no such step, or you have yet to open its expedition."))
    if voyage.battle_id or voyage.retreat_id:
        raise Refusal("in_battle", _("End the battle, or settle the retreat, first."))
    answered = list(waiting_actions(voyage))
    event = log_voyage(turn, voyage, SENT, body=text, actions=[action.text for action in answered])
    settle_actions(voyage, answered, ActionState.RULED, event)
    open_offers(voyage).update(state=OfferState.LAPSED, settled_by=event)
    _arrive(replace(turn, member=None, as_master=False), voyage, step, event)
    return event


def audit_waypoints(campaign: Campaign) -> Iterator[str]:
    """Each voyage must have come to its steps by the ways of its script, or have been sent to them."""
    sent = set(campaign.events.filter(kind=SENT.name).values_list("pk", flat=True))
    for voyage in Voyage.objects.filter(campaign=campaign).exclude(script=None).select_related("script").iterator():
        assert voyage.script is not None
        script = voyage.script.whole()
        here, onward = "", [script.start]
        for waypoint in waypoints_of(voyage):
            is_possible = waypoint.step in ([here] if waypoint.label else onward) or waypoint.event.cause_id in sent
            if not is_possible or waypoint.step not in script.steps:
                yield f"voyage {voyage.pk} came to a step that its expedition does not lead to"
                break
            here, onward = waypoint.step, script.steps[waypoint.step].leads_to


AUDITS.append(audit_waypoints)


class ChoiceTierSerializer(Output):
    target = IntegerField()
    hint = CharField()
    chance = ChanceSerializer()


class ShownChoiceSerializer(Output):
    label = CharField()  # type: ignore[assignment]
    open = BooleanField(source="is_open", help_text="The fleet can take it.")
    cost = CharField(help_text="To show. It is paid as the choice is taken, or with the pick of its check.")
    needs = ListField(child=CharField(), help_text="The base values that the fleet lacks for it.")
    check = TermField(Check, allow_null=True)
    value = IntegerField(allow_null=True, help_text="What the fleet would submit.")
    tiers = ChoiceTierSerializer(many=True, help_text="One tier is picked at once. Several make an open offer.")


class KnownStepSerializer(Output):
    key = CharField()
    label = CharField()  # type: ignore[assignment]


class StepChoicesSerializer(Output):
    steps = KnownStepSerializer(many=True, help_text="Those that you, as a Master, may send the fleet to.")
    choices = ShownChoiceSerializer(many=True, help_text="Empty while a battle, a check or a retreat comes first.")


@read("voyages/{voyage_id}/choices", StepChoicesSerializer)
def get_choices(viewer: Member, voyage: Voyage) -> dict[str, Sequence[object]]:
    """The choices before a fleet on an expedition

    Only its player is told them, since they may follow from the fleet's secrets. The step's text is the latest
    post of the kind `expedition.arrived`, or `expedition.happened` if the step has effects.
    """
    choices = shown_choices(voyage) if voyage.fleet.player_id == viewer.pk else []
    return {"choices": choices, "steps": steps_known_to(viewer, voyage)}


class ChooseForm(VoyageForm):
    makes = take_choice

    @cached_property
    def choices(self) -> list[ShownChoice]:
        return shown_choices(self.voyage)

    @cached_property
    def must_wait(self) -> bool:
        return waiting_actions(self.voyage).exists()


class SendToStepForm(VoyageForm):
    makes = send_to_step

    def prepare(self) -> None:
        voyage = self.voyage
        self.steps = [(known.key, known.label) for known in steps_known_to(self.viewer, voyage)]
        self.fields["step"].widget = forms.Select(choices=self.steps)
        # The expedition or the encounter that the fleet is in.
        self.expedition_id, self.is_opened = voyage.expedition_id, bool(self.steps)
        if self.steps and voyage.script and (last := waypoints_of(voyage).last()):
            self.initial = {"step": last.step}
            self.expedition_id = self.expedition_id or encounter_of(last.step, voyage.script.outline.expedition_ids)
            self.is_opened = last.step in dict(self.steps)
