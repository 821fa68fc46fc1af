"""Previewing an offer in the API, with suggestions for whatever the Master leaves out."""

from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.models import Member
from fleet.formations import force_of
from fleet.formulas import formulas_by_key
from fleet.moves import roles_of
from fleet.shapes import FormulaSerializer, PartSerializer
from logbook.models import SavedOffer, Voyage
from logbook.outcomes import FormulaKey, Tiers, with_odds
from logbook.rulings import AnswersSerializer, NewOfferSerializer, charts_used_by, uncounted_units
from logbook.saved_offers import saved_offers
from logbook.suggestions import Suggestion
from rules.voyage import checks, odds
from rules.voyage.checks import Force, Formula
from rules.voyage.moves import Role
from rules.voyage.offers import Tier, checked_tiers, tiers_for
from web.api.fields import Ids, Output, RowId
from web.api.operations import preview
from world.effects import notes_on_new_names


class OfferDraftSerializer(NewOfferSerializer):
    formula_key = FormulaKey(source="formula", required=False)
    tiers = Tiers(required=False)
    saved_offer_id = RowId(saved_offers, source="saved", required=False, help_text="Start from this saved offer.")
    from_world = BooleanField(
        required=False, help_text="Suggest the tiers that the ruling screen does. Only a Master who may rule gets them."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        return AnswersSerializer.validate(self, fields)


class CheckOptionSerializer(Output):
    formula_key = CharField()
    formula = FormulaSerializer()
    value = IntegerField()
    parts = PartSerializer(many=True)


class OfferPreviewSerializer(CheckOptionSerializer):
    tiers = Tiers()
    text = CharField()
    compulsory = BooleanField()
    unit_ids = Ids(help_text="The units that count.")
    chart_ids = Ids(help_text="The charts that would be used up.")
    warnings = ListField(
        child=CharField(), help_text="An impossible target, a higher one that is easier, or a name that is new."
    )
    suggested_targets = ListField(
        child=IntegerField(), help_text="Fitted to the fleet: a safe one, one with even odds, and a long shot."
    )
    checks = CheckOptionSerializer(many=True, help_text="Every check that can be offered now.")


def _check_options(
    voyage: Voyage, force: Force, uncounted: set[int], attacked_id: int | None, *, rider_gear: bool
) -> dict[Formula, dict[str, Any]]:
    options = {}
    for key, formula in formulas_by_key(voyage.campaign_id).items():
        if formula.is_usable(in_combat=voyage.in_combat):
            left_out = uncounted - {attacked_id} if formula.one_unit else uncounted
            parts = checks.breakdown(formula, force, attacked=attacked_id, left_out=left_out, rider_gear=rider_gear)
            options[formula] = {
                "formula_key": key,
                "formula": formula,
                "value": checks.total(parts),
                "parts": parts,
                "left_out": left_out,
            }
    return options


@preview(
    "voyages/{voyage_id}/offers/preview", OfferDraftSerializer, OfferPreviewSerializer, example={"action_ids": [5]}
)
def preview_offer(viewer: Member, voyage: Voyage, saved: SavedOffer | None = None, **draft: Any) -> dict[str, Any]:
    """An offer's value, odds and warnings, with suggestions for what you leave out

    Without `formula_key`, the check suits the first action. Without `tiers`, they are those of the saved offer scaled
    to this fleet, or else `suggested_targets` with no outcomes. With `from_world`, the suggested targets come from the
    place's danger or from the foe instead, and have outcomes. Send `formula_key` and `tiers` on to make the offer.
    """
    house, pattern = voyage.house_rules, saved.pattern if saved else None
    force, answered = force_of(voyage.fleet, voyage.formation), draft.get("actions", ())
    uncounted = uncounted_units(force.slots, answered, draft.get("unit_ids"), None)
    options = _check_options(
        voyage, force, uncounted, draft.get("attacked_id"), rider_gear=draft.get("rider_gear", False)
    )
    suggestion = Suggestion(voyage, viewer, next(iter(answered), None))
    is_saved = pattern and pattern.formula in options
    formula = draft.get("formula") or (pattern.formula if pattern and is_saved else suggestion.formula)
    checks.require_usable(formula, Force({}), in_combat=voyage.in_combat, attacked=None)
    value = options[formula]["value"]
    suggested = odds.suggested_targets(value, must_exceed=house.must_exceed)
    scaled = tiers_for(pattern, value, must_exceed=house.must_exceed) if pattern else []
    from_world = draft.get("from_world") and Role.MASTER in roles_of(viewer, voyage.fleet)
    tiers = draft.get("tiers") or scaled or (suggestion.tiers(formula) if from_world else list(map(Tier, suggested)))
    tiers = checked_tiers(tiers)
    effects = [effect for tier in tiers for effect in (*tier.success.effects, *tier.failure.effects)]
    return {
        **options[formula],
        "tiers": with_odds(tiers, value, house, outcomes=True),
        "text": draft.get("text") or (pattern.text if pattern else ""),
        "compulsory": formula.is_compulsory(asked=draft.get("compulsory", bool(pattern and pattern.compulsory))),
        "unit_ids": [
            slot.item_id for slot in force.slots if slot.is_unit and slot.item_id not in options[formula]["left_out"]
        ],
        "chart_ids": [chart.pk for chart in draft.get("charts", charts_used_by(answered, force.slots))],
        "warnings": [
            *odds.tier_warnings(value, [tier.target for tier in tiers], must_exceed=house.must_exceed),
            *notes_on_new_names(viewer, effects),
        ],
        "suggested_targets": suggested,
        "checks": list(options.values()),
    }
