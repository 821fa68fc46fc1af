"""Dealing damage, the player's casualty report, and a Master's ruling where arithmetic cannot decide."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any

from django.db.models import Q, QuerySet
from django.forms import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, IntegerField, ListSerializer

from campaign import dice
from campaign.jobs import JobKind
from campaign.kinds import EventKind, Reversal
from campaign.models import Event, Job, Member
from campaign.writing import Turn
from fleet import ledger
from fleet.formations import slots_of
from fleet.forms import spending
from fleet.models import Account
from fleet.voids import Voiding
from logbook.casualties import report_deaths
from logbook.game_over import CONFIRM_GAME_OVER, finish_game
from logbook.models import Damage, DamageState, Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.progress import advance
from logbook.state import DAMAGE_QUESTIONS, damages, log_voyage, voyage_to_restore
from rules import Refusal
from rules.limits import FORMATION_LINES
from rules.typed import checked_amount
from rules.voyage import damage as rule
from rules.voyage.flow import GameOver
from rules.voyage.formation import Slot, descriptions
from rules.voyage.moves import Move
from rules.voyage.prices import repair_cost
from web.api.fields import Count, Extended, Id, Input, Output, TermField
from web.api.operations import listing, read, subject
from web.asks import Choice, Number, Words
from web.forms import CountField, Question
from web.moves import Confirmation


def _undo_damage(voiding: Voiding, event: Event) -> None:
    damage = voyage_to_restore(voiding, event).damages.filter(cause=event.cause_id)
    damage.update(state=DamageState.SETTLED, dropped_by=voiding.event)


DAMAGED = EventKind(
    "voyage.damaged",
    gettext_noop("The fleet takes %(amount)s damage."),
    "cards/damage.html",
    undo=Reversal(_undo_damage),
    is_story=True,
)


def _undo_damage_ruling(voiding: Voiding, event: Event) -> None:
    voyage_to_restore(voiding, event).damages.filter(cause=event.cause_id).update(state=event.data["question"])


DAMAGE_RULED = EventKind(
    "voyage.damage_ruled",
    gettext_noop("The Master ruled on the damage."),
    "cards/damage_ruling.html",
    undo=Reversal(_undo_damage_ruling, is_ruling=True),
)


def deal_damage(turn: Turn, voyage: Voyage, amount: str, hit_id: int | None, cause: Event) -> None:
    """Record damage, to be applied when the voyage next advances. `amount` is a number or a dice command."""
    damage = Damage.objects.create(
        campaign=turn.campaign, voyage=voyage, cause=cause, hit_id=hit_id, state=DamageState.ROLLING
    )
    if amount.isdecimal():
        _record_amount(turn, voyage, damage, dice.Rolled(int(amount), []), command="")
    else:
        dice.ask_for_rolls(
            turn, voyage.thread.seed_chain, {"damage": amount}, kind=DAMAGE_JOB, subject_id=damage.pk, cause=cause
        )


def _roll_damage(turn: Turn, job: Job) -> None:
    damage = Damage.objects.get(pk=job.subject_id)
    _record_amount(turn, damage.voyage, damage, dice.roll_job_dice(job)["damage"], command=job.rolls.get().command)
    advance(turn, damage.voyage)


DAMAGE_JOB = JobKind("damage", _roll_damage)


def _record_amount(turn: Turn, voyage: Voyage, damage: Damage, rolled: dice.Rolled, *, command: str) -> None:
    damage.amount, damage.state = max(rolled.total, 0), DamageState.READY
    damage.save(update_fields=["amount", "state"])
    log_voyage(
        turn,
        voyage,
        DAMAGED,
        by_the_rules=True,
        cause=damage.cause,
        amount=damage.amount,
        command=command,
        dice=rolled.dice,
        hit=damage.hit.label if damage.hit else "",
    )


def _require_open(voyage: Voyage, damage: Damage, *states: DamageState) -> None:
    if damage.voyage_id != voyage.pk or damage.state not in states:
        raise Refusal("moved_on", _("That damage has already been settled."))


class DeathsSerializer(Input):
    item_id = Id(help_text="The unit.")
    count = Count(required=True)


class CasualtyReportSerializer(Input):
    deaths = ListSerializer[Any](child=DeathsSerializer(), max_length=FORMATION_LINES)

    def validate_deaths(self, deaths: list[dict[str, int]]) -> rule.Deaths:
        by_unit: Counter[int] = Counter()
        for each in deaths:
            by_unit[each["item_id"]] += each["count"]
        return dict(by_unit)


def _ask_before_filing(voyage: Voyage, damage: Damage, deaths: rule.Deaths) -> Question | None:
    if damage.state is not DamageState.REPORT_DUE:
        return None
    slots = slots_of(voyage.fleet, voyage.formation)
    deaths = rule.place(rule.strike(slots, damage.amount or 0, damage.hit_id), deaths)
    after, names = rule.aftermath(slots, deaths, voyage.house_rules.undermanned), descriptions(slots)
    lines = []
    for slot in (slot for slot in slots if slot.item_id in deaths):
        crew = f"{slot.crew} → {slot.crew - deaths[slot.item_id]}"
        if slot.item_id in after.disabled:
            crew = _("%(crew)s, disabled; repairs cost %(cost)s") % {"crew": crew, "cost": repair_cost(slot.spec)}
        lines.append((names[slot.item_id], crew))
    lines += [(slot.label, _("Lost for good")) for slot in slots if slot.item_id in after.dead_individuals]
    total = _("Dead"), sum(deaths.values())
    return Question(
        _("File this casualty report?"), Move.FILE_CASUALTIES.label, lines, total, _("This cannot be undone.")
    )


@voyage_move(
    Move.FILE_CASUALTIES,
    "damages/{damage_id}/file-casualties",
    body=CasualtyReportSerializer,
    example={"deaths": [{"item_id": 12, "count": 2}]},
    ask_first=_ask_before_filing,
)
def file_casualties(turn: Turn, voyage: Voyage, damage: Damage, deaths: rule.Deaths) -> Event:
    """File the casualty report

    Place exactly `deaths_to_place`, within `room`. A report with only one legal answer files itself.
    """
    _require_open(voyage, damage, DamageState.REPORT_DUE)
    slots = slots_of(voyage.fleet, voyage.formation)
    blow = rule.strike(slots, damage.amount or 0, damage.hit_id)
    return report_deaths(turn, voyage, damage, slots, rule.place(blow, deaths), automatic=False)


@voyage_move(
    Move.RULE_ON_DAMAGE,
    "damages/{damage_id}/rule",
    body="DamageRuling",
    example={"text": "She limps on."},
    confirm=Confirmation(
        CONFIRM_GAME_OVER, when="game_over", reminder=gettext_lazy("A game over needs your confirmation.")
    ),
)
def rule_on_damage(
    turn: Turn,
    voyage: Voyage,
    damage: Damage,
    text: Annotated[str, Words(gettext_lazy("What happens"))] = "",
    *,
    deaths: Annotated[
        int,
        Number(
            gettext_lazy("People of the fleet who die"),
            api_name="dead",
            doc="For `no_one_to_hit`: how many of the fleet's people die.",
        ),
    ] = 0,
    game_over: Annotated[
        GameOver | None,
        Choice(
            gettext_lazy("What follows"),
            of=GameOver,
            blank=gettext_lazy("The fleet sails on"),
            doc="Left out, the fleet sails on.",
        ),
    ] = None,
) -> Event:
    """Rule on damage that arithmetic cannot settle

    Either the flagship is short of crew, or the formation was empty.
    """
    _require_open(voyage, damage, *DAMAGE_QUESTIONS)
    if checked_amount(deaths) and damage.state is not DamageState.NO_ONE_TO_HIT:
        raise Refusal("deaths_already_placed", _("This damage has already killed those whom it hit."))
    event = log_voyage(
        turn,
        voyage,
        DAMAGE_RULED,
        body=text,
        cause=damage.cause,
        question=damage.state,
        dead=deaths,
        game_over=game_over,
    )
    ledger.change(event, voyage.fleet, Account.PEOPLE, -deaths)
    damage.state = DamageState.SETTLED
    damage.save(update_fields=["state"])
    if game_over:
        finish_game(turn, voyage, game_over, "")
    return event


subject("damage_id", Damage, damages)


class DamageSerializer(Output):
    """One blow. What follows `hit_id` is empty unless its state is `report_due`."""

    id = IntegerField()
    voyage_id = IntegerField()
    event_id = IntegerField(source="cause_id", help_text="What dealt it.")
    state = TermField(DamageState, help_text="`flagship_in_doubt` and `no_one_to_hit` wait for a Master.")
    amount = IntegerField(allow_null=True, help_text="Null while it is being rolled.")
    hit_id = IntegerField(allow_null=True)
    fixed_deaths = DeathsSerializer(many=True, help_text="Those that the rules have placed.")
    deaths_to_place = IntegerField()
    room = DeathsSerializer(many=True, help_text="The most that the player may place on each unit.")
    suggested_deaths = DeathsSerializer(many=True, help_text="A legal report, ready to be sent.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Damage]) -> list[Extended]:
        formations = {voyage: slots_of(voyage.fleet, voyage.formation) for voyage in {each.voyage for each in rows}}
        shown = []
        for damage in rows:
            slots = formations[damage.voyage]
            amount = damage.amount if damage.state is DamageState.REPORT_DUE else 0
            blow = rule.strike(slots, amount or 0, damage.hit_id)
            placed = {"fixed_deaths": blow.fixed, "room": blow.room, "suggested_deaths": rule.suggest(blow, slots)}
            lists = {
                name: [{"item_id": unit, "count": count} for unit, count in deaths.items() if count]
                for name, deaths in placed.items()
            }
            shown.append(Extended(damage, deaths_to_place=blow.open, **lists))
        return shown


class DamageFilterSerializer(Input):
    settled = BooleanField(required=False)


@listing("voyages/{voyage_id}/damages", DamageSerializer, DamageFilterSerializer)
def list_damages(viewer: Member, voyage: Voyage, settled: bool | None = None) -> QuerySet[Damage]:
    """The damage that a voyage has taken

    It falls oldest first, so the first of `?settled=false` is the one that waits.
    """
    found, is_settled = damages(viewer).filter(voyage=voyage), Q(state=DamageState.SETTLED)
    return found if settled is None else found.filter(is_settled if settled else ~is_settled)


@read("damages/{damage_id}", DamageSerializer)
def get_damage(viewer: Member, damage: Damage) -> Damage:
    """One blow, with a suggested casualty report"""
    return damage


class CasualtiesForm(VoyageForm):
    makes = file_casualties

    def prepare(self) -> None:
        # Every unit has a field, the dead too, so that a form sent twice reads the same both times.
        formation = self.voyage.formation
        self.unit_ids = list(formation.slots.values_list("item", flat=True)) if formation else []
        for item_id in self.unit_ids:
            self.fields[f"dead_{item_id}"] = CountField()
        if due := self.voyage.damages.filter(state=DamageState.REPORT_DUE).first():
            self.due, self.blow = due, rule.strike(self.force.slots, due.amount or 0, due.hit_id)
            suggested = rule.suggest(self.blow, self.force.slots)
            self.initial = {"damage": due} | {f"dead_{item_id}": dead for item_id, dead in suggested.items()}
            for item_id, crew in self.blow.room.items():
                self.fields[f"dead_{item_id}"].widget.attrs |= {"max": crew, **spending("dead", 1)}

    @cached_property
    def rows(self) -> list[tuple[Slot, str, int, BoundField | None]]:
        """Each unit that is hit: its name, the deaths that the rules gave it, and its field if the player has a say."""
        return [
            (
                slot,
                self.names[slot.item_id],
                self.blow.fixed.get(slot.item_id, 0),
                self[f"dead_{slot.item_id}"] if slot.item_id in self.blow.room else None,
            )
            for slot in self.force.slots
            if slot.item_id in {*self.blow.fixed, *self.blow.room}
        ]

    def arguments(self) -> dict[str, Any]:
        deaths = {item_id: dead for item_id in self.unit_ids if (dead := self.cleaned_data[f"dead_{item_id}"])}
        return super().arguments() | {"deaths": deaths}


class DamageRulingForm(VoyageForm):
    makes = rule_on_damage

    @cached_property
    def in_doubt(self) -> Damage | None:
        return self.voyage.damages.filter(state__in=DAMAGE_QUESTIONS).first()
