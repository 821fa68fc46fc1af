"""The forms of an expedition's outline and of one step. Each has spare rows, so none needs JavaScript."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.models import Member
from fleet.models import Fleet, SavedFormation
from fleet.saved_formations import own_formations
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import MOST_TIERS
from rules.voyage.terms import Check
from rules.world.atlas import NAMED_BY
from rules.world.drafts import MOST_BRANCHES
from rules.world.effect_lines import Written, write_outcome
from rules.world.effects import Effect, EffectKind
from rules.world.expeditions import MOST_CHOICES, Branch, Choice, ChoiceTier, End, Requirement, Step, StepBattle, Way
from rules.world.requirement_lines import read_requirements, write_requirements
from rules.world.trials import MOST_ANSWERS
from web.forms import WITH_DRAFT, CountField, Form, TermChoiceField, TextField
from web.moves import MoveForm
from world.effects import EffectsField, catalog_of, with_near_names
from world.expedition_drafts import Manuscript, save_expedition_outline, save_expedition_step
from world.expedition_names import AtlasNames
from world.playtests import testable_fleets

T = TypeVar("T")
_NO_WAY = Way("")


class RequirementsField(TextField):
    def __init__(self, names: AtlasNames, written: Sequence[Requirement]) -> None:
        super().__init__(
            rows=1,
            label=_("Requirements"),
            initial=write_requirements(written, names.is_mark),
            help_text=_("One to a line: an item, a mark or a base value, such as “Culture 3 or more”."),
        )
        self.names = names

    def clean(self, value: Any) -> tuple[Requirement, ...]:
        try:
            return read_requirements(super().clean(value), self.names.is_mark)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class DraftForm(MoveForm):
    def __init__(self, data: QueryDict | None, manuscript: Manuscript, **subjects: Any) -> None:
        self.manuscript = manuscript
        super().__init__(data, manuscript.master, expedition=manuscript.row, **subjects)
        self.fields["seen"].initial = manuscript.seen
        self.fields["seen"].widget.attrs |= WITH_DRAFT

    @property
    def is_stale(self) -> bool:
        return self.refusal is not None and self.refusal.code == "moved_on"

    def catch_up(self) -> None:
        """After a stale save the page shows both versions, so sending it again may replace the other."""
        if self.is_stale:
            caught_up = QueryDict(mutable=True)
            caught_up.update(self.data)
            caught_up["seen"] = str(self.manuscript.seen)
            self.data = caught_up


class OutlineForm(DraftForm):
    makes = save_expedition_outline

    def prepare(self) -> None:
        expedition = self.manuscript.expedition
        self.fields["requires"] = RequirementsField(self.manuscript.names, expedition.requires)
        self.fields["start"].widget.attrs["list"] = "step-names"
        self.fields["place"].widget.attrs["list"] = "places"
        self.initial = {name: value for name, value in vars(expedition).items() if name != "requires" and value}


@dataclass
class Row:
    """The fields of one choice, tier or branch, by their names without the prefix."""

    form: forms.Form
    prefix: str
    is_spare: bool
    names: list[str] = field(default_factory=list)
    tiers: list["Row"] = field(default_factory=list)

    def add(self, **fields: forms.Field) -> None:
        self.names += fields
        self.form.fields |= {self.prefix + name: each for name, each in fields.items()}

    @property
    def fields(self) -> dict[str, forms.BoundField]:
        return {name: self.form[self.prefix + name] for name in self.names}

    @property
    def cleaned(self) -> dict[str, Any]:
        return {name: self.form.cleaned_data[self.prefix + name] for name in self.names}

    @property
    def is_typed_in(self) -> bool:
        typed = any(str(each.value() or "").strip() for each in self.fields.values())
        return typed or any(tier.is_typed_in for tier in self.tiers)

    @property
    def counts(self) -> bool:
        return self.is_typed_in and not self.form.cleaned_data.get(f"{self.prefix}remove")

    def complain(self, name: str, message: str) -> None:
        self.form.add_error(self.prefix + name, message)


def _line(label: str, initial: str, suggests: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": suggests, "autocomplete": "off"} if suggests else {})
    return forms.CharField(
        label=label, initial=initial, required=False, max_length=NAME_CHARACTERS, widget=widget, **options
    )


def _next_step(initial: str, label: str = "") -> forms.CharField:
    return _line(label or _("Next step"), initial, "step-names")


def _tick_to_remove(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class StepForm(DraftForm):
    """Give it `was`, the name of the step. It is empty for a step that has no name yet."""

    makes = save_expedition_step

    def prepare(self) -> None:
        was = self.subjects["was"]
        step = self.manuscript.expedition.steps.get(was, Step())
        self.catalog, self.initial = catalog_of(self.viewer), {"name": was}
        self.fields["name"].help_text = _("Players never see it.")
        battle, end = step.battle, step.end or End()
        kinds = [
            ("choices", _("Choices")),
            ("battle", _("A battle")),
            ("end", _("An ending")),
            ("on", _("Straight on")),
        ]
        is_on = step.leads_to and not step.choices
        self.fields |= {
            "text": self._box(_("What is told"), Written(step.text, step.effects), rows=5),
            "kind": forms.ChoiceField(
                label=_("How the step goes on"),
                choices=kinds,
                widget=forms.RadioSelect,
                initial="battle" if battle else "end" if step.end else "on" if is_on else "choices",
            ),
            "foe": _line(_("The NPC fleet that attacks"), battle.foe.name if battle else "", "npc-fleets"),
            "won": _next_step(battle.won if battle else "", _("If it is beaten")),
            "fled": _next_step(battle.fled if battle else "", _("If it flees")),
            "dsp": CountField(label="DSP", initial=end.dsp or None),
            "assets": CountField(label=EffectKind.ASSETS.short, initial=end.assets or None),
            "people": CountField(label=EffectKind.PEOPLE.short, initial=end.people or None),
            "draw": TextField(
                rows=2,
                label=_("Drawn by a die"),
                initial="\n".join(step.draw),
                help_text=_("One step to a line. Each is drawn at most once in a voyage."),
            ),
            "go": _next_step(step.go),
        }
        self.choices = [self._choice_row(*each) for each in self._rows("c", "label", step.choices, MOST_CHOICES, 3)]
        self.branches = [self._branch_row(*each) for each in self._rows("b", "go", step.branches, MOST_BRANCHES, 1)]

    def _rows(
        self, prefix: str, always_sent: str, written: Sequence[T], most: int, spare: int
    ) -> Iterator[tuple[Row, T | None]]:
        """Give a row for each that is written, and spare ones. A form that was sent has the rows that it came with."""
        sent = takewhile(lambda number: f"{prefix}{number}-{always_sent}" in self.data, count())
        rows = len(list(sent)) if self.is_bound else max(len(written) + 1, spare)
        for number in range(min(rows, most)):
            each = written[number] if number < len(written) else None
            yield Row(self, f"{prefix}{number}-", is_spare=each is None), each

    def _box(self, label: str, written: Written, rows: int = 2, **options: Any) -> EffectsField:
        return EffectsField(
            self.catalog, label=label, rows=rows, initial=write_outcome(written, self.catalog), **options
        )

    def notes_on_names(self, effects: Sequence[Effect]) -> list[str]:
        """An expedition makes no new entries, so each name must be in the atlas by the time it is published."""
        names, note = self.manuscript.names, _("“%(name)s” is not in your atlas. Add it there before you publish.")
        return [
            with_near_names(note % {"name": each.name}, each.name, names.seen_of(NAMED_BY[each.kind]))
            for each in effects
            if each.name and each.kind in NAMED_BY and not names.find(each.name, NAMED_BY[each.kind])
        ]

    def _choice_row(self, row: Row, choice: Choice | None) -> Row:
        choice = choice or Choice("")
        way = choice.way or Way("", choice.text)
        row.add(
            label=_line(_("The choice's label"), choice.label),
            text=self._box(
                _("What is told when it is taken"), Written(way.text, way.effects, choice.cost), takes_cost=True
            ),
            requires=RequirementsField(self.manuscript.names, choice.requires),
            check=TermChoiceField(Check, label=_("Its check"), blank=_("It has no check"), initial=choice.check),
            go=_next_step(way.go),
            remove=_tick_to_remove(_("Remove this choice")),
        )
        tiers = self._rows(f"{row.prefix}t", "target", choice.tiers, MOST_TIERS, 2)
        row.tiers = [self._tier_row(*each) for each in tiers]
        return row

    def _tier_row(self, row: Row, tier: ChoiceTier | None) -> Row:
        tier = tier or ChoiceTier(0, _NO_WAY, _NO_WAY)
        won, lost = _("On success"), _("On failure")
        row.add(
            target=forms.IntegerField(
                label=_("Target"), required=False, min_value=1, max_value=HIGHEST_TARGET, initial=tier.target or None
            ),
            hint=forms.CharField(label=_("Hint"), required=False, initial=tier.hint),
            success=self._box(won, Written(tier.success.text, tier.success.effects), placeholder=won),
            success_go=_next_step(tier.success.go, _("Step after success")),
            failure=self._box(lost, Written(tier.failure.text, tier.failure.effects), placeholder=lost),
            failure_go=_next_step(tier.failure.go, _("Step after failure")),
            remove=_tick_to_remove(_("Remove this target")),
        )
        return row

    def _branch_row(self, row: Row, branch: Branch | None) -> Row:
        branch = branch or Branch((), "")
        row.add(
            requires=RequirementsField(self.manuscript.names, branch.requires),
            go=_next_step(branch.go),
            remove=_tick_to_remove(_("Remove this branch")),
        )
        return row

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.subjects["was"] and data.get("name") in self.manuscript.expedition.steps:
            self.add_error("name", _("There is a step called “%(name)s” already.") % {"name": data["name"]})
        if not self.errors:
            data["step"] = Step(data["text"].text, data["text"].effects, **self._way_on(data))
        return data

    def _way_on(self, data: Mapping[str, Any]) -> dict[str, Any]:
        match data["kind"]:
            case "choices":
                return {"choices": tuple(self._choice(row) for row in self.choices if row.counts)}
            case "battle":
                battle = StepBattle(Effect(EffectKind.FOE, data["foe"]), data["won"], data["fled"] or data["won"])
                if not data["foe"]:
                    self.add_error("foe", self.fields["foe"].error_messages["required"])
                return {"battle": battle}
            case "end":
                return {"end": End(data["dsp"], data["assets"], data["people"])}
        branches = tuple(Branch(row.cleaned["requires"], row.cleaned["go"]) for row in self.branches if row.counts)
        return {"branches": branches, "draw": tuple(map(str.strip, data["draw"].splitlines())), "go": data["go"]}

    def _choice(self, row: Row) -> Choice:
        typed = row.cleaned
        written, check = typed["text"], typed["check"]
        asked = {"requires": typed["requires"], "cost": written.cost}
        if not typed["label"]:
            row.complain("label", _("Give the choice a label, or remove it."))
        if check is None:
            return Choice(typed["label"], Way(typed["go"], written.text, written.effects), **asked)
        tiers = tuple(self._tier(tier, typed["go"]) for tier in row.tiers if tier.counts)
        if written.effects:
            row.complain("text", _("With a check, write the effects under its success and its failure."))
        if not tiers:
            row.complain("check", _("A check needs a target."))
        return Choice(typed["label"], None, check, tiers, written.text, **asked)

    def _tier(self, row: Row, go: str) -> ChoiceTier:
        typed = row.cleaned
        if typed["target"] is None:
            row.complain("target", _("A check needs a target."))
        success, failure = (
            Way(typed[f"{name}_go"] or go, typed[name].text, typed[name].effects) for name in ("success", "failure")
        )
        return ChoiceTier(typed["target"], success, failure, typed["hint"])


class TestedFleetForm(Form):
    """One list of the fleets, in which the Master's own is followed by its saved formations."""

    def __init__(self, data: Mapping[str, Any] | None, viewer: Member, **options: Any) -> None:
        super().__init__(data, **options)
        saved, self.tested = list(own_formations(viewer)), {}
        choices = []
        for fleet in testable_fleets(viewer).order_by("pk"):
            for each in (None, *(each for each in saved if each.fleet_id == fleet.pk)):
                value = f"{fleet.pk}-{each.pk}" if each else str(fleet.pk)
                self.tested[value] = (fleet, each)
                choices.append((value, f"{fleet.name} / {each.name}" if each else fleet.name))
        hint = _("It sails in its last formation, or else with its flagship alone.")
        self.fields["fleet"] = forms.ChoiceField(label=_("Fleet"), choices=choices, help_text=hint)

    @property
    def chosen(self) -> tuple[Fleet, SavedFormation | None]:
        return self.tested[self.cleaned_data["fleet"]]


class TrialForm(TestedFleetForm):
    seed = CountField(widget=forms.HiddenInput)
    answers = forms.RegexField(rf"\A(\.[0-9]{{1,3}}){{0,{MOST_ANSWERS}}}\Z", required=False, widget=forms.HiddenInput)
