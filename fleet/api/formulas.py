from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.api import Input, Name, Output, Seen, TermField, act, listing, subject
from campaign.models import Campaign, Event, Member
from campaign.writing import Caller
from fleet.api.shapes import FormulaSerializer
from fleet.models.formulas import SavedFormula
from fleet.selectors.formulas import formulas
from fleet.services import formulas as services
from rules.voyage.terms import Stat

subject("formula_id", SavedFormula, formulas)

_EXAMPLE = {"name": "Diving", "stats": ["craft", "wit"]}


class SavedFormulaSerializer(Output):
    id = IntegerField()
    key = CharField(help_text="An offer's `formula_key`. It changes with every edit.")
    formula = FormulaSerializer()
    version = IntegerField(source="saved_by.number")


class NewFormulaSerializer(Input):
    name = Name()
    stats = ListField(child=TermField(Stat), max_length=len(Stat))
    combat_only = BooleanField(default=False)
    one_unit = BooleanField(default=False)


class FormulaChangeSerializer(NewFormulaSerializer):
    combat_only = BooleanField(required=False)
    one_unit = BooleanField(required=False)
    seen = Seen()


@listing("campaigns/{campaign_id}/formulas", SavedFormulaSerializer)
def list_formulas(viewer: Member, campaign: Campaign) -> QuerySet[SavedFormula]:
    """The Masters' own checks

    The book's six are not listed. The key of each of those is its `check`, such as `standard`.
    """
    return formulas(viewer).select_related("saved_by")


@act("campaigns/{campaign_id}/formulas", NewFormulaSerializer, example=_EXAMPLE)
def add_formula(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Save a formula

    For a Master.
    """
    return services.save_formula(caller, **fields)


@act("formulas/{formula_id}", FormulaChangeSerializer, method="PUT", example=_EXAMPLE)
def change_formula(caller: Caller, formula: SavedFormula, **fields: Any) -> Event:
    """Change a formula

    For a Master. What is left out stays. Offers that were made with it stay as they are.
    """
    kept: dict[str, Any] = {"combat_only": formula.formula.combat_only, "one_unit": formula.formula.one_unit}
    return services.save_formula(caller, replacing=formula, **kept | fields)


@act("formulas/{formula_id}", method="DELETE")
def delete_formula(caller: Caller, formula: SavedFormula) -> Event:
    """Remove a formula"""
    return services.remove_formula(caller, formula.pk)
