from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.api import Id, Ids, Input, Output, Prose, Row, TermField, act, ask
from campaign.api.shapes import ReasonSerializer, WordsSerializer
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.shapes import FormulaSerializer, PartSerializer
from fleet.models import Item
from fleet.selectors.formations import force_of
from fleet.selectors.items import items
from logbook.api.shapes import TIERS, FormulaKey, OutcomeSerializer, Tiers, with_odds
from logbook.models import Action, SavedOffer, Voyage
from logbook.selectors.play import formulas_for
from logbook.selectors.saved_offers import saved_offers
from logbook.selectors.voyages import actions
from logbook.services import game_over, reshaping
from logbook.services import rulings as services
from rules.limits import FORMATION_LINES
from rules.voyage import checks, odds
from rules.voyage.checks import Force, Formula
from rules.voyage.flow import GameOver
from rules.voyage.moves import Move
from rules.voyage.offers import Tier, aimed_at, checked_tiers
from rules.voyage.reshaping import MOST_PARTS, ORDINARY_KINDS
from rules.voyage.saved_offers import tiers_for
from rules.voyage.terms import ActionKind


class AnswersSerializer(Input):
    action_ids = Row.many(actions, source="actions", help_text="The actions that it answers. None is unprompted.")
    chart_ids = Row.many(
        items, source="charts", help_text="The charts that it uses up. Left out: those that the actions use."
    )
    chart_id = Row(
        items, source="chart", required=False, allow_null=True, help_text="The same for one chart; null for none."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if "chart" in fields:
            chart: Item | None = fields.pop("chart")
            fields["charts"] = [*fields.get("charts", ()), *([chart] if chart else [])]
        return fields


class NarrationSerializer(AnswersSerializer):
    outcome = OutcomeSerializer(help_text="It needs its `text`.")


class RefusalSerializer(ReasonSerializer):
    action_ids = Row.many(actions, source="actions", required=True)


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


class OfferDraftSerializer(NewOfferSerializer):
    formula_key = FormulaKey(source="formula", required=False)
    tiers = Tiers(required=False)
    saved_offer_id = Row(saved_offers, source="saved", required=False, help_text="Start from this saved offer.")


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
    warnings = ListField(child=CharField(), help_text="An impossible target, or a higher one that is easier.")
    suggested_targets = ListField(child=IntegerField(), help_text="A safe one, one with even odds, and a long shot.")
    checks = CheckOptionSerializer(many=True, help_text="Every check that can be offered now.")


class ConditionsSerializer(Input):
    engaged = BooleanField(help_text="Allows scouting, attack and defence checks.")
    retreat_contested = BooleanField(help_text="A retreat that is declared from now on waits for a ruling.")


class GameOverSerializer(Input):
    how = TermField(GameOver)
    text = Prose(required=True)


class ReclassificationSerializer(Input):
    kind = TermField(ORDINARY_KINDS)


class SplitSerializer(Input):
    parts = ListField(child=CharField(), max_length=MOST_PARTS)


class MergeSerializer(Input):
    action_ids = Row.many(actions, source="others", required=True, help_text="Those to take into this one.")


@act(
    "voyages/{voyage_id}/offers",
    NewOfferSerializer,
    Move.OFFER,
    example={"action_ids": [5], "formula_key": "standard", "tiers": TIERS},
)
def make_offer(caller: Caller, voyage: Voyage, formula: Formula, tiers: list[Tier], **fields: Any) -> Event:
    """Offer targets

    The outcome of the picked tier applies as soon as the die falls. Only the preview warns of bad odds.
    """
    attacked_id = fields["attacked_id"] = fields.get("attacked_id") if formula.one_unit else None
    return services.offer_targets(caller, voyage, formula, [aimed_at(attacked_id, tier) for tier in tiers], **fields)


@ask("voyages/{voyage_id}/offers/preview", OfferDraftSerializer, OfferPreviewSerializer, example={"action_ids": [5]})
def preview_offer(viewer: Member, voyage: Voyage, saved: SavedOffer | None = None, **draft: Any) -> dict[str, Any]:
    """An offer's value, odds and warnings, with suggestions for what you leave out

    Without `formula_key`, the check suits the first action. Without `tiers`, the targets are the suggested ones, or
    those of the saved offer scaled to this fleet. Send `formula_key` and `tiers` on to make the offer.
    """
    house, pattern = voyage.house_rules, saved.pattern if saved else None
    force, answered = force_of(voyage.fleet, voyage.formation), draft.get("actions", ())
    uncounted = services.uncounted_units(force.slots, answered, draft.get("unit_ids"), None)
    options = _check_options(
        voyage, force, uncounted, draft.get("attacked_id"), rider_gear=draft.get("rider_gear", False)
    )
    kind = draft["actions"][0].kind if draft.get("actions") else ActionKind.FREE
    formula = checks.FORMULAS[checks.suggested_check(kind, in_combat=voyage.in_combat)]
    formula = draft.get("formula") or (pattern.formula if pattern and pattern.formula in options else formula)
    checks.require_usable(formula, Force({}), in_combat=voyage.in_combat, attacked=None)
    value = options[formula]["value"]
    suggested = odds.suggested_targets(value, must_exceed=house.must_exceed)
    scaled = tiers_for(pattern, value, must_exceed=house.must_exceed) if pattern else []
    tiers = checked_tiers(draft.get("tiers") or scaled or [Tier(target) for target in suggested])
    return {
        **options[formula],
        "tiers": with_odds(tiers, value, house, outcomes=True),
        "text": draft.get("text") or (pattern.text if pattern else ""),
        "compulsory": formula.is_compulsory(asked=draft.get("compulsory", bool(pattern and pattern.compulsory))),
        "unit_ids": [
            slot.item_id for slot in force.slots if slot.is_unit and slot.item_id not in options[formula]["left_out"]
        ],
        "chart_ids": [chart.pk for chart in draft.get("charts", services.charts_used_by(answered, force.slots))],
        "warnings": odds.tier_warnings(value, [tier.target for tier in tiers], must_exceed=house.must_exceed),
        "suggested_targets": suggested,
        "checks": list(options.values()),
    }


@act(
    "voyages/{voyage_id}/narrations",
    NarrationSerializer,
    Move.NARRATE,
    example={"action_ids": [5], "outcome": {"text": "A chest lies in the sand.", "assets": 10}},
)
def narrate(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Tell what happens, with no check

    To narrate a contested retreat is to let the fleet go.
    """
    return services.narrate(caller, voyage, **fields)


@act(
    "voyages/{voyage_id}/refusals",
    RefusalSerializer,
    Move.REFUSE,
    example={"action_ids": [5], "reason": "No boat can land."},
)
def refuse_actions(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Refuse actions"""
    return services.refuse(caller, voyage, **fields)


@act(
    "voyages/{voyage_id}/conditions",
    ConditionsSerializer,
    Move.SET_CONDITIONS,
    method="PUT",
    example={"engaged": True, "retreat_contested": False},
)
def set_conditions(caller: Caller, voyage: Voyage, **fields: bool) -> Event:
    """Declare combat, or contest the retreat"""
    return services.set_conditions(caller, voyage, **fields)


@act("voyages/{voyage_id}/conclude", WordsSerializer, Move.CONCLUDE, example={"text": "Night falls."})
def conclude_voyage(caller: Caller, voyage: Voyage, text: str = "") -> Event:
    """End play, as a Master

    Whatever is open lapses, and the fleet goes to market.
    """
    return services.conclude(caller, voyage, text)


@act(
    "voyages/{voyage_id}/end-game",
    GameOverSerializer,
    Move.END_GAME,
    example={"how": "leader_died", "text": "The mast falls."},
)
def end_game(caller: Caller, voyage: Voyage, how: GameOver, text: str) -> Event:
    """Rule a game over

    The voyage closes at once. A dead leader can be succeeded; the loss of the flagship ends the fleet.
    """
    return game_over.rule_game_over(caller, voyage, how, text)


@act("actions/{action_id}/reclassify", ReclassificationSerializer, Move.RECLASSIFY_ACTION, example={"kind": "scout"})
def reclassify_action(caller: Caller, action: Action, kind: ActionKind) -> Event:
    """Read a waiting action as another kind"""
    return reshaping.reclassify_action(caller, action.voyage, action, kind)


@act("actions/{action_id}/split", SplitSerializer, Move.SPLIT_ACTION, example={"parts": ["Land", "Search the cove"]})
def split_action(caller: Caller, action: Action, parts: list[str]) -> Event:
    """Split a waiting action

    It becomes its first part, and each other part a new action. The player's post does not change.
    """
    return reshaping.split_action(caller, action.voyage, action, parts)


@act("actions/{action_id}/merge", MergeSerializer, Move.MERGE_ACTIONS, example={"action_ids": [6]})
def merge_actions(caller: Caller, action: Action, others: list[Action]) -> Event:
    """Merge waiting actions into this one"""
    return reshaping.merge_actions(caller, action.voyage, action, others)


def _check_options(
    voyage: Voyage, force: Force, uncounted: set[int], attacked_id: int | None, *, rider_gear: bool
) -> dict[Formula, dict[str, Any]]:
    options = {}
    for key, formula in formulas_for(voyage).items():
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
