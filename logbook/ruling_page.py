"""The one page on which a Master narrates, refuses or offers targets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Event, Member
from campaign.waiting import waiting_in
from campaign.writing import Caller, gone
from fleet.formations import force_of, slots_of
from fleet.forms import catalog_by_name
from fleet.formulas import formulas_by_key
from fleet.models import Item
from forum.reading import posts_in, with_extras
from logbook import rulings
from logbook.declarations import idle_item_notes
from logbook.models import Action, ActionState, SavedOffer, Voyage
from logbook.outcomes import OutcomeChoices, OutcomeForm, unit_choices
from logbook.reshaping import ReshapeForm
from logbook.saved_offers import discard_offer, keep_offer, saved_offers
from logbook.state import actions, actions_to_rule_on, moves_in, rival_on_stage, shown_tier, voyages
from rules import Refusal
from rules.voyage import checks, odds
from rules.voyage.checks import Formula
from rules.voyage.declarations import ORDINARY_KINDS
from rules.voyage.formation import Slot, descriptions, headcount
from rules.voyage.moves import Move
from rules.voyage.naming import charts_named, units_named
from rules.voyage.offers import MOST_TIERS, OfferTemplate, Outcome, Tier, tiers_for
from rules.voyage.terms import ActionKind, Kind
from web.forms import BACK, WITH_DRAFT, CountField, Form, Question, TextField
from web.pages import attempt, find, page, posted, require_answer

POSTS_OF_CONTEXT = 4
FIRST_TIERS = 3


@dataclass(frozen=True)
class TierFields:
    target: forms.BoundField
    hint: forms.BoundField
    success: OutcomeForm
    failure: OutcomeForm

    @property
    def is_written(self) -> bool:
        return self.success.is_written or self.failure.is_written

    @property
    def has_errors(self) -> bool:
        return bool(self.success.errors or self.failure.errors)


def _joined(ids: Collection[int] | Collection[str]) -> str:
    return ",".join(sorted(map(str, ids)))


class RulingForm(Form):
    ruling = forms.ChoiceField(choices=[(name, name) for name in ("offer", "narrate", "refuse")], required=False)
    actions = forms.ModelMultipleChoiceField(Action.objects.none(), required=False)
    text = TextField(
        label=gettext_lazy("What you tell the player"), rows=2, placeholder=gettext_lazy("What you tell the player")
    )
    check = forms.ChoiceField(label=gettext_lazy("Check"), required=False)
    attacked = forms.TypedChoiceField(label=gettext_lazy("Unit attacked"), coerce=int, empty_value=None, required=False)
    compulsory = forms.BooleanField(label=gettext_lazy("The player cannot decline"), required=False)
    rider_gear = forms.BooleanField(label=gettext_lazy("Riders' own equipment counts"), required=False)
    units = forms.TypedMultipleChoiceField(label=gettext_lazy("Units that count"), coerce=int, required=False)
    charts = forms.ModelMultipleChoiceField(Item.objects.none(), label=gettext_lazy("Chart used"), required=False)
    # The units and the charts that the page proposed; while they are untouched, they follow the ticked actions.
    proposed_units = forms.CharField(required=False, widget=forms.HiddenInput(WITH_DRAFT))
    proposed_charts = forms.CharField(required=False, widget=forms.HiddenInput(WITH_DRAFT))
    save_as = forms.CharField(label=gettext_lazy("Save this offer as"), required=False)
    # The targets that the page proposed; while they are untouched, they follow the check.
    proposed = forms.CharField(required=False, widget=forms.HiddenInput(WITH_DRAFT))
    # The warnings that the Master has been shown.
    warned = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, voyage: Voyage, viewer: Member, action: Action | None) -> None:
        super().__init__(data)
        self.voyage, self.action = voyage, action
        self.force = force_of(voyage.fleet, voyage.formation)
        self.formulas = formulas_by_key(voyage.campaign_id)
        self.known = catalog_by_name(viewer)
        self.others = [each for each in actions_to_rule_on(voyage) if each != action]
        units = unit_choices(self.force.slots)
        rival = rival_on_stage(voyage)
        self.outcome_choices = OutcomeChoices(
            self.known, units, unit_choices(slots_of(rival.fleet, rival.formation)) if rival else []
        )
        self.limit("actions", voyage.actions.all())
        self.limit("attacked", units)
        self.limit("check", [(key, formula.label) for key, formula in self.formulas.items()])
        self.limit("units", units[1:])
        self.limit("charts", Item.objects.filter(campaign=voyage.campaign_id))
        self.named = self._named_by([action] if action else [])
        self.has_followed = data is not None and self._follow_actions(data)

        self.initial = self.named | {f"proposed_{name}": _joined(ids) for name, ids in self.named.items()}
        self.initial |= self._proposal() | {"actions": [action] if action else [], "attacked": self._likely_target}
        self.fields["text"].widget.attrs["data-key"] = "t"
        self.effects = OutcomeForm(data, "effects", self.outcome_choices)
        self.tiers = [self._tier_fields(row) for row in range(self._tier_count())]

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

    def _proposal(self) -> dict[str, Any]:
        """Return the check and the targets that the page suggests, as values of its fields."""
        kind = self.action.kind if self.action else ActionKind.FREE
        check = checks.suggested_check(kind, in_combat=self.voyage.in_combat)
        targets = self._suggested(check, attacked=self._likely_target)
        rows = {f"target_{row}": target for row, target in zip_longest(range(FIRST_TIERS), targets)}
        return {"check": check, "proposed": ",".join(map(str, targets)), **rows}

    def _tier_count(self) -> int:
        sent = sum(f"target_{row}" in self.data for row in range(MOST_TIERS))
        return min(max(sent, FIRST_TIERS) + ("add_tier" in self.data), MOST_TIERS)

    def _tier_fields(self, row: int) -> TierFields:
        self.fields[f"target_{row}"] = CountField(label=_("Target"), min_value=1, max_value=odds.HIGHEST_TARGET)
        self.fields[f"target_{row}"].widget.attrs |= {"placeholder": "", "data-target": "", "data-key": row + 1}
        self.fields[f"hint_{row}"] = forms.CharField(label=_("Hint for the player"), required=False, max_length=200)
        self.fields[f"hint_{row}"].widget.attrs["placeholder"] = _("Hint for the player")
        data = self.data if self.is_bound else None
        success, failure = (OutcomeForm(data, f"{name}_{row}", self.outcome_choices) for name in ("success", "failure"))  # type: ignore[arg-type]
        return TierFields(self[f"target_{row}"], self[f"hint_{row}"], success, failure)

    def _parts(self, key: str, *, attacked: int | None = None, rider_gear: bool = False) -> list[checks.Part]:
        formula = self.formulas[key]
        left_out = self.uncounted - {attacked} if formula.one_unit else self.uncounted
        return checks.breakdown(formula, self.force, attacked=attacked, left_out=left_out, rider_gear=rider_gear)

    def _value(self, key: str, **options: Any) -> int:
        return checks.total(self._parts(key, **options))

    def _suggested(self, key: str, **options: Any) -> list[int]:
        return odds.suggested_targets(self._value(key, **options), must_exceed=self.voyage.house_rules.must_exceed)

    @property
    def check_options(self) -> list[dict[str, Any]]:
        return [
            {"key": key, "formula": formula, "value": self._value(key)}
            for key, formula in self.formulas.items()
            if formula.is_usable(in_combat=self.voyage.in_combat)
        ]

    @property
    def has_rider_gear(self) -> bool:
        riders = {slot.item_id for slot in self.force.slots if slot.parent_id and slot.spec.kind is Kind.INDIVIDUAL}
        return any(slot.parent_id in riders for slot in self.force.slots)

    @property
    def ticked(self) -> list[Action]:
        return list(self._so_far().get("actions") or ())

    @property
    def outcome_forms(self) -> list[OutcomeForm]:
        return [self.effects, *(form for tier in self.tiers for form in (tier.success, tier.failure))]

    @property
    def typed(self) -> list[str]:
        return super().typed + [text for form in self.outcome_forms for text in form.typed]

    def _so_far(self) -> Mapping[str, Any]:
        self.is_valid()
        return self.cleaned_data if self.is_bound else self.initial

    def preview(self) -> dict[str, Any]:
        """Return the value, each tier's odds and the warnings for what has been typed so far."""
        data = self._so_far()
        key = data.get("check") or self.initial["check"]
        options = {"attacked": data.get("attacked"), "rider_gear": data.get("rider_gear", False)}
        parts = self._parts(key, **options)
        value = checks.total(parts)
        targets = [data.get(tier.target.name) for tier in self.tiers]
        chosen = [target for target in targets if target]
        warnings = odds.tier_warnings(value, chosen, must_exceed=self.voyage.house_rules.must_exceed)
        shown = [shown_tier(self.voyage.house_rules, value, target) if target else None for target in targets]
        return {
            "parts": parts,
            "value": value,
            "tiers": [
                {"fields": fields, "shown": tier, "risk": odds.risk_of(tier.chance) if tier else None}
                for fields, tier in zip(self.tiers, shown, strict=True)
            ],
            "warnings": warnings,
            "warned": f"{value}:{sorted(chosen)}" if warnings else "",
            "suggested": self._suggested(key, **options),
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not all([form.is_valid() for form in self.outcome_forms]):  # noqa: C419 - each collects its errors
            raise forms.ValidationError(_("An outcome has a mistake; it is marked below."))
        if data.get("ruling") in ("narrate", "refuse") and any(tier.is_written for tier in self.tiers):
            raise forms.ValidationError(_("You wrote outcomes for targets. Offer them, or clear them first."))
        if data.get("ruling") in ("offer", "refuse") and self.effects.is_written:
            raise forms.ValidationError(_("Effects without a check go with “Narrate”. Narrate, or clear them first."))
        for tier in self.tiers:
            if data.get(tier.target.name) == 0 and (tier.is_written or data.get(tier.hint.name)):
                self.add_error(tier.target.name, _("This tier needs a target."))
        return data

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        actions = list(data["actions"])
        if data["ruling"] == "refuse":
            return rulings.refuse_actions(caller, self.voyage, data["text"], actions=actions)
        if data["ruling"] == "narrate":
            outcome = replace(self.effects.outcome(), text=data["text"])
            return rulings.narrate(caller, self.voyage, outcome, actions=actions, charts=list(data["charts"]))
        if data["ruling"] != "offer":
            raise Refusal("nothing_chosen", _("Nothing was chosen."))
        if self.preview()["warned"] not in ("", data["warned"]):
            raise Refusal("odds_warning", _("Check the warnings beside the odds. Send it again to offer it as it is."))
        options = {name: data[name] for name in ("text", "compulsory", "rider_gear")}
        options |= {"unit_ids": data["units"], "charts": list(data["charts"])}
        formula, attacked, tiers = self._offer()
        return rulings.make_offer(caller, self.voyage, formula, tiers, actions=actions, attacked_id=attacked, **options)

    def _offer(self) -> tuple[Formula, int | None, list[Tier]]:
        data = self.cleaned_data
        formula = self.formulas[data["check"] or self.initial["check"]]
        attacked = data["attacked"] if formula.one_unit else None
        tiers = [
            Tier(
                data[tier.target.name],
                data[tier.hint.name],
                tier.success.outcome(attacked),
                tier.failure.outcome(attacked),
            )
            for tier in self.tiers
            if data[tier.target.name]
        ]
        return formula, attacked, tiers

    def pattern(self) -> OfferTemplate:
        formula, _attacked, tiers = self._offer()
        data = self.cleaned_data
        return OfferTemplate(formula, self.preview()["value"], tuple(tiers), data["text"], data["compulsory"])

    def filled_from(self, pattern: OfferTemplate) -> QueryDict:
        """Return what was sent, with a saved offer in place of its check and tiers. Typed text stays."""
        so_far, data = self._so_far(), self._sent()
        usable = {option["formula"]: option["key"] for option in self.check_options}
        key = usable.get(pattern.formula) or so_far.get("check") or self.initial["check"]
        value = self._value(key, attacked=so_far.get("attacked"), rider_gear=so_far.get("rider_gear", False))
        tiers = tiers_for(pattern, value, must_exceed=self.voyage.house_rules.must_exceed)
        typed = {"check": key, "text": so_far.get("text") or pattern.text, "compulsory": "on" * pattern.compulsory}
        for row, tier in zip_longest(range(max(len(tiers), len(self.tiers))), tiers):
            typed |= {f"target_{row}": tier.target if tier else "", f"hint_{row}": tier.hint if tier else ""}
            for side in ("success", "failure"):
                written = self.effects.written_out(getattr(tier, side, Outcome()))
                typed |= {f"{side}_{row}-{name}": text for name, text in written.items()}
        for name, text in typed.items():
            data[name] = str(text)
        return data

    def for_action_as_it_is(self) -> QueryDict:
        """Return what was sent, fitted to the reshaped action. Untouched targets are proposed anew."""
        data = self._sent()
        data.setlist("actions", [str(self.action.pk)] if self.action else [])
        targets = (data.get(tier.target.name) for tier in self.tiers)
        if ",".join(filter(None, targets)) == data.get("proposed"):
            for name, value in self._proposal().items():
                data[name] = str(value or "")
        return data

    def _sent(self) -> QueryDict:
        assert isinstance(self.data, QueryDict)
        return self.data.copy()


class DeleteOfferForm(Form):
    def __init__(self, data: QueryDict, saved: SavedOffer) -> None:
        super().__init__(data)
        self.saved = saved

    def question(self) -> Question:
        title = _("Delete “%(name)s”?") % {"name": self.saved.name}
        lines = [(tier.hint or _("Target"), tier.target) for tier in self.saved.pattern.tiers]
        return Question(title, _("Delete"), lines, warning=_("This cannot be undone."))


def rule_on_action(request: HttpRequest, action_id: int) -> HttpResponse:
    viewer, action = find(request, Action, action_id, actions)
    if request.method != "POST" and action.state is not ActionState.WAITING:
        return redirect(action.post)
    return _ruling_page(request, viewer, action.voyage, action)


def rule_unprompted(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    return _ruling_page(request, viewer, voyage, None)


def _ruling_page(request: HttpRequest, viewer: Member, voyage: Voyage, action: Action | None) -> HttpResponse:
    if request.method != "POST" and Move.OFFER not in moves_in(viewer, voyage):
        return redirect(voyage)
    form = RulingForm(posted(request), voyage, viewer, action)
    if "HX-Request" in request.headers:
        return render(request, "logbook/ruling_live.html", {"form": form, "preview": form.preview()})
    if action and "reshape" in request.POST:
        return _reshape(request, viewer, form, action)
    if "apply_offer" in request.POST or "delete_offer" in request.POST or "save_offer" in request.POST:
        return _use_saved_offers(request, viewer, form)
    if "preview" in request.POST or "add_tier" in request.POST:
        return _render_page(request, viewer, form)
    if attempt(request, viewer, form, form.submit):
        return redirect(f"{voyage.get_absolute_url()}#latest")
    return _render_page(request, viewer, form, sent=form)


def _reshape(request: HttpRequest, viewer: Member, form: RulingForm, action: Action) -> HttpResponse:
    tool = ReshapeForm(request.POST, action)
    event = attempt(request, viewer, tool, tool.submit)
    action.refresh_from_db()
    if event is None:
        return _render_page(request, viewer, form, sent=tool)
    messages.success(request, event.sentence)
    return _render_page(request, viewer, RulingForm(form.for_action_as_it_is(), form.voyage, viewer, action))


def _use_saved_offers(request: HttpRequest, viewer: Member, form: RulingForm) -> HttpResponse:
    saved = {str(offer.pk): offer for offer in saved_offers(viewer)}
    try:
        if "save_offer" in request.POST:
            if not form.is_valid():
                return _render_page(request, viewer, form, sent=form)
            kept = keep_offer(viewer, form.cleaned_data["save_as"], form.pattern())
            messages.success(request, _("Saved as “%(name)s”. Nothing has been sent yet.") % {"name": kept.name})
        elif offer := saved.get(request.POST.get("apply_offer", "")):
            form = RulingForm(form.filled_from(offer.pattern), form.voyage, viewer, form.action)
        elif offer := saved.get(request.POST.get("delete_offer", "")):
            if form.question_answer != BACK:
                require_answer(request, DeleteOfferForm(request.POST, offer))
                discard_offer(viewer, offer.pk)
                messages.success(request, _("Deleted “%(name)s”.") % {"name": offer.name})
        else:
            raise gone()
    except Refusal as refusal:
        form.refusal = refusal
        return _render_page(request, viewer, form, sent=form)
    return _render_page(request, viewer, form)


def _render_page(request: HttpRequest, viewer: Member, form: RulingForm, *, sent: Form | None = None) -> HttpResponse:
    voyage, action = form.voyage, form.action
    shown = posts_in(viewer, voyage.thread)
    entry = list(shown.filter(pk=action.post_id)) if action else []
    others = list(shown.exclude(pk__in=[post.pk for post in entry]).order_by("-number")[:POSTS_OF_CONTEXT])[::-1]
    with_extras(viewer, [*entry, *others])
    context: dict[str, Any] = {
        "form": form,
        "voyage": voyage,
        "fleet": voyage.fleet,
        "action": action,
        "entry": entry[0] if entry else None,
        "posts": others,
        "last_words": next((post for post in reversed(others) if post.as_master and post.body), None),
        "idle_items": idle_item_notes(voyage, [action] if action else []),
        "slots": form.force.slots,
        "units": [slot.spec.name for slot in form.force.slots if slot.is_unit and not slot.disabled],
        "headcount": headcount(form.force.slots),
        "totals": checks.totals(form.force),
        "preview": form.preview(),
        "saved_offers": saved_offers(viewer),
    }
    if action:
        context["waiting"] = row = waiting_in(viewer, voyage.topic).filter(subject_id=action.pk, owed_by=None).first()
        if row and row.claimed_by and row.is_held and row.claimed_by != viewer:
            context["holder"] = row.claimed_by
        if action.kind in ORDINARY_KINDS:
            context["tool"] = sent if isinstance(sent, ReshapeForm) else ReshapeForm(None, action)
    return page(request, "logbook/ruling.html", context, sent)
