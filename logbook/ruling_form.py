"""The form on which a Master narrates, refuses or offers targets. It starts out filled with the suggested offer."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.formations import force_of
from fleet.formulas import formulas_by_key
from fleet.models import Item
from fleet.moves import roles_of
from logbook import rulings
from logbook.battles import OrderFields, board_of, command_foe
from logbook.models import Action, Voyage
from logbook.state import actions_to_rule_on, shown_tier
from logbook.suggestions import Suggestion
from rules import Refusal
from rules.voyage import checks, odds
from rules.voyage.checks import Formula
from rules.voyage.formation import Slot, descriptions
from rules.voyage.moves import Role
from rules.voyage.naming import charts_named, units_named
from rules.voyage.offers import MOST_TIERS, OfferTemplate, Outcome, Tier, aimed_at, tiers_for
from rules.voyage.terms import ActionKind, Kind
from rules.world.effect_lines import Written, write_outcome
from rules.world.effects import Cost
from web.forms import WITH_DRAFT, CountField
from world.effects import EffectsField, catalog_of

FIRST_TIERS = 3
_RULINGS = ("offer", "narrate", "refuse", "automatic")


@dataclass(frozen=True)
class TierFields:
    target: forms.BoundField
    hint: forms.BoundField
    success: forms.BoundField
    failure: forms.BoundField

    @property
    def words(self) -> list[forms.BoundField]:
        return [self.hint, self.success, self.failure]


def _names_of_row(row: int) -> list[str]:
    return [f"target_{row}", f"hint_{row}", f"success_{row}-text", f"failure_{row}-text"]


def _joined(ids: Collection[int] | Collection[str]) -> str:
    return ",".join(sorted(map(str, ids)))


def _tidied(typed: object) -> str:
    return "\n".join(str(typed or "").splitlines()).strip()


def _hidden() -> forms.CharField:
    return forms.CharField(required=False, widget=forms.HiddenInput(WITH_DRAFT))


class RulingForm(OrderFields):
    ruling = forms.ChoiceField(choices=[(name, name) for name in _RULINGS], required=False)
    actions = forms.ModelMultipleChoiceField(Action.objects.none(), required=False)
    # In a battle: the round's other actions that get their suggested offer along with this ruling.
    also = forms.ModelMultipleChoiceField(Action.objects.none(), required=False)
    check = forms.ChoiceField(label=gettext_lazy("Check"), required=False)
    foe = forms.CharField(label=gettext_lazy("The unit that it attacks"), required=False)
    attacked = forms.TypedChoiceField(label=gettext_lazy("Unit attacked"), coerce=int, empty_value=None, required=False)
    compulsory = forms.BooleanField(label=gettext_lazy("The player cannot decline"), required=False)
    rider_gear = forms.BooleanField(label=gettext_lazy("Riders' own equipment counts"), required=False)
    units = forms.TypedMultipleChoiceField(label=gettext_lazy("Units that count"), coerce=int, required=False)
    charts = forms.ModelMultipleChoiceField(Item.objects.none(), label=gettext_lazy("Chart used"), required=False)
    # The units and the charts that the page proposed; while they are untouched, they follow the ticked actions.
    proposed_units = _hidden()
    proposed_charts = _hidden()
    save_as = forms.CharField(label=gettext_lazy("Save this offer as"), required=False)
    # The targets that the page proposed, and as JSON the tiers' other fields. While untouched, each follows the check.
    proposed = _hidden()
    proposed_stakes = _hidden()
    # The warnings that the Master has been shown.
    warned = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, voyage: Voyage, viewer: Member, action: Action | None) -> None:
        super().__init__(data)
        self.voyage, self.viewer, self.action = voyage, viewer, action
        self.force = force_of(voyage.fleet, voyage.formation)
        self.formulas = formulas_by_key(voyage.campaign_id)
        self.catalog = catalog_of(viewer)
        self.suggestion = Suggestion(voyage, viewer, action)
        self.may_rule = Role.MASTER in roles_of(viewer, voyage.fleet)
        self.board = board_of(viewer, voyage, self.force) if self.may_rule else None
        self.others = [each for each in actions_to_rule_on(voyage) if each != action]
        names = descriptions(self.force.slots)
        units = [(slot.item_id, names[slot.item_id]) for slot in self.force.slots if slot.is_unit]
        self.limit("actions", voyage.actions.all())
        self.limit("also", voyage.actions.all())
        self.limit("attacked", [("", _("None")), *units])
        self.limit("check", [(key, formula.label) for key, formula in self.formulas.items()])
        self.limit("units", units)
        self.limit("charts", Item.objects.filter(campaign=voyage.campaign_id))
        self.named = self._named_by([action] if action else [])
        self.has_followed = data is not None and self._follow_actions(data)

        self.initial = self.named | {f"proposed_{name}": _joined(ids) for name, ids in self.named.items()}
        self.initial |= {"actions": [action] if action else [], "attacked": self._likely_target}
        check, letter = str(self.suggestion.formula.check), self.suggestion.letter
        self.initial |= {"check": check, "foe": letter, **self._proposal(check, letter)}
        self.fields["text"] = self._box(_("What you tell the player"), placeholder=_("What you tell the player"))
        self.fields["text"].widget.attrs["data-key"] = "t"
        self.tiers = [self._tier_fields(row) for row in range(self._tier_count())]
        if self.board:
            self.add_order_fields(self.board)

    # Units and charts

    def _named_by(self, actions: Collection[Action]) -> dict[str, set[int]]:
        """Return the units and the charts that these actions name, which the page ticks by default."""
        declared = [(action.kind, action.text) for action in actions]
        return {"units": units_named(declared, self.force.slots), "charts": charts_named(declared, self.force.slots)}

    def _follow_actions(self, data: QueryDict) -> bool:
        """Let untouched units and charts follow the actions that are ticked. Return whether that changed them."""
        answered = [each for each in (self.action, *self.others) if each and str(each.pk) in data.getlist("actions")]
        self.named, followed = self._named_by(answered), data.copy()
        for name, ids in self.named.items():
            sent = _joined(data.getlist(name))
            if data.get(f"proposed_{name}", "") == sent != _joined(ids):
                followed.setlist(name, [str(item_id) for item_id in ids])
                followed[f"proposed_{name}"] = _joined(ids)
        self.data = followed
        return followed != data

    def _ticks(self, name: str) -> set[int]:
        sent = set(map(str, self[name].value() or ()))
        return {slot.item_id for slot in self.force.slots if str(slot.item_id) in sent}

    @property
    def unit_ticks(self) -> list[tuple[int, str, bool, bool]]:
        """Each unit's id and name, whether it is ticked, and whether it is disabled."""
        names, ticked = descriptions(self.force.slots), self._ticks("units")
        units = [slot for slot in self.force.slots if slot.is_unit]
        return [(slot.item_id, names[slot.item_id], slot.item_id in ticked, slot.disabled) for slot in units]

    @property
    def chart_ticks(self) -> list[tuple[Slot, bool]]:
        ticked = self._ticks("charts")
        return [(slot, slot.item_id in ticked) for slot in self.force.slots if slot.spec.kind is Kind.CHART]

    @property
    def uses_a_chart(self) -> bool:
        return bool(self._ticks("charts"))

    @property
    def uncounted(self) -> set[int]:
        return {slot.item_id for slot in self.force.slots if slot.is_unit} - self._ticks("units")

    @property
    def _likely_target(self) -> int | None:
        """The unit that is chosen as attacked at first, because a defence has no value until one is chosen."""
        working = [slot.item_id for slot in self.force.slots if slot.is_unit and not slot.disabled]
        return min(working, key=lambda item_id: item_id not in self.named["units"], default=None)

    @property
    def has_rider_gear(self) -> bool:
        riders = {slot.item_id for slot in self.force.slots if slot.parent_id and slot.spec.kind is Kind.INDIVIDUAL}
        return any(slot.parent_id in riders for slot in self.force.slots)

    # Tiers

    def _box(self, label: str, **options: Any) -> EffectsField:
        return EffectsField(self.catalog, takes_cost=True, label=label, rows=2, **options)

    def _tier_count(self) -> int:
        sent = sum(f"target_{row}" in self.data for row in range(MOST_TIERS))
        return min(max(sent, FIRST_TIERS) + ("add_tier" in self.data), MOST_TIERS)

    def _tier_fields(self, row: int) -> TierFields:
        target, hint, success, failure = names = _names_of_row(row)
        self.fields[target] = CountField(label=_("Target"), min_value=1, max_value=odds.HIGHEST_TARGET)
        self.fields[target].widget.attrs |= {"placeholder": "–", "data-target": "", "data-key": row + 1}
        self.fields[hint] = forms.CharField(label=_("Hint for the player"), required=False, max_length=200)
        self.fields[hint].widget.attrs["placeholder"] = _("Hint for the player")
        self.fields[success] = self._box(_("On success (secret)"), placeholder=_("On success (secret)"))
        self.fields[failure] = self._box(_("On failure (secret)"), placeholder=_("On failure (secret)"))
        return TierFields(*(self[name] for name in names))

    def _typed_out(self, tiers: Sequence[Tier], rows: int) -> dict[str, str]:
        """Return what to type in the fields of that many rows to get these tiers."""
        typed: dict[str, str] = {}
        for row, tier in zip_longest(range(rows), tiers):
            values = ["", "", "", ""]
            if tier:
                success = Written(tier.success.text, tuple(tier.success.all_effects), tier.cost)
                failure = Written(tier.failure.text, tuple(tier.failure.all_effects))
                values = [
                    str(tier.target),
                    tier.hint,
                    *(write_outcome(each, self.catalog) for each in (success, failure)),
                ]
            typed |= dict(zip(_names_of_row(row), values, strict=True))
        return typed

    def _proposal(self, key: str, letter: str) -> dict[str, str]:
        """Return the suggested tiers as values of the fields. A player gets none, as they tell the foe's numbers."""
        tiers = self.suggestion.tiers(self.formulas[key], letter) if self.may_rule else []
        typed = self._typed_out(tiers, FIRST_TIERS)
        stakes = {name: text for name, text in typed.items() if not name.startswith("target_")}
        proposed = ",".join(str(tier.target) for tier in tiers)
        return typed | {"proposed": proposed, "proposed_stakes": json.dumps(stakes, ensure_ascii=False)}

    def _proposal_now(self) -> dict[str, str]:
        so_far = self._so_far()
        return self._proposal(so_far.get("check") or self.initial["check"], so_far.get("foe") or "")

    @cached_property
    def _stakes_shown(self) -> Mapping[str, Any]:
        try:
            shown = json.loads(self.data.get("proposed_stakes") or "{}")
        except (ValueError, RecursionError):
            return {}
        return shown if isinstance(shown, dict) else {}

    def _is_own_writing(self, field: forms.BoundField) -> bool:
        return _tidied(field.data) not in ("", _tidied(self._stakes_shown.get(field.name)))

    @property
    def _targets_are_as_proposed(self) -> bool:
        return ",".join(filter(None, (tier.target.data for tier in self.tiers))) == self.data.get("proposed")

    @property
    def _stakes_are_as_proposed(self) -> bool:
        typed = (field for tier in self.tiers for field in tier.words)
        return all(_tidied(field.data) == _tidied(self._stakes_shown.get(field.name)) for field in typed)

    # Values and odds

    def _parts(self, key: str, *, attacked: int | None = None, rider_gear: bool = False) -> list[checks.Part]:
        formula = self.formulas[key]
        left_out = self.uncounted - {attacked} if formula.one_unit else self.uncounted
        return checks.breakdown(formula, self.force, attacked=attacked, left_out=left_out, rider_gear=rider_gear)

    def _value(self, key: str, **options: Any) -> int:
        return checks.total(self._parts(key, **options))

    @property
    def check_options(self) -> list[dict[str, Any]]:
        return [
            {"key": key, "formula": formula, "value": self._value(key)}
            for key, formula in self.formulas.items()
            if formula.is_usable(in_combat=self.voyage.in_combat)
        ]

    @property
    def ticked(self) -> list[Action]:
        return list(self._so_far().get("actions") or ())

    @cached_property
    def rest_of_round(self) -> list[tuple[Action, list[Tier], bool]]:
        """The other attacks and scoutings that wait, each with its suggested tiers and whether it is to get them."""
        fighting = [each for each in self.others if self.board and each.kind in (ActionKind.ATTACK, ActionKind.SCOUT)]
        ticked = self._so_far().get("also", fighting)
        return [(each, Suggestion(self.voyage, self.viewer, each).tiers(), each in ticked) for each in fighting]

    def _so_far(self) -> Mapping[str, Any]:
        self.is_valid()
        return self.cleaned_data if self.is_bound else self.initial

    def preview(self) -> dict[str, Any]:
        """Return the value, each tier's odds and the warnings for what has been typed so far."""
        data, house = self._so_far(), self.voyage.house_rules
        key = data.get("check") or self.initial["check"]
        parts = self._parts(key, attacked=data.get("attacked"), rider_gear=data.get("rider_gear", False))
        value = checks.total(parts)
        targets = [int(data.get(tier.target.name) or 0) for tier in self.tiers]
        chosen = [target for target in targets if target]
        warnings = odds.tier_warnings(value, chosen, must_exceed=house.must_exceed)
        shown = [shown_tier(house, value, Tier(target)) if target else None for target in targets]
        rows = [tier.target.name for tier, target in zip(self.tiers, targets, strict=True) if target or not chosen]
        fitted = zip_longest(rows[:FIRST_TIERS], odds.suggested_targets(value, must_exceed=house.must_exceed))
        return {
            "parts": parts,
            "value": value,
            "tiers": [
                {"fields": fields, "shown": tier, "risk": odds.risk_of(tier.chance) if tier else None}
                for fields, tier in zip(self.tiers, shown, strict=True)
            ],
            "warnings": warnings,
            "warned": f"{value}:{sorted(chosen)}" if warnings else "",
            "suggested": json.dumps(self._proposal_now() if self.is_bound else {}, ensure_ascii=False),
            "fitted": json.dumps({name: target for name, target in fitted if name}),
            "cleared": json.dumps({field.name: "" for tier in self.tiers for field in tier.words}),
        }

    # Sending

    def clean(self) -> dict[str, Any]:
        data, ruling = self.cleaned_data, self.cleaned_data.get("ruling")
        told: Written = data.get("text") or Written()
        own_rows = [tier for tier in self.tiers if any(map(self._is_own_writing, tier.words))]
        own_outcomes = [tier for tier in own_rows if any(map(self._is_own_writing, (tier.success, tier.failure)))]
        if ruling in ("narrate", "refuse", "automatic") and own_outcomes:
            raise forms.ValidationError(_("You wrote outcomes for targets. Offer them, or clear them first."))
        if (ruling in ("offer", "refuse") and told.effects) or (ruling == "refuse" and told.cost):
            raise forms.ValidationError(_("Effects without a check go with “Narrate”. Narrate, or clear them first."))
        if ruling == "automatic" and told != Written():
            raise forms.ValidationError(_("The foe would not tell what you wrote. Send it, or clear it first."))
        for tier in own_rows:
            if data.get(tier.target.name) == 0:
                self.add_error(tier.target.name, _("This tier needs a target."))
        return data

    @transaction.atomic
    def submit(self, caller: Caller) -> Event:
        """Make the ruling. In a battle, the foe's orders and the round's other offers go with it, or nothing does."""
        ruling = self.cleaned_data["ruling"]
        if ruling == "automatic":
            return command_foe(caller, self.voyage, automatic=True)
        if self.board and ruling != "refuse" and self.orders_have_changed:
            orders = {"automatic": self.board.battle.automatic, **self.orders()}
            command_foe(replace(caller, key=f"{caller.key}-orders"), self.voyage, **orders)
        event = self._rule(caller, ruling)
        for action, _tiers, is_ticked in self.rest_of_round if ruling != "refuse" and not event.is_repeat else ():
            if is_ticked and action not in self.ticked and self.voyage.battle_id:
                suggestion, asker = (
                    Suggestion(self.voyage, self.viewer, action),
                    replace(caller, key=f"{caller.key}-{action.pk}"),
                )
                rulings.make_offer(asker, self.voyage, suggestion.formula, suggestion.tiers(), actions=[action])
        return event

    def _rule(self, caller: Caller, ruling: str) -> Event:
        data = self.cleaned_data
        told: Written = data["text"]
        answers = {"actions": list(data["actions"]), "charts": list(data["charts"])}
        if ruling == "refuse":
            return rulings.refuse_actions(caller, self.voyage, told.text, actions=answers["actions"])
        if ruling == "narrate":
            return rulings.narrate(caller, self.voyage, Outcome.of(told.text, told.effects), cost=told.cost, **answers)
        if ruling != "offer":
            raise Refusal("nothing_chosen", _("Nothing was chosen."))
        # The world may well be too hard for this fleet, so its own targets need no second look.
        if not self._targets_are_as_proposed and self.preview()["warned"] not in ("", data["warned"]):
            raise Refusal("odds_warning", _("Check the warnings beside the odds. Send it again to offer it as it is."))
        formula, attacked, tiers = self._offer()
        terms = {"text": told.text, "unit_ids": data["units"], "attacked_id": attacked, **answers}
        return rulings.make_offer(
            caller, self.voyage, formula, tiers, compulsory=data["compulsory"], rider_gear=data["rider_gear"], **terms
        )

    def _offer(self) -> tuple[Formula, int | None, list[Tier]]:
        """Return the check, the attacked unit and the tiers. A cost in the main text is a cost of every tier."""
        data = self.cleaned_data
        formula = self.formulas[data["check"] or self.initial["check"]]
        attacked = data["attacked"] if formula.one_unit else None
        tiers = []
        for row in (row for row in self.tiers if data[row.target.name]):
            success, failure = data[row.success.name], data[row.failure.name]
            # A cost is paid win or lose, so the same one under both is meant once.
            cost = success.cost + (Cost() if failure.cost == success.cost else failure.cost) + data["text"].cost
            won, lost = (Outcome.of(each.text, each.effects) for each in (success, failure))
            tiers.append(aimed_at(attacked, Tier(data[row.target.name], data[row.hint.name], won, lost, cost)))
        return formula, attacked, tiers

    # Saved offers, and filling the form anew

    def pattern(self) -> OfferTemplate:
        formula, _attacked, tiers = self._offer()
        data = self.cleaned_data
        return OfferTemplate(formula, self.preview()["value"], tuple(tiers), data["text"].text, data["compulsory"])

    def filled_from(self, pattern: OfferTemplate) -> QueryDict:
        """Return what was sent, with a saved offer in place of its check and tiers. Typed text stays."""
        so_far = self._so_far()
        usable = {option["formula"]: option["key"] for option in self.check_options}
        key = usable.get(pattern.formula) or so_far.get("check") or self.initial["check"]
        value = self._value(key, attacked=so_far.get("attacked"), rider_gear=so_far.get("rider_gear", False))
        tiers = tiers_for(pattern, value, must_exceed=self.voyage.house_rules.must_exceed)
        text = self.data.get("text") or write_outcome(Written(pattern.text), self.catalog)
        typed = {"check": key, "text": text, "compulsory": "on" * pattern.compulsory}
        return self._sent_with(typed | self._typed_out(tiers, max(len(tiers), len(self.tiers))))

    def following_the_check(self, key: str = "") -> QueryDict:
        """Return what was sent, with untouched targets and stakes proposed anew, as `static/site.js` does live."""
        proposal = self._proposal(key, "") if key else self._proposal_now()
        is_target = {name: name == "proposed" or name.startswith("target_") for name in proposal}
        follows = {True: self._targets_are_as_proposed, False: self._stakes_are_as_proposed}
        return self._sent_with({name: value for name, value in proposal.items() if follows[is_target[name]]})

    def for_action_as_it_is(self) -> QueryDict:
        """Return what was sent, fitted to the action after it has been reshaped."""
        self.suggestion = Suggestion(self.voyage, self.viewer, self.action)
        key = str(self.suggestion.formula.check)
        data = self.following_the_check(key if self._targets_are_as_proposed else "")
        data.setlist("actions", [str(self.action.pk)] if self.action else [])
        if self._targets_are_as_proposed:
            data["check"], data["foe"] = key, self.suggestion.letter
        return data

    def _sent_with(self, values: Mapping[str, str]) -> QueryDict:
        assert isinstance(self.data, QueryDict)
        data = self.data.copy()
        for name, value in values.items():
            data[name] = value
        return data
