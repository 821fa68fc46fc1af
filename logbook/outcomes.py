"""What a ruling does on success, on failure or with no check: its shape in the API and on a page, and its effect."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.serializers import CharField, IntegerField, ListSerializer, ValidationError

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet import ledger
from fleet.catalog import require_valid_loot
from fleet.formations import slots_of
from fleet.forms import LootFields
from fleet.formulas import formulas_by_key
from fleet.models import Account, Origin
from fleet.shapes import Loot
from fleet.voids import Obstacle, Stop, Voiding, live_since
from forum.composing import compose
from logbook.damage import deal_damage
from logbook.models import Voyage
from logbook.state import log_voyage, rival_on_stage, shown_tier
from rules import Refusal
from rules.i18n import gains
from rules.text import fold_name
from rules.voyage.checks import Formula
from rules.voyage.damage import read_amount
from rules.voyage.formation import Slot, descriptions
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import MOST_TIERS, Outcome, Tier
from web.api.fields import Count, Id, Input, Name, Output, Prose
from web.forms import CountField, TextField

EXAMPLE_TIERS = [
    {"target": 7, "hint": "The beach", "success": {"text": "Driftwood and coins.", "assets": 5}},
    {"target": 10, "hint": "The wreck", "success": {"loot": [{"catalog_entry_id": 1}]}, "failure": {"damage": "1D3"}},
]
Choices = list[tuple[Any, Any]]
_PLAIN_FIELDS = ("text", "assets", "damage", "promised_dsp", "promise", "rival_damage")


def _describe_loot(data: EventData) -> str:
    return _("Gained: %(gains)s.") % {"gains": gains(data)}


def _describe_promise(data: EventData) -> str:
    return _("Promised for the result: %(gains)s.") % {"gains": gains(data)}


LOOTED = EventKind("voyage.looted", _describe_loot, undo=Reversal())


def _undo_promise(voiding: Voiding, event: Event) -> None:
    """Take the promised DSP back out of what the voyage's result paid, if the result has been given."""
    data = event.data
    result = live_since(event, "voyage.result_given", voyage_id=data["voyage_id"]).first()
    if result is None:
        return
    for entry in voiding.books.entries_of(result):
        if entry.account is Account.DSP:
            voiding.take_back(entry, min(data["dsp"], voiding.books.outstanding(entry)))
    if data["promise"]:
        voiding.note(Stop(Obstacle.PROMISE_KEPT, data["fleet_id"], data["fleet"], data["promise"]))


PROMISED = EventKind("voyage.promised", _describe_promise, undo=Reversal(_undo_promise))


def require_possible(voyage: Voyage, outcome: Outcome, slots: Sequence[Slot]) -> None:
    """Refuse now an outcome that would fail later, when the die falls and no one is there to correct it."""
    require_unit(outcome.hit_id, slots)
    require_valid_loot(outcome.loot)
    compose(voyage.campaign_id, voyage.thread_id, outcome.text)
    if outcome.rival_damage:
        rival = rival_on_stage(voyage)
        if rival is None:
            raise Refusal("no_rival", _("There is no other fleet on this stage."))
        require_unit(outcome.rival_hit_id, slots_of(rival.fleet, rival.formation))


def require_unit(item_id: int | None, slots: Sequence[Slot]) -> None:
    if item_id is not None and not any(slot.item_id == item_id and slot.is_unit for slot in slots):
        raise Refusal("not_a_unit", _("That is not a unit of this formation."))


def apply_outcome(turn: Turn, voyage: Voyage, outcome: Outcome, cause: Event) -> None:
    fleet = voyage.fleet
    if outcome.loot or outcome.assets:
        loot = [spec.name for spec in outcome.loot]
        event = log_voyage(turn, voyage, LOOTED, by_the_rules=True, cause=cause, loot=loot, assets=outcome.assets)
        ledger.change(event, fleet, Account.ASSETS, outcome.assets)
        add_loot(event, voyage, outcome.loot)
    if outcome.promised_dsp or outcome.promise:
        log_voyage(
            turn,
            voyage,
            PROMISED,
            by_the_rules=True,
            cause=cause,
            dsp=outcome.promised_dsp,
            promise=outcome.promise,
        )
    if outcome.damage:
        deal_damage(turn, voyage, outcome.damage, outcome.hit_id, cause)
    if outcome.rival_damage and (rival := rival_on_stage(voyage)):
        deal_damage(turn, rival, outcome.rival_damage, outcome.rival_hit_id, cause)


def add_loot(event: Event, voyage: Voyage, loot: Sequence[ItemSpec]) -> None:
    for spec in loot:
        ledger.make_item(event, voyage.fleet, spec, Origin.FOUND, found_row=voyage.place, found_place=voyage.place_name)


class OutcomeSerializer(Input):
    """What happens, at once. Only a promise waits, for the result."""

    text = Prose()
    loot = Loot()
    assets = Count()
    damage = Name(required=False, help_text="A number or dice, such as `3` or `2D6+1`.")
    hit_id = Id(
        required=False, allow_null=True, help_text="The unit hit first. In a defence, the attacked one if null."
    )
    promised_dsp = Count()
    promise = Prose()
    rival_damage = Name(required=False, help_text="To the other fleet of a scene.")
    rival_hit_id = Id(required=False, allow_null=True)

    def validate(self, fields: dict[str, Any]) -> Outcome:
        return Outcome(**fields)


class ChanceSerializer(Output):
    """Exact, in lowest terms."""

    numerator = IntegerField()
    denominator = IntegerField()


class TierSerializer(Input):
    """A target. Its outcomes are secret: null where none was written, or you may not see it."""

    target = Count(required=True, min_value=1, max_value=HIGHEST_TARGET)
    hint = Prose(help_text="Public.")
    success = OutcomeSerializer(required=False, allow_null=True)
    failure = OutcomeSerializer(required=False, allow_null=True)
    chance = ChanceSerializer(read_only=True)
    die_sides = IntegerField(read_only=True, allow_null=True, help_text="Of the DS die; null if none is needed.")

    def validate(self, fields: dict[str, Any]) -> Tier:
        return Tier(**{name: value for name, value in fields.items() if value is not None})


class Tiers(ListSerializer[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=TierSerializer(), max_length=MOST_TIERS, **options)


class FormulaKey(CharField):
    def __init__(self, **options: Any) -> None:
        help_text = "One of the book's checks, such as `standard`, or the `key` of a saved formula."
        super().__init__(help_text=help_text, **options)

    def run_validation(self, *data: Any) -> Formula:
        formula = formulas_by_key(self.context["viewer"].campaign_id).get(super().run_validation(*data))
        if formula is None:
            raise ValidationError(
                _("No check has this key. A formula gets a new one when it is edited."), "unknown_key"
            )
        return formula


def with_odds(tiers: Iterable[Tier], value: int, house: HouseRules, *, outcomes: bool) -> list[dict[str, Any]]:
    """Return the tiers as the API shows them. Their outcomes are included only if `outcomes` is true."""
    return [
        {
            **vars(shown_tier(house, value, tier.target, tier.hint)),
            "success": tier.success if outcomes and tier.success != Outcome() else None,
            "failure": tier.failure if outcomes and tier.failure != Outcome() else None,
        }
        for tier in tiers
    ]


@dataclass(frozen=True)
class OutcomeChoices:
    """What an outcome can name. `rival_units` is empty unless another fleet is on the stage."""

    known: Mapping[str, ItemSpec]
    units: Choices
    rival_units: Choices


def unit_choices(slots: Sequence[Slot]) -> Choices:
    names = descriptions(slots)
    return [("", _("None")), *((slot.item_id, names[slot.item_id]) for slot in slots if slot.is_unit)]


class DamageField(forms.CharField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"placeholder": "3 / 1D6"}))

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return read_amount(typed) if typed else ""
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class OutcomeForm(LootFields):
    text = TextField(label=gettext_lazy("What happens"), rows=2)
    assets = CountField(label=gettext_lazy("Assets gained"))
    damage = DamageField(gettext_lazy("Damage"))
    hit = forms.TypedChoiceField(label=gettext_lazy("Unit hit"), coerce=int, empty_value=None, required=False)
    promised_dsp = CountField(label=gettext_lazy("DSP promised for the result"))
    promise = forms.CharField(label=gettext_lazy("Anything else promised"), required=False, max_length=1000)
    rival_damage = DamageField(gettext_lazy("Damage to the other fleet"))
    rival_hit = forms.TypedChoiceField(label=gettext_lazy("Its unit hit"), coerce=int, empty_value=None, required=False)

    def __init__(self, data: QueryDict | None, prefix: str, choices: OutcomeChoices) -> None:
        super().__init__(data, prefix=prefix)
        self.offer_loot(choices.known)
        self.limit("hit", choices.units)
        self.limit("rival_hit", choices.rival_units)
        self.has_rival = bool(choices.rival_units)

    @property
    def is_written(self) -> bool:
        return self.is_bound and any(field.data for field in self if field.name != "find_kind")

    def outcome(self, attacked_id: int | None = None) -> Outcome:
        data = self.cleaned_data
        return Outcome(
            loot=self.items,
            hit_id=(data["hit"] or attacked_id) if data["damage"] else None,
            rival_hit_id=data["rival_hit"] if data["rival_damage"] else None,
            **{name: data[name] for name in _PLAIN_FIELDS},
        )

    def written_out(self, outcome: Outcome) -> dict[str, str]:
        """Return what to type in each of this form's fields to get `outcome`."""
        loot = list(outcome.loot)
        values: dict[str, Any] = {name: getattr(outcome, name) for name in _PLAIN_FIELDS}
        if not self.has_rival:
            del values["rival_damage"]
        if loot and not loot[-1].purchasable and loot[-1] != self.known.get(fold_name(loot[-1].name)):
            find = loot.pop()
            values |= {name: getattr(find, name.removeprefix("find_")) for name in self.fields if "find_" in name}
        counts = Counter(spec.name for spec in loot)
        values["loot"] = ", ".join(name if count == 1 else f"{name}×{count}" for name, count in counts.items())
        return {name: str(values.get(name) or "") for name in self.fields}
