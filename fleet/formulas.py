"""A campaign's own checks, which Masters add to the book's six."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import CharField, IntegerField, ListField

from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Member
from campaign.writing import Turn, require_master, require_unchanged
from fleet.catalog_files.columns import CHECKS, word_key
from fleet.models import SavedFormula
from fleet.shapes import FormulaSerializer
from rules import Refusal
from rules.text import fold_name
from rules.voyage.checks import FORMULAS, MOST_FORMULAS, Formula, own_formula
from rules.voyage.terms import Stat
from web.api.fields import Output, TermField
from web.api.operations import listing, subject
from web.asks import ApiField, Ask, Line, Seen, Tick
from web.forms import Question
from web.moves import MoveForm, move
from web.pages import page, posted, posted_row, query_number, submit, viewer_in

FORMULA_SAVED = EventKind("formula.saved", gettext_noop("The check formula “%(name)s” was saved."), undo=Undo.STANDS)
FORMULA_REMOVED = EventKind(
    "formula.removed", gettext_noop("The check formula “%(name)s” was removed."), undo=Undo.STANDS
)


def formulas(viewer: Member) -> QuerySet[SavedFormula]:
    return SavedFormula.objects.filter(campaign=viewer.campaign_id)


def saved_formulas(campaign_id: int) -> dict[str, Formula]:
    """Return the campaign's own checks, by a key that a form can send.

    An edit changes the key, so a ruling that was begun earlier cannot use a formula that its Master never saw.
    """
    return {saved.key: saved.formula for saved in SavedFormula.objects.filter(campaign=campaign_id)}


def formulas_by_key(campaign_id: int) -> dict[str, Formula]:
    return {str(check): formula for check, formula in FORMULAS.items()} | saved_formulas(campaign_id)


def _save(turn: Turn, saved: SavedFormula, formula: Formula) -> Event:
    others = [each.formula for each in formulas(turn.actor) if each != saved]
    if word_key(formula.name) in CHECKS or any(fold_name(formula.name) == fold_name(other.name) for other in others):
        raise Refusal("name_taken", _("There is already a check named “%(name)s”."), name=formula.name)
    if len(others) >= MOST_FORMULAS:
        raise Refusal("too_many_formulas", _("A campaign keeps at most %(limit)s formulas."), limit=MOST_FORMULAS)
    saved.stored_formula = asdict(formula)
    saved.saved_by = turn.record(FORMULA_SAVED, name=formula.name, formula=saved.stored_formula)
    saved.save()
    # The row points to the event, so the event is saved first and is given the row's id afterwards.
    saved.saved_by.data["formula_id"] = saved.pk
    saved.saved_by.save(update_fields=["data"])
    return saved.saved_by


_EXAMPLE = {"name": "Diving", "stats": ["craft", "wit"]}
_Name = Annotated[str, Line(gettext_lazy("Name"))]


class Stats(Ask):
    def api_field(self, **options: Any) -> ApiField:
        return ListField(child=TermField(Stat), max_length=len(Stat), **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        choices = [(stat.value, stat.label) for stat in Stat]
        options |= {"required": False, "widget": forms.CheckboxSelectMultiple}
        return forms.TypedMultipleChoiceField(choices=choices, coerce=Stat, **options)


_Stats = Annotated[Sequence[Stat], Stats(gettext_lazy("Values to add up"))]
_COMBAT_ONLY = Tick(gettext_lazy("In combat only"))
_ONE_UNIT = Tick(
    gettext_lazy("Power of the attacked unit only"),
    hint=gettext_lazy("As with a defence, the player cannot decline it."),
)


@move("campaigns/{campaign_id}/formulas", body="NewFormula", example=_EXAMPLE)
def add_formula(
    turn: Turn,
    name: _Name,
    stats: _Stats,
    *,
    combat_only: Annotated[bool, _COMBAT_ONLY] = False,
    one_unit: Annotated[bool, _ONE_UNIT] = False,
) -> Event:
    """Save a formula

    For a Master.
    """
    require_master(turn)
    return _save(
        turn, SavedFormula(campaign=turn.campaign), own_formula(name, stats, combat_only=combat_only, one_unit=one_unit)
    )


@move("formulas/{formula_id}", method="PUT", body="FormulaChange", example=_EXAMPLE)
def change_formula(
    turn: Turn,
    saved: SavedFormula,
    name: _Name,
    stats: _Stats,
    *,
    combat_only: Annotated[bool | None, _COMBAT_ONLY] = None,
    one_unit: Annotated[bool | None, _ONE_UNIT] = None,
    seen: Seen = None,
) -> Event:
    """Change a formula

    For a Master. What is left out stays. Offers that were made with it stay as they are.
    """
    require_master(turn)
    combat_only = saved.formula.combat_only if combat_only is None else combat_only
    one_unit = saved.formula.one_unit if one_unit is None else one_unit
    formula = own_formula(name, stats, combat_only=combat_only, one_unit=one_unit)
    require_unchanged(turn, seen, Q(pk=saved.saved_by_id))
    return _save(turn, saved, formula)


def _ask_before_deleting(viewer: Member, saved: SavedFormula) -> Question | None:
    if not (viewer.is_master and saved.stored_formula):
        return None
    return Question(
        _("Delete “%(name)s”?") % {"name": saved.formula.name},
        _("Remove the formula"),
        [(" + ".join(stat.short for stat in saved.formula.stats), "")],
        warning=_("This cannot be undone."),
    )


@move("formulas/{formula_id}", method="DELETE", ask_first=_ask_before_deleting)
def delete_formula(turn: Turn, saved: SavedFormula) -> Event:
    """Remove a formula"""
    require_master(turn)
    event = turn.record(FORMULA_REMOVED, formula_id=saved.pk, name=saved.formula.name, formula=saved.stored_formula)
    saved.delete()
    return event


subject("formula_id", SavedFormula, formulas)


class SavedFormulaSerializer(Output):
    id = IntegerField()
    key = CharField(help_text="An offer's `formula_key`. It changes with every edit.")
    formula = FormulaSerializer()
    version = IntegerField(source="saved_by.number")


@listing("campaigns/{campaign_id}/formulas", SavedFormulaSerializer)
def list_formulas(viewer: Member, campaign: Campaign) -> QuerySet[SavedFormula]:
    """The Masters' own checks

    The book's six are not listed. The key of each of those is its `check`, such as `standard`.
    """
    return formulas(viewer).select_related("saved_by")


def formulas_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, asked = viewer_in(request, campaign_id), query_number(request, "edit")
    saved = list(formulas(viewer))
    edited = next((each for each in saved if each.pk == asked), None)
    typed = None if "remove" in request.POST else posted(request)
    form = editor = MoveForm(typed, viewer, makes=add_formula)
    if asked and (edited or typed):
        initial = asdict(edited.formula) if edited else None
        form = editor = MoveForm(
            typed, viewer, makes=change_formula, initial=initial, saved=edited or SavedFormula(pk=asked)
        )
    if "remove" in request.POST:
        form = MoveForm(
            request.POST, viewer, makes=delete_formula, saved=posted_row(request, "remove", formulas(viewer))
        )
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("formulas", campaign_id)
    context = {"saved": saved, "edited": edited, "editor": editor, "book": FORMULAS.values()}
    return page(request, "house/formulas.html", context, form)
